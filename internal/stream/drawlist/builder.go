// Package drawlist turns a view's boxes into the lists of polygons that a frame draws. It needs no GL.
package drawlist

import (
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/stream/cache"
	"github.com/hypercut/hypercut/slice"
)

// Builder holds the working memory for building geometry. The zero Builder is ready.
type Builder struct {
	Cutter Cutter

	geometry Geometry
	request  Request
	view     *cache.View
	version  uint64

	flood  flood
	within []uint64
	picks  [lists][]pick
	sorted [classes][]hyper.Box
}

// Build returns the geometry of a frame. It is good until the next call.
func (s *Builder) Build(v *cache.View, r Request) *Geometry {
	g := &s.geometry
	if v == s.view && v.Version == s.version && r == s.request {
		return g
	}
	s.view, s.version, s.request = v, v.Version, r
	s.Cutter.Begin(&v.Cut)
	if g.Cascades, g.Slanted = cascades(v, r.Subject), v.Cut.Normal()[hyper.Y] != 0; !v.Upright {
		s.pickLoosely(v, r)
	} else if s.pickForCamera(v, r); r.Cover || r.Light != (slice.Vec{}) {
		s.pickForLight(v, r)
	}
	g.Missed = s.Cutter.Run() == 0 && v.Bounded && r.Fog == v.Radius

	g.Polygons, g.Slots = g.Polygons[:0], g.Slots[:0]
	s.gather(cameraList)
	g.Opaque, g.Water = List{s.flush(walls), s.flush(floors)}, List{s.flush(waterWalls), s.flush(waterFloors)}
	s.gatherNear(&r)
	s.gatherForLight(&r)
	g.Version++
	return g
}

// gatherForLight makes lists that overlap. The light is always above, so the casters' floors are the sky's too.
func (s *Builder) gatherForLight(r *Request) {
	g := &s.geometry
	s.gather(coverList)
	coverOnly := len(s.sorted[floors])
	for i := range g.Casters {
		if s.gather(casterList + i); i == Cascades-1 {
			g.Cover.Floors.Count = len(s.sorted[floors])
			s.gather(farCasterList)
		}
		if i == SwayCascades-1 {
			g.FoliageCasters = s.foliage(r)
		}
		g.Casters[i] = List{Range{Count: len(s.sorted[walls])}, Range{Count: len(s.sorted[floors]) - coverOnly}}
	}
	firstWall := s.flush(walls).First
	g.Cover.Floors.First = s.flush(floors).First
	for i := range g.Casters {
		g.Casters[i].Walls.First, g.Casters[i].Floors.First = firstWall, g.Cover.Floors.First+coverOnly
	}
	if r.Subject.Radius > 0 {
		g.Casters = [Cascades]List{g.Casters[Cascades-1]}
	}
	if !r.Cover || s.view.Cut.Frame().Up[hyper.Y] <= 0.5 {
		g.Cover = List{}
	}
}

// All returns every polygon in range, as [Builder.Build] does.
func (s *Builder) All(v *cache.View) *Geometry {
	return s.Build(v, Request{Culling: None, Fog: v.Radius})
}

func (s *Builder) pickForCamera(v *cache.View, r Request) {
	eye := v.EyeCell()
	planes := r.frustum()
	slack := planes.slack(&v.Cut)
	if r.Culling == Occlusion {
		s.flood.reset(v)
		s.flood.startAt(eye)
	}
	s.within = slices.Grow(s.within[:0], v.Layers)[:v.Layers]
	above := (v.Pose.Eye[hyper.Y] - hyper.Fixed(v.Base)*hyper.BrickHeight*hyper.Unit).Float()

	for at := range v.Entries {
		entry, stack := &v.Entries[at], v.Stacks[at]
		if stack == nil || float64(entry.Distance) >= r.Fog {
			continue
		}
		low, high := math.Inf(-1), math.Inf(1)
		if r.Culling != None {
			if low, high = planes.heights(float64(entry.A), float64(entry.C), &slack); low > high {
				continue
			}
		}
		// A cell more each way covers rounding, and floors filed under the cell below.
		first, last := int64(max(low+above, -8))-1, int64(min(high+above, 1e12))+2
		for layer := range s.within {
			y := int64(layer) * hyper.BrickHeight
			s.within[layer] = below(last-y) &^ below(first-y)
		}
		if r.Culling == Occlusion {
			s.flood.visit(at, s.within)
		}
		for layer := range stack.Meshes {
			m, heights := &stack.Meshes[layer], s.within[layer]
			if (r.Sway || r.Lawn) && entry.Distance < SwayReach {
				s.pickNear(stack, layer, m.Heights&heights&^below(stack.Daylit-m.Brick.Min()[hyper.Y]), eye, r.Culling)
			}
			if r.Culling == Occlusion {
				heights &= s.flood.seenIn(at, layer)
			}
			if heights == 0 || heights&m.Heights == 0 {
				continue
			}
			p := s.pick(cameraList, stack, layer, heights, allDirs)
			if p.water = heights; r.Culling != None {
				p.faceTowards(eye.Sub(m.Brick.Min()))
			}
		}
	}
}
