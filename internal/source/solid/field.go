package solid

import (
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/contour"
)

// Distance returns one that is negative inside a shape with no grids in it. The surface is no nearer.
func (n *Node) Distance(p hyper.Vec) float64 {
	distance, _ := n.at(p)
	return distance
}

// toChild returns a point as the child of a placed shape has it.
func (n *Node) toChild(p hyper.Vec) hyper.Vec {
	p = p.Sub(n.Offset).Scale(1 / n.Scale)
	return hyper.Vec{p.Dot(n.Axes[0]), p.Dot(n.Axes[1]), p.Dot(n.Axes[2]), p.Dot(n.Axes[3])}
}

// Holds implements [contour.Field]. A grid is interpolated, where [Node.Stamp] takes its cells as they are.
func (n *Node) Holds(p hyper.Vec) bool {
	switch n.Kind {
	case Cells:
		return n.Grid.field().Holds(p)
	case Placed:
		return n.Children[0].Holds(n.toChild(p))
	case Painted:
		return n.Children[0].Holds(p)
	case Union:
		return holder(n.Children, p) != nil
	case Intersection:
		return !slices.ContainsFunc(n.Children, func(c *Node) bool { return !c.Holds(p) })
	case Difference:
		return n.Children[0].Holds(p) && holder(n.Children[1:], p) == nil
	}
	return n.Distance(p) < 0
}

// holder returns the last of some shapes that holds a point, or nil.
func holder(shapes []*Node, p hyper.Vec) *Node {
	for _, shape := range slices.Backward(shapes) {
		if shape.Holds(p) {
			return shape
		}
	}
	return nil
}

// Block implements [contour.Field].
func (n *Node) Block(p hyper.Vec) hyper.Block {
	switch n.Kind {
	case Cells:
		return n.Grid.field().Block(p)
	case Placed:
		return n.Children[0].Block(n.toChild(p))
	case Union:
		return holder(n.Children, p).Block(p)
	case Intersection, Difference:
		return n.Children[0].Block(p)
	}
	return n.Colour
}

// Normal implements [contour.Field]. It is that of the part which tells the two points apart.
func (n *Node) Normal(in, out hyper.Vec) contour.Normal {
	switch n.Kind {
	case Cells:
		return n.Grid.field().Normal(in, out)
	case Placed:
		normal := n.Children[0].Normal(n.toChild(in), n.toChild(out))
		normal.Outward = apply(&n.Axes, normal.Outward)
		return normal
	case Painted:
		return n.Children[0].Normal(in, out)
	case Union:
		return holder(n.Children, in).Normal(in, out)
	case Intersection:
		return n.Children[slices.IndexFunc(n.Children, func(c *Node) bool { return !c.Holds(out) })].Normal(in, out)
	case Difference:
		if !n.Children[0].Holds(out) {
			return n.Children[0].Normal(in, out)
		}
		normal := holder(n.Children[1:], out).Normal(out, in)
		normal.Outward = normal.Outward.Scale(-1)
		return normal
	}
	return contour.Normal{Outward: contour.Slope(n.Distance, out, contour.FineStep)}
}

// Near implements [contour.Field].
func (n *Node) Near(place contour.Place) (contour.Field, bool) {
	near, crosses := n.near(place)
	if near == nil {
		return nil, false
	}
	return near, crosses
}

// near returns the shape without the parts that make no difference within a place.
func (n *Node) near(place contour.Place) (_ *Node, crosses bool) {
	if n.outside(&place.Centre) > place.Radius {
		return nil, false
	}
	switch n.Kind {
	case Cells:
		field, crosses := n.Grid.field().Near(place)
		if field == nil {
			return nil, false
		}
		return n, crosses
	case Placed:
		place = n.placeOfChild(place)
	case Painted, Union, Intersection, Difference:
	default:
		distance := n.Distance(place.Centre)
		if distance > place.Radius {
			return nil, false
		}
		return n, distance >= -place.Radius
	}

	var kept []*Node
	fills := false
	for i, child := range n.Children {
		near, childCrosses := child.near(place)
		isTakenAway := n.Kind == Difference && i > 0
		switch {
		case near == nil && (isTakenAway || n.Kind == Union):
			continue
		case near == nil || isTakenAway && !childCrosses:
			return nil, false
		}
		kept = append(kept, near)
		crosses = crosses || childCrosses
		fills = fills || n.Kind == Union && !childCrosses
	}
	if kept == nil {
		return nil, false
	}
	pruned := *n
	pruned.Children = kept
	return &pruned, crosses && !fills
}

// placeOfChild returns a place as the child of a placed shape has it.
func (n *Node) placeOfChild(place contour.Place) contour.Place {
	own := contour.Place{Centre: n.toChild(place.Centre), Radius: place.Radius / n.Scale}
	for a, axis := range n.Axes {
		own.Reach[a] = min(sizes(axis).Dot(place.Reach)/n.Scale, own.Radius)
	}
	return own
}

// sizes returns a vector with no minus signs.
func sizes(v hyper.Vec) hyper.Vec {
	return hyper.Vec{math.Abs(v[0]), math.Abs(v[1]), math.Abs(v[2]), math.Abs(v[3])}
}

// FinestGrid returns the side of the smallest cell of any grid in the shape, or 0 if it has none.
func (n *Node) FinestGrid() (side float64) {
	if n.Kind == Cells {
		return 1
	}
	for _, child := range n.Children {
		if own := child.FinestGrid(); own > 0 && (side == 0 || own < side) {
			side = own
		}
	}
	if n.Kind == Placed {
		return side * n.Scale
	}
	return side
}

// Reach returns a height along a unit vector that the shape does not pass. It is exact for primitives and their unions.
func (n *Node) Reach(way hyper.Vec) float64 {
	s := &n.Size
	switch n.Kind {
	case Ball:
		return s[0]
	case Duocylinder, Tiger:
		return s[0]*length(way[0], way[1]) + s[1]*length(way[2], way[3]) + s[2]
	case Spherinder:
		return s[0]*length(length(way[0], way[1]), way[2]) + s[1]*math.Abs(way[3])
	case Torus:
		return s[0]*length(way[0], way[2]) + s[1]
	case Box, Cells:
		return contour.Box{Low: n.Low, High: n.High}.Reach(way)
	case Placed:
		own := hyper.Vec{way.Dot(n.Axes[0]), way.Dot(n.Axes[1]), way.Dot(n.Axes[2]), way.Dot(n.Axes[3])}
		return way.Dot(n.Offset) + n.Scale*n.Children[0].Reach(own)
	}
	reach := n.Children[0].Reach(way)
	for _, child := range n.Children[1:] {
		switch n.Kind {
		case Union:
			reach = max(reach, child.Reach(way))
		case Intersection:
			reach = min(reach, child.Reach(way))
		}
	}
	return reach
}
