// Package solid builds 4D shapes from primitives, by turning, moving and combining them, and fills them with cells.
package solid

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
)

// Kind is what a node does.
type Kind uint8

// The kinds of node. The primitives are centred on the origin, and Size has their measures.
const (
	Ball        Kind = iota // radius
	Box                     // half of each side
	Duocylinder             // the radii in xy and in zw
	Tiger                   // the same, and the thickness of the tube about the torus between them
	Spherinder              // the radius in xyz, and half the length along w
	Torus                   // the radius of a ring in xz, and the thickness about it
	Cells                   // Grid
	Union                   // later children win
	Intersection
	Difference // the first child without the others
	Placed     // the one child, whose point p is at Offset + Scale * Axes * p
	Painted    // the one child, all of Colour
)

// Node is a shape. It is plain data, so that it can be made in another process.
type Node struct {
	Kind     Kind
	Size     hyper.Vec
	Colour   hyper.Block
	Children []*Node
	Axes     [4]hyper.Vec
	Offset   hyper.Vec
	Scale    float64
	Grid     *Grid
	// Low and High bound it, and Weight counts the nodes that it is made of.
	Low, High hyper.Vec
	Weight    int
}

// Primitive returns one of the shapes that have a size.
func Primitive(kind Kind, size hyper.Vec, block hyper.Block) *Node {
	a, b, c := size[0], size[1], size[2]
	var high hyper.Vec
	switch kind {
	case Ball:
		high = hyper.Vec{a, a, a, a}
	case Box:
		high = size
	case Duocylinder:
		high = hyper.Vec{a, a, b, b}
	case Tiger:
		high = hyper.Vec{a + c, a + c, b + c, b + c}
	case Spherinder:
		high = hyper.Vec{a, a, a, b}
	case Torus:
		high = hyper.Vec{a + b, b, a + b, b}
	default:
		panic("solid: the kind is not a primitive")
	}
	return &Node{Kind: kind, Size: size, Colour: block, Low: high.Scale(-1), High: high, Weight: 1}
}

// FromGrid returns a grid as a shape.
func FromGrid(g *Grid) *Node {
	return &Node{Kind: Cells, Grid: g, Low: g.Region.Min.Vec(), High: g.Region.Max.Vec(), Weight: 1}
}

// Combine returns the union, intersection or difference of at least one shape.
func Combine(kind Kind, children ...*Node) *Node {
	n := &Node{Kind: kind, Low: children[0].Low, High: children[0].High, Weight: 1}
	for i, c := range children {
		// A chain of one operator is one node, so that it is not deep.
		if c.Kind == kind && (kind != Difference || i == 0) {
			n.Children = append(n.Children, c.Children...)
			n.Weight += c.Weight - 1
		} else {
			n.Children = append(n.Children, c)
			n.Weight += c.Weight
		}
		for a := range n.Low {
			switch kind {
			case Union:
				n.Low[a], n.High[a] = min(n.Low[a], c.Low[a]), max(n.High[a], c.High[a])
			case Intersection:
				n.Low[a], n.High[a] = max(n.Low[a], c.Low[a]), min(n.High[a], c.High[a])
			}
		}
	}
	return n
}

// Paint returns the shape in one block.
func (n *Node) Paint(b hyper.Block) *Node {
	return &Node{Kind: Painted, Colour: b, Children: []*Node{n}, Low: n.Low, High: n.High, Weight: n.Weight + 1}
}

// Identity is the axes of a shape that is not turned.
var Identity = [4]hyper.Vec{{1}, {1: 1}, {2: 1}, {3: 1}}

// Rotation returns the axes that a turn from one axis towards another gives.
func Rotation(from, to int, angle hyper.Angle) [4]hyper.Vec {
	axes := Identity
	sin, cos := angle.Sincos()
	axes[from][from], axes[from][to] = cos, sin
	axes[to][from], axes[to][to] = -sin, cos
	return axes
}

// apply returns the vector that has the coordinates v along some axes.
func apply(axes *[4]hyper.Vec, v hyper.Vec) (sum hyper.Vec) {
	for a := range axes {
		sum = sum.Add(axes[a].Scale(v[a]))
	}
	return sum
}

// Place returns the shape turned, scaled and then moved.
func (n *Node) Place(axes [4]hyper.Vec, scale float64, offset hyper.Vec) *Node {
	p := &Node{Kind: Placed, Children: []*Node{n}, Axes: axes, Scale: scale, Offset: offset}
	if n.Kind == Placed {
		// Two placements make one, so that a chain of them is not deep.
		p.Children = n.Children
		p.Scale = scale * n.Scale
		p.Offset = offset.Add(apply(&axes, n.Offset).Scale(scale))
		for a := range axes {
			p.Axes[a] = apply(&axes, n.Axes[a])
		}
	}
	child := p.Children[0]
	middle := p.Offset.Add(apply(&p.Axes, child.Low.Add(child.High)).Scale(p.Scale / 2))
	half := child.High.Sub(child.Low).Scale(p.Scale / 2)
	for a := range middle {
		reach := sizes(hyper.Vec{p.Axes[0][a], p.Axes[1][a], p.Axes[2][a], p.Axes[3][a]}).Dot(half)
		// Turning a ball does not widen it.
		if child.Kind == Ball {
			reach = half[a]
		}
		p.Low[a], p.High[a] = middle[a]-reach, middle[a]+reach
	}
	p.Weight = child.Weight + 1
	return p
}

// Region returns the cells that the shape may have.
func (n *Node) Region() (r hyper.Region) {
	for a := range n.Low {
		r.Min[a] = int64(math.Floor(n.Low[a] + 1e-9))
		r.Max[a] = int64(math.Ceil(n.High[a] - 1e-9))
	}
	return r
}
