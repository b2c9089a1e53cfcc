package life

import (
	"math"

	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/terrain4d"
)

// kind is a row of the table of creatures.
type kind struct {
	name   string
	biomes []terrain4d.Biome
	speed  float64 // cells a second
	herd   int     // the most on one round
	// stoop is how far its head goes down to graze.
	stoop float64
	limbs []limb
}

// limb is a 4D box of a body, in cells from the ground under its middle.
type limb struct {
	// ahead and up are its extents, aside the same to the right, and deep half its size along the other sideways axis.
	ahead, up, aside [2]float64
	deep             float64
	colour           block.RGB
	motion           motion
	// paired gives it a twin on the left.
	paired bool
}

type motion uint8

const (
	still motion = iota
	nods
	// A leg swings from its top. A fore leg is half a stride from the hind leg behind it, and each from its twin.
	foreLeg
	hindLeg
)

// swing is how far a foot moves each way, for each cell of leg.
const swing = 0.36

// middle returns a limb on the midline, from a0 to a1 ahead and from y0 to y1 up.
func middle(a0, a1, y0, y1, half, deep float64, colour block.RGB, m motion) limb {
	return limb{[2]float64{a0, a1}, [2]float64{y0, y1}, [2]float64{-half, half}, deep, colour, m, false}
}

// pair returns a limb from s0 to s1 to the right, which has a twin on the left.
func pair(a0, a1, y0, y1, s0, s1, deep float64, colour block.RGB, m motion) limb {
	return limb{[2]float64{a0, a1}, [2]float64{y0, y1}, [2]float64{s0, s1}, deep, colour, m, true}
}

const eyeColour = 0x14110f

var kinds = []kind{
	{"sheep", []terrain4d.Biome{terrain4d.Meadow, terrain4d.Orchard}, 0.8, 4, 0.6, []limb{
		middle(-0.8, 0.5, 0.52, 1.3, 0.44, 0.55, 0xe9e3d4, still),
		middle(-0.68, 0.4, 0.44, 1.42, 0.36, 0.62, 0xf6f2e6, still),
		middle(-0.94, -0.8, 0.85, 1.15, 0.1, 0.4, 0xf6f2e6, still),
		middle(0.45, 1, 0.98, 1.44, 0.2, 0.44, 0x4a403b, nods),
		middle(0.38, 0.8, 1.34, 1.56, 0.24, 0.46, 0xf6f2e6, nods),
		pair(0.54, 0.66, 1.2, 1.32, 0.2, 0.42, 0.4, 0x4a403b, nods),
		pair(0.8, 0.9, 1.22, 1.32, 0.15, 0.21, 0.42, 0xf1e7c2, nods),
		pair(0.16, 0.38, 0, 0.56, 0.1, 0.32, 0.5, 0x4a403b, foreLeg),
		pair(-0.66, -0.44, 0, 0.56, 0.1, 0.32, 0.5, 0x4a403b, hindLeg),
	}},
	{"deer", []terrain4d.Biome{terrain4d.Forest, terrain4d.Autumn, terrain4d.Taiga}, 1.1, 3, 0.75, []limb{
		middle(-0.8, 0.48, 0.85, 1.48, 0.3, 0.52, 0xa9703e, still),
		middle(-0.6, 0.3, 0.79, 0.9, 0.22, 0.48, 0xe6d5b8, still),
		middle(-0.92, -0.78, 1.22, 1.56, 0.1, 0.42, 0xf4eee2, still),
		middle(0.3, 0.62, 1.25, 1.92, 0.15, 0.44, 0xb67d48, nods),
		middle(0.34, 0.82, 1.82, 2.16, 0.18, 0.45, 0xa9703e, nods),
		middle(0.82, 1.04, 1.84, 2.02, 0.1, 0.42, 0x5a3d27, nods),
		pair(0.66, 0.74, 2.01, 2.09, 0.14, 0.19, 0.43, eyeColour, nods),
		pair(0.42, 0.5, 2.16, 2.75, 0.1, 0.17, 0.4, 0xe3d6b6, nods),
		pair(0.43, 0.49, 2.46, 2.53, 0.17, 0.44, 0.4, 0xe3d6b6, nods),
		pair(0.42, 0.5, 2.53, 2.88, 0.37, 0.44, 0.4, 0xe3d6b6, nods),
		pair(0.22, 0.38, 0, 0.9, 0.09, 0.25, 0.46, 0x7c5230, foreLeg),
		pair(-0.72, -0.54, 0, 0.9, 0.09, 0.25, 0.46, 0x7c5230, hindLeg),
	}},
	{"camel", []terrain4d.Biome{terrain4d.Savanna, terrain4d.Desert}, 0.9, 3, 0.7, []limb{
		middle(-0.9, 0.45, 1.15, 1.9, 0.38, 0.55, 0xb98a4e, still),
		middle(-0.76, -0.34, 1.9, 2.3, 0.25, 0.48, 0x8c6234, still),
		middle(-0.14, 0.28, 1.9, 2.3, 0.25, 0.48, 0x8c6234, still),
		middle(0.4, 0.82, 1.35, 1.72, 0.17, 0.45, 0xb98a4e, still),
		middle(0.58, 0.88, 1.55, 2.4, 0.15, 0.44, 0xc4965a, nods),
		middle(0.55, 1.2, 2.3, 2.62, 0.18, 0.45, 0xb98a4e, nods),
		pair(0.82, 0.9, 2.48, 2.56, 0.14, 0.19, 0.43, eyeColour, nods),
		pair(0.16, 0.36, 0, 1.2, 0.1, 0.3, 0.48, 0xa67840, foreLeg),
		pair(-0.78, -0.58, 0, 1.2, 0.1, 0.3, 0.48, 0xa67840, hindLeg),
	}},
	{"penguin", []terrain4d.Biome{terrain4d.Tundra}, 0.6, 5, 0.08, []limb{
		middle(-0.32, 0.24, 0.14, 1.15, 0.32, 0.5, 0x232a38, still),
		middle(0.2, 0.33, 0.2, 1.05, 0.25, 0.48, 0xf5f3ea, still),
		middle(-0.22, 0.27, 1.12, 1.52, 0.23, 0.44, 0x1a1f2a, nods),
		middle(0.27, 0.55, 1.24, 1.34, 0.06, 0.4, 0xf09a28, nods),
		pair(0.1, 0.18, 1.34, 1.42, 0.2, 0.24, 0.42, 0xf5f3ea, nods),
		pair(-0.14, 0.1, 0.45, 1.05, 0.32, 0.4, 0.42, 0x1a1f2a, hindLeg),
		pair(-0.05, 0.4, 0, 0.15, 0.06, 0.26, 0.44, 0xf09a28, foreLeg),
	}},
}

// bounds returns how far a body can reach from its middle along the ground, and up.
func (k *kind) bounds() (radius, height float64) {
	for _, l := range k.limbs {
		ahead := max(-l.ahead[0], l.ahead[1])
		if l.motion >= foreLeg {
			ahead += swing * (l.up[1] - l.up[0])
		}
		radius = max(radius, math.Sqrt(ahead*ahead+l.aside[1]*l.aside[1]+l.deep*l.deep))
		height = max(height, l.up[1])
	}
	return radius, height
}
