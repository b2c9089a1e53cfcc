package drawlist

import (
	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/boxfilter"
)

// sortSlack is how many boxes past its last sortOpaque may write over.
const sortSlack = 8

// isLevel is 1 for a floor or ceiling, and 0 for a wall.
func isLevel(b hyper.Box) int { return 1 << hyper.Y >> b.Dir().Axis() & 1 }

// sortPortable copies the wanted opaque boxes to walls and floors, and reports whether it passed over any water.
func sortPortable(walls, floors, boxes []hyper.Box, wanted *[8]uint64, slot hyper.Box) (w, f int, wet bool) {
	for _, b := range boxes {
		if b.Block() == hyper.Water {
			wet = true
			continue
		}
		// Every polygon is written, and only a wanted one is kept: which are wanted is too random to branch on.
		heights := boxfilter.Heights(b) & wanted[b.Dir()]
		keep := int((heights | -heights) >> 63)
		walls[w] = b | slot
		floors[f] = b | slot
		w += keep &^ isLevel(b)
		f += keep & isLevel(b)
	}
	return w, f, wet
}
