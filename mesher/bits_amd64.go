package mesher

import (
	"golang.org/x/sys/cpu"

	"github.com/hypercut/hypercut/hyper"
)

func (b *bitPlanes) classify(i, n int, cells []hyper.Block, height int) {
	if cpu.X86.HasAVX2 {
		// The assembly checks no bounds.
		_, _ = cells[(n-1)*height+hyper.BrickHeight], b.opaque[i+n-1]
		classifyAVX2(&b.opaque[i], n, &cells[0], height)
	} else {
		b.classifyPortable(i, n, cells, height)
	}
}

func (b *bitPlanes) findFaces(faces *[2]faceSet, opaque, filled []uint64, n [4]int) {
	if cpu.X86.HasAVX2 && n[hyper.X] == side && n[hyper.Z] == side && n[hyper.W] > 0 {
		findFacesAVX2(faces, b, &opaque[0], &filled[0], n[hyper.W])
	} else {
		b.findFacesPortable(faces, opaque, filled, n)
	}
}

func differs(block hyper.Block, n int, cells []hyper.Block, height int) bool {
	if !cpu.X86.HasAVX2 {
		return differsPortable(block, n, cells, height)
	}
	_ = cells[(n-1)*height+hyper.BrickHeight]
	return differsAVX2(block, n, &cells[0], height)
}

//go:noescape
func differsAVX2(block hyper.Block, n int, cells *hyper.Block, height int) bool

//go:noescape
func classifyAVX2(opaque *uint64, n int, cells *hyper.Block, height int)

//go:noescape
func findFacesAVX2(faces *[2]faceSet, b *bitPlanes, opaque, filled *uint64, layers int)
