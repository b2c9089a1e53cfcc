package player

import (
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/edit"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

// Hotbar is the blocks behind the keys 1 to 8.
var Hotbar = [8]hyper.Block{
	terrain4d.Stone, terrain4d.Dirt, terrain4d.Grass, terrain4d.Sand, terrain4d.Wood, terrain4d.Leaves, terrain4d.Clay, terrain4d.Glow,
}

// Reach is how far from the eye the player can break and place.
const Reach = 10

// Target is the block under the crosshair or the cursor.
type Target struct {
	// Cell is the world's, and Before the open one that the line of sight came from.
	Cell, Before hyper.Cell
	// Drawn is the cell of the lattice that is drawn, and Pose the eye's there. In cube mode that is the cut's own grid.
	Drawn hyper.Cell
	Pose  slice.Pose
	Cubes bool
}

// Pick walks the line of sight of a picture through the cells.
func (g *Game) Pick(pose slice.Pose) (t Target, ok bool) {
	cut := pose.Cut()
	forward, right, up := g.Spec.Camera().Axes()
	x, y := g.Spec.Camera().Spread()
	aside, reach := right.Scale(x*g.Cursor[0]).Add(up.Scale(y*g.Cursor[1])), float64(Reach)
	if !g.Spec.Ortho {
		forward = forward.Add(aside)
	} else if aside != (slice.Vec{}) {
		pose = pose.Walk(aside)
	}
	// All of an object is within reach.
	if to, _ := g.Spec.ToCentre(); g.Spec.InStudio() {
		reach = min(to.Len()+g.Spec.Subject.Radius+edit.Beside, 1e4)
	}
	if t.Pose, t.Cubes = pose, g.Spec.Cubes; t.Cubes {
		t.Pose = pose.InCubes(&cut)
	}
	drawn, first := t.Pose.Cut(), true
	for at := range drawn.Ray(t.Pose.Eye, forward) {
		if t.Before, t.Cell, t.Drawn = t.Cell, at.Cell, at.Cell; t.Cubes {
			t.Cell = cut.CubeCell(at.Cell)
		}
		if at.Distance > reach || g.At(t.Cell).Opaque() {
			ok = at.Distance <= reach && !first
			break
		}
		first = false
	}
	return t, ok
}

// stroke returns a cell and those of the brush's thickness behind it on both sides, along the normal. It leaves out
// others that are in the cut, so that only the one block is seen to change.
func (g *Game) stroke(c hyper.Cell, wanted func(hyper.Block) bool) []hyper.Cell {
	cut, cells := g.Spec.Pose.Cut(), []hyper.Cell{c}
	// From the cut itself, which may pass through a corner of the cell.
	normal, half := cut.Frame().N, float64(g.Brush-1)/2
	from := c.Centre().Add(normal.Scale(-cut.Distance(c.Centre())))
	for d := -half - 0.25; half > 0 && d <= half+0.25; d += 0.125 {
		other := from.Add(normal.Scale(d)).Cell()
		if !slices.Contains(cells, other) && !cut.Meets(other.Region()) && wanted(g.At(other)) {
			cells = append(cells, other)
		}
	}
	return cells
}

func (g *Game) breakTarget() error {
	t, ok := g.Pick(g.Spec.Pose)
	if breakable := ok && g.Edits.Check(t.Cell.Region()) == nil; !breakable {
		g.host.Say("There is nothing to break within reach")
		return nil
	}
	return g.history.Do(g.Edits, edit.Set{Cells: g.stroke(t.Cell, hyper.Block.Opaque), Block: hyper.Air})
}

func (g *Game) place(b hyper.Block) error {
	t, ok := g.Pick(g.Spec.Pose)
	switch {
	case !ok:
		g.host.Say("There is nothing to build on within reach")
	case !g.Flying && g.body.Touches(g.Spec.Pose, t.Before):
		g.host.Say("You are in the way")
	default:
		return g.history.Do(g.Edits, edit.Set{Cells: g.stroke(t.Before, func(old hyper.Block) bool { return !old.Opaque() }), Block: b})
	}
	return nil
}
