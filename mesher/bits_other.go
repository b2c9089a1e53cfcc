//go:build !amd64

package mesher

import "github.com/hypercut/hypercut/hyper"

func (b *bitPlanes) classify(i, n int, cells []hyper.Block, height int) {
	b.classifyPortable(i, n, cells, height)
}

func (b *bitPlanes) findFaces(faces *[2]faceSet, opaque, filled []uint64, n [4]int) {
	b.findFacesPortable(faces, opaque, filled, n)
}

func differs(block hyper.Block, n int, cells []hyper.Block, height int) bool {
	return differsPortable(block, n, cells, height)
}
