package app

import (
	"cmp"
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/crash"
	"github.com/hypercut/hypercut/internal/base/event"
	"github.com/hypercut/hypercut/internal/base/testenv"
	"github.com/hypercut/hypercut/internal/format/save"
	"github.com/hypercut/hypercut/internal/shell/cli"
	"github.com/hypercut/hypercut/internal/shell/display"
	"github.com/hypercut/hypercut/internal/sim/world"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/render"
	"github.com/hypercut/hypercut/terrain4d"
)

// stage is a session whose frames a test steps through.
type stage struct {
	*session
	t             testing.TB
	width, height int
	swaps         int
	events        []event.Event
	seconds       float64
}

func (s *stage) Poll(float64) ([]event.Event, float64) { return s.events, s.seconds }
func (s *stage) Closing() bool                         { return false }
func (s *stage) Size() (int, int)                      { return s.width, s.height }
func (s *stage) Swap()                                 { s.swaps++ }

func newStage(t testing.TB, flags string) *stage {
	if runtime.GOOS != "linux" {
		t.Skip("only EGL gives a context off the main thread")
	}
	runtime.LockOSThread()
	t.Chdir(t.TempDir())
	for _, name := range []string{"XDG_DATA_HOME", "XDG_CONFIG_HOME"} {
		t.Setenv(name, t.TempDir())
	}
	t.Setenv("DISPLAY", "")
	context, err := render.Headless()
	if err != nil {
		testenv.Lacks(t, err)
	}
	o, err := cli.Parse(strings.Fields("--size 64x36 --quality low " + flags))
	a := &app{out: io.Discard}
	t.Cleanup(a.close)
	if err = cmp.Or(err, a.open(o, true)); err == nil {
		err = cmp.Or(a.openGraphics(context), a.start())
	}
	if err != nil {
		t.Fatal(err)
	}
	s := &stage{t: t, width: 64, height: 36}
	s.session = a.newSession(display.Blind(context, s))
	return s
}

func (s *stage) play(seconds float64, events ...event.Event) {
	s.t.Helper()
	s.events, s.seconds = events, seconds
	if err := s.frame(); err != nil {
		s.t.Fatal(err)
	}
}

func (s *stage) rest() {
	for range 8 {
		s.play(0.25)
	}
}

func press(b event.Button) event.Event { return event.Event{Kind: event.Press, Button: b} }

const meadow = "--world flat --radius 1 --pose-4d 3999999000.5,65.62,-3999999000,7,10,0 --slice-tilt 0.4 --slice-tilt-xw -2 "

func TestPicturesFollowTheFramebufferAndSurviveNone(t *testing.T) {
	s := newStage(t, meadow)
	s.width, s.height = 128, 72
	s.play(0.1)
	if s.graphics.renderer.Pixels().Rect.Dx() != 128 || s.canvas.Width != 128 {
		t.Errorf("with twice the pixels the picture is %v", s.graphics.renderer.Pixels().Rect)
	}
	for _, size := range [][2]int{{0, 0}, {128, 0}, {1, 1}} {
		s.width, s.height = size[0], size[1]
		s.play(0.1, press("f12"), event.Event{Kind: event.Scroll, Y: 1})
	}
	if shots, _ := filepath.Glob("*.png"); s.swaps != 2 || len(shots) != 3 {
		t.Errorf("%d frames were shown, and %d pictures taken", s.swaps, len(shots))
	}
}

func TestScrollsOfEverySystemTurnAlike(t *testing.T) {
	s := newStage(t, meadow)
	for name, c := range map[string]struct {
		events []event.Event
		want   hyper.Angles
	}{
		"a trackpad":              {slices.Repeat([]event.Event{{Kind: event.Scroll, Y: 0.1}}, 10), hyper.Angles{ZW: hyper.Degrees(5)}},
		"Shift + wheel":           {[]event.Event{press("left-shift"), {Kind: event.Scroll, Y: 1}}, hyper.Angles{XW: hyper.Degrees(5)}},
		"the same, sent sideways": {[]event.Event{press("right-shift"), {Kind: event.Scroll, X: 1}}, hyper.Angles{XW: hyper.Degrees(5)}},
	} {
		before := s.player.Pose.Angles
		for _, e := range append(c.events, event.Event{Kind: event.Blur}) {
			s.play(0.02, e)
		}
		s.rest()
		if s.player.Pose.Angles.Sub(before) != c.want {
			t.Errorf("%s turns by %v", name, s.player.Pose.Angles.Sub(before))
		}
	}
}

func TestHalfAStickWalksLooksAndTurnsHalfAsFar(t *testing.T) {
	s := newStage(t, meadow)
	s.width = 0
	s.controls.Bindings[action.TurnZW] = []event.Button{"pad-left-trigger"}
	// A new body takes its first step in the air, where it gains speed more slowly.
	s.rest()
	for button, measure := range map[event.Button]func(from, to camera.Viewpoint) float64{
		"pad-left-stick-up":     func(from, to camera.Viewpoint) float64 { return to.Pose.Eye.Sub(from.Pose.Eye).Len() },
		"pad-right-stick-right": func(from, to camera.Viewpoint) float64 { return math.Mod(to.Yaw-from.Yaw+360, 360) },
		"pad-left-trigger":      func(from, to camera.Viewpoint) float64 { return to.Pose.Angles.Sub(from.Pose.Angles).ZW.Radians() },
	} {
		moved := func(push float64) float64 {
			before := s.player.Viewpoint
			s.play(0.25, event.Event{Kind: event.Push, Button: button, X: push}, press(button))
			s.play(0.25, event.Event{Kind: event.Push, Button: button})
			s.rest()
			return measure(before, s.player.Viewpoint)
		}
		if share := moved(0.5) / moved(1); !(math.Abs(share-0.5) < 0.02) {
			t.Errorf("half of %s goes %v as far", button, share)
		}
	}
}

func TestLosingFocusLetsGoOfEverything(t *testing.T) {
	s := newStage(t, "--world ball --resolution 8")
	s.play(0.1, press("w"), press("e"), press("up"), press("mouse-left"), press("left-alt"), press("tab"))
	s.play(0.1, event.Event{Kind: event.Blur})
	s.rest()
	before := s.player.Viewpoint
	s.play(0.25, event.Event{Kind: event.Move, X: 50})
	if now := s.player.Viewpoint; now.Pose != before.Pose || now.Yaw != before.Yaw || s.captured {
		t.Errorf("after Alt + Tab the pose went from %v to %v, and the mouse is captured: %v", before.Pose, now.Pose, s.captured)
	}
}

func TestFarOutALongPauseNeitherLeapsNorFallsThrough(t *testing.T) {
	s := newStage(t, meadow)
	s.play(0.25, press("w"))
	for _, pause := range []float64{3600, -5, 1e9, math.NaN(), 0.25} {
		before := s.player.Pose.Eye
		s.play(pause)
		if !(s.player.Pose.Eye.Sub(before).Len() < 1.3) || s.player.Pose.Eye[hyper.Y] != before[hyper.Y] {
			t.Errorf("a frame of %v s leads from %v to %v", pause, before, s.player.Pose.Eye)
		} else if pause == 0.25 && s.player.Pose.Eye == before {
			t.Error("the game has stopped")
		}
	}
}

func TestPlayIsSavedEveryHalfMinute(t *testing.T) {
	s := newStage(t, meadow)
	s.enter("set 0,70,0,0 glow")
	s.width = 0
	for seconds := range 33 {
		s.play(1)
		if s.keeper.await() != nil || (s.keeper.file.State().World.Edits.Len() > 0) != (seconds >= 30) {
			t.Fatalf("after %d s the save has %d bricks", seconds, s.keeper.file.State().World.Edits.Len())
		}
	}
}

func TestADroppedFileOpensAndTheOldWorldIsSaved(t *testing.T) {
	s := newStage(t, meadow)
	first := s.keeper.path
	_ = os.WriteFile("a b.lua", []byte("return ball(5)"), 0o600)
	s.enter("set 0,70,0,0 glow")
	s.play(0.1, event.Event{Kind: event.Drop, Path: "gone.npy"}, event.Event{Kind: event.Drop, Path: "a b.lua"})
	s.enter("set 0,7,0,0 gold")
	s.play(0.1, event.Event{Kind: event.Drop, Path: "a b.lua"})
	if s.object() == nil || s.player.At(hyper.Cell{0, 7, 0, 0}) != terrain4d.Gold {
		t.Errorf("it shows %s, or has lost its edit", s.world.Source.Origin().About)
	}
	s.play(0.1, event.Event{Kind: event.Drop, Path: first})
	if s.world.Source.Origin().Name() != "flat" || s.player.At(hyper.Cell{0, 70, 0, 0}) != terrain4d.Glow {
		t.Errorf("it shows %s, or has lost its edit", s.world.Source.Origin().About)
	}
}

func TestOpeningAFileKeepsHowToDrawAndNotWhereToStand(t *testing.T) {
	s := newStage(t, meadow+"--fov 50 --clouds 0 --cache-mb 17")
	s.enter("open other.hypercut")
	if s.look.Distance != config.RadiusUnit || s.player.Screen.Lens.Fov != 50 || config.CacheMB.Get(s.settings) != 17 ||
		!config.Clouds.Given(s.settings) || s.player.Pose.Eye.Cell()[hyper.X] > 1e9 {
		t.Errorf("it looks %+v from %v: %s", s.look, s.player.Pose, s.notice)
	}
	_ = os.WriteFile("a.lua", []byte("return ball(5)"), 0o600)
	s.enter("open a.lua")
	if s.shortfall() != "" || s.object() == nil {
		t.Errorf("an object is cut off: %s", s.notice)
	}
}

func TestASignalEndsAHoldAtOnce(t *testing.T) {
	s := newStage(t, meadow)
	signals := make(chan os.Signal, 1)
	signals <- os.Interrupt
	s.signals = signals
	before := s.world.Time.Clock
	s.enter("hold forward 10")
	if s.world.Time.Clock != before {
		t.Errorf("the clock went from %d to %d", before, s.world.Time.Clock)
	}
}

func TestHintsNameTheKeysThatAreBound(t *testing.T) {
	s := newStage(t, "--world ball --resolution 8")
	s.controls.Bindings[action.Kata] = []event.Button{"k"}
	s.controls.Bindings[action.TogglePanel] = []event.Button{"f9"}
	s.greet()
	if !strings.Contains(s.notice, "E and K") || !strings.Contains(s.notice, "F9") {
		t.Error(s.notice)
	}
}

func TestLookingAtAPictureLeavesTheSavedPlace(t *testing.T) {
	for line, moves := range map[string]bool{"/travel 3": false, "set 0,70,0,0 glow": true, "save": true} {
		s := newStage(t, meadow)
		s.enter("shot a.png")
		s.enter("goto 5,65.62,6,7")
		was := s.player.Pose
		s.play(0.01, event.Event{Kind: event.Drop, Path: "a.png"})
		s.enter(line)
		if s.player.Pose.Eye.Sub(was.Eye).Len() < 1e9 || strings.Contains(s.notice, "unknown") {
			t.Fatalf("the picture leads to %v: %s", s.player.Pose, s.notice)
		}
		if err := s.saveWork(); err != nil || (s.keeper.file.State().Player.Pose != was) != moves {
			t.Errorf("after %q the save is at %v: %v", line, s.keeper.file.State().Player.Pose, err)
		}
	}
}

func TestHomeIsWhereANewPlayerLands(t *testing.T) {
	s := newStage(t, "--radius 1")
	start := s.player.Pose.Eye
	s.width = 0
	s.rest()
	if start.Sub(s.player.Pose.Eye).Len() < 3 || s.world.Marks.All()[world.Home].Sub(s.player.Pose.Eye).Len() > 1.01 {
		t.Errorf("from %v the player lands at %v, and home is %v", start, s.player.Pose.Eye, s.world.Marks.All()[world.Home])
	}
}

// buggy fails when a worker asks for a whole stack.
type buggy struct {
	catalog.Source
	catalog.Landscape
	armed *atomic.Bool
}

func (b buggy) Fill(columns []hyper.Column) {
	if len(columns) == 9*9*9 && b.armed.Load() {
		panic("planted")
	}
	b.Source.Fill(columns)
}

func TestAWorkersPanicSavesTheEditsAndIsReported(t *testing.T) {
	s := newStage(t, meadow)
	armed := new(atomic.Bool)
	s.setSource(buggy{s.world.Source, s.world.Source.(catalog.Landscape), armed})
	s.play(0.1)
	s.enter("set 0,70,0,0 glow")
	armed.Store(true)
	s.enter("travel 100")
	var p *crash.Panic
	for !errors.As(s.frame(), &p) {
	}
	var said strings.Builder
	s.checkpoint.report(p, &said)
	s.keeper.close()
	saved, err := save.Peek(s.keeper.path)
	if err != nil || saved.World.Edits.Len() != 1 {
		t.Errorf("the edit is not saved: %v", err)
	}
	_, path, _ := strings.Cut(said.String(), "details:  ")
	details, _ := os.ReadFile(strings.TrimSpace(path))
	eye := s.player.Pose.Eye.String()
	for _, want := range []string{"planted", Version(), s.graphics.renderer.Name(), "--world=flat", eye, "--save " + s.keeper.path} {
		if !strings.Contains(said.String(), want) || strings.Contains(said.String(), ".go:") ||
			!strings.Contains(string(details), "buggy.Fill") {
			t.Errorf("the report lacks %q, or the stack is not in the file alone:\n%s", want, &said)
		}
	}
}

func TestASettingsFileAppliesAtOnceAndAFlagHoldsUntilItsValueChanges(t *testing.T) {
	s := newStage(t, meadow+"--fov 50")
	s.preferences.offerTemplate()
	rewrite := func(text string) {
		if err := os.WriteFile(s.preferences.path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		s.preferences.readAt = time.Time{}
		s.play(0.01)
	}
	rewrite("sensitivity = 2\nfov = 70\nquality = 'auto'")
	if s.controls.Sensitivity != 2 || s.drawn.Camera.Fov != 50 || s.governor != nil {
		t.Errorf("the sensitivity is %v, and the shot %+v", s.controls.Sensitivity, s.drawn)
	}
	rewrite("fov = 90\nquality = 'medium'")
	if s.controls.Sensitivity != 1 || s.drawn.Camera.Fov != 90 || s.drawn.Look.Quality != config.Medium {
		t.Errorf("the sensitivity is %v, and the shot %+v", s.controls.Sensitivity, s.drawn)
	}
	rewrite("")
	if s.drawn.Camera.Fov != 70 || s.governor == nil {
		t.Errorf("with an empty file the shot is %+v", s.drawn)
	}
}

// Users' saves are found by these names, which the first release gave them.
func TestDefaultSavesKeepTheirNames(t *testing.T) {
	for flags, want := range map[string]string{
		"":                                       "seed-11.hypercut",
		"--world FLAT --seed 4":                  "flat-4.hypercut",
		"--world Tiger":                          "tiger-2b818d0824fc.hypercut",
		"--world 5-cell --resolution 9 --seed 2": "5-cell-efac9d97ee0c.hypercut",
		"--world /a/b.npz --axes XYZ --spacing 1,2,3.5 --array k": "b.npz-dae762a3e744.hypercut",
	} {
		o, err := cli.Parse(strings.Fields(flags))
		if got := defaultSave(o.Typed); err != nil || got != want {
			t.Errorf("%q gives %s, %v", flags, got, err)
		}
	}
}

func TestAMarkAloneGivesAnObjectASave(t *testing.T) {
	s := newStage(t, "--world ball --resolution 8")
	if err := s.saveWork(); err != nil || save.Exists(s.keeper.path) {
		t.Fatalf("a look made a save: %v", err)
	}
	s.enter("mark here")
	err := s.saveWork()
	s.keeper.close()
	saved, peekErr := save.Peek(s.keeper.path)
	if _, kept := saved.World.Marks["here"]; !kept {
		t.Errorf("the mark is lost: %v, %v", err, peekErr)
	}
}
