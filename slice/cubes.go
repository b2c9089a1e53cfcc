package slice

import (
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
)

// Cubes returns a world as the cut shows it in cubes: cell (i, j, k, any w) is the cell of src at the centre of the
// unit cube (i, j, k) of the cut's own grid. The cut's YW angle must be 0.
func (c *Cut) Cubes(src hyper.Source) hyper.Source {
	if c.frame.Up != (hyper.Vec{hyper.Y: 1}) {
		panic("slice: cubes of a cut whose YW angle is not 0")
	}
	return &cubes{src, *c, c.origin()}
}

type cubes struct {
	hyper.Source
	cut    Cut
	origin hyper.Vec
}

func (s *cubes) Fill(columns []hyper.Column) {
	// The columns are lent to the world with their feet moved, which spares a copy on the heap.
	var feet [128]hyper.Cell
	for batch := range slices.Chunk(columns, len(feet)) {
		for i := range batch {
			foot := &batch[i].Foot
			feet[i] = *foot
			a, c := float64(foot[hyper.X])+0.5, float64(foot[hyper.Z])+0.5
			for _, axis := range [...]int{hyper.X, hyper.Z, hyper.W} {
				foot[axis] = int64(math.Floor(s.origin[axis] + (float64(a*s.cut.frame.U[axis]) + float64(c*s.cut.frame.V[axis]))))
			}
		}
		s.Source.Fill(batch)
		for i := range batch {
			batch[i].Foot = feet[i]
		}
	}
}
