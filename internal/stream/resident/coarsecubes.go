package resident

import (
	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/detail"
)

// Coarse implements [detail.Coarsener].
func (s *cubeSource) Coarse(level detail.Level) hyper.Source {
	return &coarseCubes{s, level, detail.Source(s.world, level)}
}

// coarseCubes is a level of cubes. Each shows the cell of the world's same level that is at its middle.
type coarseCubes struct {
	cubes *cubeSource
	level detail.Level
	world hyper.Source
}

func (c *coarseCubes) Heights() (low, high int64) { return c.level.Heights(c.cubes) }

func (c *coarseCubes) Bounds() (hyper.Region, bool) {
	return c.level.Region(c.cubes.region), c.cubes.bounded
}

func (c *coarseCubes) cellOf(cube hyper.Cell) hyper.Cell {
	return c.level.Cell(c.cubes.cut.CubeCell(c.level.Middle(cube)))
}

func (c *coarseCubes) Fill(columns []hyper.Column) {
	upright := c.cubes.cut.Frame().Up == hyper.Vec{hyper.Y: 1}
	runs := make([]hyper.Column, 0, len(columns))
	for _, col := range columns {
		if upright {
			runs = append(runs, hyper.Column{Foot: c.cellOf(col.Foot), Cells: col.Cells})
		} else {
			runs = c.appendRuns(runs, col)
		}
	}
	c.world.Fill(runs)
}

// appendRuns splits a slanted column of cubes where it leaves one of the world's columns.
func (c *coarseCubes) appendRuns(runs []hyper.Column, col hyper.Column) []hyper.Column {
	_, sky := c.world.Heights()
	var next hyper.Cell
	joined := false
	for i := range col.Cells {
		cell := c.cellOf(col.Foot.Step(hyper.Y, int64(i)))
		switch {
		case cell[hyper.Y] >= sky:
			col.Cells[i] = hyper.Air
		case joined && cell == next:
			run := &runs[len(runs)-1]
			run.Cells = run.Cells[:len(run.Cells)+1]
		default:
			runs = append(runs, hyper.Column{Foot: cell, Cells: col.Cells[i : i+1]})
		}
		joined = cell[hyper.Y] < sky
		next = cell.Step(hyper.Y, 1)
	}
	return runs
}
