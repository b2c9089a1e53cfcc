package slice

import (
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
)

// Cubes returns a world as the cut shows it in cubes: cell (i, j, k, any w) is the cell of src at the centre of the
// unit cube (i, j, k) of the cut's own grid. If the cut's YW angle is not 0 it is slower, and its heights are those
// within a million cells of the origin.
func (c *Cut) Cubes(src hyper.Source) hyper.Source { return &cubes{src, *c, c.origin()} }

// InCubes returns the eye's pose in the lattice of a cut's [Cut.Cubes].
func (p Pose) InCubes(c *Cut) Pose {
	at := c.To3D(p.Eye)
	eye := hyper.Point{hyper.ToFixed(at[0]), p.Eye[hyper.Y], hyper.ToFixed(at[2]), hyper.Unit / 2}
	if !c.isLevel() {
		eye[hyper.Y] = hyper.ToFixed(at[1])
	}
	return Pose{Eye: eye}
}

func (c *Cut) isLevel() bool { return c.frame.Up == hyper.Vec{hyper.Y: 1} }

// CubeCell returns the cell that a cube of [Cut.Cubes] shows.
func (c *Cut) CubeCell(cube hyper.Cell) hyper.Cell {
	c.toCubeCell(&cube, new(c.origin()))
	return cube
}

// toCubeCell is CubeCell in place, given the cut's origin.
func (c *Cut) toCubeCell(cube *hyper.Cell, origin *hyper.Vec) {
	foot := c.cubeFoot(cube, origin)
	height := float64(cube[hyper.Y]) + 0.5
	for a := range cube {
		cube[a] = cellAlong(foot[a], c.frame.Up[a], height)
	}
}

// cubeFoot returns the point at the cut's height 0 that is under a cube's centre.
func (c *Cut) cubeFoot(cube *hyper.Cell, origin *hyper.Vec) (foot hyper.Vec) {
	u, v := float64(cube[hyper.X])+0.5, float64(cube[hyper.Z])+0.5
	for a := range foot {
		foot[a] = origin[a] + (float64(u*c.frame.U[a]) + float64(v*c.frame.V[a]))
	}
	return foot
}

// cellAlong returns one coordinate of the cell at some height over a foot.
func cellAlong(foot, up, height float64) int64 { return int64(math.Floor(foot + float64(height*up))) }

// cubes is the source that [Cut.Cubes] returns.
type cubes struct {
	source hyper.Source
	cut    Cut
	origin hyper.Vec
}

func (s *cubes) Heights() (low, high int64) {
	low, high = s.source.Heights()
	if s.cut.isLevel() {
		return low, high
	}
	// The cut's other axes have at most a millionth of the lattice's y in them.
	at := func(y int64) float64 {
		return min(max((float64(y)-s.origin[hyper.Y])/(s.cut.frame.Up[hyper.Y]+1e-300), -2*hyper.MaxCoord), 2*hyper.MaxCoord)
	}
	return int64(min(at(low), at(high))) - 2, int64(max(at(low), at(high))) + 2
}

func (s *cubes) Fill(columns []hyper.Column) {
	if !s.cut.isLevel() {
		s.fillSlanted(columns)
		return
	}
	// The columns are lent to the world with their feet moved, which spares a copy on the heap.
	var feet [128]hyper.Cell
	for batch := range slices.Chunk(columns, len(feet)) {
		for i := range batch {
			feet[i] = batch[i].Foot
			s.cut.toCubeCell(&batch[i].Foot, &s.origin)
		}
		s.source.Fill(batch)
		for i := range batch {
			batch[i].Foot = feet[i]
		}
	}
}
