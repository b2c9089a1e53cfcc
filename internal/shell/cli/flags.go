package cli

import (
	"fmt"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/format/clip"
	"github.com/hypercut/hypercut/internal/format/model"
	"github.com/hypercut/hypercut/internal/shot"
)

// The stated limits.
const (
	maxRadius  = 64
	maxSide    = 8192
	maxThreads = 256
	maxDump    = 1e9
)

// flag is a row of the table. One with no argument is a switch, and is set with "true" or "false".
type flag struct {
	name, argument, help string
	set                  setter
}

type setter func(o *Options, value string) error

type group struct {
	title string
	// pictorial flags say what a picture shows, and are the only ones that its own settings may hold.
	pictorial bool
	flags     []flag
}

const (
	poseAtForm = "a,b,c,yaw,pitch"
	pose4DForm = "x,y,z,w,yaw,pitch"
	regionForm = "x0,y0,z0,w0,x1,y1,z1,w1"
)

var groups = []group{
	{"World and view", true, []flag{
		{"seed", "N", fmt.Sprintf("the world: 0 to 4294967295, or random (default %d)", DefaultSeed), setSeed},
		{"view", "NAME", "a named place, cut, hour and weather (default spawn); other flags override its parts", setView},
		{"radius", "N", fmt.Sprintf("view distance in units of 16 cells, 1 to %d (default 12, or all of an object)", maxRadius),
			inSpec(whole(1, maxRadius), func(s *shot.Spec, v int) { s.Radius = v })},
		{"slice-tilt", "A", "the cut's ZW angle", setAngle(0)},
		{"slice-tilt-xw", "A", "the cut's XW angle", setAngle(1)},
		{"slice-tilt-yw", "A", "the cut's YW angle; while it is not 0 the player flies", setAngle(2)},
		{"normal", "x,y,z,w", "set the three angles so that the cut's normal points that way", setNormal},
		{"slice-w", "D", "carry the eye and the cut D cells along the normal", to(parse.Length, func(o *Options, v hyper.Fixed) { o.depth = v })},
		{"pose-at", poseAtForm, "put the eye at a u + b up + c v + D n", func(o *Options, v string) (err error) {
			o.poseAt, err = parsePose(v, poseAtForm)
			return err
		}},
		{"pose-4d", pose4DForm, "put the eye at that lattice point, with the cut through it", func(o *Options, v string) (err error) {
			o.pose4D, err = parsePose(v, pose4DForm)
			return err
		}},
		{"look", "yaw,pitch", "look that way; at an object, from whichever side that takes", setLook},
		{"slice-prisms", "", "draw true cross-sections (default)", inSpec(boolean, func(s *shot.Spec, v bool) { s.Cubes = !v })},
		{"cubes", "", "draw a cube for the cell at each point of the cut's own grid", inSpec(boolean, func(s *shot.Spec, v bool) { s.Cubes = v })},
		{"3d", "", "the ordinary 3D world: the flat cut, with turning and travel locked", on(func(o *Options) *bool { return &o.ThreeD })},
		{"fov", "DEG", "vertical field of view, 1 to 150 (default 70)", inSpec(between(1, 150), func(s *shot.Spec, v float64) { s.Fov = v })},
		{"wireframe", "", "outline every polygon", inSpec(boolean, func(s *shot.Spec, v bool) { s.Wireframe = v })},
		{"naive-mesh", "", "one polygon for each hyperface, with no merging", on(func(o *Options) *bool { return &o.Naive })},
	}},
	{"Other worlds", true, worldFlags},
	{"Light, sky and life", true, append([]flag{
		{"time-of-day", "T", "0 to 1: 0.25 is sunrise, 0.5 noon and 0.75 sunset", inSpec(between(0, 1), func(s *shot.Spec, v float64) { s.Hour = v })},
		{"quality", "Q", "low, medium, high or auto (default auto in a window, and high in a batch run)", setQuality},
		{"weather", "X", "pin the rain or snow, from 0 to 1 (default: it comes and goes with the clock)",
			inSpec(between(0, 1), func(s *shot.Spec, v float64) { s.Weather = shot.Scale{Given: true, Value: v} })},
	}, effectFlags()...)},
	{"Playing", false, []flag{
		{"save", "FILE", "the world's save, which is made if need be (default in a window: one for each seed, in your data folder)", named(func(o *Options) *string { return &o.Save })},
		{"script", "FILE", "run a command a line, and exit; - is standard input", named(func(o *Options) *string { return &o.Script })},
		{"config", "FILE", "a settings file (default in a window: the one in your config folder)", named(func(o *Options) *string { return &o.Config })},
	}},
	{"The picture", true, []flag{
		{"size", "WxH", fmt.Sprintf("size of the picture or the window, up to %d a side (default 1280x720)", maxSide), setSize},
		{"supersample", "N", "average N by N samples in each pixel, 1 to 4 (default 1)", inSpec(whole(1, 4), func(s *shot.Spec, v int) { s.Samples = v })},
		{"ortho", "", "an orthographic camera", inSpec(boolean, func(s *shot.Spec, v bool) { s.Ortho = v })},
		{"ortho-span", "CELLS", "how many cells high its picture is, 1 to 16384 (default 64, or a whole object)", inSpec(between(1, shot.MaxSpan), func(s *shot.Spec, v float64) { s.Span = v })},
		{"transparent", "", "leave the sky or the backdrop out", inSpec(boolean, func(s *shot.Spec, v bool) { s.Transparent = v })},
		{"hud", "", "draw the HUD in the picture", on(func(o *Options) *bool { return &o.HUD })},
		{"screenshot-after", "N", "the clock stands at N/60 s in that frame; alone, it writes screenshot.png", setClock},
		{"sheet", "KIND", "make the picture a labelled grid of a sweep: w, tilt, or any other kind of clip", setKind(func(o *Options) **clip.Kind { return &o.sheet })},
		{"grid", "CxR", fmt.Sprintf("a sheet's columns and rows, up to %d each (default 4x3)", maxTiles), setGrid},
		{"sweep", "FROM:TO", "the range of a sheet or a clip, as offsets from the picture: angles, cells or days", named(func(o *Options) *string { return &o.span })},
		{"sweep-plane", "P", "zw, xw or yw: the plane that a tilt turns in (default zw)",
			to(func(text string) (int, error) { return parse.Choice(text, clip.Planes...) }, func(o *Options, v int) { o.plane = v })},
		{"orbit-distance", "CELLS", "how far ahead an orbit's centre is, 1 to 4096 (default 24, or an object's centre)", to(between(1, 4096), func(o *Options, v float64) { o.distance = v })},
	}},
	{"Files", false, []flag{
		{"shot-file", "F.png", "write one settled frame, with its settings in it, and exit", file(func(o *Options) *string { return &o.ShotFile }, ".png")},
		{"from", "F.png", "take every setting from a picture; other flags override", named(func(o *Options) *string { return &o.From })},
		{"clip", "KIND", "write a loop and exit: tilt, w, walk, orbit or cycle", setKind(func(o *Options) **clip.Kind { return &o.clip })},
		{"clip-file", "F", "where --clip writes: .gif, .mp4, .webm, or numbered PNGs such as name-%04d.png", func(o *Options, path string) error {
			o.ClipFile = path
			return clip.CheckName(path)
		}},
		{"frames", "N", fmt.Sprintf("a clip's frames (default 100), or how many of each kind --bench-frame times (default 30), 1 to %d", maxFrames),
			to(whole(1, maxFrames), func(o *Options, v int) { o.Frames = v })},
		{"frame-range", "A:B", "write only frames A to B-1 of the clip", setFrameRange},
		{"fps", "N", fmt.Sprintf("a clip's frames a second, 1 to 120, or to %d for a GIF (default 25)", clip.MaxGIFRate), to(whole(1, 120), func(o *Options, v int) { o.Rate = v })},
		{"clip-clock", "", "let wind, water and wildlife move during a clip, which then has a seam", on(func(o *Options) *bool { return &o.ClipClock })},
		{"export", "F", "write the closed surface of the cut's opaque blocks within the radius, and exit: .glb, .obj or .stl",
			file(func(o *Options) *string { return &o.Export }, model.Extensions...)},
		{"export-box", boxForm, "export that box of the cut's coordinates instead", setExportBox},
		{"export-centred", "", "put the export's origin by the eye, or in the middle of the box", on(func(o *Options) *bool { return &o.ExportCentred })},
		{"slice-file", "F.npy", "write a volume's values in the cut as a 3D array, and exit", file(func(o *Options) *string { return &o.SliceFile }, ".npy")},
		{"slice-smooth", "", "interpolate those values, instead of taking the nearest", on(func(o *Options) *bool { return &o.SliceSmooth })},
		{"depth-file", "F.npy", "write each pixel's distance to the first opaque block, and exit", file(func(o *Options) *string { return &o.DepthFile }, ".npy")},
		{"dump-cells", regionForm, "write the blocks of that half-open region, up to a billion cells, and exit", setDump},
		{"dump-file", "F.npy", "where --dump-cells writes", file(func(o *Options) *string { return &o.DumpFile }, ".npy")},
	}},
	{"Lists", false, []flag{
		{"list-views", "", "print the named views", on(func(o *Options) *bool { return &o.ListViews })},
		{"list-worlds", "", "print the built-in worlds", on(func(o *Options) *bool { return &o.ListWorlds })},
		{"list-blocks", "", "print the block table", on(func(o *Options) *bool { return &o.ListBlocks })},
	}},
	{"Checks and benchmarks", false, []flag{
		{"verify-4d", "", "check the laws of the cut on the real pipeline; needs no GL", on(func(o *Options) *bool { return &o.Verify })},
		{"validate", "", "read every triangle in range back from the GPU and check it against the cells", on(func(o *Options) *bool { return &o.Validate })},
		{"bench", "", "count the view's bricks, boxes, polygons and bytes; needs no GL", on(func(o *Options) *bool { return &o.Bench })},
		{"bench-4d", "", "time a cold view, a new cut, a cube view and streaming; needs no GL", on(func(o *Options) *bool { return &o.Bench4D })},
		{"bench-frame", "", "time still, turning and travelling frames", on(func(o *Options) *bool { return &o.BenchFrame })},
		{"pass-breakdown", "", "with --bench-frame, time each pass too", on(func(o *Options) *bool { return &o.PassBreakdown })},
		{"bench-soak", "SECONDS", "play at random for that long, 1 to 86400, and report the memory, goroutines and GL objects held", to(whole(1, 86400), func(o *Options, v int) { o.Soak = v })},
		{"cpuprofile", "FILE", "write a CPU profile, for go tool pprof", named(func(o *Options) *string { return &o.CPUProfile })},
		{"trace", "FILE", "write an execution trace, for go tool trace", named(func(o *Options) *string { return &o.Trace })},
		{"json", "", "print a check, benchmark or list as one JSON object", on(func(o *Options) *bool { return &o.JSON })},
	}},
	{"Engine", false, []flag{
		{"threads", "N", fmt.Sprintf("worker threads, 1 to %d (default: one for each processor)", maxThreads),
			to(whole(1, maxThreads), func(o *Options, v int) { o.Threads = v })},
		{"cache-mb", "N", "megabytes of meshes to keep, 16 to 65536 (default 200, more at a large radius); the view itself is always kept",
			to(whole(16, 65536), func(o *Options, v int) { o.CacheMB = v })},
		{"no-occlusion", "", "draw what is hidden too; the picture is the same", inSpec(boolean, func(s *shot.Spec, v bool) { s.NoOcclusion = v })},
		{"shader-dir", "DIR", "for development: read shaders from DIR, and again whenever they change", named(func(o *Options) *string { return &o.ShaderDir })},
		{"log-level", "L", "debug, info, warn or error (default info)", setLogLevel},
		{"log-format", "FORMAT", "text (default), or json for a record with its fields on each line",
			to(func(text string) (int, error) { return parse.Choice(text, logFormats...) }, func(o *Options, v int) { o.LogJSON = v == 1 })},
		{"version", "", "print the version", on(func(o *Options) *bool { return &o.Version })},
		{"help", "", "print the flags and keys", on(func(o *Options) *bool { return &o.Help })},
	}},
}
