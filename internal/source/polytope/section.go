package polytope

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/slice"
)

// Section is the polyhedron in which a cut meets a convex polytope, with no cells involved.
type Section struct {
	// Faces have their corners measured from the eye.
	Faces          slice.Solid
	Edges, Corners int
	// Blocks are those of the faces' facets.
	Blocks []hyper.Block
}

func (s Section) String() string {
	// Six digits are as many as a cut's normal has, but zeros in place of a whole number's last would look exact.
	volume := math.Round(s.Faces.Volume())
	if volume < 1e5 {
		volume, _ = strconv.ParseFloat(fmt.Sprintf("%.6g", s.Faces.Volume()), 64)
	}
	return fmt.Sprintf("%d faces, %d edges, %d corners, volume %s", len(s.Faces), s.Edges, s.Corners, parse.Plain(volume))
}

// side is a facet as a cut meets it: the half-space in which normal . p <= offset.
type side struct {
	normal slice.Vec
	offset float64
	block  hyper.Block
}

// Section returns the section of a convex polytope that has been fitted. A cut's normal is rounded to a millionth, so one
// that is meant to pass through corners just misses them: what is closer than 1/20,000 of the polytope is taken as one.
func (p *Polytope) Section(pose slice.Pose) Section {
	radius := 0.0
	for _, v := range p.Corners {
		radius = max(radius, v.Len())
	}
	tolerance := radius * 1e-4
	cut := pose.Cut()
	eye := pose.Eye.Sub(hyper.Point{})
	// The work is done from the cut's point nearest the polytope's middle.
	origin := cut.Frame().N.Scale(eye.Dot(cut.Frame().N))
	var sides []side
	for _, f := range p.facets {
		normal := cut.Project(f.normal)
		offset := f.offset - f.normal.Dot(origin)
		if offset < -radius*normal.Len()-tolerance {
			return Section{}
		}
		if offset < radius*normal.Len() && normal.Len() > 1e-5 {
			sides = append(sides, side{normal.Unit(), offset / normal.Len(), f.block})
		}
	}
	h := polyhedron{tolerance: tolerance}
	for _, s := range sides {
		h.addFace(s, s.face(sides, radius, tolerance/100))
	}
	return h.section(cut.Project(eye))
}

// polyhedron collects faces, and merges those of their corners that are within a tolerance of each other.
type polyhedron struct {
	tolerance float64
	corners   []slice.Vec
	// A face is a list of numbers of corners, and has the block of the same index.
	faces  [][]int
	blocks []hyper.Block
}

// cornerAt returns the number of the corner at a point, which it adds if there is none.
func (h *polyhedron) cornerAt(at slice.Vec) int {
	number := slices.IndexFunc(h.corners, func(c slice.Vec) bool { return c.Sub(at).Len() < h.tolerance })
	if number < 0 {
		number = len(h.corners)
		h.corners = append(h.corners, at)
	}
	return number
}

// addFace adds a side's polygon, unless it is a sliver or is there already.
func (h *polyhedron) addFace(s side, polygon slice.Polygon) {
	var face []int
	for _, corner := range polygon {
		number := h.cornerAt(corner)
		if !slices.Contains(face, number) {
			face = append(face, number)
		}
	}
	merged := polygonOf(h.corners, face, slice.Vec{})
	hasArea := len(face) >= 3 && merged.Area() > h.tolerance*span(merged)
	// Where the cut holds a ridge, two facets give the same face.
	isSame := func(other []int) bool {
		return polygonOf(h.corners, other, slice.Vec{}).Normal().Unit().Dot(s.normal) > 1-1e-8
	}
	if hasArea && !slices.ContainsFunc(h.faces, isSame) {
		h.faces = append(h.faces, face)
		h.blocks = append(h.blocks, s.block)
	}
}

// section returns the polyhedron with its corners measured from the eye.
func (h *polyhedron) section(eye slice.Vec) (s Section) {
	if len(h.faces) < 4 {
		return s
	}
	// A point that is on fewer than three faces lies along an edge.
	facesAt := make([]int, len(h.corners))
	for _, number := range slices.Concat(h.faces...) {
		facesAt[number]++
		if facesAt[number] == 3 {
			s.Corners++
		}
	}
	for i, face := range h.faces {
		face = slices.DeleteFunc(face, func(number int) bool { return facesAt[number] < 3 })
		if len(face) >= 3 {
			s.Faces = append(s.Faces, polygonOf(h.corners, face, eye))
			s.Blocks = append(s.Blocks, h.blocks[i])
			s.Edges += len(face)
		}
	}
	s.Edges /= 2
	return s
}

func polygonOf(corners []slice.Vec, numbers []int, from slice.Vec) (p slice.Polygon) {
	for _, number := range numbers {
		p = append(p, corners[number].Sub(from))
	}
	return p
}

// span returns how far a polygon reaches from its first corner.
func span(p slice.Polygon) (longest float64) {
	for _, corner := range p {
		longest = max(longest, corner.Sub(p[0]).Len())
	}
	return longest
}

// face returns what is left of the side's plane once all the sides have clipped it.
func (s side) face(all []side, radius, slack float64) slice.Polygon {
	across := s.normal.Cross(slice.Vec{1, 0, 0})
	if math.Abs(s.normal[0]) > 0.7 {
		across = s.normal.Cross(slice.Vec{0, 1, 0})
	}
	across = across.Unit().Scale(2 * radius)
	along := s.normal.Cross(across)
	middle := s.normal.Scale(s.offset)
	polygon := slice.Polygon{middle.Add(across), middle.Add(along), middle.Sub(across), middle.Sub(along)}
	var kept slice.Polygon
	for _, other := range all {
		kept = kept[:0]
		for i, p := range polygon {
			q := polygon[(i+1)%len(polygon)]
			dp, dq := other.normal.Dot(p)-other.offset, other.normal.Dot(q)-other.offset
			if dp <= slack {
				kept = append(kept, p)
			}
			if dp < -slack && dq > slack || dp > slack && dq < -slack {
				kept = append(kept, p.Add(q.Sub(p).Scale(dp/(dp-dq))))
			}
		}
		polygon, kept = kept, polygon
		if len(polygon) == 0 {
			break
		}
	}
	return polygon
}
