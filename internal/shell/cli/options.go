// Package cli reads the command line. One table gives the flags, their help and the manual's page.
package cli

import (
	"log/slog"
	"runtime"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/shot"
	"github.com/hypercut/hypercut/internal/sim/places"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/slice"
)

// DefaultSeed is the world that a plain run shows.
const DefaultSeed = 11

// Options are what the command line asks for.
type Options struct {
	Seed  uint32
	World catalog.Options
	// OtherObject is set if a picture's settings are used for another world than its own.
	OtherObject bool
	// View is nil unless it was given.
	View *places.View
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
	LogJSON  bool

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

	// Warning is about a flag that is good, but may not do what was meant.
	Warning string

	// edits change a named view, in the order given.
	edits  []func(*shot.Spec)
	angles [3]*hyper.Angle // ZW, XW and YW
	look   *pose
	depth  hyper.Fixed
	poseAt *pose
	pose4D *pose
	sweepOptions
	stored stored
	args   []string
	given  map[string]bool
}

// pose is a position of three or four coordinates, with a yaw and a pitch.
type pose struct {
	at         hyper.Point
	yaw, pitch float64
}

func defaults() *Options {
	return &Options{
		Seed: DefaultSeed, World: catalog.Options{Name: catalog.Terrain},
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
