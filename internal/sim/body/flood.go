package body

import (
	"slices"

	"github.com/hypercut/hypercut/hyper"
)

func beside(c hyper.Cell, dir hyper.Dir) hyper.Cell {
	if dir.Negative() {
		return c.Step(dir.Axis(), -1)
	}
	return c.Step(dir.Axis(), 1)
}

// WayOut floods through all eight sides of each open cell. It returns a shortest way from a cell to one that is out of some reach along an
// axis, or if there is none, how many cells it has filled.
func (s *Space) WayOut(start hyper.Cell, reach int64) (way []hyper.Cell, count int) {
	// Each offset from the start has the direction that leads back, plus one.
	margin, side := hyper.Cell{reach + 1, reach + 1, reach + 1, reach + 1}, 2*reach+3
	back := hyper.Grid{Region: hyper.Region{Min: start.Sub(margin), Max: start.Add(margin).Add(hyper.Cell{1, 1, 1, 1})}}
	back.Cells = make([]hyper.Block, side*side*side*side)
	back.Cells[back.Index(start)] = 1
	for front := []hyper.Cell{start}; len(front) > 0; {
		var next []hyper.Cell
		for _, c := range front {
			count++
			if offset := c.Sub(start); max(slices.Max(offset[:]), -slices.Min(offset[:])) > reach {
				for ; c != start; c = beside(c, hyper.Dir(back.At(c)-1)) {
					way = append(way, c)
				}
				way = append(way, start)
				slices.Reverse(way)
				return way, count
			}
			for dir := range hyper.Dir(8) {
				if to := beside(c, dir); back.At(to) == 0 && !s.At(to).Opaque() {
					back.Cells[back.Index(to)] = hyper.Block(dir^4) + 1
					next = append(next, to)
				}
			}
		}
		front = next
	}
	return nil, count
}
