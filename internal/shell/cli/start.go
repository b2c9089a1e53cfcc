package cli

import (
	"cmp"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/format/clip"
	"github.com/hypercut/hypercut/internal/format/save"
	"github.com/hypercut/hypercut/internal/sim/places"
	"github.com/hypercut/hypercut/internal/source/catalog"
)

// Start is how a run begins. It shares the options out among their owners: the player, the world and the rest.
type Start struct {
	camera.Viewpoint
	Cubes bool
	// Smooth is set if an object's true section was asked for, and SmoothSuits if a window may start with it all the same.
	Smooth, SmoothSuits bool
	// Named has the settings of NamedCut that say where the viewpoint's cut is.
	Named config.Values
	// Aloft is set if the viewpoint is high over something, where a player had better fly.
	Aloft bool
	// IsPlaced is set if the options say where the eye is, and IsFramed if it has been put where it takes in an object.
	IsPlaced, IsFramed bool
	// Playground is where toys are to be set out, if anywhere.
	Playground *camera.Viewpoint
	Time       scene.Time
	// Settings are all that neither the player, the world nor its source now owns.
	Settings config.Values
}

// ownedElsewhere are the settings whose values a Start hands to the player or the world, or that the source keeps.
var ownedElsewhere = []config.Key{
	config.Seed, config.View, config.TiltZW, config.TiltXW, config.TiltYW, config.SliceW, config.PoseAt, config.Pose4D, config.Look,
	config.Cubes, config.Smooth, config.Cut, config.Depth, config.TimeOfDay, config.Weather, config.Clock,
}

// Start works out where and when a run in a source begins. resumed is nil unless it goes on from a save.
func (o *Options) Start(src catalog.Source, resumed *save.State) (Start, error) {
	settings := o.Settings()
	s := Start{Cubes: config.Cubes.Get(settings), Settings: settings}
	object, isObject := src.(catalog.Object)
	if isObject {
		s.Viewpoint = camera.FirstLook
		// The settings file's distances are for landscapes.
		s.Settings = o.Typed.Over(o.Stored).Only(config.Radius, config.Far).Over(settings.Without(config.Radius, config.Far))
	}
	if resumed != nil {
		s.Viewpoint = resumed.Player.Viewpoint
		s.Time.Hour = resumed.World.Hour
		// Pictures and the commands that F12 prints have --pose-4d, and name the shape only if it is cubes.
		if !settings.HasAny(config.Cubes, config.Pose4D) {
			s.Cubes = resumed.Player.Cubes
		}
	}
	if resumed == nil || config.View.Given(settings) {
		s.goToView(src)
	}
	s.IsPlaced = settings.HasAny(config.View, config.PoseAt, config.Pose4D)
	s.Time = timeOver(settings, s.Time)
	o.place(&s, src)
	s.Settings = applyingTo(src, s.Settings)
	o.chooseShape(&s, src)
	if err := o.fitGrid(&s, src); err != nil {
		return s, err
	}

	if look, given := config.Look.Lookup(settings); given {
		if isObject {
			s.Viewpoint = object.Subject().Orbit(s.Viewpoint, look.Yaw-s.Yaw, look.Pitch-s.Pitch)
		}
		s.Yaw, s.Pitch = look.Yaw, look.Pitch
	}
	s.IsFramed = isObject && o.frame(&s, object.Subject(), resumed != nil)
	if isObject {
		o.sink(&s, object)
	}
	// --pose-at has the distance along the normal in it already.
	if !config.PoseAt.Given(settings) {
		s.Pose = s.Pose.Travel(config.SliceW.Get(settings))
	}

	if source, isVolume := src.(catalog.Sampled); isVolume {
		if err := o.startVolume(&s, source, s.IsFramed); err != nil {
			return s, err
		}
	}

	err := cmp.Or(countFrames(&s, src), o.checkStart(&s, src))
	s.Settings = s.Settings.NotIn(config.Saves).Without(ownedElsewhere...)
	return s, err
}

// goToView takes the named view's hour and weather, and its place unless the settings give the eye's.
func (s *Start) goToView(src catalog.Source) {
	// The name was checked when it was read.
	view, _ := places.Named(config.View.Get(s.Settings))
	s.Time = view.Time()
	if lesson := catalog.LessonOf(src); lesson != nil {
		s.Cubes = false
		s.Time = scene.Time{Hour: lesson.Hour, Weather: scene.Weather{Pinned: true}}
	}
	generated, isGenerated := src.(catalog.Generated)
	if view.HasToys() && isGenerated {
		s.Playground = new(view.Find(generated.Terrain(), src.Origin().Seed()))
	}
	if s.Settings.HasAny(config.PoseAt, config.Pose4D) {
		return
	}
	if focused, ok := src.(catalog.Focused); ok && !config.View.Given(s.Settings) {
		s.Viewpoint = places.Facing(src, focused.Focus())
		s.Aloft = isGenerated
	} else if isGenerated {
		s.Viewpoint = view.Find(generated.Terrain(), src.Origin().Seed())
		s.Aloft = places.IsAloft(generated.Terrain(), s.Pose.Eye)
	}
}

// timeOver returns a time with what some settings say in its place.
func timeOver(settings config.Values, time scene.Time) scene.Time {
	if hour, given := config.TimeOfDay.Lookup(settings); given {
		time.Hour = hour
	}
	if fall, given := config.Weather.Lookup(settings); given {
		time.Weather = scene.Weather{Pinned: true, Fall: fall}
	}
	time.Clock = config.Clock.Get(settings)
	return time
}

// eyeIsTyped reports whether the eye is to stay just where a flag puts it.
func (o *Options) eyeIsTyped() bool {
	return config.Pose4D.Given(o.Typed) || config.PoseAt.Given(o.Settings())
}

// place applies the settings that give the eye and the angles.
func (o *Options) place(s *Start, src catalog.Source) {
	for _, setting := range [...]*config.Setting[config.Placement]{config.Pose4D, config.PoseAt} {
		if p, given := setting.Lookup(s.Settings); given {
			s.Pose.Eye = p.At
			s.Pose.Angles = config.AnglesOver(o.Stored, hyper.Angles{})
			s.Yaw, s.Pitch = p.Yaw, p.Pitch
		}
	}
	angles := config.AnglesOver(o.approach(src), s.Pose.Angles)
	if config.ThreeD.Get(s.Settings) {
		angles = hyper.Angles{}
	}
	if o.eyeIsTyped() {
		s.Pose.Angles = angles
	} else {
		s.Pose = src.Pivot().Turn(s.Pose, angles.Sub(s.Pose.Angles))
	}
	if p, given := config.PoseAt.Lookup(s.Settings); given {
		f, depth := angles.Frame(), config.SliceW.Get(s.Settings)
		within := f.U.Scale(p.At[0].Float()).Add(f.Up.Scale(p.At[1].Float())).Add(f.V.Scale(p.At[2].Float()))
		s.Pose.Eye = hyper.Point{}.Add(within.Add(f.N.Scale(depth.Float())))
	}
}

// reframes reports whether the object or the tiles are no longer what a stored pose was for.
func (o *Options) reframes() bool {
	return o.OtherObject || o.Typed.HasAny(
		config.Resolution, config.Axes, config.Spacing, config.Array, config.Sheet, config.Grid, config.Stops, config.Projection)
}

// aspectOf returns that of the part of the picture that an object is framed in.
func aspectOf(settings config.Values) float64 {
	size := config.Size.Get(settings)
	if sheet, err := clip.SheetOf(settings); err == nil && config.Sheet.Given(settings) {
		size = sheet.Tile
	}
	if config.Projection.Get(settings) {
		return float64(size.X) / float64(size.Y) / 2
	}
	return float64(size.X) / float64(size.Y)
}

// frame fits an object in the picture, or in each tile of a sheet, and reports whether it has moved the eye. A pose that was
// typed stays, and so does one that was kept from before, unless the object or the tiles are no longer what it was for.
func (o *Options) frame(s *Start, subject camera.Subject, resumed bool) bool {
	changed, aspect := o.reframes(), aspectOf(s.Settings)
	if !config.OrthoSpan.Given(o.Typed) && (changed || !config.OrthoSpan.Given(o.Stored)) {
		s.Settings = config.OrthoSpan.With(s.Settings, subject.WholeSpan(aspect))
	}
	kept := resumed || config.Pose4D.Given(o.Stored)
	if o.eyeIsTyped() || kept && !changed {
		return false
	}
	s.Pose = subject.Frame(camera.Camera{Viewpoint: s.Viewpoint, Lens: scene.LensOf(s.Settings)}, aspect)
	return true
}

// applyingTo drops what a picture's settings ask for that this source has not got.
func applyingTo(src catalog.Source, settings config.Values) config.Values {
	_, isPolytope := src.(catalog.Polyhedral)
	if !isPolytope {
		// Another object is still drawn true.
		if config.Exact.Get(settings) {
			settings = config.Smooth.With(settings, true)
		}
		settings = settings.Without(config.Exact).Without(edgeSettings...)
	}
	_, isVolume := src.(catalog.Sampled)
	if !isVolume {
		settings = settings.Without(fieldSettings...)
	}
	if !isVolume && !isPolytope {
		settings = settings.Without(config.Legend)
	}
	if _, ok := src.(catalog.Object); !ok {
		settings = settings.Without(figureSettings...).Without(config.Stops)
	}
	return settings
}

// checkStart refuses what cannot be made of the picture that the settings have led to.
func (o *Options) checkStart(s *Start, src catalog.Source) error {
	settings := s.Settings
	switch partial := config.ExportBox.Given(settings) || config.Cutaway.Get(settings) > 0; {
	case !s.Pose.Eye.InBounds():
		return usagef("--pose-at, --pose-4d or --slice-w puts the eye at %v, more than %d cells from the origin along an axis",
			s.Pose.Eye, int64(hyper.MaxCoord))
	case config.OrthoSpan.Given(o.Typed) && !config.Ortho.Get(settings) && !config.Ortho.Given(o.Typed):
		return usagef("--ortho-span needs --ortho")
	case config.Exact.Get(settings) && config.Export.Given(settings) && partial:
		return usagef("--exact exports the whole section, with no --export-box or --cutaway; " +
			"--smooth takes a cutaway, and --exact=false exports the cells")
	case s.Smooth && config.ExportBox.Given(settings):
		return usagef("--smooth exports the whole section, with no --export-box")
	case config.Projection.Get(settings) && config.DepthFile.Given(settings):
		return usagef("--depth-file is of one view, and --projection has two")
	}
	if _, err := clip.SheetOf(settings); err != nil && config.Sheet.Given(settings) {
		return usagef("--size: %w", err)
	}
	if slices.ContainsFunc(sweepUses[:], func(use *config.Setting[config.SweepKind]) bool { return s.sweepsTooFar(use, src) }) {
		return usagef("--sweep takes the eye more than %d cells from the origin", int64(hyper.MaxCoord))
	}
	if output := clip.OutputOf(settings); config.Clip.Given(settings) {
		if err := output.CheckFormat(); err != nil {
			return UsageError{err}
		}
	}
	return nil
}

func (s *Start) sweepsTooFar(use *config.Setting[config.SweepKind], src catalog.Source) bool {
	if !use.Given(s.Settings) {
		return false
	}
	// The range was checked when it was read.
	sweep, _ := clip.SweepOf(s.Settings, use, src, s.Pose)
	shot := scene.Shot{Camera: camera.Camera{Viewpoint: s.Viewpoint}}
	return !sweep.At(shot, sweep.From).Camera.Pose.Eye.InBounds() || !sweep.At(shot, sweep.To).Camera.Pose.Eye.InBounds()
}
