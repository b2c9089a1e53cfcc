// Package block is the one table of what blocks are called and how they look.
package block

import (
	"image/color"
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/terrain4d"
)

// RGB is an sRGB colour, 0xRRGGBB.
type RGB uint32

// Pattern is one of the solid textures.
type Pattern uint8

// The solid textures.
const (
	Speckle Pattern = iota // fine grain
	Rock                   // irregular lumps with dark seams
	Bark                   // fibres along y
	Foliage                // clumps with deep gaps
	// These are drawn over the texture that is four before them.
	Masonry // bricks in mortar
	_
	Boards // planks
)

// Info describes a block. Its surface runs from Dark to Light as its pattern does.
type Info struct {
	Name        string
	Pattern     Pattern
	Dark, Light RGB
	// Beneath is the block that its sides and underside look like, below a fringe. It is air if they look like its top.
	Beneath hyper.Block
	// Leafy blocks let some light through.
	Leafy bool
	// Grassy blocks grow tufts and flowers.
	Grassy bool
	Gloss  float32
	// Glow is the colour of the light that it gives, or 0 if it gives none.
	Glow RGB
}

// Table is the palette of a world that has no blocks of its own.
var Table = Palette{
	hyper.Air:           {Name: "air"},
	hyper.Water:         {Name: "water", Dark: 0x1d5f8a, Light: 0x2f86ad},
	terrain4d.Stone:     {Name: "stone", Pattern: Rock, Dark: 0x6b6a68, Light: 0xa19d92},
	terrain4d.Dirt:      {Name: "dirt", Dark: 0x684a32, Light: 0x93704b},
	terrain4d.Grass:     {Name: "grass", Dark: 0x4d7a30, Light: 0x729c45, Beneath: terrain4d.Dirt, Grassy: true},
	terrain4d.Sand:      {Name: "sand", Dark: 0xcbb482, Light: 0xe2d0a0},
	terrain4d.Wood:      {Name: "wood", Pattern: Bark, Dark: 0x4f3c28, Light: 0x83664a},
	terrain4d.Leaves:    {Name: "leaves", Pattern: Foliage, Dark: 0x244d1b, Light: 0x5e9a37, Leafy: true},
	terrain4d.Snow:      {Name: "snow", Dark: 0xdde5ef, Light: 0xf3f6fa, Gloss: 0.15},
	terrain4d.Glow:      {Name: "glow", Pattern: Rock, Dark: 0xe86a14, Light: 0xffd890, Glow: 0xffb870},
	terrain4d.Bedrock:   {Name: "bedrock", Pattern: Rock, Dark: 0x1e1e22, Light: 0x4a4a50},
	terrain4d.Slate:     {Name: "slate", Pattern: Rock, Dark: 0x565860, Light: 0x868890},
	terrain4d.Gravel:    {Name: "gravel", Dark: 0x77735f, Light: 0xaaa48c},
	terrain4d.Sandstone: {Name: "sandstone", Pattern: Rock, Dark: 0xbd9f6e, Light: 0xdcc494},
	terrain4d.Clay:      {Name: "clay", Pattern: Rock, Dark: 0x96492d, Light: 0xb86640},
	terrain4d.Ochre:     {Name: "ochre", Pattern: Rock, Dark: 0xb97a3d, Light: 0xd59a55},
	terrain4d.Moss:      {Name: "moss", Dark: 0x436d38, Light: 0x64904c, Beneath: terrain4d.Dirt, Grassy: true},
	terrain4d.Straw:     {Name: "straw", Dark: 0x8a913c, Light: 0xb2b055, Beneath: terrain4d.Dirt, Grassy: true},
	terrain4d.Birch:     {Name: "birch", Pattern: Foliage, Dark: 0x77736a, Light: 0xf2eee2},
	terrain4d.Needles:   {Name: "needles", Pattern: Foliage, Dark: 0x173523, Light: 0x3b6e45, Leafy: true},
	terrain4d.Blossom:   {Name: "blossom", Pattern: Foliage, Dark: 0xc4688f, Light: 0xf9c6d8, Leafy: true},
	terrain4d.Amber:     {Name: "amber", Pattern: Foliage, Dark: 0x9a481a, Light: 0xeaa63a, Leafy: true},
	terrain4d.Cactus:    {Name: "cactus", Pattern: Bark, Dark: 0x35642f, Light: 0x68994e},
	terrain4d.Granite:   {Name: "granite", Dark: 0x857670, Light: 0xb8a9a0},
	terrain4d.Basalt:    {Name: "basalt", Pattern: Rock, Dark: 0x34363c, Light: 0x4c4f58, Gloss: 0.7},
	terrain4d.Gold:      {Name: "gold", Pattern: Rock, Dark: 0xc48f22, Light: 0xeec24c, Gloss: 0.9},
	terrain4d.Crystal:   {Name: "crystal", Pattern: Bark, Dark: 0x1c6ed8, Light: 0x8ce8ff, Glow: 0x70c8ff},
}

// channel returns red, green or blue, for 0, 1 or 2, from 0 to 1.
func (c RGB) channel(i int) float64 { return float64(c>>(16-8*i)&255) / 255 }

// Linear returns the colour's red, green and blue in linear light.
func (c RGB) Linear() (rgb [3]float64) {
	for i := range rgb {
		v := c.channel(i)
		if v <= 0.04045 {
			rgb[i] = v / 12.92
		} else {
			rgb[i] = math.Pow((v+0.055)/1.055, 2.4)
		}
	}
	return rgb
}

// FromLinear returns the colour with that red, green and blue in linear light.
func FromLinear(rgb [3]float64) RGB {
	for i, v := range rgb {
		if v <= 0.0031308 {
			rgb[i] = 12.92 * v
		} else {
			rgb[i] = 1.055*math.Pow(v, 1/2.4) - 0.055
		}
	}
	return FromSRGB(rgb)
}

// NRGBA returns the colour as the image packages have it.
func (c RGB) NRGBA() color.NRGBA { return color.NRGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), 255} }

// IsLeafy reports whether a block is foliage.
func IsLeafy(b hyper.Block) bool { return Table[b].Leafy }

// IsGrassy reports whether grass grows on a block.
func IsGrassy(b hyper.Block) bool { return Table[b].Grassy }

// Colour returns the block's mean colour, in linear light.
func (info *Info) Colour() (c [3]float64) {
	dark, light := info.Dark.Linear(), info.Light.Linear()
	for i := range c {
		c[i] = (dark[i] + light[i]) / 2
	}
	return c
}
