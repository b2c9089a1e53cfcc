package cli

import (
	"errors"
	goflag "flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/base/testenv"
	"github.com/hypercut/hypercut/internal/format/save"
	"github.com/hypercut/hypercut/internal/sim/player"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/slice"
)

// spawn is where a run goes on from, as if from a save, since a named view takes long to find.
var spawn = slice.Pose{Eye: hyper.Cell{1, 2, 3, 4}.Corner(), Angles: hyper.Angles{ZW: 500, XW: 600}}

// run is how one begins.
type run struct {
	shot     scene.Shot
	source   catalog.Source
	settings config.Values
}

func begin(o Options) (r run, err error) {
	if r.source, err = o.OpenSource(); err != nil {
		return r, err
	}
	start, err := o.Start(r.source, &save.State{Player: player.State{Viewpoint: camera.Viewpoint{Pose: spawn, Yaw: 12}}})
	r.settings = start.Settings
	r.shot = scene.Shot{
		Camera: camera.Camera{Viewpoint: start.Viewpoint, Lens: scene.LensOf(r.settings)},
		Time:   start.Time, Look: scene.LookOf(r.settings), Output: scene.OutputOf(r.settings),
	}
	r.shot.Look.Cubes = start.Cubes
	return r, err
}

func runOf(args ...string) (run, error) {
	o, err := Parse(args)
	if err != nil {
		return run{}, err
	}
	return begin(o)
}

func shotOf(t *testing.T, args string) scene.Shot {
	t.Helper()
	r, err := runOf(strings.Fields(args)...)
	if err != nil {
		t.Fatalf("%s: %v", args, err)
	}
	return r.shot
}

func TestBadFlagsNameTheirCause(t *testing.T) {
	for args, want := range map[string]string{
		"--sede 1":                            "--seed",
		"-seed 1":                             "--seed",
		"--tilt 1":                            "--slice-tilt",
		"--seed":                              "--seed needs a value",
		"--shot-file --cubes":                 "--shot-file needs a value",
		"--seed -1":                           "--seed: -1 is not between 0 and 4294967295",
		"--seed 4294967296":                   "--seed",
		"--seed 1.5":                          "whole",
		"--seed 0x10":                         "not a number",
		"--radius 0":                          "--radius",
		"--radius 12x":                        "--radius",
		"--fov NaN":                           "--fov",
		"--fov inf":                           "--fov",
		"--slice-tilt 1e999":                  "--slice-tilt",
		"--slice-tilt 45degs":                 "--slice-tilt",
		"--slice-w=":                          "--slice-w",
		"--pose-at 1,2,3,4":                   "takes 5",
		"--pose-4d 1,2,3,4,5,91":              "pitch",
		"--pose-4d 5e9,0,0,0,0,0":             "--pose-4d",
		"--pose-4d 0,0,0,4e9,0,0 --slice-w 1": "from the origin",
		"--pose-at 0,0,0,0,0 --pose-4d 0,0,0,0,0,0": "give one",
		"--size 0x10":                           "--size",
		"--size 8193x10":                        "8192",
		"--size 100":                            "1280x720",
		"--view nowhere":                        "spawn",
		"--quality best":                        "low, medium, high, auto",
		"--time-of-day 1.1":                     "--time-of-day",
		"--shadows -1":                          "--shadows",
		"--cubes=maybe":                         "--cubes",
		"--3d --slice-tilt 0.1":                 "--3d",
		"--shot-file a.jpg":                     ".png",
		"--depth-file a.npy --slice-file a.npy": "the same file",
		"--dump-cells 0,0,0,0,1,1,1,1":          "--dump-file",
		"--dump-cells 0,0,0,0,1,1,0,1":          "z1 must be greater than z0",
		"--dump-cells 0,0,0,0,1000,1000,1000,2": "limit is 1000000000",
		"--dump-cells -4e9,-4e9,-4e9,-4e9,4e9,4e9,4e9,4e9": "limit",
		"--json":                         "--json",
		"picture.png":                    "put --from before",
		"tesseract":                      "put --world before",
		"junk":                           `"junk" is not a flag`,
		"--world hypercube":              "--list-worlds",
		"--world a.PNG":                  "--from opens it",
		"--sensitivity 2":                "unknown flag",
		"--resolution 9":                 "needs a shape or a scene as --world",
		"--world ball --view noon":       "this world has none",
		"--world ball --exact":           "needs a polytope",
		"--smooth":                       "needs a shape, a volume or a scene",
		"--world ball --cut vertex":      "needs a polytope",
		"--world ball --fill solid":      "needs a polytope",
		"--world ball --shot-file a.svg": "no polytope",
		"--world ball --sheet w --stops vertices --shot-file a.png":                            "only a polytope has layers",
		"--world 5-cell --cut corner":                                                          "vertex",
		"--world 5-cell --cut edge --normal 1,1,1,1":                                           "sets the angles",
		"--world 5-cell --depth 3/2":                                                           "from 0 to 1",
		"--world 5-cell --depth 1/0":                                                           "from 0 to 1",
		"--world 5-cell --depth 0.2 --slice-w 1":                                               "places the cut",
		"--world 5-cell --smooth --cubes":                                                      "give one",
		"--world 5-cell --exact --smooth=false":                                                "--smooth=false",
		"--world 5-cell --opacity 0.5 --shot-file a.png":                                       "needs --smooth",
		"--world 5-cell --background white":                                                    "six hexadecimal digits",
		"--world 5-cell --projection --depth-file a.npy":                                       "has two",
		"--world 5-cell --stops 0.5 --shot-file a.png":                                         "needs --sheet w",
		"--world 5-cell --sheet w --stops 0,1 --labels a --shot-file a.png":                    "has 1, with semicolons",
		"--world 5-cell --sheet w --stops 0,1 --grid 1x1 --shot-file a.png":                    "room for 1",
		"--world 120-cell --normal 1,2.1,3.7,4.3 --sheet w --stops vertices --shot-file a.png": "limit is 256",
		"--weather rain":  "from 0 to 1",
		"--ortho-span 20": "needs --ortho",
		"--world 5-cell --exact --export a.stl --cutaway 0.5": "--exact=false",
	} {
		_, err := runOf(strings.Fields(args)...)
		if !errors.As(err, new(UsageError)) || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%s: got %v, want %q", args, err, want)
		}
	}
}

func TestFormsThatMeanTheSame(t *testing.T) {
	for _, pair := range [][2]string{
		{"--slice-tilt -0.45 --slice-w -2", "--slice-tilt=-0.45 --slice-w=-2"},
		{"--radius 3 --radius 5 --cubes --slice-prisms", "--radius 5"},
		{"--slice-tilt-xw 90DEG", "--slice-tilt-xw 1.5707963268"},
		{"--slice-tilt 45°", "--slice-tilt 45deg"},
		{"--pose-at 1,2,-3.1,4,5 --slice-w 7", "--pose-4d 1,2,-3.1,7,4,5"},
		{"--3d", "--slice-tilt 0 --slice-tilt-xw 0"},
	} {
		if shotOf(t, pair[0]) != shotOf(t, pair[1]) {
			t.Errorf("%q and %q differ", pair[0], pair[1])
		}
	}
}

func TestDegreesWithoutTheirUnitAreDoubted(t *testing.T) {
	for args, want := range map[string]bool{
		"--slice-tilt-xw -45": true, "--sheet tilt --sweep 0:90 --shot-file a.png": true,
		"--slice-tilt 45deg": false, "--slice-tilt 6": false, "--slice-tilt 12.566": false,
		"--sheet w --sweep 0:90 --shot-file a.png": false,
	} {
		if o, err := Parse(strings.Fields(args)); err != nil || strings.HasSuffix(o.Warning, "deg") != want {
			t.Errorf("%s gives %v and %q", args, err, o.Warning)
		}
	}
}

func TestPoses(t *testing.T) {
	got := shotOf(t, "--slice-tilt 0.25").Camera
	if got.Pose != (slice.Pose{Eye: spawn.Eye, Angles: hyper.Angles{ZW: hyper.Radians(0.25), XW: 600}}) || got.Yaw != 12 {
		t.Errorf("an angle does not replace the view's about its eye: %+v", got)
	}
	if got := shotOf(t, "--slice-w 2").Camera; got.Pose != spawn.Travel(2*hyper.Unit) {
		t.Errorf("--slice-w does not travel from the view: %+v", got)
	}
	sinT, cosT := math.Sincos(0.45)
	sinF, cosF := math.Sincos(-1)
	want := hyper.Vec{10*cosF + 30*sinT*sinF - 5*cosT*sinF, 20, -30*cosT - 5*sinT, 10*sinF - 30*sinT*cosF + 5*cosT*cosF}
	eye := shotOf(t, "--pose-at 10,20,-30,0,0 --slice-w 5 --slice-tilt 0.45 --slice-tilt-xw -1").Camera.Pose.Eye
	if eye.Sub(hyper.Point{}).Sub(want).Len() > 1e-7 {
		t.Errorf("--pose-at puts the eye at %v, not %v", eye, want)
	}
}

func TestPrintedFlagsReadBackExactly(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	effects := []string{"shadows", "bloom", "godrays", "wind", "birds", "creatures"}
	for range 300 {
		r, err := runOf(strings.Fields(fmt.Sprintf("--world flat --fov %v --radius %d --wireframe=%v --ortho=%v --quality %v --%s %v",
			1+rng.Float64()*149, 1+rng.IntN(64), rng.IntN(2) == 0, rng.IntN(2) == 0, config.QualityLevel(rng.IntN(4)),
			effects[rng.IntN(len(effects))], float64(rng.IntN(3))/3))...)
		if err != nil {
			t.Fatal(err)
		}
		// These are what play changes.
		want, c := &r.shot, &r.shot.Camera
		for a := range c.Pose.Eye {
			c.Pose.Eye[a] = hyper.Fixed(rng.Int64N(8e18)-4e18) >> rng.IntN(50)
		}
		c.Pose.Angles = hyper.Angles{
			ZW: hyper.Angle(rng.Uint32()), XW: hyper.Angle(rng.Uint32() << rng.IntN(32)), YW: hyper.Angle(rng.Uint32() << rng.IntN(40)),
		}
		c.Yaw, c.Pitch = rng.NormFloat64()*100, rng.Float64()*1e-7
		want.Look.Cubes = rng.IntN(2) == 0
		want.Time = scene.Time{Hour: rng.Float64(), Clock: rng.Int64N(1e9) * rng.Int64N(2)}
		if rng.IntN(2) == 0 {
			want.Time.Weather = scene.Weather{Pinned: true, Fall: float64(rng.IntN(3)) / 3}
		}
		full := Describe(want, r.source, r.settings).Args()
		brief := strings.Fields(ViewCommand(want, r.source, r.settings, config.Values{}))[1:]
		for _, args := range [][]string{full, brief} {
			if got, err := runOf(args...); err != nil || got.shot != *want {
				t.Fatalf("%v gives %+v, %v", args, got.shot, err)
			}
		}
	}
}

var update = goflag.Bool("update", false, "rewrite the manual's tables")

func TestTheManualHasTodaysTables(t *testing.T) {
	const path, mark = "../../../docs/flags-and-keys.md", "<!-- The rest is made by: go test ./internal/shell/cli -update -->\n\n"
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	head, tables, _ := strings.Cut(strings.ReplaceAll(string(text), "\r\n", "\n"), mark)
	if *update {
		err = os.WriteFile(path, []byte(head+mark+Reference()), 0o644)
	} else if tables != Reference() {
		err = errors.New("the tables are out of date; run: go test ./internal/shell/cli -update")
	}
	if err != nil {
		t.Error(err)
	}
}

func TestTypedSettingsCountOverStoredOnesAndThoseOverTheFiles(t *testing.T) {
	o, _ := Parse(strings.Fields("--from a.png --pose-at 1,2,3,0,0 --fov 30"))
	o.Preferred = config.Quality.With(config.Fov.With(config.Values{}, 100), config.Low)
	flags := strings.Fields("--pose-4d 9,9,9,9,0,0 --fov 80 --radius 3 --screenshot-after 7 --transparent")
	stored, _ := config.ReadStored(flags, config.Pictures)
	if err := o.LayOver(stored, "a.png"); err != nil {
		t.Fatal(err)
	}
	r, err := begin(o)
	shot := r.shot
	if err != nil || shot.Camera.Pose.Eye != (hyper.Cell{1, 2, 3, 0}).Corner() || shot.Camera.Fov != 30 || shot.Look.Distance != 48 ||
		shot.Time.Clock != 7 || shot.Look.Quality != config.Low || shot.Output.Transparent || IsBatch(r.settings) {
		t.Errorf("got %+v, %v", shot, err)
	}
	if r.settings.HasAny(config.Seed, config.World, config.Pose4D, config.PoseAt, config.Clock) {
		t.Errorf("the run's settings keep what others own: %v", r.settings.Args())
	}
	if err := o.LayOver(config.View.With(stored, "nowhere"), "a.png"); err == nil || errors.As(err, new(UsageError)) {
		t.Errorf("a bad name in a picture gives %v", err)
	}
}

func TestPrintedCommandsSurviveTheShell(t *testing.T) {
	testenv.Need(t, "sh")
	args := []string{"--save", `-a b/é's "$HOME" \ * ~;`, "", "-1.5,2"}
	out, err := exec.Command("sh", "-c", `hypercut() { printf '%s\n' "$@"; }; `+Command(args)).Output()
	if runtime.GOOS != "windows" && (err != nil || string(out) != strings.Join(args, "\n")+"\n") {
		t.Errorf("%s gives %q, %v", Command(args), out, err)
	}
}
