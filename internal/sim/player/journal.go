package player

import (
	"cmp"
	"fmt"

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
	selection *[2]Span
	toy       *[2]toys.Memo
}

func (j *journal) budget() int { return cmp.Or(j.cells.Share, edit.HistoryBytes) }

func (j *journal) add(s step) {
	// This bounds a journal whose steps hold no cells.
	maxSteps := j.budget() / 128
	j.undo, j.redo = append(j.undo[max(0, len(j.undo)+1-maxSteps):], s), nil
}

// apply makes an edit, which this player can undo.
func (p *Player) apply(e edit.Edit) error { return p.askToBuild(Build{Edits: edit.List{e}}) }

func (p *Player) askToBuild(r Build) error {
	before := p.World.Edits.Version()
	err := p.Ask(r)
	if p.World.Edits.Version() != before {
		p.showCells()
	}
	return err
}

// carryOut makes the edits up to the first that fails.
func (r Build) carryOut(p *Player, _ *Answer) (err error) {
	j, layer := &p.journal, p.World.Edits
	s, final := step{selection: r.Selection}, j.cells.Final()
	for i := 0; i < len(r.Edits) && err == nil; i++ {
		before := layer.Version()
		if err = j.cells.Do(layer, r.Edits[i]); layer.Version() != before {
			s.edits++
		}
	}
	if s.edits > 0 {
		j.add(s)
	}
	for lost := j.cells.Final() - final; lost > 0 && len(j.undo) > 0; j.undo = j.undo[1:] {
		lost -= j.undo[0].edits
	}
	if final == 0 && j.cells.Final() > 0 {
		p.emit(Warning(fmt.Sprintf("the undo history is full at %d MB, so the oldest edits become final", max(j.budget()>>20, 1))))
	}
	return err
}

// changeToy makes a change to a body or a light.
func (p *Player) changeToy(id int, undo Undoing, change func(*toys.Toys) error) error {
	before := p.World.Toys.Remember(id)
	if err := change(p.World.Toys); err != nil || undo == Final {
		return err
	}
	j, after := &p.journal, p.World.Toys.Remember(id)
	if last := len(j.undo) - 1; undo == SameStep && last >= 0 && j.undo[last].toy != nil && j.undo[last].toy[0].ID == id {
		j.undo[last].toy[1] = after
	} else {
		j.add(step{toy: &[2]toys.Memo{before, after}})
	}
	return nil
}

// askToReplay asks for an undo or a redo.
func (p *Player) askToReplay(r Request) error {
	return p.askThen(r, func(a Answer) error {
		if a.Selection != nil {
			p.Editor.Selection = a.Selection.Region()
		}
		return nil
	})
}

func (Undo) carryOut(p *Player, a *Answer) error {
	j := &p.journal
	switch {
	case len(j.undo) > 0:
		p.say("Undone")
		return p.replay(&j.undo, &j.redo, 0, j.cells.Undo, a)
	case j.cells.Final() > 0:
		p.emit(Warning(fmt.Sprintf("nothing was undone: the older edits (%d) did not fit in the undo history", j.cells.Final())))
	default:
		p.say("There is nothing to undo")
	}
	return nil
}

func (Redo) carryOut(p *Player, a *Answer) error {
	j := &p.journal
	if len(j.redo) == 0 {
		p.say("There is nothing to redo")
		return nil
	}
	p.say("Redone")
	return p.replay(&j.redo, &j.undo, 1, j.cells.Redo, a)
}

// replay moves the last step of one list to the other, and brings back what was before it, for 0, or after it, for 1.
func (p *Player) replay(from, to *[]step, side int, replayCells func(*edit.Layer) bool, a *Answer) error {
	s := (*from)[len(*from)-1]
	*from, *to = (*from)[:len(*from)-1], append(*to, s)
	for range s.edits {
		replayCells(p.World.Edits)
	}
	if s.selection != nil {
		a.Selection = &s.selection[side]
	}
	if s.toy != nil {
		return p.World.Toys.Recall(s.toy[side])
	}
	return nil
}
