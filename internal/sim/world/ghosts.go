package world

import (
	"cmp"
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/sim/body"
	"github.com/hypercut/hypercut/internal/voxel/edit"
	"github.com/hypercut/hypercut/slice"
)

// Ghosts are what players have built within ghostDepth of the cut and ghostReach of the eye, as at most maxGhosts boxes.
const ghostDepth, ghostReach, maxGhosts = 4, 20, 600

// ghosts keeps its boxes until the cut, the eye's cell or the edits change.
type ghosts struct {
	space *body.Space
	edits uint64
	// built are the cells within reach of around, on any cut.
	around hyper.Cell
	built  []hyper.Cell

	cut   slice.Cut
	eye   hyper.Cell
	boxes []hyper.Region
}

// addTo adds them to the toys of a frame, and draws them as the bodies' are.
func (g *ghosts) addTo(seen *scene.Toys, edits *edit.Layer, pose slice.Pose) {
	cut := pose.Cut()
	g.update(edits, &cut, pose.Eye)
	frame := cut.Frame()
	for _, box := range g.boxes {
		half := box.Size().Vec().Scale(0.5)
		offset := box.Min.Corner().Sub(pose.Eye).Add(half)
		off := offset.Dot(frame.N)
		ghost := scene.Convex{
			Centre: cut.Project(offset), Axes: [3]hyper.Vec{frame.U, frame.Up, frame.V},
			First: len(seen.Bounds), Count: 2 * len(half), Colour: [3]float64{0.5, 0.5, 0.5},
			Ghost: math.Copysign(max(1-0.15*math.Abs(off), 0.3), off),
		}
		for a := range half {
			var axis hyper.Vec
			axis[a] = 1
			// It keeps just clear of the surfaces that it would otherwise lie in.
			limit := half[a] - 0.01
			seen.Bounds = append(seen.Bounds, scene.Bound{Vec: axis, Limit: limit}, scene.Bound{Vec: axis.Scale(-1), Limit: limit})
			for i, along := range cut.Project(axis) {
				ghost.Half[i] += math.Abs(along) * half[a]
			}
		}
		seen.Ghosts = append(seen.Ghosts, ghost)
	}
}

func (g *ghosts) update(edits *edit.Layer, cut *slice.Cut, eye hyper.Point) {
	// The search is redone every few cells of movement, not at every step.
	around := eye.Cell()
	for a := range around {
		around[a] &^= 7
	}
	isEdited := g.space == nil || edits.Version() != g.edits
	if isEdited || around != g.around {
		if g.space == nil {
			g.space = body.NewSpace(edits)
		}
		g.space.Forget()
		g.around, g.edits = around, edits.Version()
		margin := hyper.Cell{ghostReach, ghostReach, ghostReach, ghostReach}
		near := hyper.Region{Min: around.Sub(margin), Max: around.Add(margin).Add(hyper.Cell{8, 8, 8, 8})}
		g.built = slices.AppendSeq(g.built[:0], edits.Placed(near))
	}
	if !isEdited && *cut == g.cut && eye.Cell() == g.eye {
		return
	}
	g.cut, g.eye = *cut, eye.Cell()
	normal, wanted := cut.Frame().N, map[hyper.Cell]bool{}
	var cells []hyper.Cell
	for _, c := range g.built {
		off := cut.Distance(c.Centre())
		if math.Abs(off) > ghostDepth || c.Sub(g.eye).Vec().Len() > ghostReach || cut.Meets(c.Region()) {
			continue
		}
		// What lies behind a wall of the cut would only draw a grid on that, and what lies behind another ghost would add nothing.
		nearer := c.Centre().Add(normal.Scale(-math.Copysign(1, off))).Cell()
		if !g.space.At(c.Centre().Add(normal.Scale(-off)).Cell()).Opaque() && (cut.Meets(nearer.Region()) || !g.space.At(nearer).Opaque()) {
			wanted[c] = true
			cells = append(cells, c)
		}
	}
	g.boxes = merge(g.boxes[:0], cells, wanted)
	distance := func(r hyper.Region) float64 { return r.Min.Add(r.Max).Sub(g.eye).Sub(g.eye).Vec().Len() }
	slices.SortStableFunc(g.boxes, func(a, b hyper.Region) int { return cmp.Compare(distance(a), distance(b)) })
	g.boxes = g.boxes[:min(len(g.boxes), maxGhosts)]
}

// merge appends boxes that hold some cells once each, and empties the set of them.
func merge(boxes []hyper.Region, cells []hyper.Cell, left map[hyper.Cell]bool) []hyper.Region {
	isLeft := func(box hyper.Region, axis int, place int64) bool {
		box.Min[axis], box.Max[axis] = place, place+1
		for c := range box.Cells() {
			if !left[c] {
				return false
			}
		}
		return true
	}
	for _, seed := range cells {
		if !left[seed] {
			continue
		}
		box := seed.Region()
		for _, a := range [...]int{hyper.Y, hyper.X, hyper.Z, hyper.W} {
			for isLeft(box, a, box.Max[a]) {
				box.Max[a]++
			}
			for isLeft(box, a, box.Min[a]-1) {
				box.Min[a]--
			}
		}
		for c := range box.Cells() {
			delete(left, c)
		}
		boxes = append(boxes, box)
	}
	return boxes
}
