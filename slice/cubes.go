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

// InCubes returns the eye's pose in the lattice of a cut's [Cut.Cubes].
func (p Pose) InCubes(c *Cut) Pose {
	at := c.To3D(p.Eye)
	return Pose{Eye: hyper.Point{hyper.ToFixed(at[0]), p.Eye[hyper.Y], hyper.ToFixed(at[2]), hyper.Unit / 2}}
}

// CubeCell returns the cell that a cube of [Cut.Cubes] shows.
func (c *Cut) CubeCell(cube hyper.Cell) hyper.Cell {
	c.toCubeCell(&cube, new(c.origin()))
	return cube
}

func (c *Cut) toCubeCell(cube *hyper.Cell, origin *hyper.Vec) {
	u, v := float64(cube[hyper.X])+0.5, float64(cube[hyper.Z])+0.5
	for _, a := range [...]int{hyper.X, hyper.Z, hyper.W} {
		cube[a] = int64(math.Floor(origin[a] + (float64(u*c.frame.U[a]) + float64(v*c.frame.V[a]))))
	}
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
			feet[i] = batch[i].Foot
			s.cut.toCubeCell(&batch[i].Foot, &s.origin)
		}
		s.Source.Fill(batch)
		for i := range batch {
			batch[i].Foot = feet[i]
		}
	}
}
