package verify

import (
	"fmt"
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/stream/cache"
	"github.com/hypercut/hypercut/internal/stream/drawlist"
	"github.com/hypercut/hypercut/internal/stream/resident"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/slice"
)

// Triangles checks what the vertex shader made of a view's polygons.
type Triangles struct {
	// Count leaves out the triangles that have no area, where two of a polygon's six corners coincide.
	Count int `json:"triangles" help:"read back from the GPU"`
	Bad   int `json:"bad_triangles" help:"that disagree with the cells"`
	// First says what was wrong with the first bad one.
	First string `json:"first_bad,omitempty"`

	sight    *resident.Sight
	geometry *drawlist.Geometry
	cells    hyper.Grid
}

// NewTriangles starts a check.
func NewTriangles(sight *resident.Sight, g *drawlist.Geometry) *Triangles {
	return &Triangles{sight: sight, geometry: g}
}

// Visit checks one polygon, given three vertices for each of its triangles.
func (t *Triangles) Visit(polygon int, vertices []drawlist.Vertex) {
	box := t.geometry.Polygons[polygon]
	brick := t.geometry.BrickOf(box, t.sight.View.Pose.Eye)
	drawn, fault := t.shapeFault(box, brick, vertices)
	if fault == "" {
		fault = t.cellFault(box, brick)
	}
	t.Count += drawn
	if fault != "" {
		t.Bad += max(drawn, 1)
		if t.First == "" {
			t.First = fmt.Sprintf("the polygon at %v %s", box.In(brick), fault)
		}
	}
}

// shapeFault checks that the triangles lie in the box, face out of it, and add up to its section.
func (t *Triangles) shapeFault(box hyper.Box, brick hyper.Brick, vertices []drawlist.Vertex) (drawn int, fault string) {
	view := t.sight.View
	piece := box.In(brick)
	want := view.Cut.Section(piece, box.Dir(), view.Pose.Eye)
	if want == nil {
		return 0, "is not in the cut"
	}
	// Positions are 32-bit floats from the eye.
	tolerance := 1e-5 + 1e-6*(want[0].Len()+hyper.BrickHeight)
	slack := 2 * tolerance * piece.Size().Vec().Len()
	eye := view.Pose.Eye.Sub(piece.Min.Corner())
	normal := want.Normal()
	area := 0.0
	for i := 0; i < len(vertices); i += 3 {
		var corners [3]slice.Vec
		for k, v := range vertices[i : i+3] {
			corners[k] = slice.Vec{float64(v.Position[0]), float64(v.Position[1]), float64(v.Position[2])}
			if v.Surface != int32(box.Block())+256*int32(box.Dir()) {
				fault = "has another block or direction than its box"
			}
			for a, at := range eye.Add(view.Cut.Lift(corners[k])) {
				if !(at >= -tolerance && at <= float64(piece.Size()[a])+tolerance) {
					fault = "has a corner outside its box"
				}
			}
		}
		n := slice.Polygon(corners[:]).Normal()
		area += n.Len()
		if n.Len() > 0 {
			drawn++
		}
		if n.Len() > slack && n.Dot(normal) <= 0 {
			fault = "faces inward"
		}
	}
	if fault == "" && math.Abs(area-normal.Len()) > 2*slack {
		fault = fmt.Sprintf("has area %g, and its section %g", area, normal.Len())
	}
	return drawn, fault
}

// cellFault checks that wherever the cut meets the box, its block shows to the cell in front.
func (t *Triangles) cellFault(box hyper.Box, brick hyper.Brick) string {
	view := t.sight.View
	if region := cache.KeyOf(brick.Min()).Region(view.Base, view.Layers, t.sight.Cubes); region != t.cells.Region {
		t.cells.Load(t.sight.Source, region)
	}
	for unit := range box.In(brick).Hyperfaces(box.Dir().Axis()) {
		if !view.Cut.Meets(unit) {
			continue
		}
		behind := t.cells.At(unit.Min.Step(box.Dir().Axis(), -1))
		front := t.cells.At(unit.Min)
		if box.Dir().Negative() {
			behind, front = front, behind
		}
		if front == block.Glass && behind != block.Glass {
			front = hyper.Air
		}
		if behind != box.Block() || !behind.Shows(front) {
			return fmt.Sprintf("shows block %d between blocks %d and %d", box.Block(), behind, front)
		}
	}
	return ""
}
