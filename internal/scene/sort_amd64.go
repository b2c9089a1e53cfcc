package scene

import (
	"golang.org/x/sys/cpu"

	"github.com/hypercut/hypercut/hyper"
)

// sortOpaque is sortPortable, for at least one box.
func sortOpaque(walls, floors, boxes []hyper.Box, wanted *[8]uint64, slot hyper.Box) (w, f int, wet bool) {
	if cpu.X86.HasAVX512F {
		return sortAVX512(&walls[0], &floors[0], &boxes[0], len(boxes), wanted, slot)
	}
	return sortPortable(walls, floors, boxes, wanted, slot)
}

//go:noescape
func sortAVX512(walls, floors, boxes *hyper.Box, n int, wanted *[8]uint64, slot hyper.Box) (w, f int, wet bool)
