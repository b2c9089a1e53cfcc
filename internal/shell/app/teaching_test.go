package app

import (
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/event"
	"github.com/hypercut/hypercut/internal/base/sound"
	"github.com/hypercut/hypercut/internal/shell/menu"
	"github.com/hypercut/hypercut/internal/stream/resident"
)

func (s *stage) wait(seconds int) {
	for range 4 * seconds {
		s.play(0.25)
	}
}

func TestHintsComeOneAtATimeAndNotAgainOnceLearnt(t *testing.T) {
	s := newStage(t, meadow)
	wantHint := func(part string) {
		t.Helper()
		if s.wait(4); !strings.Contains(s.coach.Hint(), part) {
			t.Fatalf("the hint is %q, not one with %q", s.coach.Hint(), part)
		}
	}
	s.wait(15)
	wantHint("Scroll")
	// What is done unasked is not taught.
	s.play(0, press("w"))
	s.wait(2)
	s.play(0, event.Event{Kind: event.Blur}, event.Event{Kind: event.Scroll, Y: 4, Accelerated: true})
	wantHint("Hold {ana}")

	s.session = s.newSession(s.display)
	s.library.Progress.Learnt = nil
	s.welcome()
	wantHint("Hold {ana}")
}

func TestANotchIsAPlainTurnUnlessItIsSetFiner(t *testing.T) {
	s := newStage(t, meadow)
	for _, degrees := range []float64{5, 0.5} {
		before := s.player.Pose.Angles
		s.play(0, event.Event{Kind: event.Scroll, Y: 1})
		if s.wait(2); s.player.Pose.Angles.Sub(before) != (hyper.Angles{ZW: hyper.Degrees(degrees)}) {
			t.Errorf("a notch turns the cut from %v to %v", before, s.player.Pose.Angles)
		}
		s.report(s.Prefer(config.WheelStep.With(config.Values{}, 0.5), config.WheelStep))
	}
}

func TestALandmarkIsPointedToUntilItHasBeenSeen(t *testing.T) {
	for view, name := range map[string]string{"monolith": "a monolith", "landmark": "a tiger"} {
		t.Run(view, func(t *testing.T) {
			s := newStage(t, "--radius 5 --view "+view)
			seen := s.player.Viewpoint
			s.player.Flying, s.player.Yaw = true, seen.Yaw+180
			if _, err := s.meshes().Settle(resident.RequestFor(new(s.shot()))); err != nil {
				t.Fatal(err)
			}
			s.wait(1)
			first := s.pointer
			if len(s.library.Progress.Found) > 0 || first.Name != name {
				t.Fatalf("with the back turned it has %v, and points to %v", s.library.Progress.Found, first)
			}
			s.player.Yaw = seen.Yaw
			s.wait(1)
			found := s.library.Progress.Found
			if len(found) != 1 || found[0].Centre != first.At.Cell() || s.pointer == first ||
				s.library.PictureOf(found[0], image.Pt(16, 9)) == nil {
				t.Fatalf("it has %v, and points to %v", found, s.pointer)
			}
			s.play(0, press("u"))
			s.wait(3)
			if cut := s.player.Pose.Cut(); math.Abs(cut.Distance(s.pointer.At)) > 0.01 {
				t.Errorf("the next is %v off the cut", cut.Distance(s.pointer.At))
			}
			s.configure(config.Size.With(s.settings, image.Pt(640, 360)))
			s.tap("esc")
			if s.use("Journal", "A"+name[1:]); s.player.Pose != seen.Pose {
				t.Errorf("the journal leads to %v", s.player.Pose)
			}
		})
	}
}

func TestTheCardsFitAndALessonLeavesNoSave(t *testing.T) {
	s := newStage(t, "--lesson mirror --radius 1")
	for _, line := range []string{"hold forward 0.7", "turn zw 90deg", "turn zw 90deg"} {
		s.enter(line)
	}
	if s.wait(3); s.screens.Modal() != menu.Solved || !slices.Contains(s.library.Progress.Solved, "lesson:mirror") {
		t.Fatalf("the screen is %v, and the progress %v", s.screens.Modal(), s.library.Progress)
	}
	for _, size := range []image.Point{{640, 360}, {2560, 1440}} {
		s.configure(config.Size.With(s.settings, size))
		for _, card := range []menu.Modal{menu.Welcome, menu.Solved} {
			s.screens.Show(card)
			s.tap("f13")
			s.wantSound("a card")
		}
	}
	if s.use("Next lesson"); s.world.Source.Origin().Name() != "lesson:golf" || len(s.library.Saves()) > 0 {
		t.Errorf("next is %s, and the saves are %v", s.world.Source.Origin().Name(), s.library.Saves())
	}
}

func TestDeedsMakeTheirNoisesAndDebris(t *testing.T) {
	s := newStage(t, meadow)
	for _, c := range []struct {
		lines string
		want  sound.Effect
	}{
		{"mode walk; hold forward 1", sound.Effect{Deed: sound.Step, Material: sound.Grass}},
		{"fill ~-9,63,~-9,~-9 ~9,64,~9,~9 planks; hold back 1", sound.Effect{Deed: sound.Step, Material: sound.Wood}},
		{"look 0,-30; place glass", sound.Effect{Deed: sound.Place, Material: sound.Glass}},
		{"break", sound.Effect{Deed: sound.Break, Material: sound.Glass}},
		{"spawn ball ~3,~3,~,~; wait 1", sound.Effect{Deed: sound.Knock, Material: sound.Wood}},
		{"fill ~1,61,~-2,~-2 ~6,64,~3,~3 water; wait 1", sound.Effect{Deed: sound.Splash}},
	} {
		for line := range strings.SplitSeq(c.lines, "; ") {
			s.enter(line)
		}
		if noises := s.world.TakeNoises(); !slices.ContainsFunc(noises, func(n sound.Noise) bool { return n.Effect == c.want }) {
			t.Errorf("%q makes %v", c.lines, noises)
		}
	}
	s.enter("remove 1")
	s.wait(1)
	s.enter("break")
	s.play(0.1)
	flying := len(s.view.frame.Toys.Solids)
	if s.wait(1); flying < 8 || len(s.view.frame.Toys.Solids) > 0 {
		t.Errorf("%d chips fly, and %d stay", flying, len(s.view.frame.Toys.Solids))
	}
}
