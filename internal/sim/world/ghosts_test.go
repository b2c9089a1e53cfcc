package world

import (
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/internal/voxel/edit"
	"github.com/hypercut/hypercut/slice"
)

func TestGhostsAreMergedTakeTheirSideAndLeaveWallsBare(t *testing.T) {
	eye := hyper.Cell{-3_999_999_000, 30, 3_999_999_000, -7}
	pose := slice.Pose{Eye: eye.Centre(), Angles: hyper.Angles{ZW: hyper.Degrees(5), XW: hyper.Degrees(-4)}}
	for _, c := range []struct {
		name      string
		low, high hyper.Cell
		// side is that of the one ghost, or 0 for none.
		side float64
	}{
		{"a slab ana", hyper.Cell{0, 0, 1, 2}, hyper.Cell{2, 3, 3, 4}, 1},
		{"a slab kata", hyper.Cell{0, 0, 1, -3}, hyper.Cell{2, 3, 3, -2}, -1},
		{"one too deep", hyper.Cell{0, 0, 1, 6}, hyper.Cell{2, 3, 3, 7}, 0},
		{"a wall through the cut", hyper.Cell{0, 0, 1, -3}, hyper.Cell{2, 3, 3, 4}, 0},
	} {
		layer := edit.New(hyper.FuncSource{High: 64, At: func(hyper.Cell) hyper.Block { return hyper.Air }}, nil)
		fill := edit.Fill{Region: hyper.Region{Min: eye.Add(c.low), Max: eye.Add(c.high)}, Block: block.Brick}
		if err := new(edit.History).Do(layer, fill); err != nil {
			t.Fatal(err)
		}
		var seen scene.Toys
		new(ghosts).addTo(&seen, layer, pose)
		if len(seen.Ghosts) != int(c.side*c.side) || c.side != 0 && seen.Ghosts[0].Ghost*c.side <= 0 {
			t.Errorf("%s has the ghosts %v", c.name, seen.Ghosts)
		}
	}
}
