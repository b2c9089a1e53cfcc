package slice

import (
	"iter"
	"math"

	"github.com/hypercut/hypercut/hyper"
)

// Crossing is a ray's entry into a cell.
type Crossing struct {
	Cell hyper.Cell
	// Distance is in cells from the ray's start.
	Distance float64
	// Face is the side of the cell that the ray came in by. It means nothing for the cell that the ray starts in.
	Face hyper.Dir
}

// Ray yields the cells along a ray within the cut, without end. It starts at the cut's point nearest to from.
func (c *Cut) Ray(from hyper.Point, direction Vec) iter.Seq[Crossing] {
	return func(yield func(Crossing) bool) {
		step := c.Lift(direction.Unit())
		at := Crossing{Cell: from.Cell()}
		inCell := from.Sub(at.Cell.Corner()).Sub(c.frame.N.Scale(c.Distance(from)))
		var next hyper.Vec
		for a, f := range inCell {
			at.Cell[a] += int64(math.Floor(f))
			f -= math.Floor(f)
			switch {
			case step[a] > 0:
				next[a] = (1 - f) / step[a]
			case step[a] < 0:
				next[a] = f / -step[a]
			default:
				next[a] = math.Inf(1)
			}
		}
		for yield(at) {
			a := 0
			for b := range next {
				if next[b] < next[a] {
					a = b
				}
			}
			at.Distance = next[a]
			at.Face = hyper.NewDir(a, step[a] > 0)
			at.Cell[a] += int64(math.Copysign(1, step[a]))
			next[a] += 1 / math.Abs(step[a])
		}
	}
}
