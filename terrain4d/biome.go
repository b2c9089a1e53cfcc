package terrain4d

import "github.com/hypercut/hypercut/hyper"

// Biome is a kind of country.
type Biome uint8

// The biomes.
const (
	Meadow Biome = iota
	Forest
	Orchard
	Autumn
	Taiga
	Tundra
	Savanna
	Desert
	biomeCount
)

// String returns the biome's name.
func (b Biome) String() string { return biomes[b].name }

var biomes = [biomeCount]struct {
	name        string
	cover, soil hyper.Block
	trees       int64 // the share of sites that grow one, in per cent
	species     [4]species
}{
	Meadow:  {"meadow", Grass, Dirt, 6, [4]species{oak, bush, bush, birch}},
	Forest:  {"forest", Grass, Dirt, 80, [4]species{oak, oak, birch, spruce}},
	Orchard: {"orchard", Grass, Dirt, 42, [4]species{cherry, cherry, cherry, bush}},
	Autumn:  {"autumn wood", Straw, Dirt, 54, [4]species{maple, maple, aspen, spruce}},
	Taiga:   {"taiga", Moss, Dirt, 76, [4]species{spruce, spruce, spruce, spruce}},
	Tundra:  {"tundra", Snow, Snow, 12, [4]species{spruce, spruce, spruce, spruce}},
	Savanna: {"savanna", Straw, Dirt, 6, [4]species{acacia, acacia, acacia, bush}},
	Desert:  {"desert", Sand, Sandstone, 9, [4]species{cactus, cactus, cactus, cactus}},
}

// biomeAt lets dice move the borders a little, so that neighbours mingle along them.
func (c climate) biomeAt(ground int64, dice uint64) Biome {
	above := max(0, ground-SeaLevel-22)
	warm := c.warm - above*above*7/5 - above*30 + int64(dice&255) - 128
	wet := c.wet + int64(dice>>8&511) - 256
	switch {
	case warm < -5000:
		return Tundra
	case warm < -2100:
		return Taiga
	case warm > 3300 && wet < 300:
		return Desert
	case warm > 2600 && wet < 2000:
		return Savanna
	case wet > 3700:
		return Orchard
	case wet > 700:
		return Forest
	case wet < -3000:
		return Autumn
	}
	return Meadow
}

// Ground under lakeBed is gravel. From there it is sand, up to beachTop or just short of it.
const lakeBed, beachTop = SeaLevel - 6, SeaLevel + 2

// surface returns the top block of the ground at that height and the block beneath it. Zero leaves the rock bare.
func (c climate) surface(ground int64, dice uint64) (cover, soil hyper.Block) {
	switch {
	case ground < lakeBed:
		return Gravel, Gravel
	case ground < beachTop+int64(dice>>20&7)/7:
		return Sand, Sand
	}
	b := c.biomeAt(ground, dice)
	switch {
	case ground > c.snowLine(dice):
		return Snow, Snow
	case c.rockiness(dice) > 0:
		return 0, 0
	}
	return biomes[b].cover, biomes[b].soil
}

// rockiness is above zero where the rock is bare.
func (c climate) rockiness(dice uint64) int64 { return c.rocky + int64(dice>>24&1023) - 512 }

// snowLine returns the height of the highest ground with no snow.
func (c climate) snowLine(dice uint64) int64 { return 115 + c.warm/500 - c.rockiness(dice)/700 }

// arid reports whether the rock is the banded clay of dry country.
func (c climate) arid() bool { return c.warm > aridWarmth && c.wet < aridMoisture }

const aridWarmth, aridMoisture = 3100, 700

// fold is how far the strata may be lowered, so that they do not lie dead level.
const fold = 12

// slateTop is where the lowest of them ends.
const slateTop = 24

// rock returns the rock at each height.
func (c climate) rock() *stack {
	kind := 0
	if c.arid() {
		kind = 1
	}
	return rocks[kind][uint8(uint32(c.wet+4*one)/450)]
}

// bedrockDepth is how many cells of it the terrain has.
const bedrockDepth = 2

// rocks has the strata of each kind on their bedrock, as they are folded at each step of moisture.
var rocks = func() (t [2][256]*stack) {
	for kind := range t {
		var folded [fold + 1]stack
		for by := range folded {
			copy(folded[by][:], strata[kind][by:])
			fill(folded[by][:], 0, bedrockDepth, Bedrock)
		}
		for i := range int64(len(t[kind])) {
			t[kind][i] = &folded[abs(i%(2*fold)-fold)]
		}
	}
	return t
}()

// strata is the rock at each height before folding: ordinary, and arid.
var strata = func() (s [2][Height + fold]hyper.Block) {
	bands := [...]hyper.Block{Clay, Clay, Clay, Ochre, Ochre, Sandstone, Clay, Clay, Ochre, Clay, Clay, Sandstone, Sandstone}
	for y := range Height + fold {
		switch {
		case y < slateTop:
			s[0][y], s[1][y] = Slate, Slate
		case y < SeaLevel || y > 124:
			s[0][y], s[1][y] = Stone, Stone
		default:
			s[0][y], s[1][y] = Stone, bands[y%len(bands)]
		}
	}
	return s
}()
