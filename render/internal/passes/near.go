package passes

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/stream/drawlist"
	"github.com/hypercut/hypercut/render/internal/glsl"
)

// The near plane would cut a hole in a wall that the eye all but touches, and WebGL 2 cannot turn it off. So the few
// polygons that may cross it are drawn a second time, by a program that writes its own depths.

// nearReach returns a distance from the eye that holds all of the near plane within the picture. It is 0 if there is no
// perspective.
func (f *Frame) nearReach() float64 {
	if f.Camera.Ortho() {
		return 0
	}
	const margin = 1.25
	return margin * f.nearPlane() * f.longestRay()
}

func (g *polygons) findNear(f *Frame, reach float64) {
	g.nearReach = reach
	g.nearOpaque, g.nearWater = drawlist.List{}, drawlist.List{}
	if reach == 0 {
		return
	}
	eye := f.Sight.View.Pose.Eye
	search := nearSearch{geometry: f.Geometry, eye: eye.Sub(eye.Cell().Corner()), reach: reach}
	g.nearOpaque = search.inList(f.Geometry.Opaque)
	g.nearWater = search.inList(f.Geometry.Water)
}

func (g *polygons) nearFeatures() glsl.Features {
	return glsl.NearOpaque.If(g.nearOpaque.Count() > 0) | glsl.NearWater.If(g.nearWater.Count() > 0)
}

// nearSearch finds the polygons whose boxes come within some reach of the eye, along every axis.
type nearSearch struct {
	geometry *drawlist.Geometry
	// eye is from the corner of its cell, as slots are.
	eye   hyper.Vec
	reach float64
}

func (s *nearSearch) inList(list drawlist.List) drawlist.List {
	return drawlist.List{Walls: s.inRange(list.Walls), Floors: s.inRange(list.Floors)}
}

// wholeBrick holds every box of the brick at the origin.
var wholeBrick = hyper.Region{Max: hyper.Cell{hyper.BrickSide, hyper.BrickHeight, hyper.BrickSide, hyper.BrickSide}}

// inRange returns the shortest part of a range that holds all its near polygons.
func (s *nearSearch) inRange(all drawlist.Range) (near drawlist.Range) {
	slot, brickIsNear := hyper.Box(math.MaxUint64), false
	for i, box := range s.geometry.Polygons[all.First:][:all.Count] {
		// A brick's polygons follow each other.
		if box>>drawlist.SlotShift != slot {
			slot = box >> drawlist.SlotShift
			brickIsNear = s.touches(wholeBrick, slot)
		}
		if brickIsNear && s.touches(box.In(hyper.Brick{}), slot) {
			if near.Count == 0 {
				near.First = all.First + i
			}
			near.Count = all.First + i + 1 - near.First
		}
	}
	return near
}

// touches takes a region from the corner of the brick in a slot.
func (s *nearSearch) touches(r hyper.Region, slot hyper.Box) bool {
	for a, corner := range &s.geometry.Slots[slot] {
		eye := s.eye[a] - float64(corner)
		if eye < float64(r.Min[a])-s.reach || eye > float64(r.Max[a])+s.reach {
			return false
		}
	}
	return true
}
