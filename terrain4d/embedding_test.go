package terrain4d_test

import (
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

// buried is a program's own source, which embeds the terrain and fills its sky with gold.
type buried struct{ *terrain4d.Terrain }

func (b buried) Fill(columns []hyper.Column) {
	b.Terrain.Fill(columns)
	for _, col := range columns {
		for i, block := range col.Cells {
			if block == hyper.Air {
				col.Cells[i] = terrain4d.Gold
			}
		}
	}
}

func TestASourceThatEmbedsTheTerrainKeepsItsOwnCellsInTheSky(t *testing.T) {
	angles := hyper.Angles{ZW: hyper.Degrees(25), XW: hyper.Degrees(-15), YW: hyper.Degrees(30)}
	pose := slice.Pose{Eye: hyper.Cell{-700, terrain4d.Height - 2, 77, -300}.Centre(), Angles: angles}
	cut := pose.Cut()
	cubes := cut.Cubes(buried{terrain4d.New(11)})
	if got := hyper.BlockAt(cubes, pose.InCubes(&cut).Eye.Cell()); got != terrain4d.Gold {
		t.Errorf("the cube at the eye is block %d", got)
	}
}
