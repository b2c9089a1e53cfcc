package mesher

import (
	"golang.org/x/sys/cpu"

	"github.com/hypercut/hypercut/hyper"
)

// Tests turn these off in turn.
var (
	hasAVX2   = cpu.X86.HasAVX2
	hasAVX512 = hasAVX2 && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512CD && cpu.X86.HasAVX512DQ && cpu.X86.HasBMI1
)

// classify sets the planes of one row of columns, given the cells from its first on.
func (m *Mesher) classify(z, w int, cells []hyper.Block) {
	i, n, height := (w*wide+z)*wide, m.size[hyper.X], m.step[hyper.X]
	// The assembly checks no bounds.
	_ = cells[(n-1)*height+hyper.BrickHeight]
	switch {
	case hasAVX512:
		// A first row or layer is compared with itself, to no effect.
		classifyAVX512(&m.bits.opaque[i], n, &cells[0], height, -min(z, 1)*m.step[hyper.Z], -min(w, 1)*m.step[hyper.W])
	case hasAVX2:
		classifyAVX2(&m.bits.opaque[i], n, &cells[0], height)
	default:
		m.bits.classifyPortable(i, n, cells, height)
	}
}

func (b *bitPlanes) findFaces(faces *[2]faceSet, opaque, filled []uint64, n [4]int) {
	if hasAVX2 && n[hyper.X] == side && n[hyper.Z] == side && n[hyper.W] > 0 {
		findFacesAVX2(faces, b, &opaque[0], &filled[0], n[hyper.W])
	} else {
		b.findFacesPortable(faces, opaque, filled, n)
	}
}

func differs(block hyper.Block, n int, cells []hyper.Block, height int) bool {
	if !hasAVX2 {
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
func classifyAVX512(opaque *uint64, n int, cells *hyper.Block, height, backZ, backW int)

//go:noescape
func findFacesAVX2(faces *[2]faceSet, b *bitPlanes, opaque, filled *uint64, layers int)
