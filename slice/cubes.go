package slice

import (
	"math"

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
	var batch [128]hyper.Column
	for len(columns) > 0 {
		n := copy(batch[:], columns)
		for i := range batch[:n] {
			foot := &batch[i].Foot
			p := s.origin.Add(s.cut.Lift(Vec{float64(foot[hyper.X]) + 0.5, 0, float64(foot[hyper.Z]) + 0.5}))
			for _, a := range [...]int{hyper.X, hyper.Z, hyper.W} {
				foot[a] = int64(math.Floor(p[a]))
			}
		}
		s.Source.Fill(batch[:n])
		columns = columns[n:]
	}
}
