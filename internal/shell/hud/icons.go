package hud

import (
	"image"
	"image/color"
	"math"
	"sync"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/block"
)

type iconKey struct {
	info block.Info
	side int
}

// icons are those that have been made, of any block and size.
var icons = struct {
	sync.Mutex
	made map[iconKey]*image.NRGBA
}{made: map[iconKey]*image.NRGBA{}}

// iconTexels is how many lie along the edge of an icon's cube, as along a cell's.
const iconTexels = 8

var iconPatterns = sync.OnceValue(func() []uint8 { return block.Patterns(iconTexels) })

// BlockIcon returns a cube of a block, seen from above a corner, in a square of some pixels.
func BlockIcon(b hyper.Block, info block.Info, side int) *image.NRGBA {
	const samples, most = 3, 1000
	icons.Lock()
	defer icons.Unlock()
	key := iconKey{info, max(side, 1)}
	if icon := icons.made[key]; icon != nil {
		return icon
	}
	if len(icons.made) >= most {
		clear(icons.made)
	}
	icon := image.NewNRGBA(image.Rect(0, 0, key.side, key.side))
	for pixel := range key.side * key.side {
		var sum [4]float64
		for i := range samples * samples {
			x, y := float64(pixel%key.side*samples+i%samples)+0.5, float64(pixel/key.side*samples+i/samples)+0.5
			c, alpha := iconAt(b, &info, 2*x/float64(samples*key.side)-1, 2*y/float64(samples*key.side)-1)
			sum = [4]float64{sum[0] + alpha*float64(c.R), sum[1] + alpha*float64(c.G), sum[2] + alpha*float64(c.B), sum[3] + alpha}
		}
		mean := func(i int) uint8 { return uint8(sum[i] / (sum[3] + 1e-9)) }
		icon.SetNRGBA(pixel%key.side, pixel/key.side, color.NRGBA{mean(0), mean(1), mean(2), uint8(255 * sum[3] / (samples * samples))})
	}
	icons.made[key] = icon
	return icon
}

// iconAt returns the colour and the opacity at a place of an icon, from -1 to 1 rightward and downward.
func iconAt(b hyper.Block, info *block.Info, x, y float64) (color.NRGBA, float64) {
	// The near corner is in the middle. Each face has u across it and v down it, from 0 to 1.
	x /= math.Sqrt(0.75)
	face, u, v := 0, -y-x/2, -y+x/2
	if y > -math.Abs(x)/2 {
		face, u, v = 1, math.Abs(x), y+math.Abs(x)/2
		if x > 0 {
			face = 2
		}
	}
	if max(u, v) >= 1 {
		return color.NRGBA{}, 0
	}
	if face > 0 && info.Beneath != hyper.Air && v > 0.25 {
		info = &block.Table[info.Beneath]
	}
	texel := int(u*iconTexels) + iconTexels*(int(v*iconTexels)+iconTexels*3*face)
	colour := info.Dark.Towards(info.Light, float64(iconPatterns()[4*texel+int(info.Pattern%4)])/255)
	row, inRow := math.Modf(4 * v)
	if _, along := math.Modf(2*u + 0.25 + row/2); info.Pattern == block.Masonry && (inRow < 0.17 || along < 0.09) {
		colour = 0xc9c2b4
	} else if info.Pattern == block.Boards && inRow < 0.14 {
		colour = info.Dark.Towards(0, 0.35)
	}
	shade, alpha := [...]float64{0, 0.22, 0.4}[face], 1.0
	switch {
	case info.Glow != 0:
		colour, shade = colour.Towards(0xffffff, 0.6*max(1-2.2*math.Hypot(u-0.5, v-0.5), 0)), shade/3
	case b == hyper.Water:
		alpha = 0.75
	case b == block.Glass && min(u, v, 1-u, 1-v) > 0.06:
		alpha = 0.3
	}
	return colour.Towards(0, shade).NRGBA(), alpha
}
