package cli

import (
	"errors"
	"fmt"
	"log/slog"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/parse"
	"github.com/hypercut/hypercut/internal/shot"
	"github.com/hypercut/hypercut/internal/views"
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
	flags []flag
}

const (
	poseAtForm = "a,b,c,yaw,pitch"
	pose4DForm = "x,y,z,w,yaw,pitch"
	regionForm = "x0,y0,z0,w0,x1,y1,z1,w1"
)

var groups = []group{
	{"World and view", []flag{
		{"seed", "N", fmt.Sprintf("the world: 0 to 4294967295, or random (default %d)", DefaultSeed), setSeed},
		{"view", "NAME", "a named place, cut, hour and weather (default spawn); other flags override its parts", setView},
		{"list-views", "", "print the named views", on(func(o *Options) *bool { return &o.ListViews })},
		{"radius", "N", fmt.Sprintf("view distance in units of 16 cells, 1 to %d (default 12)", maxRadius),
			inSpec(whole(1, maxRadius), func(s *shot.Spec, v int) { s.Radius = v })},
		{"slice-tilt", "A", "the cut's ZW angle", to(parse.Angle, func(o *Options, v hyper.Angle) { o.zw = &v })},
		{"slice-tilt-xw", "A", "the cut's XW angle", to(parse.Angle, func(o *Options, v hyper.Angle) { o.xw = &v })},
		{"slice-w", "D", "carry the eye and the cut D cells along the normal", to(parse.Length, func(o *Options, v hyper.Fixed) { o.depth = v })},
		{"pose-at", poseAtForm, "put the eye at a u + b up + c v + D n", func(o *Options, v string) (err error) {
			o.poseAt, err = parsePose(v, poseAtForm)
			return err
		}},
		{"pose-4d", pose4DForm, "put the eye at that lattice point, with the cut through it", func(o *Options, v string) (err error) {
			o.pose4D, err = parsePose(v, pose4DForm)
			return err
		}},
		{"slice-prisms", "", "draw true cross-sections (default)", inSpec(boolean, func(s *shot.Spec, v bool) { s.Cubes = !v })},
		{"cubes", "", "draw a cube for the cell at each point of the cut's own grid", inSpec(boolean, func(s *shot.Spec, v bool) { s.Cubes = v })},
		{"3d", "", "the ordinary 3D world: the flat cut, with turning and travel locked", on(func(o *Options) *bool { return &o.ThreeD })},
		{"fov", "DEG", "vertical field of view, 1 to 150 (default 70)", inSpec(between(1, 150), func(s *shot.Spec, v float64) { s.Fov = v })},
		{"wireframe", "", "outline every polygon", inSpec(boolean, func(s *shot.Spec, v bool) { s.Wireframe = v })},
	}},
	{"Light, sky and life", append([]flag{
		{"time-of-day", "T", "0 to 1: 0.25 is sunrise, 0.5 noon and 0.75 sunset", inSpec(between(0, 1), func(s *shot.Spec, v float64) { s.Hour = v })},
		{"quality", "Q", "low, medium, high or auto (default auto in a window, and high in a batch run)", setQuality},
		{"weather", "X", "pin the rain or snow, from 0 to 1 (default: it comes and goes with the clock)",
			inSpec(between(0, 1), func(s *shot.Spec, v float64) { s.Weather = shot.Scale{Given: true, Value: v} })},
	}, effectFlags()...)},
	{"Playing", []flag{
		{"save", "FILE", "the world's save, which is made if need be (default in a window: one for each seed, in your data folder)", named(func(o *Options) *string { return &o.Save })},
		{"script", "FILE", "run a command a line, and exit; - is standard input", named(func(o *Options) *string { return &o.Script })},
		{"config", "FILE", "a settings file (default in a window: the one in your config folder)", named(func(o *Options) *string { return &o.Config })},
	}},
	{"Pictures and files", []flag{
		{"shot-file", "F.png", "write one settled frame and exit", file(".png", func(o *Options) *string { return &o.ShotFile })},
		{"size", "WxH", fmt.Sprintf("size of the picture or the window, up to %d a side (default 1280x720)", maxSide), setSize},
		{"hud", "", "draw the HUD in the picture", on(func(o *Options) *bool { return &o.HUD })},
		{"screenshot-after", "N", "the clock stands at N/60 s in that frame; alone, it writes screenshot.png", setClock},
		{"depth-file", "F.npy", "write each pixel's distance to the first opaque block, and exit", file(".npy", func(o *Options) *string { return &o.DepthFile })},
		{"dump-cells", regionForm, "write the blocks of that half-open region, up to a billion cells, and exit", setDump},
		{"dump-file", "F.npy", "where --dump-cells writes", file(".npy", func(o *Options) *string { return &o.DumpFile })},
		{"list-blocks", "", "print the block table", on(func(o *Options) *bool { return &o.ListBlocks })},
	}},
	{"Checks and benchmarks", []flag{
		{"verify-4d", "", "check the laws of the cut on the real pipeline; needs no GL", on(func(o *Options) *bool { return &o.Verify })},
		{"validate", "", "read every triangle in range back from the GPU and check it against the cells", on(func(o *Options) *bool { return &o.Validate })},
		{"bench", "", "count the view's bricks, boxes, polygons and bytes; needs no GL", on(func(o *Options) *bool { return &o.Bench })},
		{"bench-4d", "", "time a cold view, a new cut, a cube view and streaming; needs no GL", on(func(o *Options) *bool { return &o.Bench4D })},
		{"bench-frame", "", "time still, turning and travelling frames", on(func(o *Options) *bool { return &o.BenchFrame })},
		{"pass-breakdown", "", "with --bench-frame, time each pass too", on(func(o *Options) *bool { return &o.PassBreakdown })},
		{"frames", "N", "how many frames of each kind --bench-frame times, 1 to 100000 (default 30)", to(whole(1, 100000), func(o *Options, v int) { o.Frames = v })},
		{"bench-soak", "SECONDS", "turn, travel and draw for that long, 1 to 86400, and report the memory used", to(whole(1, 86400), func(o *Options, v int) { o.Soak = v })},
		{"cpuprofile", "FILE", "write a CPU profile, for go tool pprof", named(func(o *Options) *string { return &o.CPUProfile })},
		{"trace", "FILE", "write an execution trace, for go tool trace", named(func(o *Options) *string { return &o.Trace })},
		{"json", "", "print a check, benchmark or list as one JSON object", on(func(o *Options) *bool { return &o.JSON })},
	}},
	{"Engine", []flag{
		{"threads", "N", fmt.Sprintf("worker threads, 1 to %d (default: one for each processor)", maxThreads),
			to(whole(1, maxThreads), func(o *Options, v int) { o.Threads = v })},
		{"cache-mb", "N", "megabytes of meshes to keep, 16 to 65536 (default 200, more at a large radius); the view itself is always kept",
			to(whole(16, 65536), func(o *Options, v int) { o.CacheMB = v })},
		{"no-occlusion", "", "draw what is hidden too; the picture is the same", inSpec(boolean, func(s *shot.Spec, v bool) { s.NoOcclusion = v })},
		{"naive-mesh", "", "one polygon for each hyperface, with no merging", on(func(o *Options) *bool { return &o.Naive })},
		{"shader-dir", "DIR", "for development: read shaders from DIR, and again whenever they change", named(func(o *Options) *string { return &o.ShaderDir })},
		{"log-level", "L", "debug, info, warn or error (default info)", setLogLevel},
		{"version", "", "print the version", on(func(o *Options) *bool { return &o.Version })},
		{"help", "", "print the flags and keys", on(func(o *Options) *bool { return &o.Help })},
	}},
}

// to makes a setter from a parser and a place for its value.
func to[T any](read func(string) (T, error), store func(*Options, T)) setter {
	return func(o *Options, text string) error {
		v, err := read(text)
		if err == nil {
			store(o, v)
		}
		return err
	}
}

// inSpec is to, for a value that overrides a part of the named view.
func inSpec[T any](read func(string) (T, error), store func(*shot.Spec, T)) setter {
	return to(read, func(o *Options, v T) { o.edit(func(s *shot.Spec) { store(s, v) }) })
}

func on(field func(*Options) *bool) setter {
	return to(boolean, func(o *Options, v bool) { *field(o) = v })
}

func file(ext string, field func(*Options) *string) setter {
	return func(o *Options, path string) error {
		*field(o) = path
		return parse.FileName(path, ext)
	}
}

func named(field func(*Options) *string) setter {
	return func(o *Options, path string) error {
		if *field(o) = path; path == "" {
			return errors.New("the name is empty")
		}
		return nil
	}
}

func boolean(text string) (bool, error) {
	i, err := parse.Choice(text, "false", "true")
	return i == 1, err
}

func whole(low, high int64) func(string) (int, error) {
	return func(text string) (int, error) {
		v, err := parse.Integer(text, low, high)
		return int(v), err
	}
}

func between(low, high float64) func(string) (float64, error) {
	return func(text string) (float64, error) { return parse.Number(text, low, high) }
}

func setSeed(o *Options, text string) error {
	if o.SeedGiven = true; strings.EqualFold(text, "random") {
		o.Seed = rand.Uint32()
		return nil
	}
	v, err := parse.Integer(text, 0, math.MaxUint32)
	o.Seed = uint32(v)
	return err
}

func setView(o *Options, text string) error {
	i, err := parse.Choice(text, views.Names()...)
	o.View = &views.All[i]
	return err
}

func setQuality(o *Options, text string) error {
	quality, auto, err := shot.ParseQuality(text)
	o.AutoQuality = &auto
	o.edit(func(s *shot.Spec) { s.Quality = quality })
	return err
}

func setClock(o *Options, text string) error {
	ticks, err := parse.Integer(text, 0, 1e12)
	o.shotHere = true
	o.edit(func(s *shot.Spec) { s.Clock = ticks })
	return err
}

func effectFlags() (flags []flag) {
	for e, info := range shot.Effects {
		usual := "1"
		if info.From > shot.High {
			usual = "0"
		} else if info.From > shot.Low {
			usual = fmt.Sprintf("1 from %s quality up", shot.QualityNames[info.From])
		}
		flags = append(flags, flag{
			info.Name, "X", fmt.Sprintf("%s, 0 to %v (default %s)", info.Help, info.Most, usual),
			inSpec(between(0, info.Most), func(s *shot.Spec, v float64) { s.Scales[e] = shot.Scale{Given: true, Value: v} }),
		})
	}
	return flags
}

func setSize(o *Options, text string) error {
	width, height, err := parseSize(text)
	o.edit(func(s *shot.Spec) { s.Width, s.Height = width, height })
	return err
}

func setDump(o *Options, text string) error {
	fields, err := parse.Fields(text, regionForm)
	if err != nil {
		return err
	}
	r, err := parse.Region(fields[:4], fields[4:], maxDump)
	o.Dump = &r
	return err
}

func setLogLevel(o *Options, text string) error {
	i, err := parse.Choice(text, "debug", "info", "warn", "error")
	o.LogLevel = [...]slog.Level{slog.LevelDebug, slog.LevelInfo, slog.LevelWarn, slog.LevelError}[i]
	return err
}

func parsePose(text, form string) (p *pose, err error) {
	fields, err := parse.Fields(text, form)
	if err != nil {
		return nil, err
	}
	p = new(pose)
	if p.at, err = parse.Point(fields[:len(fields)-2]); err == nil {
		p.yaw, p.pitch, err = parse.Look(fields[len(fields)-2:])
	}
	return p, err
}

func parseSize(text string) (width, height int, err error) {
	w, h, ok := strings.Cut(strings.ToLower(text), "x")
	if !ok {
		return 0, 0, fmt.Errorf("%q is not like 1280x720", text)
	}
	var size [2]int64
	for i, side := range [...]string{w, h} {
		if size[i], err = parse.Integer(side, 1, maxSide); err != nil {
			break
		}
	}
	return int(size[0]), int(size[1]), err
}
