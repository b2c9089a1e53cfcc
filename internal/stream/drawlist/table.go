package drawlist

import "math/bits"

// stackTable maps a stack's ID to its first result. The zero table is empty.
//
// Every frame of a turn fills it anew, which a Go map does too slowly. This one has open addressing with linear
// probing, and is never more than half full.
type stackTable struct {
	slots []tableSlot // a power of two of them
	used  int
}

type tableSlot struct {
	id    uint64 // 0 while the slot is free
	first resultID
}

func (t *stackTable) clear() {
	clear(t.slots)
	t.used = 0
}

// findOrAdd returns what the table has for a stack. If that is nothing, it adds and returns next.
func (t *stackTable) findOrAdd(id uint64, next resultID) (first resultID, added bool) {
	if 2*t.used >= len(t.slots) {
		t.grow()
	}
	slot := t.slotFor(id)
	if slot.id == id {
		return slot.first, false
	}
	*slot = tableSlot{id, next}
	t.used++
	return next, true
}

// slotFor returns the slot that holds an ID, or the free one where it belongs.
func (t *stackTable) slotFor(id uint64) *tableSlot {
	// IDs come in runs, which Fibonacci hashing spreads evenly.
	const golden = 0x9e3779b97f4a7c15
	size := uint64(len(t.slots))
	at, _ := bits.Mul64(id*golden, size)
	for t.slots[at].id != id && t.slots[at].id != 0 {
		at = (at + 1) & (size - 1)
	}
	return &t.slots[at]
}

func (t *stackTable) grow() {
	old := t.slots
	t.slots = make([]tableSlot, max(64, 2*len(old)))
	for _, slot := range old {
		if slot.id != 0 {
			*t.slotFor(slot.id) = slot
		}
	}
}
