package passes

import (
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/render/internal/glsl"
	"github.com/hypercut/hypercut/render/internal/gpu"
)

// uploadPalette gives each block a texel, as palette.glsl reads it. Colours are stored as the square roots of their linear
// values, which eight bits hold well and a shader undoes cheaply.
func (p *Pipeline) uploadPalette(blocks *block.Palette) {
	if blocks == p.blocks {
		return
	}
	p.blocks = blocks
	texels := new([len(blocks)][4][4]uint8)
	root := func(c block.RGB, last uint8) [4]uint8 {
		l := c.Linear()
		return [4]uint8{unitByte(math.Sqrt(l[0])), unitByte(math.Sqrt(l[1])), unitByte(math.Sqrt(l[2])), last}
	}
	for id, info := range blocks {
		beneath := info
		if info.Beneath != hyper.Air {
			beneath = blocks[info.Beneath]
		}
		traits := flag(info.Glow != 0)&glsl.GlowingBlock | flag(info.Leafy)&glsl.LeafyBlock | flag(info.Grassy)&glsl.GrassyBlock
		texels[id] = [4][4]uint8{
			root(info.Dark, uint8(info.Pattern)), root(info.Light, unitByte(float64(info.Gloss))),
			root(beneath.Dark, traits), root(beneath.Light, 0),
		}
	}
	p.allocate(palette, len(texels), 1, 0).fill(gpu.Bytes(texels[:]))
}

// showsCourses reports whether the camera may see bricks or boards.
func (f *Frame) showsCourses() bool {
	g, blocks := f.Geometry, f.Sight.Blocks
	isLaid := func(b hyper.Box) bool { return blocks[b.Block()].Pattern >= block.Masonry }
	// The far view's polygons come first, and then the rest that are opaque.
	return slices.ContainsFunc(g.Polygons[:g.Water.Walls.First], isLaid)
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
