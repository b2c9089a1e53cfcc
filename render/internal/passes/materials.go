package passes

import (
	"math"

	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/render/internal/glsl"
	"github.com/hypercut/hypercut/render/internal/gpu"
)

// uploadMaterials makes the block table a texture with a column for each block. Colours are stored as the square
// roots of their linear values, which eight bits hold well and a shader undoes cheaply.
func (p *Pipeline) uploadMaterials(blocks *block.Palette) {
	if blocks == p.blocks {
		return
	}
	p.blocks = blocks
	rows := new([3][256][4]uint8)
	root := func(c block.RGB, extra uint8) [4]uint8 {
		l := c.Linear()
		return [4]uint8{unitByte(math.Sqrt(l[0])), unitByte(math.Sqrt(l[1])), unitByte(math.Sqrt(l[2])), extra}
	}
	for id, info := range blocks {
		rows[0][id] = root(info.Dark, uint8(info.Pattern))
		rows[1][id] = root(info.Light, flag(info.Grassy))
		rows[2][id] = [4]uint8{uint8(info.Beneath), flag(info.Glow != 0), unitByte(float64(info.Gloss)), flag(info.Leafy)}
	}
	p.allocate(materials, len(rows[0]), len(rows), 0).fill(gpu.Bytes(rows[:]))
}

func (p *Pipeline) uploadPatterns() {
	const n = glsl.PatternSize
	p.allocate(patterns, n, n, n).fill(gpu.Bytes(block.Patterns(n)))
}

func unitByte(v float64) uint8 { return uint8(math.Round(255 * min(max(v, 0), 1))) }

func flag(on bool) uint8 {
	if on {
		return 255
	}
	return 0
}
