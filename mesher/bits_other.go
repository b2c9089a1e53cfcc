//go:build !amd64

package mesher

import "github.com/hypercut/hypercut/hyper"

func (m *Mesher) classify(z, w int, cells []hyper.Block) {
	m.bits.classifyPortable((w*wide+z)*wide, m.size[hyper.X], cells, m.step[hyper.X])
}

func (b *bitPlanes) findFaces(faces *[2]faceSet, opaque, filled []uint64, n [4]int) {
	b.findFacesPortable(faces, opaque, filled, n)
}

func differs(block hyper.Block, n int, cells []hyper.Block, height int) bool {
	return differsPortable(block, n, cells, height)
}
