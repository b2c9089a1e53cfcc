// Package scene turns a view's boxes into the lists of polygons that a frame draws. It needs no GL.
package scene

import (
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/stream"
	"github.com/hypercut/hypercut/slice"
)

// Culling is how hard a scene tries to leave out what the camera cannot see.
type Culling uint8

// The kinds of culling. They all give the same picture.
const (
	// Occlusion drops what is hidden, as well as what Frustum drops.
	Occlusion Culling = iota
	// Frustum drops what is outside the picture or faces away.
	Frustum
	// None keeps every polygon in range.
	None
)

// Request says which lists a frame needs.
type Request struct {
	Camera  Camera
	Culling Culling
	// Fog is the distance past which nothing shows.
	Fog float64
	// Light is the unit vector towards what casts shadows, or zero for none.
	Light slice.Vec
	// Cover asks for the floors that the sky may see.
	Cover bool
}

// Scene holds the working memory for building geometry. The zero Scene is ready.
type Scene struct {
	Cutter Cutter

	geometry Geometry
	request  Request
	view     *stream.View
	version  uint64

	flood  flood
	within []uint64
	picks  [lists][]pick
	sorted [classes][]hyper.Box
}

// The lists that bricks are picked for.
const (
	cameraList = iota
	coverList
	casterList // and one more for each cascade after the first
	lists      = casterList + Cascades
)

// pick is a brick that a list draws from, and which of its polygons.
type pick struct {
	mesh *stream.Mesh
	// heights is by direction: the heights at which an opaque polygon is wanted.
	heights [8]uint64
	water   uint64
}

// Polygons are sorted into these, so that each draw has one number of corners.
const (
	walls = iota
	floors
	waterWalls
	waterFloors
	classes
)

// Build returns the geometry of a frame. It is good until the next call.
func (s *Scene) Build(v *stream.View, r Request) *Geometry {
	g := &s.geometry
	if v == s.view && v.Version == s.version && r == s.request {
		return g
	}
	s.view, s.version, s.request = v, v.Version, r
	s.Cutter.Begin(&v.Cut)
	s.pickForCamera(v, r)
	if r.Cover || r.Light != (slice.Vec{}) {
		s.pickForLight(v, r)
	}
	s.Cutter.Run()

	g.Polygons, g.Slots = g.Polygons[:0], g.Slots[:0]
	s.gather(cameraList)
	g.Opaque, g.Water = List{s.flush(walls), s.flush(floors)}, List{s.flush(waterWalls), s.flush(waterFloors)}
	s.gather(coverList)
	g.Cover = List{Floors: s.flush(floors)}
	for i := range g.Casters {
		s.gather(casterList + i)
		g.Casters[i] = List{Range{Count: len(s.sorted[walls])}, Range{Count: len(s.sorted[floors])}}
	}
	firstWall, firstFloor := s.flush(walls).First, s.flush(floors).First
	for i := range g.Casters {
		g.Casters[i].Walls.First, g.Casters[i].Floors.First = firstWall, firstFloor
	}
	g.Version++
	return g
}

// All returns every polygon in range, as [Scene.Build] does.
func (s *Scene) All(v *stream.View) *Geometry {
	return s.Build(v, Request{Culling: None, Fog: v.Radius})
}

func (s *Scene) pickForCamera(v *stream.View, r Request) {
	eye := v.EyeCell()
	planes := r.Camera.frustum()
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
			if r.Culling == Occlusion {
				heights &= s.flood.seenIn(at, layer)
			}
			if heights == 0 || heights&m.Heights == 0 {
				continue
			}
			p := s.pick(cameraList, m, heights)
			if p.water = heights; r.Culling != None {
				p.faceTowards(eye.Sub(m.Brick.Min()))
			}
		}
	}
}

func (s *Scene) pick(list int, m *stream.Mesh, heights uint64) *pick {
	s.Cutter.Need(m)
	h := heights
	s.picks[list] = append(s.picks[list], pick{mesh: m, heights: [8]uint64{h, h, h, h, h, h, h, h}})
	return &s.picks[list][len(s.picks[list])-1]
}

// faceTowards drops the directions that face away from a cell, given from the brick's corner.
func (p *pick) faceTowards(c hyper.Cell) {
	for _, a := range stream.Axes {
		if c[a] <= 0 {
			p.heights[hyper.NewDir(a, false)] = 0
		} else if c[a] >= hyper.BrickSide {
			p.heights[hyper.NewDir(a, true)] = 0
		}
	}
	p.heights[hyper.NewDir(hyper.Y, false)] &= below(c[hyper.Y])
	p.heights[hyper.NewDir(hyper.Y, true)] &^= below(c[hyper.Y])
}

// gather sorts the wanted polygons of a list's picks into classes, gives each pick a slot, and empties the list.
func (s *Scene) gather(list int) {
	g, anchor, picks := &s.geometry, s.view.Pose.Eye.Cell(), s.picks[list]
	s.picks[list] = picks[:0]
	defer clear(picks)
	for i := range picks {
		p := &picks[i]
		boxes := s.Cutter.Kept(p.mesh)
		if len(boxes) == 0 {
			continue
		}
		at, slot := p.mesh.Brick.Min().Sub(anchor), hyper.Box(len(g.Slots))<<SlotShift
		g.Slots = append(g.Slots, [4]int32{int32(at[0]), int32(at[1]), int32(at[2]), int32(at[3])})

		// Every polygon is written, and only a wanted one is kept: which are wanted is too random to branch on.
		w, f := len(s.sorted[walls]), len(s.sorted[floors])
		ws := slices.Grow(s.sorted[walls], len(boxes))[:w+len(boxes)]
		fs := slices.Grow(s.sorted[floors], len(boxes))[:f+len(boxes)]
		for _, b := range boxes {
			dir, heights := b.Dir(), stream.Heights(b)
			level := int(floorDirs >> dir & 1)
			if b.Block() == hyper.Water {
				if heights&p.water != 0 {
					s.sorted[waterWalls+level] = append(s.sorted[waterWalls+level], b|slot)
				}
				continue
			}
			heights &= p.heights[dir]
			wanted := int((heights | -heights) >> 63)
			ws[w], fs[f] = b|slot, b|slot
			w, f = w+wanted&^level, f+wanted&level
		}
		s.sorted[walls], s.sorted[floors] = ws[:w], fs[:f]
	}
}

// floorDirs has a bit for each direction along y.
const floorDirs uint = 1<<hyper.Y | 1<<(hyper.Y+4)

// flush moves a class into the geometry.
func (s *Scene) flush(class int) Range {
	g := &s.geometry
	r := Range{len(g.Polygons), len(s.sorted[class])}
	g.Polygons, s.sorted[class] = append(g.Polygons, s.sorted[class]...), s.sorted[class][:0]
	return r
}
