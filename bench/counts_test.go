package bench

import (
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/shot"
	"github.com/hypercut/hypercut/internal/sim/places"
	"github.com/hypercut/hypercut/internal/stream/resident"
	"github.com/hypercut/hypercut/terrain4d"
)

// This is `--bench --radius 3`, from the search for the view on. The tests run it on arm64 too.
func TestCountsAreTheSameOnEveryProcessor(t *testing.T) {
	terrain, spec := terrain4d.New(11), shot.Default()
	places.All[0].Find(terrain, &spec)
	spec.Radius = 3
	got, err := Count(Subject{func() hyper.Source { return terrain }, spec, resident.Config{Workers: 2, Budget: 1 << 28}})
	if want := (Counts{323, 204432, 29258, 59243, 386144, "b6402bf6399eaa48cdffc9021d0c0cea"}); err != nil || got != want {
		t.Errorf("got %+v, %v", got, err)
	}
}
