package render

import (
	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/stream/drawlist"
	"github.com/hypercut/hypercut/shaders"
)

// A resource is a texture that passes read or write. It stays bound to the texture unit of its own number.
type resource int

const (
	polygonWords resource = iota
	slots
	parts
	materials
	patterns
	noise
	glyphs
	lampTable
	lampPages
	shadowMap
	heights
	coverRows
	cover
	cloudMap
	auroraMap
	scatter
	ambience
	depth
	surface
	dithered
	occlusion
	shafts
	sceneColour
	behind
	bloom1
	bloom2
	bloom3
	bloom4
	bloom5
	bloom6
	jagged
	picture
	resourceCount
)

// format is a texture's internal format, with a pixel format and type that GL accepts beside it.
type format struct {
	internal     int32
	layout, kind uint32
}

var (
	r8      = format{gl.R8, gl.RED, gl.UNSIGNED_BYTE}
	r16     = format{gl.R16, gl.RED, gl.UNSIGNED_SHORT}
	r16ui   = format{gl.R16UI, gl.RED_INTEGER, gl.UNSIGNED_SHORT}
	rg16    = format{gl.RG16, gl.RG, gl.UNSIGNED_SHORT}
	rgba8   = format{gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE}
	rg32f   = format{gl.RG32F, gl.RG, gl.FLOAT}
	rgba32f = format{gl.RGBA32F, gl.RGBA, gl.FLOAT}
	hdr     = format{gl.RGBA16F, gl.RGBA, gl.FLOAT}
	depth32 = format{gl.DEPTH_COMPONENT32F, gl.DEPTH_COMPONENT, gl.FLOAT}
)

type resourceInfo struct {
	sampler string // its uniform in GLSL
	format  format
	// smooth filters it, repeat tiles it, and compare makes it a shadow map.
	smooth, repeat, compare bool
	// size is nil for an input, which Go fills.
	size func(layout) (width, height int)
	// when, if set, is the features of which a frame needs one to have it.
	when shaders.Features
}

// layout is what the targets' sizes depend on.
type layout struct {
	// The scene is drawn at width by height, and the picture made from it.
	width, height               int
	pictureWidth, pictureHeight int
	shadowSize, deckSize        int
}

func layoutOf(f *scene.Frame) layout {
	l := layout{f.Output.Width, f.Output.Height, f.Output.Width, f.Output.Height, 896, 256}
	switch f.Look.Quality {
	case config.Low:
		l.width, l.height = (3*l.width+4)/5, (3*l.height+4)/5
		l.deckSize = 160
	case config.High:
		l.shadowSize, l.deckSize = 1280, 352
	}
	return l
}

func share(divisor int) func(layout) (int, int) {
	return func(l layout) (int, int) {
		return (l.width + divisor - 1) / divisor, (l.height + divisor - 1) / divisor
	}
}

func fixed(width, height int) func(layout) (int, int) {
	return func(layout) (int, int) { return width, height }
}

const coverSize = 160

var resources = [resourceCount]resourceInfo{
	polygonWords: {sampler: "uPolygons"},
	slots:        {sampler: "uSlots"},
	parts:        {sampler: "uParts"},
	materials:    {sampler: "uMaterials", format: rgba8},
	patterns:     {sampler: "uPatterns", format: rgba8},
	noise:        {sampler: "uNoise", format: rg16, smooth: true, repeat: true},
	glyphs:       {sampler: "uGlyphs", format: r8},
	lampTable:    {sampler: "uLampTable", format: r16ui},
	lampPages:    {sampler: "uLampPages", format: rgba8, smooth: true},
	shadowMap: {
		sampler: "uShadowMap", format: depth32, smooth: true, compare: true, when: shaders.Shadows | shaders.Godrays,
		size: func(l layout) (int, int) { return drawlist.Cascades * l.shadowSize, l.shadowSize },
	},
	heights:     {sampler: "uHeights", format: rgba32f, smooth: true, size: fixed(coverSize, coverSize)},
	coverRows:   {format: rg32f, size: fixed(coverSize, coverSize)},
	cover:       {sampler: "uCover", format: rg32f, smooth: true, size: fixed(coverSize, coverSize)},
	cloudMap:    {sampler: "uCloudMap", format: r16, smooth: true, when: shaders.Clouds, size: func(l layout) (int, int) { return l.deckSize, l.deckSize }},
	auroraMap:   {sampler: "uAurora", format: hdr, smooth: true, when: shaders.Auroral, size: func(l layout) (int, int) { return 2 * l.deckSize, l.deckSize / 2 }},
	scatter:     {sampler: "uScatter", format: rgba32f, smooth: true, size: fixed(32, 48)},
	ambience:    {sampler: "uAmbience", format: rgba32f, size: fixed(4, 1)},
	depth:       {format: depth32, size: share(1)},
	surface:     {sampler: "uSurface", format: rg32f, size: share(1)},
	dithered:    {format: rg32f, size: share(2)},
	occlusion:   {sampler: "uOcclusion", format: rg32f, size: share(2), when: shaders.AO},
	shafts:      {sampler: "uShafts", format: rg32f, size: share(2), when: shaders.Godrays},
	sceneColour: {sampler: "uScene", format: hdr, smooth: true, size: share(1)},
	behind:      {sampler: "uBeneath", format: hdr, size: share(1)},
	bloom1:      {sampler: "uBloom1", format: hdr, smooth: true, size: share(2), when: shaders.Bloom},
	bloom2:      {format: hdr, smooth: true, size: share(4)},
	bloom3:      {format: hdr, smooth: true, size: share(8)},
	bloom4:      {format: hdr, smooth: true, size: share(16)},
	bloom5:      {format: hdr, smooth: true, size: share(32)},
	bloom6:      {format: hdr, smooth: true, size: share(64)},
	jagged:      {format: rgba8, smooth: true, size: share(1)},
	picture:     {format: rgba8, size: func(l layout) (int, int) { return l.pictureWidth, l.pictureHeight }},
}

func resourceNamed(sampler string) (resource, bool) {
	for res := range resources {
		if resources[res].sampler == sampler {
			return resource(res), true
		}
	}
	return 0, false
}
