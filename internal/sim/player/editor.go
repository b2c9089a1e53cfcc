package player

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/sim/toys"
	"github.com/hypercut/hypercut/internal/voxel/edit"
)

// Editor is what the player has chosen to work on: a region of cells, or a toy.
type Editor struct {
	IsOpen bool
	// Selection is zero if there is none. While it awaits its second corner, it is the first alone.
	Selection    hyper.Region
	AwaitsCorner bool
	// MovesCells is set if the handles take the selection's cells with it.
	MovesCells bool
	// Toy is the number of a body or a light, or 0.
	Toy int
	// Leak is the last answer to whether a room is sealed, or nil.
	Leak *Leak

	wasFlying bool
}

// HasSelection reports whether a region is chosen.
func (e *Editor) HasSelection() bool { return e.Selection != hyper.Region{} }

// editorReach is how far away a corner can be chosen.
const editorReach = 96

// SetEditing opens or closes the editor. While it is open the player flies, and the toys stand still unless others see them.
func (p *Player) SetEditing(on bool) {
	e := &p.Editor
	if on == e.IsOpen {
		return
	}
	if on {
		p.letGo()
		e.wasFlying = p.Flying
	}
	e.IsOpen, e.AwaitsCorner, p.World.ToysPaused = on, false, on && !p.World.IsShared
	p.SetFlying(on || e.wasFlying)
	p.body.Stop()
}

// Select chooses a region.
func (p *Player) Select(r hyper.Region) error {
	if slices.Min(new(r.Size())[:]) < 1 {
		return errors.New("a selection is at least one cell along each axis")
	}
	if err := edit.CheckSize(r); err != nil {
		return err
	}
	p.Editor.Selection, p.Editor.AwaitsCorner, p.Editor.Toy = r, false, 0
	return nil
}

// ChooseCorner makes a cell the first corner of a new selection, or the second.
func (p *Player) ChooseCorner(c hyper.Cell) error {
	e := &p.Editor
	if e.AwaitsCorner {
		return p.Select(e.Selection.Union(c.Region()))
	}
	err := p.Select(c.Region())
	e.AwaitsCorner = err == nil
	return err
}

// ChooseAimed chooses the body under the cursor, or the cell there for a corner.
func (p *Player) ChooseAimed() error {
	if b := p.Aimed(p.Pose); b != nil && !p.Editor.AwaitsCorner {
		p.ChooseToy(b.ID)
		return nil
	}
	t, ok := p.Pick(p.Pose)
	if !ok {
		return fmt.Errorf("there is no cell there within %d", editorReach)
	}
	return p.ChooseCorner(t.Cell)
}

// ChooseToy chooses a body or a light in place of a region.
func (p *Player) ChooseToy(id int) {
	p.Editor.Toy, p.Editor.Selection, p.Editor.AwaitsCorner = id, hyper.Region{}, false
}

// SelectAround chooses a region that would make a room about the player, with its floor in the ground.
func (p *Player) SelectAround() error {
	const across, height, deepest = 4, 6, 4
	floor := p.Pose.Eye.Cell().Step(hyper.Y, -2)
	for range deepest {
		if !p.At(floor).Opaque() {
			floor[hyper.Y]--
		}
	}
	if !p.At(floor).Opaque() {
		floor[hyper.Y] += deepest
	}
	top := max(floor[hyper.Y]+height, p.Pose.Eye.Cell()[hyper.Y]+3)
	r := hyper.Region{
		Min: floor.Sub(hyper.Cell{across, 0, across, across - 1}),
		Max: floor.Add(hyper.Cell{across + 1, 0, across + 1, across}),
	}
	r.Max[hyper.Y] = top
	return p.Select(r)
}

var errNoSelection = errors.New("nothing is selected; choose two corners first")

// selected returns the selection, once it is known that it can be changed.
func (p *Player) selected() (hyper.Region, error) {
	if !p.Editor.HasSelection() {
		return hyper.Region{}, errNoSelection
	}
	p.Editor.AwaitsCorner = false
	return p.Editor.Selection, p.World.Edits.Check(p.Editor.Selection)
}

// FillSelection makes all of it one block.
func (p *Player) FillSelection(b hyper.Block) error {
	r, err := p.selected()
	if err != nil {
		return err
	}
	return p.apply(edit.Fill{Region: r, Block: b})
}

// HollowSelection gives it walls of a block on all eight sides, and air within.
func (p *Player) HollowSelection(b hyper.Block) error {
	r, err := p.selected()
	if err != nil {
		return err
	}
	for a, n := range r.Size() {
		if n < 3 {
			return fmt.Errorf("a room needs 3 cells or more along every axis, and this has %d along %c", n, "xyzw"[a])
		}
	}
	return p.apply(edit.Box{Region: r, Block: b})
}

// SelectedCells returns those of the selection.
func (p *Player) SelectedCells() (*hyper.Grid, error) {
	r, err := p.selected()
	if err != nil {
		return nil, err
	}
	if err := p.Know(r); err != nil {
		return nil, err
	}
	grid := new(hyper.Grid)
	grid.Load(p.World.Edits, r)
	return grid, nil
}

// ReplaceInSelection turns one block there to another.
func (p *Player) ReplaceInSelection(from, to hyper.Block) error {
	grid, err := p.SelectedCells()
	if err != nil {
		return err
	}
	if !slices.Contains(grid.Cells, from) {
		p.say("There is no " + p.World.Edits.Blocks().Name(from) + " in the selection")
		return nil
	}
	return p.apply(edit.Replace{Region: grid.Region, From: from, To: to})
}

// CopySelection remembers its cells.
func (p *Player) CopySelection() error {
	if !p.Editor.HasSelection() {
		return errNoSelection
	}
	p.say("Copied. Choose where its low corner goes, and paste")
	return p.copy(p.Editor.Selection)
}

// PasteAtSelection writes what was copied from the selection's low corner on, and selects that.
func (p *Player) PasteAtSelection() error {
	before, err := p.selected()
	if err = cmp.Or(p.checkCopied(), err); err != nil {
		return err
	}
	after := hyper.Region{Min: before.Min, Max: before.Min.Add(p.clipboard.Region.Size())}
	return p.transplant(before, after, edit.Paste{Size: after.Size(), Cells: p.clipboard.Cells, At: after.Min})
}

// transplant makes some edits as one step, which takes the selection from one region to another.
func (p *Player) transplant(before, after hyper.Region, edits ...edit.Edit) error {
	if err := p.World.Edits.Check(after); err != nil {
		return err
	}
	p.Editor.Selection = after
	return p.askToBuild(Build{edits, &[2]Span{SpanOf(before), SpanOf(after)}})
}

// rearrange moves the selection's cells to a region, each from an offset to the one that a function gives. It leaves air.
func (p *Player) rearrange(place func(hyper.Region) hyper.Region, move func(offset, size hyper.Cell) hyper.Cell) error {
	old, err := p.SelectedCells()
	if err != nil {
		return err
	}
	moved := hyper.Grid{Region: place(old.Region), Cells: make([]hyper.Block, len(old.Cells))}
	size := old.Region.Size()
	for c := range old.Region.Cells() {
		moved.Cells[moved.Index(moved.Region.Min.Add(move(c.Sub(old.Region.Min), size)))] = old.At(c)
	}
	paste := edit.Paste{Size: moved.Region.Size(), Cells: moved.Cells, At: moved.Region.Min}
	return p.transplant(old.Region, moved.Region, edit.Fill{Region: old.Region, Block: hyper.Air}, paste)
}

// MoveSelection takes its cells with it.
func (p *Player) MoveSelection(by hyper.Cell) error {
	return p.rearrange(
		func(r hyper.Region) hyper.Region { return hyper.Region{Min: r.Min.Add(by), Max: r.Max.Add(by)} },
		func(offset, _ hyper.Cell) hyper.Cell { return offset })
}

// MirrorSelection reverses its cells along an axis.
func (p *Player) MirrorSelection(axis int) error {
	return p.rearrange(func(r hyper.Region) hyper.Region { return r }, func(offset, size hyper.Cell) hyper.Cell {
		offset[axis] = size[axis] - 1 - offset[axis]
		return offset
	})
}

// TurnSelection gives it a quarter turn about its middle in one of [toys.Planes], from the first axis towards the second.
// It keeps its floor.
func (p *Player) TurnSelection(plane int) error {
	a, b := strings.IndexByte("xyzw", toys.Planes[plane][0]), strings.IndexByte("xyzw", toys.Planes[plane][1])
	return p.rearrange(func(r hyper.Region) hyper.Region {
		size, floor := r.Size(), r.Min[hyper.Y]
		r.Min[a] += (size[a] - size[b]) / 2
		r.Min[b] += (size[b] - size[a]) / 2
		r.Min[hyper.Y] = floor
		size[a], size[b] = size[b], size[a]
		return hyper.Region{Min: r.Min, Max: r.Min.Add(size)}
	}, func(offset, size hyper.Cell) hyper.Cell {
		offset[a], offset[b] = size[b]-1-offset[b], offset[a]
		return offset
	})
}

// AddToy puts a new light, or a body of a shape, before the player, and chooses it.
func (p *Player) AddToy(shape string) error {
	_, room, _ := p.World.Toys.Cast(p.Pose.Eye, p.ahead(), 5)
	at := p.Pose.Eye.Add(p.ahead().Scale(max(room-1, room/2)))
	var r Request = Spawn{shape, []float64{1}, at, NewStep}
	if shape == "" {
		r = AddLight{at, 8, toys.TorchColour, NewStep}
	}
	return p.askThen(r, func(a Answer) error {
		p.ChooseToy(a.Toy)
		return nil
	})
}
