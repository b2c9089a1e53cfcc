package terrain4d

import "github.com/hypercut/hypercut/hyper"

// The blocks that the terrain is made of, besides [hyper.Air] and [hyper.Water]. Their numbers never change.
const (
	Stone hyper.Block = iota + 2
	Dirt
	Grass
	Sand
	Wood
	Leaves
	Snow
	Glow
	Bedrock
	Slate
	Gravel
	Sandstone
	Clay
	Ochre
	Moss
	Straw
	Birch
	Needles
	Blossom
	Amber
	Cactus
	Granite
	Basalt
	Gold
	Crystal
)
