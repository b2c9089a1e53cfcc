package app

import (
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/event"
	"github.com/hypercut/hypercut/internal/shell/hud"
	"github.com/hypercut/hypercut/internal/shell/menu"
	"github.com/hypercut/hypercut/internal/shell/ui"
	"github.com/hypercut/hypercut/internal/source/catalog"
)

// tap presses and lets go some buttons, and lays the screens out. It draws no frame.
func (s *stage) tap(buttons ...event.Button) {
	for _, b := range buttons {
		s.act([]event.Event{press(b), {Kind: event.Release, Button: b}}, 0)
		s.canvas.Begin(s.output.Width, s.output.Height)
		s.screens.Draw(&s.canvas)
	}
}

// reach goes to a widget by the keyboard.
func (s *stage) reach(name string) {
	s.t.Helper()
	for range len(s.screens.UI.Items) + 1 {
		if _, focus, _ := strings.Cut(s.screens.UI.Focus(), "/"); focus == name {
			return
		}
		s.tap("tab")
	}
	s.t.Fatalf("Tab does not lead to %q", name)
}

// use presses some widgets.
func (s *stage) use(names ...string) {
	s.t.Helper()
	for _, name := range names {
		s.reach(name)
		s.tap("enter")
	}
}

func (s *stage) write(text string) {
	for _, r := range text {
		s.act([]event.Event{{Kind: event.Type, Rune: r}}, 0)
	}
}

func overlap(a, b ui.Rect) bool {
	return a.X < b.X+b.W && b.X < a.X+a.W && a.Y < b.Y+b.H && b.Y < a.Y+a.H
}

// isCutShort reports whether any text on a canvas ends in dots.
func isCutShort(c *canvas.Canvas) bool {
	drawn := c.Vertices
	c.Clip = canvas.Bounds{}
	c.Text(0, 0, "…", canvas.Ink)
	dots := c.Vertices[len(drawn)]
	return slices.ContainsFunc(drawn, func(v canvas.Vertex) bool { return v.U == dots.U && v.V == dots.V })
}

// wantSound expects Tab to bring each widget of the open screen into view, clear of the others and with its text whole.
func (s *stage) wantSound(screen string) {
	u, seen := &s.screens.UI, map[string]bool{}
	for range u.Items {
		s.tap("tab")
		seen[u.Focus()] = true
		r := u.Items[slices.IndexFunc(u.Items, func(item ui.Item) bool { return item.ID == u.Focus() })].Rect
		if r.X < 0 || r.Y < 0 || r.X+r.W > u.Width || r.Y+r.H > u.Height || min(r.W, r.H) < u.Em || isCutShort(&s.canvas) {
			s.t.Errorf("%s at %v: with the focus on %s at %v, that or some text is cut short", screen, s.output.Width, u.Focus(), r)
			return
		}
		for _, other := range u.Items {
			if other.ID != u.Focus() && other.IsInView() && overlap(r, other.Rect) {
				s.t.Errorf("%s at %v: %s overlaps %s", screen, s.output.Width, u.Focus(), other.ID)
			}
		}
	}
	if len(seen) != len(u.Items) || len(seen) < 2 {
		s.t.Errorf("%s: Tab reaches %d of %d widgets", screen, len(seen), len(u.Items))
	}
}

func TestEveryScreenFitsAtEverySizeAndIsWorkedByKeys(t *testing.T) {
	for flags, screens := range map[string][]string{
		meadow: {
			"esc:Resume", "esc:Lessons", "esc:Journal",
			"esc:Worlds,Yours", "esc:Worlds,Shapes", "esc:Worlds,Files", "esc:Places",
			"esc:Settings,General", "esc:Settings,Keys", "esc:Help",
			"c:Close", "f4:Choose the weather", "x:Cells,Around me", "x:Toys,Add a body", "x:Toys,Add a light",
		},
		"--lesson golf":    {"esc:Resume", "esc:Help"},
		"--world 120-cell": {"esc:Share", "esc:Help", "f4:Vertex"},
		"--world tiger":    {"f4:Diagonal"},
	} {
		t.Run(flags, func(t *testing.T) {
			s := newStage(t, flags)
			for _, size := range []image.Point{{640, 360}, {1280, 720}, {2560, 1440}, {780, 1560}} {
				s.configure(config.Size.With(s.settings, size))
				for _, screen := range screens {
					key, names, _ := strings.Cut(screen, ":")
					if size.X < size.Y && strings.HasSuffix(names, "Files") {
						// A phone has no folders, whose paths would not fit it.
						continue
					}
					s.tap(event.Button(key))
					if s.use(strings.Split(names, ",")...); !s.screens.IsOpen() {
						s.tap(event.Button(key))
					}
					s.wantSound(screen)
					if s.tap("esc"); s.screens.IsOpen() {
						t.Fatalf("Esc does not close %s", screen)
					}
				}
			}
		})
	}
}

func TestAGamepadOpensTheMenuAndChangesASetting(t *testing.T) {
	s := newStage(t, meadow)
	s.configure(config.Size.With(s.settings, image.Pt(1280, 720)))
	s.tap("pad-start", "pad-down", "pad-down", "pad-down", "pad-down", "pad-down", "pad-a", "pad-down", "pad-left", "pad-b")
	text, _ := os.ReadFile(s.preferences.path)
	if s.screens.IsOpen() || s.shot().Camera.Fov != 65 || !strings.Contains(string(text), "fov = 65") {
		t.Errorf("the field of view is %v, the last focus %s, and the file %q", s.shot().Camera.Fov, s.screens.UI.Focus(), text)
	}
}

func TestARebindingNamesItsClash(t *testing.T) {
	s := newStage(t, meadow)
	s.tap("esc")
	s.use("Settings", "Keys", action.Actions[action.Ana].Title)
	s.tap("r")
	if said := s.screens.Message; !strings.Contains(said, action.Actions[action.Align].Title+", which now has no key") {
		t.Errorf("it says %q", said)
	}
	s.tap("enter", "esc", "esc")
	if s.screens.IsOpen() || s.controls.Bindings[action.Ana][0] == "e" || !strings.EqualFold(s.keyOf(action.Ana), "r") {
		t.Errorf("ana is %v", s.controls.Bindings[action.Ana])
	}
}

func TestTypingOnThePageOfShapesSearchesThem(t *testing.T) {
	s := newStage(t, meadow)
	if s.tap("esc", "c"); s.screens.Modal() != menu.Picker {
		t.Error("the key that the first page names does not open the picker")
	}
	s.tap("c", "esc")
	s.use("Worlds", "Shapes")
	s.tap("c")
	s.write("clif")
	if s.tap("enter"); s.world.Source.Origin().Name() != "clifford-torus" {
		t.Errorf("the world is %s", s.world.Source.Origin().Name())
	}
}

func TestNamesOfMarksAndFilesStayText(t *testing.T) {
	s := newStage(t, meadow)
	names := []string{"1,2,3,4", "%s\"; fill ~,~,~,~ ~1,~1,~1,~1 glow # é", "--seed=3"}
	for _, name := range names {
		here := s.player.Pose
		s.tap("esc")
		s.use("Places")
		s.reach("A name for this place")
		s.write(name)
		s.tap("enter")
		s.report(s.runLine("goto ~9,~,~,~"))
		if s.use(name); s.player.Pose != here || s.screens.IsOpen() || !s.world.Edits.Empty() {
			t.Errorf("the mark %q leads to %v: %s", name, s.player.Pose, s.screens.Message)
		}
	}
	for _, name := range []string{"--shot-file=x # %d; ü.lua", "tiger .lua"} {
		if err := os.WriteFile(name, []byte("return torus(6, 2)"), 0o600); err != nil {
			t.Fatal(err)
		}
		s.tap("esc")
		s.use("Worlds", "Files", name)
		last, _ := s.library.Last()
		if filepath.Base(s.world.Source.Origin().Name()) != name || filepath.Base(config.World.Get(last)) != name {
			t.Errorf("%q opens %q, and %v is remembered: %s", name, s.world.Source.Origin().Name(), last.Args(), s.screens.Message)
		}
		s.tap("esc")
	}
}

func TestThePanelSavesFilesAndACancelledOneLeavesNothing(t *testing.T) {
	s := newStage(t, "--world tesseract --resolution 8")
	s.play(0.1)
	s.tap("f4")
	s.use("Vertex")
	if n := s.player.Pose.Angles.Frame().N; n.Dot(s.object().(catalog.Polyhedral).Polytope().Approach(config.Vertex).Unit()) < 1-1e-9 {
		t.Errorf("the normal is %v", n)
	}
	s.use("Clip")
	for s.job.Share == 0 {
		s.play(0.1)
	}
	s.tap("esc")
	for _, button := range []string{"Picture", "Picture", "Vectors", "Model", "Close"} {
		for s.job != nil {
			s.play(0.1)
		}
		s.tap("f13")
		s.use(button)
	}
	entries, _ := os.ReadDir(".")
	var files []string
	for _, entry := range entries {
		files = append(files, entry.Name())
	}
	if want := []string{"tesseract-2.png", "tesseract.glb", "tesseract.png", "tesseract.svg"}; !slices.Equal(files, want) {
		t.Errorf("the files are %v", files)
	}
}

func TestEachOfEightHandlesDragsItsOwnSide(t *testing.T) {
	s := newStage(t, meadow)
	s.width, s.height = 640, 360
	s.tap("x")
	forward, _, _ := s.shot().Camera.Axes()
	frame := s.player.Pose.Angles.Frame()
	low := s.player.Pose.Eye.Add(frame.U.Scale(12 * forward[0]).Add(frame.V.Scale(12 * forward[2]))).Cell()
	first := hyper.Region{Min: low, Max: low.Add(hyper.Cell{3, 3, 3, 3})}
	s.play(0)
	for i := range 8 {
		s.report(s.player.Select(first))
		h := hud.Handles(&s.canvas, s.player, &s.drawn)[i]
		at := func(cells float32) [2]float64 {
			return [2]float64{float64((h.At.X+cells*h.Step.X)/320 - 1), float64(1 - (h.At.Y+cells*h.Step.Y)/180)}
		}
		s.act([]event.Event{
			{Kind: event.Press, Button: "mouse-left", At: at(0)}, {Kind: event.Move, At: at(2)},
			{Kind: event.Release, Button: "mouse-left", At: at(2)},
		}, 0)
		want := first
		if h.IsHigh {
			want.Max[h.Axis] += 2
		} else {
			want.Min[h.Axis] += 2
		}
		if s.player.Editor.Selection != want {
			t.Errorf("%+v makes %v of %v", h, s.player.Editor.Selection, first)
		}
	}
}
