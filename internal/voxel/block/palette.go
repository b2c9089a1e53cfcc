package block

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/colormap"
	"github.com/hypercut/hypercut/internal/base/parse"
)

// Palette is indexed by block. A number that has no block has no name.
type Palette [256]Info

// After the terrain's blocks and those for building come plain colours for labels, a colour map for values, and a world's own blocks.
// Their numbers never change. The last number, 255, is never a block.
const (
	firstLabel, Labels = 48, 100
	firstLevel, Levels = 148, 64
	FirstOwn, MaxOwn   = 212, 43
)

// Black is that last number. A surface that is given it reflects nothing.
const Black hyper.Block = 255

// Label returns the i-th of some colours that are easily told apart. They repeat after Labels.
func Label(i int) hyper.Block { return hyper.Block(firstLabel + (i%Labels+Labels)%Labels) }

// Level returns the colour map's block at a share of its range.
func Level(share float64) hyper.Block {
	return hyper.Block(firstLevel + int(min(max(share*Levels, 0), Levels-1)))
}

// Plain returns a block of one colour.
func Plain(name string, colour RGB) Info {
	return Info{Name: name, Dark: colour, Light: colour, Gloss: 0.12}
}

// FromSRGB returns the colour with those channels, each from 0 to 1.
func FromSRGB(c [3]float64) (rgb RGB) {
	for _, v := range c {
		rgb = rgb<<8 | RGB(math.Round(255*min(max(v, 0), 1)))
	}
	return rgb
}

func init() {
	// An edit may outlive the scene's block that it was made with.
	for i := range MaxOwn {
		Table[FirstOwn+i] = Plain("", 0x9a9a9a)
	}
	for i := range Labels {
		Table[Label(i)] = Plain(fmt.Sprint("label-", i+1), labelColour(i))
	}
	Table.setLevels(colormap.Viridis)
}

// labelColour returns hues that are a golden angle apart, at three lightnesses.
func labelColour(i int) RGB {
	lightness := i / 8 % 3
	low := [...]float64{0.3, 0.42, 0.2}[lightness]
	high := [...]float64{0.92, 0.98, 0.74}[lightness]
	var c [3]float64
	for k, strength := range [...]float64{1, 0.86, 0.97} {
		wave := math.Abs(math.Mod(6*(0.56+0.381966*float64(i))+float64(6-2*k), 6)-3) - 1
		c[k] = low + (high-low)*min(max(wave, 0), 1)*strength
	}
	return FromSRGB(c)
}

func (p *Palette) setLevels(m colormap.Map) {
	for i := range Levels {
		c := m.Table().At(float64(i) / (Levels - 1))
		p[firstLevel+i] = Plain(fmt.Sprint("level-", i+1), RGB(c.R)<<16|RGB(c.G)<<8|RGB(c.B))
	}
}

// WithLevels returns the usual palette with its levels in the colours of a map.
func WithLevels(m colormap.Map) *Palette {
	if m == colormap.Viridis {
		return &Table
	}
	p := Table
	p.setLevels(m)
	return &p
}

// With returns the usual palette with some blocks of a world's own, numbered from FirstOwn.
func With(own []Info) *Palette {
	if len(own) == 0 {
		return &Table
	}
	p := Table
	for i, info := range own {
		if info.Name != "" {
			p[FirstOwn+i] = info
		}
	}
	return &p
}

// Name returns a block's name, or makes one up from its number.
func (p *Palette) Name(b hyper.Block) string { return cmp.Or(p[b].Name, fmt.Sprint("block-", b)) }

// Names returns the names of the blocks, in order of their numbers.
func (p *Palette) Names() (names []string) {
	for i := range p {
		if p[i].Name != "" {
			names = append(names, p[i].Name)
		}
	}
	return names
}

// ForBuilding returns the blocks that a player is offered: a world's own, those for building, and then the terrain's.
func (p *Palette) ForBuilding() (blocks []hyper.Block) {
	for _, part := range [...][2]hyper.Block{{FirstOwn, Black}, {Planks, firstLabel}, {hyper.Water, Planks}} {
		for b := part[0]; b < part[1]; b++ {
			if p[b].Name != "" {
				blocks = append(blocks, b)
			}
		}
	}
	return blocks
}

// Named returns the block with a name, in any letter case.
func (p *Palette) Named(name string) (hyper.Block, error) {
	// A world's own come last, and go before any of the same name.
	for i := len(p) - 1; i >= 0; i-- {
		if name != "" && strings.EqualFold(p[i].Name, name) {
			return hyper.Block(i), nil
		}
	}
	return 0, fmt.Errorf("there is no block %q; the nearest is %s", name, parse.Nearest(name, p.Names()))
}
