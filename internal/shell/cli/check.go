package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/format/clip"
	"github.com/hypercut/hypercut/internal/sim/places"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/source/lessons"
)

// checkNames refuses the names that only the tables of views, worlds and clips can judge.
func checkNames(settings config.Values) error {
	if _, err := places.Named(config.View.Get(settings)); err != nil {
		return fmt.Errorf("--view: %w", err)
	}
	if name := config.World.Get(settings); catalog.KindOf(name) == catalog.UnknownKind {
		if lesson, isLesson := strings.CutPrefix(name, config.LessonPrefix); isLesson {
			return fmt.Errorf("--lesson: there is no %q; the nearest is %s", lesson, parse.Nearest(lesson, lessons.Names))
		}
		return fmt.Errorf("--world: %q is no built-in world, and does not end in one of %s; %s", name, catalog.Endings(), worldHint(name))
	}
	if path, given := config.ClipFile.Lookup(settings); given {
		if err := clip.CheckName(path); err != nil {
			return fmt.Errorf("--clip-file: %w", err)
		}
	}
	return nil
}

func worldHint(name string) string {
	if nearest := parse.Nearest(name, catalog.Names()); parse.IsNear(name, nearest) {
		return "the nearest is " + nearest
	}
	if opener := Opener(name); opener != nil {
		return "--" + opener.Name + " opens it"
	}
	return "--list-worlds names them"
}

// check refuses settings that contradict each other.
func (o *Options) check() error {
	s := o.Typed.Over(o.Stored)
	dump, depth, section := config.DumpFile.Get(s), config.DepthFile.Get(s), config.SliceFile.Get(s)
	switch {
	case config.Help.Get(s) || config.Version.Get(s):
		return nil
	case config.PoseAt.Given(s) && config.Pose4D.Given(s):
		return usagef("--pose-at and --pose-4d both place the eye; give one")
	case config.Threshold.Given(o.Typed) && config.ThresholdAbs.Given(o.Typed):
		return usagef("--threshold and --threshold-abs both say what is solid; give one")
	case config.Cutaway.Given(o.Typed) && config.CutawayPlane.Given(o.Typed):
		return usagef("--cutaway and --cutaway-plane both say what is taken away; give one")
	case config.Volume.Get(o.Typed) != config.Surface && asksSurface(o.Typed):
		return usagef("--volume %v draws values, so it cannot go with --smooth, --projection, --cubes or --wireframe", config.Volume.Get(s))
	case config.ThreeD.Get(s) && config.AnglesOver(o.Typed, hyper.Angles{}) != hyper.Angles{}:
		return usagef("--3d is the flat cut, so --slice-tilt and the other angles must be 0")
	case config.DumpCells.Given(s) && dump == "":
		return usagef("--dump-cells needs --dump-file")
	case !config.DumpCells.Given(s) && dump != "":
		return usagef("--dump-file needs --dump-cells")
	case dump != "" && dump == depth, section != "" && (section == dump || section == depth):
		// The app refuses every such clash with status 1, but the first release gave these 2.
		return usagef("two of --dump-file, --depth-file and --slice-file name the same file")
	case config.PassBreakdown.Get(s) && !config.BenchFrame.Get(s):
		return usagef("--pass-breakdown needs --bench-frame")
	case config.JSON.Get(s) && countReports(s) != 1 && !PrintsMeasures(s) && !PrintsSection(s):
		return usagef("--json prints one object, so it needs exactly one check, benchmark or list, or --exact or --slice-file")
	}
	if err := cmp.Or(o.checkSharing(), o.checkFigure(s)); err != nil {
		return err
	}
	// What is needed may be in a picture's settings, which have yet to be read.
	if !config.From.Given(s) || o.layered {
		if err := o.require(outputNeeds(s), ""); err != nil {
			return err
		}
	}
	return o.checkSweeps(s)
}

// need is something that some settings mean nothing without.
type need struct {
	of   []config.Key
	what string
	met  bool
}

func keys(list ...config.Key) []config.Key { return list }

// require refuses a typed setting whose need is not met.
func (o *Options) require(needs []need, suffix string) error {
	for _, n := range needs {
		for _, key := range n.of {
			if !n.met && o.Typed.HasAny(key) {
				return usagef("--%s needs %s%s", key.Describe().Name, n.what, suffix)
			}
		}
	}
	return nil
}

func outputNeeds(s config.Values) []need {
	return []need{
		{keys(config.Clip), "--clip-file", config.ClipFile.Given(s)},
		{keys(config.ClipFile, config.FrameRange, config.FPS, config.ClipClock), "--clip", config.Clip.Given(s)},
		{keys(config.Sheet, config.SVGFile), "--shot-file", config.ShotFile.Given(s)},
		{keys(config.Grid, config.TileLabels), "--sheet", config.Sheet.Given(s)},
		{keys(config.Stops), "--sheet w", config.Sheet.Given(s) && config.Sheet.Get(s) == config.SweepTravel},
		{keys(config.Sweep, config.SweepPlane), "--clip or --sheet", s.HasAny(config.Clip, config.Sheet)},
		{keys(config.ExportBox, config.ExportCentred, config.ExportUp, config.ExportUnits), "--export", config.Export.Given(s)},
		{keys(config.SliceSmooth), "--slice-file", config.SliceFile.Given(s)},
		{keys(config.Transparent), "--shot-file or --clip", IsBatch(s)},
	}
}

// sweepUses are the settings that ask for a sweep.
var sweepUses = [...]*config.Setting[config.SweepKind]{config.Clip, config.Sheet}

func (o *Options) checkSweeps(s config.Values) error {
	if config.Clip.Given(s) != config.ClipFile.Given(s) {
		return usagef("--clip and --clip-file go together")
	}
	for _, use := range sweepUses {
		kind, given := use.Lookup(s)
		if !given {
			continue
		}
		if err := o.checkRange(kind, s); err != nil {
			return err
		}
		if config.ThreeD.Get(s) && (kind == config.SweepTilt || kind == config.SweepTravel || kind == config.SweepPlay) {
			return usagef("--3d locks turning and travel, so there is no %v to sweep", kind)
		}
	}
	return checkFrameRange(s)
}

func checkFrameRange(s config.Values) error {
	if end, frames := config.FrameRange.Get(s).Y, config.Frames.Get(s); config.Clip.Given(s) && end > frames && !countsOwnFrames(s) {
		return usagef("--frame-range ends at %d, and the clip has %d frames", end, frames)
	}
	return nil
}

func (o *Options) checkRange(kind config.SweepKind, s config.Values) error {
	text, given := config.Sweep.Lookup(s)
	if !given {
		return nil
	}
	if _, _, err := clip.ParseRange(kind, text); err != nil {
		return usagef("--sweep: %w", err)
	}
	if clip.IsAngle(kind) {
		from, to, _ := strings.Cut(text, ":")
		o.Warning = cmp.Or(o.Warning, parse.MeantDegrees(from), parse.MeantDegrees(to))
	}
	return nil
}

// OpenSource opens the world, and refuses the typed settings that mean nothing for it.
func (o *Options) OpenSource() (catalog.Source, error) {
	settings := o.Settings()
	name := config.World.Get(settings)
	kind := catalog.KindOf(name)
	err := o.require([]need{
		{keys(config.Resolution), "a shape or a scene", kind == catalog.ShapeKind || kind == catalog.SceneKind},
		{volumeSettings, "a volume", kind == catalog.VolumeKind},
		{keys(config.Array), "an .npz file, a Zarr, HDF5 or a TIFF", catalog.IsArchive(name)},
		{keys(config.Cutaway), "a shape, a volume or a scene", kind != catalog.LandscapeKind},
		{keys(config.Exact), "a polytope", kind == catalog.ShapeKind},
	}, " as --world")
	if err != nil {
		return nil, err
	}
	src, err := catalog.Open(o.withChooser(settings))
	if err != nil {
		return nil, err
	}
	if src, err = o.guessAgain(src); err != nil {
		return nil, err
	}
	return src, o.checkOpened(src)
}

// checkOpened is the part of the checks that a world's name cannot settle.
func (o *Options) checkOpened(src catalog.Source) error {
	if catalog.LessonOf(src) != nil {
		if config.Host.Given(o.Typed) {
			return usagef("a lesson is for one player, so it cannot go with --host; hand out its link")
		}
		if o.Typed.HasAny(config.Save, config.ThreeD) {
			return usagef("a lesson starts afresh and has rules of its own, so it cannot go with --save or --3d")
		}
		isPlaced := o.Settings().HasAny(config.Pose4D, config.PoseAt)
		moves := keys(config.TiltZW, config.TiltXW, config.TiltYW, config.SliceW, config.Look)
		if err := o.require([]need{{moves, "--pose-4d", isPlaced}}, " in a lesson, which otherwise places the player itself"); err != nil {
			return err
		}
	}
	if _, ok := src.(catalog.Object); !ok && config.Embed.Get(o.Typed) {
		return usagef("--embed needs an object, such as --world tesseract")
	}
	if _, ok := src.(catalog.Generated); !ok && config.View.Given(o.Settings()) {
		return usagef("--view finds a place in the terrain, and this world has none")
	}
	if _, ok := src.(catalog.Object); !ok && o.Typed.HasAny(config.Resolution, config.Cutaway) {
		return usagef("--resolution and --cutaway need an object, and this scene is placed in the terrain")
	}
	if sampled, ok := src.(catalog.Sampled); ok && config.SliceSmooth.Get(o.Typed) && sampled.Volume().Survey.Values != config.Continuous {
		return usagef("--slice-smooth would blend labels into others that are not there; leave it out, or give --values continuous")
	}
	if _, ok := src.(catalog.Polyhedral); !ok && writesSVG(o.Settings()) {
		return usagef("an SVG is of a polytope's section, and this world is no polytope; write a .png")
	}
	return o.require(append(figureNeeds(o.Settings(), src), volumeNeeds(o.Settings(), src)...), "")
}
