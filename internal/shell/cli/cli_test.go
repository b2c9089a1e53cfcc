package cli

import (
	"errors"
	goflag "flag"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/testenv"
	"github.com/hypercut/hypercut/internal/shot"
	"github.com/hypercut/hypercut/internal/sim/places"
	"github.com/hypercut/hypercut/slice"
)

var spawn = slice.Pose{Eye: hyper.Cell{1, 2, 3, 4}.Corner(), Angles: hyper.Angles{ZW: 500, XW: 600}}

func specOf(args ...string) (shot.Spec, error) {
	o, err := Parse(args)
	if err != nil {
		return shot.Spec{}, err
	}
	return o.Spec(shot.Default(), false, func(_ *places.View, s *shot.Spec) { s.Pose, s.Yaw = spawn, 12 })
}

func mustSpec(t *testing.T, args string) shot.Spec {
	t.Helper()
	spec, err := specOf(strings.Fields(args)...)
	if err != nil {
		t.Fatalf("%s: %v", args, err)
	}
	return spec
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
		"--dump-cells 0,0,0,0,1,1,1,1":          "--dump-file",
		"--dump-cells 0,0,0,0,1,1,0,1":          "z1 must be greater than z0",
		"--dump-cells 0,0,0,0,1000,1000,1000,2": "limit is 1000000000",
		"--dump-cells -4e9,-4e9,-4e9,-4e9,4e9,4e9,4e9,4e9": "limit",
		"--json":                               "--json",
		"picture.png":                          "put --from before",
		"tesseract":                            "put --world before",
		"junk":                                 `"junk" is not a flag`,
		"--world hypercube":                    "--list-worlds",
		"--world a.PNG":                        "--from opens it",
		"--weather rain":                       "from 0 to 1",
		"--ortho-span 20":                      "needs --ortho",
		"--exact --export a.stl --cutaway 0.5": "--exact=false",
	} {
		_, err := specOf(strings.Fields(args)...)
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
		if mustSpec(t, pair[0]) != mustSpec(t, pair[1]) {
			t.Errorf("%q and %q differ", pair[0], pair[1])
		}
	}
}

func TestDegreesWithoutTheirUnitAreDoubted(t *testing.T) {
	for args, want := range map[string]bool{
		"--slice-tilt-xw -45": true, "--sheet tilt --sweep 0:90 --shot-file a.png": true,
		"--slice-tilt 45deg": false, "--slice-tilt 6": false, "--slice-tilt 12.566": false, "--sheet w --sweep 0:90 --shot-file a.png": false,
	} {
		if o, err := Parse(strings.Fields(args)); err != nil || strings.HasSuffix(o.Warning, "deg") != want {
			t.Errorf("%s gives %v and %q", args, err, o.Warning)
		}
	}
}

func TestPoses(t *testing.T) {
	if got := mustSpec(t, "--slice-tilt 0.25"); got.Pose != (slice.Pose{Eye: spawn.Eye, Angles: hyper.Angles{ZW: hyper.Radians(0.25), XW: 600}}) || got.Yaw != 12 {
		t.Errorf("an angle does not replace the view's about its eye: %+v", got)
	}
	if got := mustSpec(t, "--slice-w 2"); got.Pose != spawn.Travel(2*hyper.Unit) {
		t.Errorf("--slice-w does not travel from the view: %+v", got)
	}
	sinT, cosT := math.Sincos(0.45)
	sinF, cosF := math.Sincos(-1)
	want := hyper.Vec{10*cosF + 30*sinT*sinF - 5*cosT*sinF, 20, -30*cosT - 5*sinT, 10*sinF - 30*sinT*cosF + 5*cosT*cosF}
	got := mustSpec(t, "--pose-at 10,20,-30,0,0 --slice-w 5 --slice-tilt 0.45 --slice-tilt-xw -1").Pose.Eye
	if got.Sub(hyper.Point{}).Sub(want).Len() > 1e-7 {
		t.Errorf("--pose-at puts the eye at %v, not %v", got, want)
	}
}

func TestPrintedFlagsReadBackExactly(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		want := shot.Default()
		for a := range want.Pose.Eye {
			want.Pose.Eye[a] = hyper.Fixed(rng.Int64N(8e18)-4e18) >> rng.IntN(50)
		}
		want.Pose.Angles = hyper.Angles{ZW: hyper.Angle(rng.Uint32()), XW: hyper.Angle(rng.Uint32() << rng.IntN(32)), YW: hyper.Angle(rng.Uint32() << rng.IntN(40))}
		want.Yaw, want.Pitch, want.Fov = rng.NormFloat64()*100, rng.Float64()*1e-7, 1+rng.Float64()*149
		want.Radius, want.Cubes, want.Wireframe = 1+rng.IntN(64), rng.IntN(2) == 0, rng.IntN(2) == 0
		want.Hour, want.Clock, want.Quality = rng.Float64(), rng.Int64N(1e9), shot.Quality(rng.IntN(3))
		want.Scales[rng.IntN(len(want.Scales))] = shot.Scale{Given: true, Value: float64(rng.IntN(3)) / 3}
		args := defaults().Flags(&want, rng.IntN(2) == 0)
		if got, err := specOf(args...); err != nil || got != want {
			t.Fatalf("%v gives %+v, %v", args, got, err)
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

func TestAPicturesSettingsCannotWriteOrRun(t *testing.T) {
	o, _ := Parse([]string{"--from", "a.png", "--view", "noon", "--fov", "30"})
	for _, flag := range []string{"--shot-file=b.png", "--script=s", "--save=w", "--from=c.png", "--shader-dir=d", "--fov=0"} {
		if _, err := o.Over([]string{flag}, "a.png"); err == nil || errors.As(err, new(UsageError)) {
			t.Errorf("%s gives %v", flag, err)
		}
	}
	over, err := o.Over(strings.Fields("--pose-4d 9,9,9,9,0,0 --fov 80 --radius 3 --screenshot-after 7"), "a.png")
	if err != nil {
		t.Fatal(err)
	}
	spec, _ := over.Spec(shot.Default(), false, func(_ *places.View, s *shot.Spec) { s.Pose = spawn })
	if spec.Pose != spawn || spec.Fov != 30 || spec.Radius != 3 || spec.Clock != 7 || over.Batch() {
		t.Errorf("got %+v", spec)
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
