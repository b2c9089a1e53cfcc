package cli

import (
	"fmt"
	"strings"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/format/clip"
	"github.com/hypercut/hypercut/internal/format/svg"
	"github.com/hypercut/hypercut/internal/source/catalog"
)

var (
	// smoothers are the settings that ask for a true section.
	smoothers = keys(config.Smooth, config.Exact, config.Projection)
	// edgeSettings are for a polytope's, and figureSettings for any.
	edgeSettings   = keys(config.EdgeColour, config.EdgeWidth, config.HiddenEdges)
	figureSettings = append(keys(config.Smooth, config.Exact, config.Projection, config.Opacity), edgeSettings...)
	// placers are the settings that put the cut somewhere along its normal.
	placers = keys(config.SliceW, config.PoseAt, config.Pose4D)
)

// writesSVG reports whether any of a run's pictures is one.
func writesSVG(s config.Values) bool {
	return svg.IsName(config.ShotFile.Get(s)) || config.SVGFile.Given(s)
}

// asksSmooth reports whether some settings ask for a true section, by any of the ways that there are.
func asksSmooth(s config.Values) bool {
	return config.Smooth.Get(s) || config.Exact.Get(s) || config.Projection.Get(s) || writesSVG(s)
}

// checkFigure refuses the settings of a figure that contradict each other.
func (o *Options) checkFigure(s config.Values) error {
	switch typed := o.Typed; {
	case config.Smooth.Given(typed) && !config.Smooth.Get(typed) && asksSmooth(typed):
		return usagef("--exact, --projection and an SVG are of the true section, so they cannot go with --smooth=false")
	case config.Smooth.Get(typed) && config.Cubes.Get(typed):
		return usagef("--smooth and --cubes both say what is drawn; give one")
	case config.Transparent.Get(typed) && config.Background.Given(typed):
		return usagef("--transparent and --background both say what is behind; give one")
	case config.Cut.Given(typed) && (typed.HasAny(config.TiltZW, config.TiltXW, config.TiltYW) || config.ThreeD.Get(s)):
		return usagef("--cut sets the angles, so it cannot go with --normal, a --slice-tilt or --3d")
	case config.Depth.Given(typed) && typed.HasAny(placers...):
		return usagef("--depth places the cut, so it cannot go with --slice-w, --pose-at or --pose-4d")
	case config.Stops.Given(typed) && typed.HasAny(config.Sweep, config.Depth):
		return usagef("--stops says where a sheet cuts, so it cannot go with --sweep or --depth")
	case writesSVG(s) && config.HUD.Get(typed):
		return usagef("an SVG has no HUD")
	}
	return nil
}

// figureNeeds are those of the settings for figures, in a world.
func figureNeeds(s config.Values, src catalog.Source) []need {
	_, isObject := src.(catalog.Object)
	_, isPolytope := src.(catalog.Polyhedral)
	_, isVolume := src.(catalog.Sampled)
	// A window can be switched to it.
	smooth := asksSmooth(s) || !IsBatch(s)
	return []need{
		{keys(config.Smooth, config.Projection), "a shape, a volume or a scene that stands alone as --world", isObject || !asksSmooth(s)},
		{keys(config.Depth, config.Stops, config.Opacity), "a shape, a volume or a scene that stands alone as --world", isObject},
		{append(keys(config.Exact, config.Cut, config.Fill, config.ColourBy), edgeSettings...), "a polytope as --world", isPolytope},
		{keys(config.Legend), "a volume or a polytope as --world", isVolume || isPolytope},
		{keys(config.Opacity), "--smooth or --volume blend", smooth || isVolume && isDrawn(s, config.Blend)},
		{edgeSettings, "--smooth", smooth},
		{keys(config.Legend), "--smooth for a polytope", smooth || isVolume},
	}
}

// NamedCut are the settings that say where an object is cut in its own terms. A picture keeps them beside its pose.
var NamedCut = keys(config.Cut, config.Depth)

// named returns those of NamedCut that count: all if one is typed or the object is framed anew, and otherwise none, since the
// pose has them.
func (o *Options) named() config.Values {
	if o.Typed.HasAny(NamedCut...) || o.reframes() {
		return o.Settings().Only(NamedCut...)
	}
	return config.Values{}
}

// approach returns the typed settings with the angles that --cut stands for.
func (o *Options) approach(src catalog.Source) config.Values {
	part, given := config.Cut.Lookup(o.named())
	if shape, ok := src.(catalog.Polyhedral); ok && given {
		return config.WithAngles(o.Typed, hyper.Facing(shape.Polytope().Approach(part)))
	}
	return o.Typed
}

// sink carries the cut to the depth in an object that was asked for. A named cut is through the middle unless it is told otherwise.
func (o *Options) sink(s *Start, object catalog.Object) {
	depth, given := config.Depth.Lookup(o.named())
	if !given && config.Cut.Given(o.named()) && !o.Typed.HasAny(config.PoseAt, config.Pose4D) {
		depth, given = 0.5, true
	}
	if given {
		passage := clip.PassageOf(object, s.Pose)
		s.Pose = clip.Carry(s.Pose, passage.At(depth))
	}
	if !o.Typed.HasAny(placers...) {
		s.Named = o.Settings().Only(NamedCut...)
	}
}

// fitGrid gives a sheet with stops a grid that holds them, unless it has one, and refuses a sheet that its tiles do not fit.
func (o *Options) fitGrid(s *Start, src catalog.Source) error {
	if !config.Sheet.Given(s.Settings) {
		return nil
	}
	sweep, err := clip.SweepOf(s.Settings, config.Sheet, src, s.Pose)
	if err != nil && config.Stops.Given(s.Settings) {
		return usagef("--stops: %w", err)
	} else if err != nil {
		return usagef("--sheet: %w", err)
	}
	grid := config.Grid.Get(s.Settings)
	tiles := sweep.Tiles(grid)
	isStale := tiles > grid.X*grid.Y && !config.Grid.Given(o.Typed)
	if sweep.Stops() > 0 && (!config.Grid.Given(s.Settings) || isStale) {
		grid = clip.GridFor(config.Size.Get(s.Settings), tiles)
		s.Settings = config.Grid.With(s.Settings, grid)
	}
	if tiles > grid.X*grid.Y {
		return usagef("--grid has room for %d tiles, and there are %d stops", grid.X*grid.Y, tiles)
	}
	labels, given := config.TileLabels.Lookup(s.Settings)
	if given && len(labels) != tiles {
		return usagef("--labels has %d, with semicolons between, and the sheet has %d tiles", len(labels), tiles)
	}
	if missing := canvas.Lacks(strings.Join(labels, "")); missing != "" && !svg.IsName(config.ShotFile.Get(s.Settings)) {
		o.Notes = append(o.Notes, fmt.Sprintf("the font has no %q, so a PNG shows a box there; an SVG keeps it", missing))
	}
	return nil
}

// chooseShape says whether a run starts with an object's true section. A window does unless it is asked for something else.
func (o *Options) chooseShape(s *Start, src catalog.Source) {
	if _, isObject := src.(catalog.Object); !isObject {
		return
	}
	s.Smooth = asksSmooth(s.Settings)
	volume, isVolume := src.(catalog.Sampled)
	isOfCells := isVolume && volume.Volume().Survey.Values == config.Blocks
	s.SmoothSuits = !s.Cubes && !isOfCells && !s.Settings.HasAny(config.Smooth, config.Cubes, config.From, config.Wireframe)
	if s.Smooth && (config.Cubes.Get(o.Typed) || config.Wireframe.Get(o.Typed)) {
		o.Notes = append(o.Notes, "--cubes and --wireframe are of cells, and the true section is drawn instead")
	}
	// A figure is worth the time for smooth outlines, but a clip has too many.
	if s.Smooth && config.ShotFile.Given(s.Settings) && !config.Supersample.Given(s.Settings) {
		s.Settings = config.Supersample.With(s.Settings, 2)
	}
}
