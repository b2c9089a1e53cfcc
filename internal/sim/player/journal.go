package player

import (
	"fmt"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/sim/toys"
	"github.com/hypercut/hypercut/internal/voxel/edit"
)

// journal is what the player can undo and redo: changes to cells, to the selection with them, and to toys.
type journal struct {
	cells      edit.History
	undo, redo []step
}

// step is what one undo takes back.
type step struct {
	// edits is how many steps of the cells' history it has.
	edits int
	// These are before it and after, if it moved the selection or changed a toy.
	selection *[2]hyper.Region
	toy       *[2]toys.Memo
}

// maxSteps bounds a journal whose steps hold no cells.
const maxSteps = 1 << 20

func (j *journal) add(s step) {
	j.undo, j.redo = append(j.undo[max(0, len(j.undo)+1-maxSteps):], s), nil
}

// apply makes an edit, which this player can undo.
func (p *Player) apply(e edit.Edit) error { return p.applyAll(nil, e) }

// applyAll makes some edits as one step, up to the first that fails.
func (p *Player) applyAll(selection *[2]hyper.Region, edits ...edit.Edit) (err error) {
	j, layer := &p.journal, p.World.Edits
	s, final := step{selection: selection}, j.cells.Final()
	for i := 0; i < len(edits) && err == nil; i++ {
		before := layer.Version()
		if err = j.cells.Do(layer, edits[i]); layer.Version() != before {
			s.edits++
		}
	}
	if s.edits > 0 {
		j.add(s)
		p.showCells()
	}
	for lost := j.cells.Final() - final; lost > 0 && len(j.undo) > 0; j.undo = j.undo[1:] {
		lost -= j.undo[0].edits
	}
	if final == 0 && j.cells.Final() > 0 {
		p.emit(Warning(fmt.Sprintf("the undo history is full at %d MB, so the oldest edits become final", edit.HistoryBytes>>20)))
	}
	return err
}

// ChangeToy makes a change to a body or a light that can be undone. If it goes on from the last, as in a drag, the two are one step.
func (p *Player) ChangeToy(id int, goesOn bool, change func(id int) error) error {
	before := p.World.Toys.Remember(id)
	if err := change(id); err != nil {
		return err
	}
	j, after := &p.journal, p.World.Toys.Remember(id)
	if last := len(j.undo) - 1; goesOn && last >= 0 && j.undo[last].toy != nil && j.undo[last].toy[0].ID == id {
		j.undo[last].toy[1] = after
	} else {
		j.add(step{toy: &[2]toys.Memo{before, after}})
	}
	return nil
}

func (p *Player) undo() error {
	j := &p.journal
	switch {
	case len(j.undo) > 0:
		p.say("Undone")
		return p.replay(&j.undo, &j.redo, 0, j.cells.Undo)
	case j.cells.Final() > 0:
		p.emit(Warning(fmt.Sprintf("nothing was undone: the older edits (%d) did not fit in the undo history", j.cells.Final())))
	default:
		p.say("There is nothing to undo")
	}
	return nil
}

func (p *Player) redo() error {
	j := &p.journal
	if len(j.redo) == 0 {
		p.say("There is nothing to redo")
		return nil
	}
	p.say("Redone")
	return p.replay(&j.redo, &j.undo, 1, j.cells.Redo)
}

// replay moves the last step of one list to the other, and brings back what was before it, for 0, or after it, for 1.
func (p *Player) replay(from, to *[]step, side int, replayCells func(*edit.Layer) bool) error {
	s := (*from)[len(*from)-1]
	*from, *to = (*from)[:len(*from)-1], append(*to, s)
	for range s.edits {
		replayCells(p.World.Edits)
	}
	if s.selection != nil {
		p.Editor.Selection = s.selection[side]
	}
	if s.toy != nil {
		return p.World.Toys.Recall(s.toy[side])
	}
	return nil
}
