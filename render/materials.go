package render

import (
	"math"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/shaders"
)

// uploadMaterials makes the block table a texture with a column for each block. Colours are stored as the square
// roots of their linear values, which eight bits hold well and a shader undoes cheaply.
func (r *Renderer) uploadMaterials(blocks *block.Palette) {
	if blocks == r.blocks {
		return
	}
	r.blocks = blocks
	rows := new([3][256][4]uint8)
	root := func(c block.RGB, extra uint8) [4]uint8 {
		l := c.Linear()
		return [4]uint8{unitByte(math.Sqrt(l[0])), unitByte(math.Sqrt(l[1])), unitByte(math.Sqrt(l[2])), extra}
	}
	for id, info := range blocks {
		rows[0][id], rows[1][id] = root(info.Dark, uint8(info.Pattern)), root(info.Light, flag(info.Grassy))
		rows[2][id] = [4]uint8{uint8(info.Beneath), flag(info.Glow != 0), unitByte(float64(info.Gloss)), flag(info.Leafy)}
	}
	r.store(materials, len(rows[0]), len(rows), unsafe.Pointer(rows))
}

func (r *Renderer) uploadPatterns() {
	const n = shaders.PatternSize
	r.bind(patterns, gl.TEXTURE_3D)
	gl.TexImage3D(gl.TEXTURE_3D, 0, gl.RGBA8, n, n, n, 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(block.Patterns(n)))
}

func unitByte(v float64) uint8 { return uint8(math.Round(255 * min(max(v, 0), 1))) }

func flag(on bool) uint8 {
	if on {
		return 255
	}
	return 0
}
