package cache

import (
	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/traits"
)

// Extent is where a source may have a surface.
type Extent struct {
	// Base and Layers are the stacks' lowest brick and how many they have.
	Base   int32
	Layers int
	// If it is Bounded, there are no stacks but those from First to Last.
	Bounded     bool
	First, Last Key
}

// ExtentOf returns the stacks and layers that hold a source's surface.
func ExtentOf(src hyper.Source) (e Extent) {
	low, high := src.Heights()
	e.Base = hyper.Cell{hyper.Y: low}.Brick()[hyper.Y]
	e.Layers = int(hyper.Cell{hyper.Y: high - 1}.Brick()[hyper.Y]-e.Base) + 1
	if bounds, ok := traits.Bounds(src); ok {
		// The hyperfaces on its low sides belong to the cells before it.
		one := hyper.Cell{1, 1, 1, 1}
		e.Bounded = true
		e.First = KeyOf(bounds.Min.Sub(one))
		e.Last = KeyOf(bounds.Max.Sub(one))
	}
	return e
}

// Bottom returns the height of the stacks' feet.
func (e *Extent) Bottom() int64 { return int64(e.Base) * hyper.BrickHeight }

// Top returns the height of the stacks' tops.
func (e *Extent) Top() int64 { return e.Bottom() + int64(e.Layers)*hyper.BrickHeight }

// Off returns how near a stack's axis comes to the cut with some normal through an eye, given its Middle.
func (e *Extent) Off(middle, normal hyper.Vec, eye hyper.Point) float64 {
	level := middle.Dot(normal)
	height := eye[hyper.Y].Float()
	a := level + normal[hyper.Y]*(float64(e.Bottom())-height)
	b := level + normal[hyper.Y]*(float64(e.Top())-height)
	return max(min(a, b), -max(a, b), 0)
}
