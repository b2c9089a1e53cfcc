package solid

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
)

// probe is where a cell is sampled: so near its centre that it only settles ties, as a half-open box would.
var probe = hyper.Vec{0.5 + 1e-7, 0.5 + 6.18e-8, 0.5 + 2.718e-8, 0.5 + 1.414e-8}

func length(a, b float64) float64 { return math.Sqrt(float64(a*a) + float64(b*b)) }

// outside returns at least how far a point is outside the node's bounds. It is negative within them.
func (n *Node) outside(p *hyper.Vec) float64 {
	return max(n.Low[0]-p[0], p[0]-n.High[0], n.Low[1]-p[1], p[1]-n.High[1],
		n.Low[2]-p[2], p[2]-n.High[2], n.Low[3]-p[3], p[3]-n.High[3])
}

// at returns a distance that is negative inside the shape, and the block there. Neither the sign nor the block changes
// within that distance.
func (n *Node) at(p hyper.Vec) (float64, hyper.Block) {
	s := &n.Size
	switch n.Kind {
	case Ball:
		return p.Len() - s[0], n.Colour
	case Box:
		return n.outside(&p), n.Colour
	case Duocylinder:
		return max(length(p[0], p[1])-s[0], length(p[2], p[3])-s[1]), n.Colour
	case Tiger:
		return length(length(p[0], p[1])-s[0], length(p[2], p[3])-s[1]) - s[2], n.Colour
	case Spherinder:
		return max(length(length(p[0], p[1]), p[2])-s[0], math.Abs(p[3])-s[1]), n.Colour
	case Torus:
		return length(length(p[0], p[2])-s[0], length(p[1], p[3])) - s[1], n.Colour
	case Cells:
		return n.cellAt(p)
	case Placed:
		d, b := n.Children[0].at(n.toChild(p))
		return d * n.Scale, b
	case Painted:
		d, _ := n.Children[0].at(p)
		return d, n.Colour
	case Union:
		return union(n.Children, p)
	}
	// What is left is an intersection or a difference, in which the first child gives the block.
	d, b := n.Children[0].at(p)
	for _, c := range n.Children[1:] {
		if n.Kind == Intersection {
			other, _ := c.at(p)
			d = max(d, other)
		} else if c.outside(&p) < -d {
			other, _ := c.at(p)
			d = max(d, -other)
		}
	}
	return d, b
}

// union is at for a union of some shapes. The last one that holds the point gives the block.
func union(children []*Node, p hyper.Vec) (float64, hyper.Block) {
	nearest := math.Inf(1)
	for i := len(children) - 1; i >= 0; i-- {
		c := children[i]
		if c.outside(&p) < nearest {
			d, b := c.at(p)
			if d < 0 {
				return max(d, -nearest), b
			}
			nearest = min(nearest, d)
		}
	}
	return nearest, hyper.Air
}

// cellAt is at for a grid. Inside its bounds any cell may differ from the next, so the distance is next to nothing.
func (n *Node) cellAt(p hyper.Vec) (float64, hyper.Block) {
	const tiny = 1e-30
	d := n.outside(&p)
	if d >= 0 {
		return d + tiny, hyper.Air
	}
	c := hyper.Cell{int64(math.Floor(p[0])), int64(math.Floor(p[1])), int64(math.Floor(p[2])), int64(math.Floor(p[3]))}
	b := n.Grid.block(n.Grid.numberOf(&c))
	if b != hyper.Air {
		return -tiny, b
	}
	return tiny, hyper.Air
}

// spansColumn reports whether the upright line through a point meets the node's bounds.
func (n *Node) spansColumn(p *hyper.Vec) bool {
	return p[0] >= n.Low[0] && p[0] <= n.High[0] && p[2] >= n.Low[2] && p[2] <= n.High[2] && p[3] >= n.Low[3] && p[3] <= n.High[3]
}

// Stamp writes the shape's cells into some columns, and leaves the others as they are.
func (n *Node) Stamp(columns []hyper.Column) {
	parts := []*Node{n}
	if n.Kind == Union {
		parts = n.Children
	}
	var near []*Node
	for _, col := range columns {
		p := col.Foot.Vec().Add(probe)
		near = near[:0]
		for _, part := range parts {
			if part.spansColumn(&p) {
				near = append(near, part)
			}
		}
		if len(near) == 0 {
			continue
		}
		foot := p[hyper.Y]
		for y := 0; y < len(col.Cells); {
			p[hyper.Y] = foot + float64(y)
			d, b := union(near, p)
			// All the cells within that distance are the same as this one.
			end := y + int(min(max(math.Abs(d)-1e-6, 0), float64(len(col.Cells)-y-1))) + 1
			for ; d < 0 && y < end; y++ {
				col.Cells[y] = b
			}
			y = end
		}
	}
}
