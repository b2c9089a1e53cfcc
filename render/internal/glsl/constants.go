package glsl

import (
	"fmt"
	"strings"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/stream/cache"
	"github.com/hypercut/hypercut/internal/stream/drawlist"
	"github.com/hypercut/hypercut/internal/stream/lamps"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/slice"
)

// These are the constants that shaders share with Go.
const (
	// PatternSize is the side of the solid textures in texels, and PatternScale how many of them span a cell.
	PatternSize  = 16
	PatternScale = 8
	// Period is the distance in cells, and the time in seconds, after which all that is drawn by either repeats.
	Period = 1024
	// FogStart is the share of the fog's distance at which terrain starts to let clouds and stars through.
	FogStart = 0.86
	// FogColumns and FogRows are how many tiles follow that distance across the picture.
	FogColumns, FogRows = 4, 2
	// Sunless is how overcast the sky is when the rainbow has gone.
	Sunless = 0.8
	// AtlasRow is how many pages of light lie side by side.
	AtlasRow = 32
	// Blades is how many triangles a tuft has, and Flock how many birds a flock has at most.
	Blades = 7
	Flock  = 13
	// CoverSize is the side of the height map in texels.
	CoverSize = 160
	// CoverTexel is the side of one of those in cells.
	CoverTexel = 2.0 * drawlist.CoverRadius / CoverSize
	// ArrayShift is the logarithm of the width of a texture that holds an array, row after row.
	ArrayShift = 12
	// LineTexels is how many a line of a figure takes.
	LineTexels = 3
	// ConvexTexels is how many a body's section takes, and the rest are the bits of its traits.
	ConvexTexels                      = 8
	RoundBody, GlowingBody, PlainBody = 1, 2, 4
	// These are the bits of a block's traits.
	GlowingBlock, LeafyBlock, GrassyBlock = 1, 2, 4
	// Point lights are listed for so many clusters of the view, whose slices double in depth every few.
	ClustersAcross, ClustersUp, ClustersDeep = 32, 18, 32
	SlicesPerDoubling                        = 4
	// LightSteps is how many of the units that a light is placed in make a cell.
	LightSteps = 500
)

var intConstants = [...]struct {
	name  string
	value int
}{
	{"WATER", int(hyper.Water)},
	{"BLACK", int(block.Black)},
	{"ROCK", int(block.Rock)},
	{"FOLIAGE", int(block.Foliage)},
	{"MASONRY", int(block.Masonry)},
	{"SLOT_SHIFT", drawlist.SlotShift},
	{"FAR_BITS", drawlist.FarBits},
	{"BLEND_BITS", drawlist.BlendBits},
	{"SHARES", cache.Shares},
	{"RINGS", drawlist.ReliefRings},
	{"BATCH", drawlist.Batch},
	{"CASCADES", drawlist.Cascades},
	{"PATTERN_SIZE", PatternSize},
	{"PATTERN_SCALE", PatternScale},
	{"PERIOD", Period},
	{"FOG_COLUMNS", FogColumns},
	{"FOG_ROWS", FogRows},
	{"PAGE_SIDE", lamps.PageSide},
	{"TABLE_SIDE", lamps.TableSide},
	{"LAMP_RANGE", lamps.Range},
	{"ATLAS_ROW", AtlasRow},
	{"BLADES", Blades},
	{"FLOCK", Flock},
	{"COVER_SIZE", CoverSize},
	{"ARRAY_SHIFT", ArrayShift},
	{"LINE_TEXELS", LineTexels},
	{"CONVEX_TEXELS", ConvexTexels},
	{"ROUND_BODY", RoundBody},
	{"GLOWING_BODY", GlowingBody},
	{"PLAIN_BODY", PlainBody},
	{"GLOWING_BLOCK", GlowingBlock},
	{"LEAFY_BLOCK", LeafyBlock},
	{"GRASSY_BLOCK", GrassyBlock},
	{"CLUSTERS_ACROSS", ClustersAcross},
	{"LIGHT_STEPS", LightSteps},
	{"CLUSTERS_UP", ClustersUp},
	{"CLUSTERS_DEEP", ClustersDeep},
	{"SLICES_PER_DOUBLING", SlicesPerDoubling},
}

var floatConstants = [...]struct {
	name  string
	value float64
}{
	{"FOG_START", FogStart},
	{"NORMAL_SCALE", slice.NormalScale},
	{"CASCADE_CORE", drawlist.CascadeCore},
	{"COVER_TEXEL", CoverTexel},
	{"SUNLESS", Sunless},
	{"DUSK", scene.Dusk},
	{"DASH", scene.Dash},
	{"NOTHING", scene.Nothing},
	{"DASH_INK", scene.DashInk},
	{"SWAY_REACH", drawlist.SwayReach},
	{"SHAFT_REACH", drawlist.ShaftReach},
	{"LAWN_REACH", drawlist.LawnReach},
}

func declareConstants() string {
	var b strings.Builder
	for _, c := range intConstants {
		fmt.Fprintf(&b, "const int %s = %d;\n", c.name, c.value)
	}
	for _, c := range floatConstants {
		fmt.Fprintf(&b, "const float %s = float(%v);\n", c.name, c.value)
	}
	return b.String()
}
