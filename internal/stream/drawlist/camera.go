package drawlist

import (
	"math"
	"math/bits"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/stream/cache"
)

// sighting is a stack that may be in the picture.
type sighting struct {
	entry  int
	stack  *cache.Stack
	middle offset
	// low and high are the heights that may be, above its foot.
	low, high int64
	// isAirborne is set if they are all above the stack's boxes. Then the stack need not be read.
	isAirborne bool
}

// look lists the stacks that may be in the picture. If the request culls what is hidden, it finds how far sight reaches.
func (s *Builder) look(v *cache.View, r *Request) {
	l := &s.layout
	// An object's stacks do not fill the cut, so sight may come from outside them.
	s.flooded = r.Culling == Occlusion && !v.Bounded
	// In a cut that leans far, the lattice's heights say little about what hides what.
	crested := s.flooded && l.y.rise > 0.25 && l.eye >= 0
	s.crests.reset(0, 0)
	if crested {
		s.crests.reset(v.Radius, float64(v.Top()-v.Bottom())-l.eye)
	}
	trusted := s.listSightings(v, r)
	if s.flooded {
		s.flood.reset(v, l, s.sightings)
	}
	switch {
	case crested && s.hasPartner():
		s.partner.Both(s.flood.run, func() {
			s.guessNeeds(v)
			s.flood.tell(&s.crests, s.Cutter.help)
		})
	case crested:
		s.flood.run()
		s.flood.tell(&s.crests, nil)
	case s.flooded:
		s.flood.run()
	}
	s.crests.finish(trusted)
}

// guessNeeds gives the partner meshes to filter before any is picked. Under the open sky, nearly all that are daylit and in the
// picture's way are needed, for the camera or for light.
func (s *Builder) guessNeeds(v *cache.View) {
	if len(s.sightings) == 0 || s.layout.eye < float64(v.Outlines[s.sightings[0].entry].Daylit) {
		return
	}
	for some := range slices.Chunk(s.sightings, warmed) {
		warmStacks(some)
		for i := range some {
			seen := &some[i]
			outline := &v.Outlines[seen.entry]
			s.Cutter.needBetween(seen.stack, max(seen.low, int64(outline.Daylit)), min(seen.high, int64(outline.High)))
		}
	}
	s.Cutter.start()
}

// listSightings lists the stacks that may be in the picture. It returns the distance within which all of those are drawn as they are.
func (s *Builder) listSightings(v *cache.View, r *Request) (whole float64) {
	l := &s.layout
	planes := r.frustumIn(&v.Cut, hyper.Cell{1, 1, 1, 1})
	whole = r.Fog
	s.sightings = s.sightings[:0]
	var middle offset
	for at := range v.Entries {
		entry := &v.Entries[at]
		l.place(&middle, &entry.Key)
		low, high := planes.clip(&middle, float64(entry.Low)-l.eye, float64(entry.High)-l.eye)
		if low > high || float64(entry.Distance) >= r.Fog {
			continue
		}
		if v.Stacks[at] == nil || !r.isNear(entry) {
			whole = min(whole, float64(entry.Distance))
		}
		if v.Stacks[at] == nil {
			continue
		}
		s.sightings = append(s.sightings, sighting{entry: at, stack: v.Stacks[at]})
		seen := &s.sightings[len(s.sightings)-1]
		l.place(&seen.middle, &entry.Key)
		// A cell more each way covers rounding, and floors filed under the cell below.
		seen.low, seen.high = max(int64(low+l.eye)-1, int64(entry.Low)), min(int64(high+l.eye)+2, int64(entry.High))
		seen.isAirborne = seen.low >= int64(v.Outlines[at].High)
	}
	return whole
}

// pickForCamera picks the bricks that the camera may see, and notes where light is needed.
func (s *Builder) pickForCamera(v *cache.View, r *Request) {
	l := &s.layout
	eye := v.EyeCell()
	for i := range s.sightings {
		seen := &s.sightings[i]
		entry, stack := &v.Entries[seen.entry], seen.stack
		distance := float64(entry.Distance)
		isNear := r.isNear(entry)
		if (r.Sway || r.Lawn) && distance < SwayReach && isNear && !seen.isAirborne && isOutdoors(v) {
			s.pickNear(stack, seen, eye, r.Culling)
		}
		isBare := seen.isAirborne || s.flooded && !s.flood.touches(seen.entry)
		if distance >= r.airReach() && isBare {
			continue
		}
		hidden := s.crests.hiddenBelow(l.x.at(&seen.middle), l.z.at(&seen.middle)) + l.eye
		lowest := seen.low
		if hidden > float64(lowest) {
			lowest = max(lowest, int64(math.Floor(hidden))-1)
		}
		if lowest >= seen.high {
			continue
		}
		if distance < r.airReach() {
			s.receivers.add(&seen.middle, lowest, seen.high)
		}
		for layer, end := cache.LayersOf(lowest, seen.high); layer < end && !isBare; layer++ {
			heights := cache.Between(lowest, seen.high, layer)
			if s.flooded {
				heights &= s.flood.seenIn(seen.entry, layer)
			}
			m := &stack.Meshes[layer]
			if heights&m.Heights == 0 {
				continue
			}
			foot := int64(layer) * hyper.BrickHeight
			low, high := spanOf(heights & m.Heights)
			// Creatures stand on it.
			const headroom = 4
			s.receivers.add(&seen.middle, foot+low, foot+high+headroom)
			if !isNear {
				continue
			}
			p := s.pick(cameraList, stack, layer, heights, allDirs)
			p.water = heights
			if r.Culling != None {
				p.faceTowards(eye.Sub(m.Brick.Min()))
			}
		}
	}
}

// gatherForCamera puts all that the camera draws of the view in the geometry.
func (s *Builder) gatherForCamera() {
	g, t := &s.geometry, &s.forCamera
	s.gather(t, cameraList)
	g.Opaque, g.Water, g.Glass = t.flush(g, walls), t.flush(g, waterWalls), t.flush(g, glassWalls)
	s.gather(t, nearList)
	t.putSlots(g)
	g.Lawn = s.lawn(t.sorted[floors])
	g.Foliage = List{s.foliage(t.sorted[walls]), s.foliage(t.sorted[floors])}
	t.sorted[walls], t.sorted[floors] = t.sorted[walls][:0], t.sorted[floors][:0]
}

// spanOf returns the heights between which boxes lie, given a bit for each that they are filed under.
func spanOf(heights uint64) (low, high int64) {
	return int64(bits.TrailingZeros64(heights)), int64(bits.Len64(heights))
}

// isOutdoors reports whether a view is of a landscape, the right way up.
func isOutdoors(v *cache.View) bool { return !v.Bounded && v.Cut.Frame().Up[hyper.Y] > 0.5 }
