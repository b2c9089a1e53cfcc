package rigid

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/sim/body"
)

// ground is the solid cells around a body, as boxes. Each is as large as it can be, although they then overlap, so that a flat
// floor or wall is one box and has no seams.
type ground struct {
	region   hyper.Region
	version  int
	boxes    []hyper.Region
	hasWater bool
	// met is how far the body had travelled when its contacts with them were found.
	met float64
}

func (g *ground) clear(r hyper.Region) {
	g.region, g.boxes, g.hasWater, g.met = r, g.boxes[:0], false, math.Inf(-1)
}

// surveyor finds ground. It keeps its grid so that it allocates nothing.
type surveyor struct {
	region hyper.Region
	cells  []uint8
}

// What a surveyor notes of a cell.
const open, solid, boxed = 0, 1, 2

func (s *surveyor) at(c hyper.Cell) *uint8 {
	size, from := s.region.Size(), c.Sub(s.region.Min)
	return &s.cells[((from[hyper.W]*size[hyper.Z]+from[hyper.Z])*size[hyper.X]+from[hyper.X])*size[hyper.Y]+from[hyper.Y]]
}

// survey finds the ground in a region.
func (s *surveyor) survey(g *ground, cells *body.Space, r hyper.Region) {
	g.clear(r)
	s.region, s.cells = r, s.cells[:0]
	for c := range r.Cells() {
		block, noted := cells.At(c), uint8(open)
		if block.Opaque() {
			noted = solid
		}
		g.hasWater = g.hasWater || block == hyper.Water
		s.cells = append(s.cells, noted)
	}
	next := 0
	for c := range r.Cells() {
		if s.cells[next] == solid {
			g.boxes = append(g.boxes, s.grow(c))
		}
		next++
	}
}

// grow returns a box of solid cells around one, which cannot grow any more.
func (s *surveyor) grow(seed hyper.Cell) hyper.Region {
	box := seed.Region()
	for _, a := range [...]int{hyper.X, hyper.Z, hyper.W, hyper.Y} {
		for box.Max[a] < s.region.Max[a] && s.isSolid(box, a, box.Max[a]) {
			box.Max[a]++
		}
		for box.Min[a] > s.region.Min[a] && s.isSolid(box, a, box.Min[a]-1) {
			box.Min[a]--
		}
	}
	for c := range box.Cells() {
		*s.at(c) = boxed
	}
	return box
}

// isSolid reports whether a layer with a box's cross-section is, at a place along an axis.
func (s *surveyor) isSolid(box hyper.Region, axis int, place int64) bool {
	box.Min[axis], box.Max[axis] = place, place+1
	for c := range box.Cells() {
		if *s.at(c) == open {
			return false
		}
	}
	return true
}

// isCovered reports whether a point on a box of cells is on a part of its surface that other solid cells cover, where it has an
// outward normal. A body that met that would catch on a seam.
func isCovered(cells *body.Space, box hyper.Region, point hyper.Point, normal vec) bool {
	const leastLean, nearSide = 1e-6, hyper.Unit / 16
	cell := point.Cell()
	for a := range cell {
		cell[a] = min(max(cell[a], box.Min[a]), box.Max[a]-1)
	}
	low, high := box.Min.Corner(), box.Max.Corner()
	for a, lean := range normal.array() {
		beside := cell
		switch {
		case lean > leastLean && point[a] > high[a]-nearSide:
			beside[a] = box.Max[a]
		case lean < -leastLean && point[a] < low[a]+nearSide:
			beside[a] = box.Min[a] - 1
		default:
			continue
		}
		if cells.At(beside).Opaque() {
			return true
		}
	}
	return false
}

// unbury moves a body whose centre is in a solid cell into an open one beside it, or else up by a cell.
func (b *Body) unbury(cells *body.Space) {
	cell := b.state.Position.Cell()
	if !cells.At(cell).Opaque() {
		return
	}
	to := cell.Step(hyper.Y, 1)
	for dir := range hyper.Dir(8) {
		beside := cell.Step(dir.Axis(), 1)
		if dir.Negative() {
			beside = cell.Step(dir.Axis(), -1)
		}
		if cells.At(to).Opaque() && !cells.At(beside).Opaque() {
			to = beside
		}
	}
	b.state.Position = b.state.Position.Add(to.Sub(cell).Vec())
	b.state.Velocity = hyper.Vec{}
	b.travelled++
}
