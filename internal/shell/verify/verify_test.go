package verify

import (
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/stream/resident"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

var (
	terrain = terrain4d.New(11)
	pose    = slice.Pose{Eye: hyper.Cell{-713, 80, 420, -96}.Corner()}
	setup   = resident.Config{Workers: 2, Budget: 64 << 20}
)

func TestEveryInvariantHolds(t *testing.T) {
	var results []Result
	if testing.Short() {
		results = run(invariants, terrain, pose, setup)
	} else {
		results = Run(terrain, pose, setup)
	}
	if len(results) < 20 {
		t.Errorf("there are only %d", len(results))
	}
	for _, r := range results {
		if !r.OK {
			t.Errorf("%s: %s", r.Name, r.Detail)
		}
	}
}
