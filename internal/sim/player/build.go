package player

import (
	"errors"
	"fmt"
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

const (
	// armsLength is how far from the eye the player can break and place in a landscape.
	armsLength = 10
	// MaxBrush is the thickest that a brush can be.
	MaxBrush = 31
)

// Target is the block under the crosshair or the cursor.
type Target struct {
	// Cell is the world's, and Before the open one that the line of sight came from.
	Cell, Before hyper.Cell
	// Drawn is the cell of the lattice that is drawn, and Pose the eye's there. In cube mode that is the cut's own grid.
	Drawn hyper.Cell
	Pose  slice.Pose
	Cubes bool
}

// LineOfSight returns where the cursor's ray starts, and its direction.
func (p *Player) LineOfSight(pose slice.Pose) (slice.Pose, slice.Vec) {
	forward, right, up := p.Axes()
	x, y := p.Screen.Lens.Spread(p.Screen.Aspect)
	aside := right.Scale(x * p.Screen.Cursor[0]).Add(up.Scale(y * p.Screen.Cursor[1]))
	if p.Screen.Lens.Ortho() && aside != (slice.Vec{}) {
		return pose.Walk(aside), forward
	}
	return pose, forward.Add(aside)
}

// Pick walks the line of sight from a pose through the cells.
func (p *Player) Pick(pose slice.Pose) (t Target, ok bool) {
	cut := pose.Cut()
	from, direction := p.LineOfSight(pose)
	t = Target{Pose: from, Cubes: p.Cubes}
	if t.Cubes {
		t.Pose = from.InCubes(&cut)
	}
	drawn, reach, first := t.Pose.Cut(), p.Reach(), true
	for at := range drawn.Ray(t.Pose.Eye, direction) {
		t.Before = t.Cell
		t.Cell, t.Drawn = at.Cell, at.Cell
		if t.Cubes {
			t.Cell = cut.CubeCell(at.Cell)
		}
		if at.Distance > reach {
			break
		}
		if p.At(t.Cell).Opaque() {
			return t, !first
		}
		first = false
	}
	return t, false
}

// stroke returns a cell and those of the brush's thickness behind it on both sides, along the normal. It leaves out
// others that are in the cut, so that only the one block is seen to change.
func (p *Player) stroke(c hyper.Cell, wanted func(hyper.Block) bool) []hyper.Cell {
	cut, cells := p.Pose.Cut(), []hyper.Cell{c}
	normal, half := cut.Frame().N, float64(p.Tools.Brush-1)/2
	// It is measured from the cut itself, which may pass through a corner of the cell.
	from := c.Centre().Add(normal.Scale(-cut.Distance(c.Centre())))
	for d := -half - 0.25; half > 0 && d <= half+0.25; d += 0.125 {
		other := from.Add(normal.Scale(d)).Cell()
		if !slices.Contains(cells, other) && !cut.Meets(other.Region()) && wanted(p.At(other)) {
			cells = append(cells, other)
		}
	}
	return cells
}

// apply makes an edit, which this player can undo.
func (p *Player) apply(e edit.Edit) error {
	hadRoom := p.history.Final() == 0
	err := p.history.Do(p.World.Edits, e)
	if !p.World.Edits.Empty() {
		p.showCells()
	}
	if hadRoom && p.history.Final() > 0 {
		p.emit(Warning(fmt.Sprintf("the undo history is full at %d MB, so the oldest edits become final", edit.HistoryBytes>>20)))
	}
	return err
}

// showCells leaves an object's true shape, which is drawn with no edits and no toys.
func (p *Player) showCells() {
	if p.Smooth {
		p.Smooth = false
		p.say("Cells, to show what is built")
	}
}

func (p *Player) undo() {
	switch {
	case p.history.Undo(p.World.Edits):
		p.say("Undone")
	case p.history.Final() > 0:
		p.emit(Warning(fmt.Sprintf("nothing was undone: the older edits (%d) did not fit in the undo history", p.history.Final())))
	default:
		p.say("There is nothing to undo")
	}
}

func (p *Player) breakTarget() error {
	t, ok := p.Pick(p.Pose)
	if breakable := ok && p.World.Edits.Check(t.Cell.Region()) == nil; !breakable {
		p.say("There is nothing to break within reach")
		return nil
	}
	return p.apply(edit.Set{Cells: p.stroke(t.Cell, hyper.Block.Opaque), Block: hyper.Air})
}

func (p *Player) place(b hyper.Block) error {
	t, ok := p.Pick(p.Pose)
	switch {
	case !ok:
		p.say("There is nothing to build on within reach")
	case !p.Flying && p.body.Touches(p.Pose, t.Before):
		p.say("You are in the way")
	default:
		isOpen := func(old hyper.Block) bool { return !old.Opaque() }
		return p.apply(edit.Set{Cells: p.stroke(t.Before, isOpen), Block: b})
	}
	return nil
}

func (p *Player) copy(r hyper.Region) error {
	if err := edit.CheckSize(r); err != nil {
		return err
	}
	p.clipboard = new(hyper.Grid)
	p.clipboard.Load(p.World.Edits, r)
	return nil
}

func (p *Player) paste(at hyper.Cell) error {
	if p.clipboard == nil {
		return errors.New("nothing has been copied")
	}
	return p.apply(edit.Paste{Size: p.clipboard.Region.Size(), Cells: p.clipboard.Cells, At: at})
}
