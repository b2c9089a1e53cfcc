package bench

import (
	"runtime"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/sim/rigid"
)

func TestAPileComesToRestAndSleeps(t *testing.T) {
	for seed := range uint64(3) {
		system, bodies, err := Pile(64, seed)
		if err != nil {
			t.Fatal(err)
		}
		overlap := 0.0
		for range 20 * scene.TicksPerSecond {
			if system.Step(); system.Awake() > 0 {
				_, overlap = system.Contacts()
			}
		}
		if system.Awake() > 0 || overlap > 0.02 {
			t.Errorf("seed %d: %d are awake, and the deepest overlap is %v", seed, system.Awake(), overlap)
		}
		for _, b := range bodies {
			if lowest := lowestCorner(b); lowest < -0.02 {
				t.Errorf("seed %d: body %d reaches down to %v", seed, b.ID, lowest)
			}
		}
	}
}

func TestALargePileGivesTheSameBitsOnAnyNumberOfThreads(t *testing.T) {
	after := func(threads int) []*rigid.Body {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(threads))
		system, bodies, err := Pile(320, 1)
		if err != nil {
			t.Fatal(err)
		}
		for range 2 * scene.TicksPerSecond {
			system.Step()
		}
		if contacts, overlap := system.Contacts(); contacts < 800 || overlap > 0.05 {
			t.Fatalf("there are %d contacts, as deep as %v", contacts, overlap)
		}
		return bodies
	}
	one, four := after(1), after(4)
	for i := range one {
		if a, b := one[i].State(), four[i].State(); a.Position != b.Position || a.Rotor != b.Rotor {
			t.Fatalf("body %d is at %v with one thread, and at %v with four", i, a.Position, b.Position)
		}
	}
}

func lowestCorner(b *rigid.Body) float64 {
	lowest := b.Position()[hyper.Y].Float()
	for _, axis := range b.State().Rotor.Axes() {
		lowest -= max(axis[hyper.Y], -axis[hyper.Y]) / 2
	}
	return lowest
}
