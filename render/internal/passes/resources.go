package passes

import (
	"image"

	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/stream/drawlist"
	"github.com/hypercut/hypercut/render/internal/glsl"
	"github.com/hypercut/hypercut/render/internal/gpu"
)

// A resource is a texture that passes read or write.
type resource int

const (
	polygonWords resource = iota
	slots
	parts
	lines
	convexes
	convexBounds
	pointLights
	clusters
	palette
	patterns
	noise
	glyphs
	album
	lampTable
	lampPages
	fieldTexels
	fieldColours
	shadowMap
	floors
	floorDepths
	heights
	coverRows
	cover
	relief
	farShade
	cloudMap
	auroraMap
	scatter
	skyMap
	ambience
	depth
	surface
	halfDepth
	classes
	dithered
	smoothRows
	occlusion
	softLight
	shafts
	sceneColour
	behind
	bloom1
	bloom2
	bloom3
	bloom4
	bloom5
	jagged
	small
	picture
	resourceCount

	// firstRead stands for whichever resource a pass lists first. Its sampler is uSource.
	firstRead resource = -1
)

type resourceInfo struct {
	sampler string // its uniform in GLSL
	format  gpu.Format
	// smooth filters it, and repeat tiles it.
	smooth, repeat bool
	// size is nil for an input, which Go fills.
	size func(layout) image.Point
	// when, if set, is the features of which a frame needs one to have it.
	when glsl.Features
}

var resources = [resourceCount]resourceInfo{
	polygonWords: {sampler: "uPolygons", format: gpu.RG32UI},
	slots:        {sampler: "uSlots", format: gpu.RGBA32I},
	parts:        {sampler: "uParts", format: gpu.RGBA32F},
	lines:        {sampler: "uLines", format: gpu.RGBA32F},
	convexes:     {sampler: "uConvexes", format: gpu.RGBA32F},
	convexBounds: {sampler: "uBounds", format: gpu.RGBA32F},
	pointLights:  {sampler: "uLights", format: gpu.RGBA32I},
	clusters:     {sampler: "uClusters", format: gpu.R32F},
	palette:      {sampler: "uPalette", format: gpu.RGBA32I},
	patterns:     {sampler: "uPatterns", format: gpu.RGBA8, repeat: true},
	noise:        {sampler: "uNoise", format: gpu.RG16F, smooth: true, repeat: true},
	glyphs:       {sampler: "uGlyphs", format: gpu.R8},
	album:        {sampler: "uAlbum", format: gpu.RGBA8},
	lampTable:    {sampler: "uLampTable", format: gpu.R16UI},
	lampPages:    {sampler: "uLampPages", format: gpu.RGBA8, smooth: true},
	fieldTexels:  {sampler: "uTexels", format: gpu.R32F},
	fieldColours: {sampler: "uColours", format: gpu.RGBA8},
	relief:       {sampler: "uRelief", format: gpu.R16F, smooth: true, repeat: true, when: glsl.Horizon},

	shadowMap:   {sampler: "uShadowMap", format: gpu.Depth16, smooth: true, size: layout.shadowMapSize, when: needShadowMap},
	floors:      {format: gpu.RG32F, size: fixed(2*glsl.CoverSize, glsl.CoverSize)},
	floorDepths: {format: gpu.Depth32F, size: fixed(2*glsl.CoverSize, glsl.CoverSize)},
	heights:     {sampler: "uHeights", format: gpu.RGBA32F, size: fixed(glsl.CoverSize, glsl.CoverSize)},
	coverRows:   {format: gpu.RG32F, size: fixed(glsl.CoverSize, glsl.CoverSize)},
	cover:       {sampler: "uCover", format: gpu.RG32F, size: fixed(glsl.CoverSize, glsl.CoverSize)},
	farShade: {
		sampler: "uFarShade", format: gpu.RG16F, smooth: true, repeat: true,
		size: fixed(drawlist.ReliefRings, drawlist.ReliefSpokes), when: glsl.Horizon,
	},
	cloudMap:  {sampler: "uCloudMap", format: gpu.R16F, smooth: true, size: layout.cloudMapSize, when: glsl.Clouds},
	auroraMap: {sampler: "uAurora", format: gpu.RGBA16F, smooth: true, size: layout.auroraMapSize, when: glsl.Aurora},
	scatter:   {format: gpu.RGBA16F, size: fixed(32, 48)},
	skyMap:    {sampler: "uSkyMap", format: gpu.RGBA16F, size: layout.skyMapSize},
	ambience:  {sampler: "uAmbience", format: gpu.RGBA32F, size: fixed(4, 1)},

	depth:       {format: gpu.Depth32F, size: share(1)},
	surface:     {sampler: "uSurface", format: gpu.RG32F, size: share(1)},
	halfDepth:   {sampler: "uHalfDepth", format: gpu.R32F, size: share(2)},
	classes:     {format: gpu.Depth16, size: share(2)},
	dithered:    {format: gpu.RG32F, size: share(2)},
	smoothRows:  {format: gpu.RG32F, size: share(2)},
	occlusion:   {sampler: "uOcclusion", format: gpu.RG32F, size: share(2), when: glsl.AO},
	softLight:   {sampler: "uSoftLight", format: gpu.RGBA32F, size: share(2)},
	shafts:      {sampler: "uShafts", format: gpu.RG32F, size: share(2), when: glsl.Godrays},
	sceneColour: {sampler: "uScene", format: gpu.RGBA16F, size: share(1)},
	behind:      {sampler: "uBeneath", format: gpu.RGBA16F, size: share(1)},
	bloom1:      {sampler: "uBloom1", format: gpu.RGBA16F, smooth: true, size: share(4), when: glsl.Bloom},
	bloom2:      {format: gpu.RGBA16F, smooth: true, size: share(8)},
	bloom3:      {format: gpu.RGBA16F, smooth: true, size: share(16)},
	bloom4:      {format: gpu.RGBA16F, smooth: true, size: share(32)},
	bloom5:      {format: gpu.RGBA16F, smooth: true, size: share(64)},
	jagged:      {format: gpu.RGBA8, size: share(1)},
	small:       {format: gpu.RGBA8, smooth: true, size: share(1)},
	picture:     {format: gpu.RGBA8, size: func(l layout) image.Point { return l.picture }},
}

// halfSized are the targets of effects that are worked out at half size.
var halfSized = []resource{dithered, smoothRows, occlusion, softLight}

func resourceNamed(sampler string) (resource, bool) {
	for res := range resourceCount {
		if resources[res].sampler == sampler {
			return res, true
		}
	}
	return firstRead, sampler == "uSource"
}

// layout is what the targets' sizes depend on.
type layout struct {
	// The scene is drawn at one size, and the picture made from it.
	scene, picture       image.Point
	shadowSize, deckSize int
	skySize              int
	cascades             int
}

func layoutOf(f *Frame) layout {
	size := image.Pt(f.Output.Width, f.Output.Height)
	l := layout{scene: size, picture: size, shadowSize: 768, cascades: drawlist.Cascades, deckSize: 256, skySize: 192}
	switch f.Look.Quality {
	case config.Low:
		l.scene = divideUp(size.Mul(3), 5)
		l.deckSize = 160
		l.skySize = 128
	case config.High:
		l.shadowSize = 1024
		l.deckSize = 352
	}
	if f.Field != nil && f.Look.Field.Mode == config.Planes {
		l.scene = size
	}
	if f.Geometry.NearShadows {
		l.shadowSize, l.cascades = 256, 1
	}
	return l
}

func (l layout) shadowMapSize() image.Point {
	return image.Pt(l.cascades*l.shadowSize, l.shadowSize)
}
func (l layout) skyMapSize() image.Point    { return image.Pt(l.skySize, l.skySize) }
func (l layout) cloudMapSize() image.Point  { return image.Pt(l.deckSize, l.deckSize) }
func (l layout) auroraMapSize() image.Point { return image.Pt(2*l.deckSize, l.deckSize/2) }

func share(divisor int) func(layout) image.Point {
	return func(l layout) image.Point { return divideUp(l.scene, divisor) }
}

func fixed(width, height int) func(layout) image.Point {
	return func(layout) image.Point { return image.Pt(width, height) }
}

func divideUp(size image.Point, divisor int) image.Point {
	return size.Add(image.Pt(divisor-1, divisor-1)).Div(divisor)
}
