package drawlist

import (
	"golang.org/x/sys/cpu"

	"github.com/hypercut/hypercut/hyper"
)

// sortOpaque is sortPortable, for at least one box.
func sortOpaque(walls, floors, boxes []hyper.Box, wanted *[8]uint64, slot hyper.Box) (w, f int, wet bool) {
	switch {
	case cpu.X86.HasAVX512F:
		return sortAVX512(&walls[0], &floors[0], &boxes[0], len(boxes), wanted, slot)
	case hasAVX2:
		return sortByFours(walls, floors, boxes, wanted, slot)
	}
	return sortPortable(walls, floors, boxes, wanted, slot)
}

var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT

func sortByFours(walls, floors, boxes []hyper.Box, wanted *[8]uint64, slot hyper.Box) (w, f int, wet bool) {
	n := len(boxes) &^ 3
	if n > 0 {
		w, f, wet = sortAVX2(&walls[0], &floors[0], &boxes[0], n, wanted, slot, &packOrders)
	}
	moreWalls, moreFloors, restWet := sortPortable(walls[w:], floors[f:], boxes[n:], wanted, slot)
	return w + moreWalls, f + moreFloors, wet || restWet
}

// packOrders[m] is the permutation of half words that moves the boxes marked in m to the front of a vector.
var packOrders = func() (orders [16][8]uint8) {
	for m := range orders {
		order := orders[m][:0]
		for i := range uint8(4) {
			if m>>i&1 != 0 {
				order = append(order, 2*i, 2*i+1)
			}
		}
	}
	return orders
}()

//go:noescape
func sortAVX2(walls, floors, boxes *hyper.Box, n int, wanted *[8]uint64, slot hyper.Box, orders *[16][8]uint8) (w, f int, wet bool)

//go:noescape
func sortAVX512(walls, floors, boxes *hyper.Box, n int, wanted *[8]uint64, slot hyper.Box) (w, f int, wet bool)
