package bench

import (
	"testing"

	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/sim/places"
	"github.com/hypercut/hypercut/internal/sim/world"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/stream/resident"
)

// This is `--bench --radius 3`, from the search for the view on. The tests run it on arm64 too.
func TestCountsAreTheSameOnEveryProcessor(t *testing.T) {
	src, err := catalog.Open(config.Values{})
	if err != nil {
		t.Fatal(err)
	}
	var shot scene.Shot
	shot.Camera.Viewpoint = places.All[0].Find(src.(catalog.Generated).Terrain(), src.Origin().Seed())
	shot.Look.Distance = 3 * config.RadiusUnit
	got, err := Count(world.New(src, scene.Time{}, nil, nil), shot, resident.Config{Workers: 2, Budget: 1 << 28})
	if want := (counts{323, 211462, 27259, 59243, 370152, "b6402bf6399eaa48cdffc9021d0c0cea"}); err != nil || got != want {
		t.Errorf("got %+v, %v", got, err)
	}
}
