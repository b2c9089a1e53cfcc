// Package body walks a player through a cut, against the very prisms or cubes that are drawn.
package body

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// Space is the cells around the player. It reads them from the source when it needs them, so there is no ground that
// is not loaded yet.
type Space struct {
	// Work counts the cells and prisms that have been read, cut, measured or crossed, so that tests can compare costs.
	Work int

	source hyper.Source
	// runs is a cache, in which a run's place comes from a hash of its foot. Those of an older epoch are stale.
	runs  [1 << 12]run
	epoch uint64
	// request is kept here so that asking the source allocates nothing.
	request [1]hyper.Column

	// The prisms are those near origin, in the cut's x and z from there.
	prisms []prism
	cut    slice.Cut
	origin hyper.Point
	cubes  bool
	// walls is kept here so that a search allocates nothing.
	walls []*prism
}

// run is the part of a column that is in one brick.
type run struct {
	foot  hyper.Cell
	epoch uint64
	cells [hyper.BrickHeight]hyper.Block
}

// NewSpace returns the space of a world.
func NewSpace(source hyper.Source) *Space { return &Space{source: source, epoch: 1} }

// Forget is to be called when the source's cells have changed.
func (s *Space) Forget() { s.epoch++ }

// At returns the block in a cell.
func (s *Space) At(c hyper.Cell) hyper.Block { return s.at(&c, c[hyper.Y]) }

func (s *Space) at(column *hyper.Cell, y int64) hyper.Block {
	x, z, w := column[hyper.X], column[hyper.Z], column[hyper.W]
	bottom := y &^ (hyper.BrickHeight - 1)
	r := &s.runs[(x+z*13+w*173+y>>6*2049)&int64(len(s.runs)-1)]
	if r.epoch != s.epoch || r.foot[hyper.X] != x || r.foot[hyper.Y] != bottom || r.foot[hyper.Z] != z || r.foot[hyper.W] != w {
		r.foot = hyper.Cell{x, bottom, z, w}
		r.epoch = s.epoch
		s.request[0] = hyper.Column{Foot: r.foot, Cells: r.cells[:]}
		s.source.Fill(s.request[:])
		s.Work += len(r.cells)
	}
	return r.cells[y-bottom]
}

// roam is how far the player may get from the origin before the prisms are found again.
const roam = 0.4

// focus finds the prisms that a body within reach of the eye may touch, and returns where the eye is among them.
func (s *Space) focus(cut *slice.Cut, eye hyper.Point, cubes bool, reach float64) point {
	at := cut.Project(eye.Sub(s.origin))
	if reach <= roam && *cut == s.cut && cubes == s.cubes && at[0]*at[0]+at[2]*at[2] < roam*roam {
		return point{at[0], at[2]}
	}
	s.prisms = s.prisms[:0]
	s.cut = *cut
	s.origin = eye
	s.cubes = cubes
	reach += roam + radius + 0.1
	// Cubes are only samples of the cells, so the true walls stand among them too.
	s.findSections(reach)
	if cubes {
		s.findCubes(reach)
	}
	for i := range s.prisms {
		s.prisms[i].bound()
	}
	s.Work += len(s.prisms)
	return point{}
}

// findSections lists the sections of the columns that are within reach of the origin.
func (s *Space) findSections(reach float64) {
	cut, eye := &s.cut, s.origin
	frame := cut.Frame()
	var near hyper.Region
	for _, a := range [...]int{hyper.X, hyper.Z, hyper.W} {
		span := hyper.ToFixed(reach*math.Hypot(frame.U[a], frame.V[a]) + 1e-3)
		near.Min[a], _ = (eye[a] - span).Split()
		near.Max[a], _ = (eye[a] + span + hyper.Unit).Split()
	}
	near.Max[hyper.Y] = 1
	for c := range near.Cells() {
		floor := hyper.Region{Min: c, Max: c.Add(hyper.Cell{1, 0, 1, 1})}
		if cut.Meets(floor) {
			s.prisms = append(s.prisms, prism{column: c, hidden: s.cubes})
			p := &s.prisms[len(s.prisms)-1]
			p.n = len(cut.SectionInto(&p.corners, floor, hyper.NewDir(hyper.Y, false), eye))
		}
	}
}

// findCubes lists the columns of cubes that are within reach of the origin.
func (s *Space) findCubes(reach float64) {
	eye := s.cut.To3D(s.origin)
	for i := math.Floor(eye[0] - reach); i <= eye[0]+reach; i++ {
		for k := math.Floor(eye[2] - reach); k <= eye[2]+reach; k++ {
			a, c := i-eye[0], k-eye[2]
			s.prisms = append(s.prisms, prism{
				column:  s.cut.CubeCell(hyper.Cell{int64(i), 0, int64(k), 0}),
				corners: [6]slice.Vec{{a, 0, c}, {a, 0, c + 1}, {a + 1, 0, c + 1}, {a + 1, 0, c}},
				n:       4,
			})
		}
	}
}

// solid reports whether a prism has an opaque cell at the height of a body.
func (s *Space) solid(p *prism, feet hyper.Fixed) bool {
	low, high := p.levels(feet)
	for y := low; y <= high; y++ {
		if s.at(&p.column, y).Opaque() {
			return true
		}
	}
	return false
}

// touches reports whether a body at a point overlaps a prism.
func (s *Space) touches(p *prism, at point) bool {
	if !p.near(at) {
		return false
	}
	s.Work++
	distance, _ := p.clearance(at)
	return distance < p.margin()
}

// free reports whether a body fits.
func (s *Space) free(at point, feet hyper.Fixed) bool {
	for i := range s.prisms {
		p := &s.prisms[i]
		if p.near(at) && s.solid(p, feet) && s.touches(p, at) {
			return false
		}
	}
	return true
}

// freeOfDrawn reports whether a body touches no wall that is drawn.
func (s *Space) freeOfDrawn(at point, feet hyper.Fixed) bool {
	for i := range s.prisms {
		p := &s.prisms[i]
		if !p.hidden && s.solid(p, feet) && s.touches(p, at) {
			return false
		}
	}
	return true
}

// inWater reports whether a body touches water at a height.
func (s *Space) inWater(at point, height hyper.Fixed) bool {
	y, _ := height.Split()
	for i := range s.prisms {
		p := &s.prisms[i]
		if !p.hidden && s.at(&p.column, y) == hyper.Water && s.touches(p, at) {
			return true
		}
	}
	return false
}

// skin is the gap that is left at a wall. It is far more than what storing the position rounds away.
const skin = 1e-3

// pushOut moves a body off the walls that it touches, which is what makes it slide along them. It reports
// whether that freed the body without taking it far.
func (s *Space) pushOut(at point, feet hyper.Fixed) (point, bool) {
	start := at
	for range 6 {
		deepest := radius + skin/2
		var way point
		for i := range s.prisms {
			p := &s.prisms[i]
			if !p.near(at) || !s.solid(p, feet) {
				continue
			}
			s.Work++
			distance, out := p.clearance(at)
			// A narrower margin counts as so much more room.
			distance += radius - p.margin()
			if distance < deepest {
				deepest, way = distance, out
			}
		}
		if way == (point{}) {
			return at, deepest > radius && math.Hypot(at.a-start.a, at.c-start.c) < roam/2
		}
		at = point{at.a + way.a*(radius+skin-deepest), at.c + way.c*(radius+skin-deepest)}
	}
	return at, false
}
