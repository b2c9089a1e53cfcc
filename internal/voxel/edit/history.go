package edit

import (
	"cmp"
	"slices"
)

// History is one player's edits to a layer, for undoing and redoing. Neither touches a cell that another player has
// written since. The zero History is ready, and one that is used on another layer starts afresh.
type History struct {
	// Share is the most bytes that one history among many keeps, besides its last step. It is 0 for one that has [HistoryBytes].
	Share int

	layer      *Layer
	author     author
	undo, redo []Restore
	held       int // The bytes that undo keeps.
	final      int
}

// Do makes an edit. If that touches anything, it is a step that can be undone, and what was undone before is forgotten.
func (h *History) Do(l *Layer, e Edit) error {
	if h.layer != l {
		*h = History{Share: h.Share, layer: l, author: l.nextAuthor}
		l.nextAuthor++
	}
	undo, err := l.apply(e, h.author)
	if err != nil || len(undo.Swaps) == 0 {
		return err
	}
	h.redo = nil
	h.remember(undo)
	for h.held > cmp.Or(h.Share, HistoryBytes) && len(h.undo) > 1 {
		h.held -= h.bytes(h.undo[0])
		h.undo[0] = Restore{} // The slice's array would keep its bricks alive.
		h.undo = h.undo[1:]
		h.final++
	}
	return nil
}

// Final returns how many of the oldest edits can no longer be undone, because the history had no room for them.
func (h *History) Final() int { return h.final }

// Undo takes the last edit back, and reports whether there was one.
func (h *History) Undo(l *Layer) bool {
	if h.layer != l || len(h.undo) == 0 {
		return false
	}
	undo := pop(&h.undo)
	h.held -= h.bytes(undo)
	h.redo = append(h.redo, l.perform(undo.against(l)))
	return true
}

// Redo makes the last undone edit again, and reports whether there was one.
func (h *History) Redo(l *Layer) bool {
	if h.layer != l || len(h.redo) == 0 {
		return false
	}
	redo := pop(&h.redo)
	h.remember(l.perform(redo.against(l)))
	return true
}

func (h *History) remember(undo Restore) {
	for i := 0; h.Share != 0 && i < len(undo.Swaps); i++ {
		undo.Swaps[i] = undo.Swaps[i].trimmed()
	}
	h.undo = append(h.undo, undo)
	h.held += h.bytes(undo)
}

func pop(steps *[]Restore) Restore {
	n := len(*steps)
	last := (*steps)[n-1]
	*steps = slices.Delete(*steps, n-1, n)
	return last
}

// bytes is the memory that a step keeps. Alone, each From is in the layer or is a later step's To, and is not counted.
func (h *History) bytes(e Restore) (n int) {
	const overhead = 256
	for _, s := range e.Swaps {
		n += s.To.bytes() + overhead
		if h.Share != 0 {
			n += s.From.bytes()
		}
	}
	return n
}
