package block

import "github.com/hypercut/hypercut/hyper"

// These blocks are for building, and the terrain has none of them. Their numbers never change.
const (
	Planks hyper.Block = 27 + iota
	Brick
	// Glass is as solid as any block, but light and sight pass through it.
	Glass
	firstDyed
)

// IsKit reports whether a block is one for building. A scene may give one of its own the same name.
func IsKit(b hyper.Block) bool { return b >= Planks && b < firstLabel }

// Hue is a colour that has a name. Each has a dyed block, and a lamp if it has a glow.
type Hue struct {
	Name         string
	Colour, glow RGB
}

// Hues are in the order of their blocks.
var Hues = []Hue{
	{"white", 0xe9e7e0, 0xfff4e4}, {"black", 0x26272c, 0}, {"red", 0xc23a32, 0xff4838}, {"orange", 0xe8822a, 0xff9030},
	{"yellow", 0xf0c838, 0}, {"green", 0x4a9e42, 0x58ff60}, {"cyan", 0x2aa8b0, 0x40f0f0}, {"blue", 0x3560c4, 0x4878ff},
	{"purple", 0x8248b8, 0xb058ff}, {"pink", 0xea86ae, 0xff70b8},
}

func init() {
	Table[Planks] = Info{Name: "planks", Pattern: Boards, Dark: 0x97703f, Light: 0xc9a266}
	Table[Brick] = Info{Name: "brick", Pattern: Masonry, Dark: 0x8e3f2c, Light: 0xbc6848}
	Table[Glass] = Info{Name: "glass", Dark: 0xa9cfdc, Light: 0xc4e2ea, Gloss: 0.9}
	lamp := firstDyed + hyper.Block(len(Hues))
	for i, hue := range Hues {
		Table[firstDyed+hyper.Block(i)] = Info{Name: "dyed-" + hue.Name, Dark: hue.Colour.Towards(0, 0.1), Light: hue.Colour}
		if hue.glow != 0 {
			Table[lamp] = Info{
				Name: "lamp-" + hue.Name, Dark: hue.glow.Towards(0, 0.12), Light: hue.glow.Towards(0xffffff, 0.3), Glow: hue.glow,
			}
			lamp++
		}
	}
}

// Towards returns the colour some share of the way to another.
func (c RGB) Towards(other RGB, share float64) RGB {
	var between [3]float64
	for i := range between {
		between[i] = c.channel(i) + share*(other.channel(i)-c.channel(i))
	}
	return FromSRGB(between)
}
