package slice

import (
	"slices"

	"github.com/hypercut/hypercut/hyper"
)

// Polygon is a flat convex polygon in a cut, counter-clockwise seen from outside.
type Polygon []Vec

// Normal returns the outward normal, as long as the polygon's area.
func (p Polygon) Normal() (n Vec) {
	for i := 2; i < len(p); i++ {
		n = n.Add(p[i-1].Sub(p[0]).Cross(p[i].Sub(p[0])))
	}
	return n.Scale(0.5)
}

// Area returns the polygon's area.
func (p Polygon) Area() float64 { return p.Normal().Len() }

// pathOrders are the six ways from a box's low corner to its high one. The cut crosses each once, and the crossings
// are the section's corners in sequence. The vertex shader walks the same paths.
var pathOrders = [6][3]int{{0, 1, 2}, {0, 2, 1}, {2, 0, 1}, {2, 1, 0}, {1, 2, 0}, {1, 0, 2}}

// Section returns the polygon, of three to six corners, in which the cut meets a piece of surface, or nil if it
// misses. The piece is a region that is flat along dir's axis. Corners are offsets from the point from.
func (c *Cut) Section(face hyper.Region, dir hyper.Dir, from hyper.Point) Polygon {
	if !c.Meets(face) {
		return nil
	}
	return c.SectionInto(new([6]Vec), face, dir, from)
}

// SectionInto is [Cut.Section] in the caller's memory, for a piece that the cut is known to meet.
func (c *Cut) SectionInto(room *[6]Vec, face hyper.Region, dir hyper.Dir, from hyper.Point) Polygon {
	// Mirror the box so that the normal rises along all its axes. Each mirroring flips the winding.
	axes := [3]int{(dir.Axis() + 1) & 3, (dir.Axis() + 2) & 3, (dir.Axis() + 3) & 3}
	flip := dir.Negative() != (dir.Axis()&1 == 0)
	start := face.Min
	size := face.Size()
	sign := hyper.Cell{1, 1, 1, 1}
	for _, a := range axes {
		if c.normal[a] < 0 {
			start[a] = face.Max[a]
			sign[a] = -1
			flip = !flip
		}
	}
	polygon := Polygon(room[:0])
	for _, order := range pathOrders {
		rem := c.Level(start)
		at := start.Corner().Sub(from)
		for _, i := range order {
			a := axes[i]
			n := c.normal[a] * sign[a]
			if rem < n*size[a] {
				at[a] += float64(sign[a]) * (float64(rem) + 0.5) / float64(n)
				break
			}
			rem -= n * size[a]
			at[a] += float64(sign[a] * size[a])
		}
		if corner := c.Project(at); !slices.Contains(polygon, corner) {
			polygon = append(polygon, corner)
		}
	}
	if flip {
		slices.Reverse(polygon)
	}
	return polygon
}

// Solid is a convex polyhedron in a cut, given by its faces.
type Solid []Polygon

// Solid returns the section of a block of cells, or nil if the cut misses it. Corners are offsets from the point from.
func (c *Cut) Solid(r hyper.Region, from hyper.Point) (s Solid) {
	for dir := range hyper.Dir(8) {
		if p := c.Section(r.Side(dir), dir, from); p != nil {
			s = append(s, p)
		}
	}
	return s
}

// Volume returns the solid's volume.
func (s Solid) Volume() (v float64) {
	for _, face := range s {
		v += face.Normal().Dot(face[0].Sub(s[0][0])) / 3
	}
	return v
}
