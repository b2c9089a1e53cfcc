// Package cli reads the command line. One table gives the flags, their help and the manual's page.
package cli

import (
	"cmp"
	"log/slog"
	"runtime"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/shot"
	"github.com/hypercut/hypercut/internal/views"
	"github.com/hypercut/hypercut/internal/worlds"
	"github.com/hypercut/hypercut/slice"
)

// DefaultSeed is the world that a plain run shows.
const DefaultSeed = 11

// Options are what the command line asks for.
type Options struct {
	Seed  uint32
	World worlds.Options
	// View is nil unless it was given.
	View *views.View
	// AutoQuality is nil unless a quality was given.
	AutoQuality          *bool
	SeedGiven, HUD       bool
	Script, Save, Config string
	ShaderDir            string
	ThreeD               bool
	Naive                bool
	Threads              int
	// CacheMB is 0 unless it was given.
	CacheMB  int
	LogLevel slog.Level

	ShotFile, DepthFile, DumpFile     string
	Dump                              *hyper.Region
	From, ClipFile, Export, SliceFile string
	// EndFrame is 0 unless a range was given.
	FirstFrame, EndFrame, Rate            int
	ClipClock, ExportCentred, SliceSmooth bool
	ExportBox                             *[2]slice.Vec

	Help, Version, ListWorlds, ListBlocks, ListViews, JSON bool
	Verify, Validate, Bench                                bool
	Bench4D, BenchFrame, PassBreakdown                     bool
	Frames, Soak                                           int
	CPUProfile, Trace                                      string

	// edits change a named view, in the order given.
	edits  []func(*shot.Spec)
	angles [3]*hyper.Angle // ZW, XW and YW
	look   *pose
	depth  hyper.Fixed
	poseAt *pose
	pose4D *pose
	sweepOptions
	args  []string
	given map[string]bool
}

// pose is a position of three or four coordinates, with a yaw and a pitch.
type pose struct {
	at         hyper.Point
	yaw, pitch float64
}

func defaults() *Options {
	return &Options{
		Seed: DefaultSeed, World: worlds.Options{Name: worlds.Terrain},
		Rate: 25, Threads: min(runtime.GOMAXPROCS(0), maxThreads), LogLevel: slog.LevelInfo,
		sweepOptions: sweepOptions{columns: 4, rows: 3}, given: map[string]bool{},
	}
}

func (o *Options) edit(f func(*shot.Spec)) { o.edits = append(o.edits, f) }

// Batch reports whether the run makes files or reports and exits, with no window.
func (o *Options) Batch() bool {
	return o.ShotFile != "" || o.DepthFile != "" || o.ClipFile != "" || o.Export != "" || o.SliceFile != "" || o.Dump != nil || o.Script != "" || o.reports() > 0
}

// NeedsGL reports whether a batch run draws.
func (o *Options) NeedsGL() bool {
	return o.ShotFile != "" || o.DepthFile != "" || o.ClipFile != "" || o.Validate || o.BenchFrame || o.Soak > 0
}

func (o *Options) reports() (n int) {
	for _, asked := range [...]bool{o.ListWorlds, o.ListBlocks, o.ListViews, o.Verify, o.Validate, o.Bench, o.Bench4D, o.BenchFrame, o.Soak > 0} {
		if asked {
			n++
		}
	}
	return n
}

// Spec changes a picture's settings as the flags say. Unless they are resumed from a save, they start from a named
// view, in which find puts the eye if that is needed.
func (o *Options) Spec(spec shot.Spec, resumed bool, find func(*views.View, *shot.Spec)) (shot.Spec, error) {
	posed := o.poseAt != nil || o.pose4D != nil
	if !resumed || o.View != nil {
		view := cmp.Or(o.View, &views.All[0])
		if view.Set(&spec); !posed {
			find(view, &spec)
		}
	}
	for _, edit := range o.edits {
		edit(&spec)
	}
	angles := &spec.Pose.Angles
	if o.ThreeD || posed {
		*angles = hyper.Angles{}
	}
	for i, angle := range [...]*hyper.Angle{&angles.ZW, &angles.XW, &angles.YW} {
		if o.angles[i] != nil {
			*angle = *o.angles[i]
		}
	}
	if o.look != nil {
		spec.Yaw, spec.Pitch = o.look.yaw, o.look.pitch
	}
	if spec.InStudio() && !o.given["ortho-span"] {
		spec.Span = spec.WholeSpan()
	}
	// An object is framed anew unless a save has it just as it is wanted.
	if spec.InStudio() && (!resumed || o.look != nil || o.ThreeD || o.angles != [3]*hyper.Angle{}) {
		spec.Frame()
	}

	switch {
	case o.poseAt != nil:
		f, at := angles.Frame(), o.poseAt.at
		offset := f.U.Scale(at[0].Float()).Add(f.Up.Scale(at[1].Float())).Add(f.V.Scale(at[2].Float())).Add(f.N.Scale(o.depth.Float()))
		spec.Pose.Eye, spec.Yaw, spec.Pitch = hyper.Point{}.Add(offset), o.poseAt.yaw, o.poseAt.pitch
	case o.pose4D != nil:
		spec.Pose, spec.Yaw, spec.Pitch = slice.Pose{Eye: o.pose4D.at, Angles: *angles}, o.pose4D.yaw, o.pose4D.pitch
		fallthrough
	default:
		spec.Pose = spec.Pose.Travel(o.depth)
	}
	if o.look != nil && posed {
		spec = turnedTo(spec, o.look)
	}
	if !spec.Pose.Eye.InBounds() {
		return spec, usagef("--pose-at, --pose-4d or --slice-w puts the eye at %v, more than %d cells from the origin along an axis",
			spec.Pose.Eye, int64(hyper.MaxCoord))
	}
	return spec, o.checkPicture(&spec)
}

// turnedTo looks another way: from the same eye, or at an object from another side.
func turnedTo(spec shot.Spec, look *pose) shot.Spec {
	if spec.InStudio() {
		spec.Orbit(look.yaw-spec.Yaw, look.pitch-spec.Pitch)
	}
	spec.Yaw, spec.Pitch = look.yaw, look.pitch
	return spec
}
