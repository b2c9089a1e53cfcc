package passes

import (
	"image"
	"slices"

	"github.com/hypercut/hypercut/internal/stream/cache"
	"github.com/hypercut/hypercut/internal/stream/drawlist"
	"github.com/hypercut/hypercut/render/internal/glsl"
	"github.com/hypercut/hypercut/render/internal/gpu"
)

// passes is the frame, in order. llvmpipe places polygons on one thread while it fills pixels on the others, but waits for those
// whenever a pass reads another's result. So all that read none come first.
var passes = slices.Concat(
	skyMapPasses, surfacePasses, shadowPasses, coverPasses, ambiencePasses, classifyPasses, occlusionPasses, godrayPasses,
	shadingPasses, figurePasses, solidLifePasses, waterPasses, skyPasses, airyLifePasses, bloomPasses(), finalPasses, fieldPasses,
)

var sections = []resource{polygonWords, slots}

var (
	nearest      = gpu.State{DepthTest: gpu.Less, DepthWrite: true}
	nearestFront = gpu.State{DepthTest: gpu.Less, DepthWrite: true, Cull: true}
	// onLand keeps a pass that runs on every pixel off the sky.
	onLand = gpu.State{DepthTest: gpu.Greater}
)

// needShadowMap are the features that read it.
const needShadowMap = shadowed | glsl.Godrays

var shadowPasses = []pass{
	{
		name: "shadows", program: shadowProgram, when: needShadowMap,
		reads: sections, writes: []resource{shadowMap}, state: nearest, clear: true,
		draw: inCascades(drawlist.Cascades, func(p *Pipeline, i int) { p.drawList(p.castersOf(i)) }),
	},
	{
		name: "shadows", program: splatShadowProgram, when: glsl.Shadows | glsl.Godrays,
		reads: sections, writes: []resource{shadowMap}, state: nearest,
		draw: func(p *Pipeline) { p.drawSplats(p.splatCasters()) },
	},
	{
		name: "wind", program: always(glsl.Wind, shadowProgram), when: needShadowMap, with: glsl.Wind,
		reads: sections, writes: []resource{shadowMap}, state: nearest,
		draw: inCascades(drawlist.SwayCascades, func(p *Pipeline, _ int) { p.drawList(p.frame.Geometry.FoliageCasters) }),
	},
	{
		name: "creatures", program: creatureShadowProgram, when: needShadowMap, with: glsl.ShowCreatures,
		reads: []resource{parts}, writes: []resource{shadowMap}, state: nearest,
		draw: inCascades(drawlist.Cascades, func(p *Pipeline, _ int) { p.drawBodies() }),
	},
	bodyShadowPass,
	figureShadowPass,
}

// inCascades repeats a draw in the first n shadow maps.
func inCascades(n int, draw func(p *Pipeline, cascade int)) func(*Pipeline) {
	return func(p *Pipeline) {
		side := p.layout.shadowSize
		for i := range min(n, p.layout.cascades) {
			p.call.Viewport = image.Rect(i*side, 0, (i+1)*side, side)
			p.call.Ints[glsl.Step] = int32(i)
			draw(p, i)
		}
	}
}

// castersOf returns the polygons that a cascade draws as triangles.
func (p *Pipeline) castersOf(cascade int) drawlist.List {
	list := p.frame.Geometry.Casters[cascade]
	if cascade == drawlist.Cascades-1 {
		list.Floors.Count -= p.splatCasters().Count
	}
	return list
}

// splatCasters returns the floors of the last cascade, if it is so coarse that each fits in a point. A wall may be too tall for one.
func (p *Pipeline) splatCasters() drawlist.Range {
	const last, widestPoint = drawlist.Cascades - 1, 60
	g := p.frame.Geometry
	if cache.HalfDiagonal*float64(p.layout.shadowSize) > widestPoint*g.Cascades[last].Radius {
		return drawlist.Range{}
	}
	return g.Casters[last].Floors
}

// coverPasses work out where the sky's light reaches.
var coverPasses = []pass{
	{
		name: "sky-light", program: heightsProgram, lasts: true,
		reads: []resource{polygonWords, slots, palette}, writes: []resource{floors, floorDepths}, state: nearest, clear: true,
		draw: func(p *Pipeline) {
			p.drawSplats(p.frame.Geometry.Cover.Floors)
			p.drawSplats(p.frame.Geometry.Cover.Walls)
		},
	},
	{name: "sky-light", program: skylineProgram, lasts: true, reads: []resource{floors}, writes: []resource{heights}},
	coverFilter(heights, coverRows, 0),
	coverFilter(coverRows, cover, 1),
}

// ambiencePasses enlarge the table of the sky, and sum up the light of the hour.
var ambiencePasses = []pass{
	{name: "ambience", reads: []resource{scatter}, writes: []resource{skyMap}},
	{name: "ambience", program: ambienceProgram, reads: []resource{skyMap, cover}, writes: []resource{ambience}},
}

// coverFilter returns the pass that filters the height map along one axis.
func coverFilter(from, to resource, axis int32) pass {
	return pass{
		name: "sky-light", program: coverProgram, lasts: true, reads: []resource{from}, writes: []resource{to},
		step: axis, clear: true, draw: drawCovered,
	}
}

// drawCovered runs a program on the part of the height map that the picture needs.
func drawCovered(p *Pipeline) {
	// The map's middle is within a texel of the eye.
	texel := func(cells int) int { return int(float64(cells+drawlist.CoverRadius) / glsl.CoverTexel) }
	area := p.frame.Geometry.Covered
	p.call.Viewport = image.Rect(texel(area.Min.X), texel(area.Min.Y), texel(area.Max.X), texel(area.Max.Y)).Inset(-2)
	p.drawVertices(gpu.Triangles, 3)
}

// skyMapPasses make the small maps and tables of the sky that the rest of the frame shares.
var skyMapPasses = []pass{
	{name: "clouds", program: deckProgram, when: glsl.Clouds, reads: []resource{noise}, writes: []resource{cloudMap}},
	{name: "far-shade", program: farShadeProgram, when: glsl.Horizon, reads: []resource{relief, noise}, writes: []resource{farShade}},
	{name: "aurora", program: auroraProgram, when: glsl.Aurora, reads: []resource{noise}, writes: []resource{auroraMap}},
	{name: "atmosphere", program: scatterProgram, writes: []resource{scatter}},
}

// surfacePasses note what each pixel sees.
var surfacePasses = []pass{
	{
		name: "geometry", program: geometryProgram,
		reads: sections, writes: []resource{surface, depth}, state: nearestFront, clear: true,
		draw: func(p *Pipeline) { p.drawList(p.frame.Geometry.Opaque) },
	},
	{
		name: "geometry", program: always(glsl.Near, geometryProgram), when: glsl.NearOpaque,
		reads: sections, writes: []resource{surface, depth}, state: nearestFront,
		draw: func(p *Pipeline) { p.drawList(p.polygons.nearOpaque) },
	},
	{
		name: "wind", program: always(glsl.Wind, geometryProgram), when: glsl.Swaying,
		reads: sections, writes: []resource{surface, depth}, state: nearestFront,
		draw: func(p *Pipeline) { p.drawList(p.frame.Geometry.Foliage) },
	},
	{
		name: "far", program: always(glsl.Far, geometryProgram), when: glsl.FarOpaque,
		reads: sections, writes: []resource{surface, depth}, state: nearestFront,
		draw: inLevels(func(l *drawlist.FarLevel) drawlist.List { return l.Opaque }),
	},
	bodySurfacePass,
	figureSurfacePass,
}

var classifyPasses = []pass{
	{
		name: "classify", program: classifyProgram,
		reads: []resource{surface, lampTable}, writes: []resource{halfDepth, classes},
		state: gpu.State{DepthTest: gpu.LessOrEqual, DepthWrite: true}, clear: true,
	},
}

var occlusionPasses = smoothed(
	pass{name: "ao", program: occlusionProgram, when: glsl.AO, reads: []resource{surface, halfDepth}, state: onLand, clear: true},
	occlusion,
)

var godrayPasses = smoothed(
	pass{name: "godrays", program: shaftsProgram, when: glsl.Godrays, reads: []resource{surface, shadowMap}}, shafts,
)

// smoothed returns a dithered effect at half size, and the passes that average it into a result.
func smoothed(effect pass, result resource) []pass {
	effect.writes = []resource{dithered}
	rows := effect
	rows.program, rows.reads, rows.writes = smoothProgram, effect.writes, []resource{smoothRows}
	columns := rows
	columns.reads, columns.writes, columns.step = rows.writes, []resource{result}, 1
	return []pass{effect, rows, columns}
}

var softLightReads = []resource{surface, occlusion, cover, cloudMap, farShade, lampTable, lampPages, pointLights, clusters}

var shadingPasses = []pass{
	{
		name: "soft-light", program: softLightProgram, unless: glsl.Smooth,
		reads: softLightReads, writes: []resource{softLight}, state: onLand, clear: true,
	},
	{
		name: "soft-light", program: lamplightProgram, when: glsl.ShowLamplight, unless: glsl.Smooth,
		reads: softLightReads, writes: []resource{softLight}, state: onLand,
	},
	{
		name: "shade", program: shadeProgram, unless: glsl.Smooth,
		reads:  []resource{surface, softLight, palette, patterns, skyMap, ambience, shadowMap, heights},
		writes: []resource{sceneColour}, state: onLand, clear: true,
	},
	bodyPass,
}

var waterReads = []resource{
	polygonWords, slots, surface, halfDepth, behind, cover, heights, skyMap, ambience, noise, shadowMap, cloudMap, auroraMap, farShade,
}

// Water replaces the pixel with its own mix of what is behind, and writes depth: the nearest layer wins.
var waterPasses = []pass{
	{name: "water", when: glsl.ShowWater, reads: []resource{sceneColour}, writes: []resource{behind}},
	{
		name: "water", program: waterProgram, when: glsl.ShowWater,
		reads: waterReads, writes: []resource{sceneColour, depth}, state: nearest,
		draw: func(p *Pipeline) { p.drawList(p.frame.Geometry.Water) },
	},
	{
		name: "water", program: always(glsl.Near, waterProgram), when: glsl.ShowWater, with: glsl.NearWater,
		reads: waterReads, writes: []resource{sceneColour, depth}, state: nearest,
		draw: func(p *Pipeline) { p.drawList(p.polygons.nearWater) },
	},
	{
		name: "water", program: always(glsl.Far, waterProgram), when: glsl.FarWater, with: glsl.ShowWater,
		reads: waterReads, writes: []resource{sceneColour, depth}, state: nearest,
		draw: inLevels(func(l *drawlist.FarLevel) drawlist.List { return l.Water }),
	},
}

var skyPasses = []pass{
	{
		name: "sky", program: skyProgram, unless: glsl.Transparent,
		reads: []resource{skyMap, ambience, noise, cloudMap, auroraMap}, writes: []resource{sceneColour},
		state: gpu.State{DepthTest: gpu.LessOrEqual, Blend: gpu.Under},
		draw:  func(p *Pipeline) { p.drawVertices(gpu.Triangles, 6*glsl.FogColumns*glsl.FogRows) },
	},
	{
		name: "wireframe", program: wireframeProgram, when: glsl.ShowWireframe,
		reads: sections, writes: []resource{sceneColour}, state: gpu.State{DepthTest: gpu.LessOrEqual, Blend: gpu.Over},
		draw: func(p *Pipeline) {
			p.drawOutlines(p.frame.Geometry.Opaque)
			p.drawOutlines(p.frame.Geometry.Water)
		},
	},
}

// bloomPasses go down the pyramid and back up it.
func bloomPasses() (list []pass) {
	levels := []resource{sceneColour, bloom1, bloom2, bloom3, bloom4, bloom5}
	for i := 1; i < len(levels); i++ {
		list = append(list, pass{
			name: "bloom", program: always(glsl.FromScene.If(i == 1), bloomDownProgram), when: glsl.Bloom,
			reads: []resource{levels[i-1], ambience}, writes: []resource{levels[i]}, step: int32(i - 1),
		})
	}
	for i := len(levels) - 2; i >= 1; i-- {
		list = append(list, pass{
			name: "bloom", program: bloomUpProgram, when: glsl.Bloom,
			reads: []resource{levels[i+1]}, writes: []resource{levels[i]}, state: gpu.State{Blend: gpu.Over}, step: int32(i),
		})
	}
	return list
}

var tonemapReads = []resource{sceneColour, ambience, bloom1, shafts, surface}

var finalPasses = []pass{
	{name: "tonemap", program: tonemapProgram, unless: glsl.Antialias | glsl.Enlarge, reads: tonemapReads, writes: []resource{picture}},
	{name: "tonemap", program: tonemapProgram, when: glsl.Enlarge, unless: glsl.Antialias, reads: tonemapReads, writes: []resource{small}},
	{
		name: "enlarge", program: enlargeProgram, when: glsl.Enlarge, unless: glsl.Antialias,
		reads: []resource{small}, writes: []resource{picture},
		draw: func(p *Pipeline) { p.drawVertices(gpu.Triangles, 6) },
	},
	{name: "tonemap", program: tonemapProgram, when: glsl.Antialias, reads: tonemapReads, writes: []resource{jagged}},
	{name: "antialias", program: antialiasProgram, when: glsl.Antialias, reads: []resource{jagged}, writes: []resource{picture}},
	linePass,
}
