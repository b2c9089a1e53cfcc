package app

import (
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

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/crash"
	"github.com/hypercut/hypercut/internal/base/event"
	"github.com/hypercut/hypercut/internal/base/testenv"
	"github.com/hypercut/hypercut/internal/format/save"
	"github.com/hypercut/hypercut/internal/shell/cli"
	"github.com/hypercut/hypercut/internal/sim/player"
	"github.com/hypercut/hypercut/render"
	"github.com/hypercut/hypercut/terrain4d"
)

// stage is a session whose frames a test steps through.
type stage struct {
	blind
	*session
	t             *testing.T
	width, height int
	swaps         int
	events        []event.Event
	seconds       float64
}

func (s *stage) Poll(float64) ([]event.Event, float64) { return s.events, s.seconds }
func (s *stage) Closing() bool                         { return false }
func (s *stage) Size() (int, int)                      { return s.width, s.height }
func (s *stage) Swap()                                 { s.swaps++ }

func newStage(t *testing.T, flags string) *stage {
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
	a := &app{visit: visit{options: o}, out: io.Discard}
	t.Cleanup(a.close)
	if a.settings, _ = openSettings("", true); err == nil {
		err = errors.Join(a.prepare(true), a.openEngine(context), a.start())
	}
	if err != nil {
		t.Fatal(err)
	}
	s := &stage{blind: blind{context}, t: t, width: 64, height: 36}
	s.session = a.newSession(s)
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
	if s.play(0.1); s.engine.Renderer.Pixels().Rect.Dx() != 128 || s.canvas.Width != 128 {
		t.Errorf("with twice the pixels the picture is %v", s.engine.Renderer.Pixels().Rect)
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
		"a trackpad":              {slices.Repeat([]event.Event{{Kind: event.Scroll, Y: 0.1}}, 10), hyper.Angles{ZW: action.Notch}},
		"Shift + wheel":           {[]event.Event{press("left-shift"), {Kind: event.Scroll, Y: 1}}, hyper.Angles{XW: action.Notch}},
		"the same, sent sideways": {[]event.Event{press("right-shift"), {Kind: event.Scroll, X: 1}}, hyper.Angles{XW: action.Notch}},
	} {
		before := s.game.Spec.Pose.Angles
		for _, e := range append(c.events, event.Event{Kind: event.Blur}) {
			s.play(0.02, e)
		}
		if s.rest(); s.game.Spec.Pose.Angles.Sub(before) != c.want {
			t.Errorf("%s turns by %v", name, s.game.Spec.Pose.Angles.Sub(before))
		}
	}
}

func TestLosingFocusLetsGoOfEverything(t *testing.T) {
	s := newStage(t, "--world ball --resolution 8")
	s.play(0.1, press("w"), press("e"), press("up"), press("mouse-left"), press("left-alt"), press("tab"))
	s.play(0.1, event.Event{Kind: event.Blur})
	s.rest()
	before := s.game.Spec
	s.play(0.25, event.Event{Kind: event.Move, X: 50})
	if now := s.game.Spec; now.Pose != before.Pose || now.Yaw != before.Yaw || s.captured {
		t.Errorf("after Alt + Tab the pose went from %v to %v, and the mouse is captured: %v", before.Pose, now.Pose, s.captured)
	}
}

func TestFarOutALongPauseNeitherLeapsNorFallsThrough(t *testing.T) {
	s := newStage(t, meadow)
	s.play(0.25, press("w"))
	for _, pause := range []float64{3600, -5, 1e9, math.NaN(), 0.25} {
		before := s.game.Spec.Pose.Eye
		if s.play(pause); !(s.game.Spec.Pose.Eye.Sub(before).Len() < 1.3) || s.game.Spec.Pose.Eye[hyper.Y] != before[hyper.Y] {
			t.Errorf("a frame of %v s leads from %v to %v", pause, before, s.game.Spec.Pose.Eye)
		} else if pause == 0.25 && s.game.Spec.Pose.Eye == before {
			t.Error("the game has stopped")
		}
	}
}

func TestPlayIsSavedEveryHalfMinute(t *testing.T) {
	s := newStage(t, meadow)
	s.enter("set 0,70,0,0 glow")
	s.width = 0
	for seconds := range 33 {
		if s.play(1); s.awaitAutosave() != nil || (len(s.save.World().Edits) > 0) != (seconds >= 30) {
			t.Fatalf("after %d s the save has %d bricks", seconds, len(s.save.World().Edits))
		}
	}
}

func TestADroppedFileOpensAndTheOldWorldIsSaved(t *testing.T) {
	s := newStage(t, meadow)
	first := s.savePath
	_ = os.WriteFile("a b.lua", []byte("return ball(5)"), 0o600)
	s.enter("set 0,70,0,0 glow")
	s.play(0.1, event.Event{Kind: event.Drop, Path: "gone.npy"}, event.Event{Kind: event.Drop, Path: "a b.lua"})
	s.enter("set 0,7,0,0 gold")
	if s.play(0.1, event.Event{Kind: event.Drop, Path: "a b.lua"}); !s.game.Spec.InStudio() || s.game.At(hyper.Cell{0, 7, 0, 0}) != terrain4d.Gold {
		t.Errorf("it shows %s, or has lost its edit", s.game.World.About)
	}
	if s.play(0.1, event.Event{Kind: event.Drop, Path: first}); s.game.World.Name != "flat" || s.game.At(hyper.Cell{0, 70, 0, 0}) != terrain4d.Glow {
		t.Errorf("it shows %s, or has lost its edit", s.game.World.About)
	}
}

func TestLookingAtAPictureLeavesTheSavedPlace(t *testing.T) {
	for line, moves := range map[string]bool{"/travel 3": false, "set 0,70,0,0 glow": true, "save": true} {
		s := newStage(t, meadow)
		s.enter("shot a.png")
		s.enter("goto 5,65.62,6,7")
		was := s.game.Spec.Pose
		s.play(0.01, event.Event{Kind: event.Drop, Path: "a.png"})
		if s.enter(line); s.game.Spec.Pose.Eye.Sub(was.Eye).Len() < 1e9 || strings.Contains(s.notice, "unknown") {
			t.Fatalf("the picture leads to %v: %s", s.game.Spec.Pose, s.notice)
		}
		if err := s.saved(func() error { return nil }); err != nil || (s.save.World().Pose != was) != moves {
			t.Errorf("after %q the save is at %v: %v", line, s.save.World().Pose, err)
		}
	}
}

func TestHomeIsWhereANewPlayerLands(t *testing.T) {
	s := newStage(t, "--radius 1")
	start := s.game.Spec.Pose.Eye
	s.width = 0
	if s.rest(); start.Sub(s.game.Spec.Pose.Eye).Len() < 3 || s.game.Marks[player.Home].Sub(s.game.Spec.Pose.Eye).Len() > 1.01 {
		t.Errorf("from %v the player lands at %v, and home is %v", start, s.game.Spec.Pose.Eye, s.game.Marks[player.Home])
	}
}

// buggy fails when a worker asks for a whole stack.
type buggy struct {
	hyper.Source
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
	w, armed := *s.game.World, new(atomic.Bool)
	w.Source = buggy{w.Source, armed}
	s.Use(&w)
	s.play(0.1)
	s.enter("set 0,70,0,0 glow")
	armed.Store(true)
	s.enter("travel 100")
	var p *crash.Panic
	for !errors.As(s.frame(), &p) {
	}
	var said strings.Builder
	s.crashed(p, &said)
	s.closeSave()
	saved, err := save.OpenCopy(s.savePath)
	if err != nil || len(saved.World().Edits) != 1 {
		t.Errorf("the edit is not saved: %v", err)
	}
	_, path, _ := strings.Cut(said.String(), "details:  ")
	details, _ := os.ReadFile(strings.TrimSpace(path))
	for _, want := range []string{"planted", Version(), s.engine.Renderer.Name(), "--world=flat", s.game.Spec.Pose.Eye.String(), "--save " + s.savePath} {
		if !strings.Contains(said.String(), want) || strings.Contains(said.String(), ".go:") || !strings.Contains(string(details), "buggy.Fill") {
			t.Errorf("the report lacks %q, or the stack is not in the file alone:\n%s", want, &said)
		}
	}
}
