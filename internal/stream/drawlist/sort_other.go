//go:build !amd64

package drawlist

import "github.com/hypercut/hypercut/hyper"

func sortOpaque(walls, floors, boxes []hyper.Box, wanted *[8]uint64, slot hyper.Box) (w, f int, wet bool) {
	return sortPortable(walls, floors, boxes, wanted, slot)
}
