package config

import (
	"image"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/colormap"
	"github.com/hypercut/hypercut/internal/base/parse"
)

// Groups are in the order of the help.
var Groups = []*Group{view, worlds, volumes, figures, light, playing, sharing, controls, picture, files, lists, checks, engine}

var view = &Group{Title: "World and view", places: CommandLine | Pictures}

// RadiusUnit is how many cells one step of Radius is.
const RadiusUnit = 16

// The world, and where it is seen from.
var (
	Seed = declare(view, "seed", seed(), "the world's seed").or(11)
	View = declare(view, "view", name("NAME"), "a named place, cut, hour and weather; other flags override its parts").
		or("spawn")
	Radius = declare(view, "radius", whole("N", 1, 64), "view distance in units of 16 cells").
		or(BySystem(12, 4)).usually("12, or all of an object; 4 in a browser").alsoIn(SettingsFile)
	Far = declare(view, "far", number("CELLS", 0, 8192), "how far coarse land is drawn past the radius").
		or(BySystem(2048.0, 1024)).usually("2048, or 0 with --radius or --ortho; 1024 in a browser").alsoIn(SettingsFile)
	TiltZW = declare(view, "slice-tilt", angle(), "the cut's ZW angle")
	TiltXW = declare(view, "slice-tilt-xw", angle(), "the cut's XW angle")
	TiltYW = declare(view, "slice-tilt-yw", angle(), "the cut's YW angle; while it is not 0 the player flies")
	_      = shorthand(view, "normal", normal(), "set the three angles so that the cut's normal points that way", WithAngles)
	SliceW = declare(view, "slice-w", length(), "carry the eye and the cut D cells along the normal")
	PoseAt = declare(view, "pose-at", placement("a,b,c,yaw,pitch"), "put the eye at a u + b up + c v + D n")
	Pose4D = declare(view, "pose-4d", placement("x,y,z,w,yaw,pitch"), "put the eye at that lattice point, with the cut through it")
	Look   = declare(view, "look", placement("yaw,pitch"), "look that way; at an object, from whichever side that takes")
	Cubes  = declare(view, "cubes", onOff(), "draw a cube for the cell at each point of the cut's own grid")
	_      = shorthand(view, "slice-prisms", onOff(), "draw true cross-sections (default)",
		func(v Values, on bool) Values { return Cubes.With(v, !on) })
	ThreeD = declare(view, "3d", onOff(), "the ordinary 3D world: the flat cut, with turning and travel locked")
	Fov    = declare(view, "fov", number("DEG", 1, 150), "vertical field of view").
		or(70).usually("70, or 30 for a volume's values and in its window").alsoIn(SettingsFile)
	Wireframe = declare(view, "wireframe", onOff(), "outline every polygon")
	NaiveMesh = declare(view, "naive-mesh", onOff(), "one polygon for each hyperface, with no merging")
)

// BySystem returns the desktop's value, or that of a browser, whose code is several times as slow and whose memory is never given back.
func BySystem[T int | float64](desktop, browser T) T {
	if runtime.GOOS == "js" {
		return browser
	}
	return desktop
}

// FarOf returns how far coarse land is drawn. A radius by itself is where the world ends. So it does with no perspective,
// where the land behind the eye would hide the rest.
func FarOf(v Values) float64 {
	if !Far.Given(v) && (Radius.Given(v) || Ortho.Get(v)) {
		return 0
	}
	return Far.Get(v)
}

// WithAngles returns some values with the cut's three angles replaced.
func WithAngles(v Values, angles hyper.Angles) Values {
	v = TiltZW.With(v, angles.ZW)
	v = TiltXW.With(v, angles.XW)
	return TiltYW.With(v, angles.YW)
}

// AnglesOver returns some angles with those that the values give in their places.
func AnglesOver(v Values, angles hyper.Angles) hyper.Angles {
	for plane, tilt := range [...]*Setting[hyper.Angle]{ZW: TiltZW, XW: TiltXW, YW: TiltYW} {
		if angle, given := tilt.Lookup(v); given {
			*Plane(plane).Of(&angles) = angle
		}
	}
	return angles
}

var worlds = &Group{Title: "Other worlds", places: CommandLine | Pictures}

// What is opened in place of the terrain.
var (
	World = declare(worlds, "world", path("NAME|FILE"), "a built-in world, a 4OFF or Lua file, or a volume's file, folder or URL").
		or("terrain").alsoIn(Saves)
	Resolution = declare(worlds, "resolution", whole("N", 2, 512), "a shape's longest side in cells").or(96).alsoIn(Saves)
	Fill       = declare(worlds, "fill", oneOf[FillRule]("RULE", "odd", "solid"),
		"what is inside a polytope that crosses itself: by the even-odd rule, or all that cannot be reached from outside").
		or(OddFill).alsoIn(Saves)
	ColourBy = declare(worlds, "colour-by", oneOf[Colouring]("WHAT", "cell", "kind", "layer"),
		"which of a polytope's cells share a colour: no neighbours, those of one shape, or those at one depth").
		or(ByCell).alsoIn(Saves)
	Cutaway = declare(worlds, "cutaway", number("SHARE", 0, 1), "take away a corner of an object, over that share of x, y and z").
		alsoIn(Saves)
)

var volumes = &Group{Title: "Volumes", places: CommandLine | Pictures}

// How an array is read, and how its values are shown.
var (
	Axes = declare(volumes, "axes", axisOrder(),
		"which lattice axis each array axis becomes, with no flip or stretch from the file's header").
		usually("xyzw for NumPy").alsoIn(Saves)
	Spacing = declare(volumes, "spacing", perAxis(0.01, 64), "cells to a voxel along each array axis").alsoIn(Saves)
	Array   = declare(volumes, "array", name("NAME"), "which array or group of an .npz, Zarr or HDF5, or OME-TIFF image").alsoIn(Saves)
	Channel = declare(volumes, "channel", whole("N", 0, 65535), "which channel or colour of an image").or(0).alsoIn(Saves)
	Volume  = declare(volumes, "volume", volumeModes(),
		"draw solid cells, a translucent cloud, the greatest value along each ray, or three flat slices").or(Surface)
	Range = declare(volumes, "range", valueRange(), "the values at the two ends of the colour map").
		usually("auto, which leaves out the extremes").alsoIn(Saves)
	Colormap = declare(volumes, "colormap", oneOf[colormap.Map]("NAME", colormap.Names()...), "the colour map").
			or(colormap.Viridis).alsoIn(Saves)
	Threshold = declare(volumes, "threshold", interval(), "a value above X, and at most Y, is solid").
			usually("auto, which is 0 for labels, and otherwise by Otsu's method").alsoIn(Saves)
	ThresholdAbs = declare(volumes, "threshold-abs", size(), "a value whose size is above X is solid, whatever its sign").
			usually("chosen for a signed map").alsoIn(Saves)
	ValuesAre = declare(volumes, "values", valueKinds(), "what an array's numbers are").or(Guessed).alsoIn(Saves)
	// ValuesFrom is not given in the files of the first release.
	ValuesFrom = declare(volumes, "values-from", oneOf[Chooser]("WHO", "guess", "user"), "who chose --values").onlyIn(Pictures | Saves)
	Mask       = declare(volumes, "mask", onOff(), "leave what is not solid out of a projection or of the slices").
			usually("on once a threshold is given")
	Label        = declare(volumes, "label", label(), "pick one label out").usually("all").alsoIn(Saves)
	CutawayPlane = declare(volumes, "cutaway-plane", portion(),
		"take away that share of a volume from one side: x, y or z, with or without a sign").
		alsoIn(Saves)
	Crosshair = declare(volumes, "crosshair", index(), "the element that the three slices, and the cut, pass through").usually("middle")
	Legend    = declare(volumes, "legend", onOff(),
		"give a volume's colours, scale and time in the picture, or a key to a polytope's cells")
)

var figures = &Group{Title: "True shapes and figures", places: CommandLine | Pictures}

// How an object's true section is chosen and drawn.
var (
	Smooth = declare(figures, "smooth", onOff(), "draw and export an object's true section, and not its cells").
		usually("on in a window, and off in a batch run")
	Exact      = declare(figures, "exact", onOff(), "--smooth for a polytope, with its edges, and print its counts and volume")
	Cut        = declare(figures, "cut", oneOf[Part]("PART", "vertex", "edge", "face", "cell"), "meet a polytope with that part first")
	Depth      = declare(figures, "depth", share(), "how far through an object the cut is: 0 is first touch, 1/2 the middle and 1 the last")
	Projection = declare(figures, "projection", onOff(), "--smooth, with the whole shape beside the section and the cut drawn in it")
	Opacity    = declare(figures, "opacity", number("X", 0, 1), "how much a true section, or --volume blend, hides of what is behind it").
			or(1).usually("1, or 0.5 for a blend")
	EdgeColour = declare(figures, "edge-colour", colour(), "the colour of a polytope's edges").
			usually("dark, or light on a dark background if the opacity is low")
	EdgeWidth = declare(figures, "edge-width", number("PIXELS", 0, 32), "their width").
			usually("0, or with --exact or an SVG, one that suits the picture")
	HiddenEdges = declare(figures, "hidden-edges", oneOf[HiddenStyle]("HOW", "none", "dashed"), "how those behind the solid are drawn").
			or(LeftOut)
	NoCaption = declare(figures, "no-caption", onOff(), "leave out the caption of --exact, a sheet's labels, and the crosshair of slices")
)

var light = &Group{Title: "Light, sky and life", places: CommandLine | Pictures}

// The hour and the effects.
var (
	TimeOfDay = declare(light, "time-of-day", number("T", 0, 1), "the hour, with sunrise at 0.25 and sunset at 0.75").
			or(0.36).usually("the view's")
	Quality = declare(light, "quality", qualities(), "how much a frame may cost").
		or(Auto).usually("auto in a window, and high in a batch run").alsoIn(SettingsFile)
	Weather = declare(light, "weather", number("X", 0, 1), "pin the rain or snow").usually("it comes and goes with the clock")

	Shadows     = effect("shadows", 1, Medium, "how dark the shadows of sun and moon are; low has near ones unless this is given")
	Bloom       = effect("bloom", 4, Medium, "the glare around bright things")
	AO          = effect("ao", 4, High, "ambient occlusion: the shade in corners")
	Godrays     = effect("godrays", 4, never, "shafts of sunlight in the air")
	Clouds      = effect("clouds", 4, Low, "how much cloud there is, and cloud shadow")
	Wind        = effect("wind", 4, Medium, "how far foliage and grass sway")
	Grass       = effect("grass", 2, Medium, "how many tufts and flowers there are")
	Motes       = effect("motes", 4, Medium, "how many fireflies there are by night, and specks of dust by day")
	Leaves      = effect("leaves", 4, Medium, "how many leaves fall")
	Butterflies = effect("butterflies", 4, Medium, "how many butterflies there are")
	Birds       = effect("birds", 4, Low, "how many flocks fly over")
	Mist        = effect("mist", 4, Medium, "how thick the mist in the valleys is")
	Aurora      = effect("aurora", 4, Low, "how bright aurora and meteors are")
	Creatures   = effect("creatures", 2, Low, "how many herds there are")
)

var playing = &Group{Title: "Playing", places: CommandLine}

// What play reads, and how it goes.
var (
	Save = declare(playing, "save", path("FILE"), "the world's save, which is made if need be").
		usually("in a window, one for each seed, in your data folder")
	Script  = declare(playing, "script", path("FILE"), "run a command a line, and exit; - is standard input")
	_       = shorthand(playing, "lesson", name("NAME"), "start a lesson, or a Lua file that is one", withLesson)
	Sound   = declare(playing, "sound", number("X", 0, 1), "how loud a window is; with 0 it opens no device").or(0.7).alsoIn(SettingsFile)
	Pointer = declare(playing, "pointer", onOff(), "in a window, point to the nearest landmark that is not in the journal").
		or(true).alsoIn(SettingsFile)
	Link       = declare(playing, "link", name("URL"), "open the view of a link; other flags override")
	Site       = declare(playing, "site", name("URL"), "where the browser's build is published, for links").or("http://127.0.0.1:8044/")
	Embed      = declare(playing, "embed", onOff(), "in a window, show only an object and the sliders of its cut")
	ConfigFile = declare(playing, "config", path("FILE"), "a settings file").usually("in a window, the one in your config folder")
)

// LessonPrefix starts the name of a built-in lesson's world.
const LessonPrefix = "lesson:"

func withLesson(v Values, name string) Values {
	if strings.EqualFold(filepath.Ext(name), ".lua") {
		return World.With(v, name)
	}
	return World.With(v, LessonPrefix+name)
}

var sharing = &Group{Title: "Shared worlds", places: CommandLine}

// How a world is served, and how one is joined.
var (
	Host = declare(sharing, "host", checked("ADDRESS:PORT", func(text string) error {
		_, _, err := parse.Address(text)
		return err
	}), "serve the world with no window, and print its invitation; a port alone is on the loopback address, and 0 is any")
	Join = declare(sharing, "join", name("URL"), "play in the world of an invitation")
	Name = declare(sharing, "name", checked("NAME", parse.PlayerName), "what other players call you").
		usually("in a window your last, or else Host, or Guest and a number")
	Secret = declare(sharing, "secret", path("FILE"),
		"keep the invitation's secret there, so that a link to a fixed port outlasts a restart")
	Public  = declare(sharing, "public", name("URL"), "the address in invitations, if guests come by a name or through a proxy")
	TLSCert = declare(sharing, "tls-cert", path("FILE"), "serve with TLS, with this PEM certificate and its chain")
	TLSKey  = declare(sharing, "tls-key", path("FILE"), "its key").usually("in the same file")
	Web     = declare(sharing, "web", path("DIR"), "the browser's build, to serve to guests").usually("the one beside the program")
)

var controls = &Group{Title: "The mouse", places: SettingsFile}

// How the mouse turns the head and the cut.
var (
	Sensitivity = declare(controls, "sensitivity", number("X", 0.01, 20), "how far the mouse turns the head").or(1)
	InvertLook  = declare(controls, "invert-look", onOff(), "pushing the mouse away looks down")
	WheelStep   = declare(controls, "wheel-step", number("DEG", 0.1, 45), "how far a notch of the wheel turns the cut").or(5)
)

var picture = &Group{Title: "The picture", places: CommandLine | Pictures}

// The picture's pixels, its lens, and what makes it a sheet.
var (
	Size = declare(picture, "size", pair("WxH", "1280x720", 1, 8192), "width and height of the picture or the window").
		or(image.Pt(1280, 720))
	Supersample = declare(picture, "supersample", whole("N", 1, 4), "average N by N samples in each pixel").
			or(1).usually("1, or 2 for a true section in a batch run")
	Ortho     = declare(picture, "ortho", onOff(), "an orthographic camera")
	OrthoSpan = declare(picture, "ortho-span", number("CELLS", 1, camera.MaxSpan), "how many cells high its picture is").
			or(64).usually("64, or a whole object")
	Transparent = declare(picture, "transparent", onOff(), "leave the sky or the backdrop out")
	Background  = declare(picture, "background", colour(), "put one colour in their place")
	HUD         = declare(picture, "hud", onOff(), "draw the HUD in the picture")
	Clock       = declare(picture, "screenshot-after", whole[int64]("N", 0, 1e12),
		"write screenshot.png if nothing else is asked for; the clock stands at N/60 s")
	Sheet      = declare(picture, "sheet", sweepKinds(), "make the picture a labelled grid of a sweep")
	Grid       = declare(picture, "grid", pair("CxR", "4x3", 1, 16), "a sheet's columns and rows").or(image.Pt(4, 3))
	Stops      = declare(picture, "stops", stops(), "where a w sheet cuts an object: at layers of vertices, or at those depths")
	TileLabels = declare(picture, "labels", labels(), "a sheet's labels, one for each tile")
	Sweep      = declare(picture, "sweep", name("FROM:TO"),
		"the range of a sheet or a clip, as offsets from the picture: angles, cells or days")
	SweepPlane    = declare(picture, "sweep-plane", planes(), "the plane that a tilt turns in").or(ZW)
	OrbitDistance = declare(picture, "orbit-distance", number("CELLS", 1, 4096), "how far ahead an orbit's centre is").
			or(24).usually("24, or an object's centre")
)

var files = &Group{Title: "Files", places: CommandLine}

const maxFrames = 100000

// What a batch run writes.
var (
	ShotFile = declare(files, "shot-file", path("F.png", ".png", ".svg"),
		"write one settled frame, with its settings in it, and exit; an .svg is a polytope's section as vectors")
	SVGFile  = declare(files, "svg-file", path("F.svg", ".svg"), "write the same picture as vectors too")
	From     = declare(files, "from", path("F.png"), "take every setting from a picture; other flags override")
	Clip     = declare(files, "clip", sweepKinds(), "write a loop and exit")
	ClipFile = declare(files, "clip-file", path("F"), "where --clip writes: .gif, .mp4, .webm, or numbered PNGs such as name-%04d.png")
	Frames   = declare(files, "frames", whole("N", 1, maxFrames), "a clip's frames, or how many of each kind --bench-frame times").
			or(100).usually("100 in a clip, and 30 timed")
	FrameRange = declare(files, "frame-range", frameRange(maxFrames), "write only frames A to B-1 of the clip")
	FPS        = declare(files, "fps", whole("N", 1, 120), "a clip's frames a second (at most 50 in a GIF)").
			or(25).usually("25, or 10 to play a volume")
	ClipClock = declare(files, "clip-clock", onOff(), "let wind, water and wildlife move during a clip, which then has a seam")
	Export    = declare(files, "export", path("F", ".glb", ".obj", ".stl"),
		"write the closed surface of the cut's opaque blocks within the radius, and exit: .glb, .obj or .stl")
	ExportBox     = declare(files, "export-box", cutBox(), "export that box of the cut's coordinates instead")
	ExportCentred = declare(files, "export-centred", onOff(), "put the export's origin by the eye, or in the middle of the box")
	ExportUp      = declare(files, "export-up", oneOf[UpAxis]("AXIS", "y", "z"), "the export's axis that points up").or(YUp)
	ExportUnits   = declare(files, "export-units", oneOf[Unit]("UNIT", "cells", "mm"), "the export's unit of length").or(Cells)
	SliceFile     = declare(files, "slice-file", path("ARRAY", ".npy", ".nii", ".nii.gz", ".tif", ".tiff"),
		"write a volume's values in the cut as a 3D array, and exit: .npy, .nii, .nii.gz or .tif")
	SliceSmooth = declare(files, "slice-smooth", onOff(), "interpolate those values, instead of taking the nearest")
	DepthFile   = declare(files, "depth-file", path("F.npy", ".npy"), "write each pixel's distance to the first opaque block, and exit")
	DumpCells   = declare(files, "dump-cells", region(1e9), "write the blocks of that half-open region, up to a billion cells, and exit")
	DumpFile    = declare(files, "dump-file", path("F.npy", ".npy"), "where --dump-cells writes")
)

var lists = &Group{Title: "Lists", places: CommandLine}

// What can be listed.
var (
	ListViews   = declare(lists, "list-views", onOff(), "print the named views")
	ListWorlds  = declare(lists, "list-worlds", onOff(), "print the built-in worlds")
	ListLessons = declare(lists, "list-lessons", onOff(), "print the lessons")
	ListBlocks  = declare(lists, "list-blocks", onOff(), "print the block table")
)

var checks = &Group{Title: "Checks and benchmarks", places: CommandLine}

// MaxBodies and MaxPlayers are the most that a world has.
const MaxBodies, MaxPlayers = 2000, 200

// What can be checked or measured.
var (
	Verify      = declare(checks, "verify-4d", onOff(), "check the laws of the cut on the real pipeline; needs no GL")
	Validate    = declare(checks, "validate", onOff(), "read every triangle in range back from the GPU and check it against the cells")
	Bench       = declare(checks, "bench", onOff(), "count the view's bricks, boxes, polygons and bytes; needs no GL")
	Bench4D     = declare(checks, "bench-4d", onOff(), "time a cold view, a new cut, a cube view and streaming; needs no GL")
	BenchBodies = declare(checks, "bench-bodies", whole("N", 1, MaxBodies), "time a step of that many tesseracts in a pile; needs no GL")
	BenchLoad   = declare(checks, "bench-load", whole("N", 2, MaxPlayers),
		"time a server on the loopback address for 20 s, with that many guests who move and build; needs no GL")
	BenchFrame    = declare(checks, "bench-frame", onOff(), "time still, turning and travelling frames")
	PassBreakdown = declare(checks, "pass-breakdown", onOff(), "with --bench-frame, time each pass too")
	BenchSoak     = declare(checks, "bench-soak", whole("SECONDS", 1, 86400),
		"report the memory, goroutines and GL objects held in that long of random play")
	CPUProfile = declare(checks, "cpuprofile", path("FILE"), "write a CPU profile, for go tool pprof")
	Trace      = declare(checks, "trace", path("FILE"), "write an execution trace, for go tool trace")
	JSON       = declare(checks, "json", onOff(),
		"print a check, a benchmark, a list, or the figures of --exact or --slice-file as one JSON object")
)

var engine = &Group{Title: "Engine", places: CommandLine}

const maxThreads = 256

// How the program runs. None of these changes a picture.
var (
	Threads = declare(engine, "threads", whole("N", 1, maxThreads), "worker threads").
		or(min(runtime.GOMAXPROCS(0), maxThreads)).usually("one for each processor")
	CacheMB = declare(engine, "cache-mb", whole("N", 16, 65536),
		"megabytes of meshes to keep besides the view's own, and as many of a volume's chunks").
		or(BySystem(200, 80)).usually("220, or 200 with no far view; more at a large radius; 100 in a browser")
	NoOcclusion = declare(engine, "no-occlusion", onOff(), "draw what is hidden too; the picture is the same")
	ShaderDir   = declare(engine, "shader-dir", path("DIR"), "for development: read shaders from DIR, and again whenever they change")
	LogLevel    = declare(engine, "log-level", oneOf[LogDetail]("L", "debug", "info", "warn", "error"), "how much to log").or(Notices)
	LogFormat   = declare(engine, "log-format", oneOf[LogStyle]("FORMAT", "text", "json"), "lines for people, or a record on each line").
			or(TextLog)
	Version = declare(engine, "version", onOff(), "print the version")
	Help    = declare(engine, "help", onOff(), "print the flags and keys")
)
