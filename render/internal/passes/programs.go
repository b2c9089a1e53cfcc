package passes

import "github.com/hypercut/hypercut/render/internal/glsl"

// shadowed is the kinds of shadow.
const shadowed = glsl.Shadows | glsl.NearShadows

// outdoors is what changes the light on anything, or the air before it.
const outdoors = shadowed | glsl.Clouds | glsl.Mist | glsl.Underwater | glsl.Horizon

// lamplit is that, for what lamps light too.
const lamplit = outdoors | glsl.PointLights

// onSurfaces is what changes their textures.
const onSurfaces = glsl.Swaying | glsl.WetGround | glsl.Courses

// inSoftLight is what changes the light that is worked out at half size.
const inSoftLight = glsl.Clouds | glsl.Horizon | glsl.AO | glsl.Bodies | glsl.PointLights

// inTheSky is what may show there.
const inTheSky = glsl.Clouds | glsl.Rainbow | glsl.Aurora | glsl.Stars

// These programs draw the world's polygons.
var (
	shadowProgram    = onSections("shadow.frag", glsl.FromSun, 0)
	geometryProgram  = onSections("geometry.frag", 0, glsl.Ortho)
	waterProgram     = onSections("water.frag", glsl.Lit|glsl.Stars, outdoors|glsl.HighQuality|glsl.Rain|glsl.Aurora|glsl.Studio|glsl.Relay)
	glassProgram     = onSections("glass.frag", glsl.Lit, outdoors&^glsl.Clouds&^shadowed|glsl.Studio)
	wireframeProgram = onSections("wireframe.frag", glsl.Lines, 0)
)

// These draw each of them as a point, in a map where it covers few texels.
var (
	heightsProgram     = glsl.Program{Vertex: "splat.vert", Fragment: "heights.frag", Always: glsl.FromAbove}
	splatShadowProgram = glsl.Program{Vertex: "splat.vert", Fragment: "splat_shadow.frag"}
)

// These run on every pixel of their target.
var (
	skylineProgram   = onScreen("skyline.frag", 0, 0)
	coverProgram     = onScreen("cover.frag", 0, 0)
	deckProgram      = onScreen("deck.frag", 0, glsl.HighQuality)
	farShadeProgram  = onScreen("far_shade.frag", 0, glsl.Shadows|glsl.Clouds)
	auroraProgram    = onScreen("aurora.frag", 0, 0)
	scatterProgram   = onScreen("scatter.frag", 0, glsl.Stars)
	ambienceProgram  = onScreen("ambience.frag", 0, glsl.Studio)
	classifyProgram  = onScreen("classify.frag", 0, glsl.Smooth|glsl.Bodies)
	occlusionProgram = onScreen("occlusion.frag", 0, glsl.Smooth|glsl.Bodies)
	shaftsProgram    = onScreen("shafts.frag", 0, 0)
	smoothProgram    = onScreen("smooth.frag", 0, 0)
	softLightProgram = onScreen("soft_light.frag", 0, inSoftLight)
	lamplightProgram = onScreen("soft_light.frag", glsl.Lamps, inSoftLight|glsl.SmoothLamps)
	shadeProgram     = onScreen("shade.frag", glsl.Lit, outdoors&^glsl.Clouds|onSurfaces|glsl.Studio)
	bloomDownProgram = onScreen("bloom_down.frag", glsl.Lit, 0)
	bloomUpProgram   = onScreen("bloom_up.frag", 0, 0)
	tonemapProgram   = onScreen("tonemap.frag", glsl.Lit, glsl.Bloom|glsl.Godrays|glsl.Transparent|glsl.Studio|glsl.Antialias)
	antialiasProgram = onScreen("antialias.frag", 0, glsl.Transparent)
)

// These make shapes of their own.
var (
	creatureProgram       = glsl.Program{Vertex: "creature.vert", Fragment: "creature.frag", Always: glsl.Lit, Optional: lamplit}
	creatureShadowProgram = glsl.Program{Vertex: "creature.vert", Fragment: "shadow.frag", Always: glsl.FromSun}
	ghostProgram          = glsl.Program{Vertex: "creature.vert", Fragment: "ghost.frag", Always: glsl.Lit}
	tuftsProgram          = glsl.Program{Vertex: "tufts.vert", Fragment: "solid.frag", Optional: lamplit}
	leavesProgram         = glsl.Program{Vertex: "leaves.vert", Fragment: "solid.frag", Optional: outdoors}
	butterfliesProgram    = glsl.Program{Vertex: "butterflies.vert", Fragment: "solid.frag", Optional: outdoors}
	birdsProgram          = glsl.Program{Vertex: "birds.vert", Fragment: "solid.frag"}
	motesProgram          = glsl.Program{Vertex: "motes.vert", Fragment: "soft.frag", Optional: shadowed}
	fallProgram           = glsl.Program{Vertex: "fall.vert", Fragment: "soft.frag"}
	overlayProgram        = glsl.Program{Vertex: "overlay.vert", Fragment: "overlay.frag"}
)

// These draw bodies.
var (
	convexSurfaceProgram = glsl.Program{Vertex: "convex.vert", Fragment: "convex_surface.frag"}
	convexShadowProgram  = always(glsl.FromSun, convexSurfaceProgram)
	convexGhostProgram   = glsl.Program{Vertex: "convex.vert", Fragment: "convex_ghost.frag", Always: glsl.Lit}
	convexProgram        = glsl.Program{
		Vertex: "convex.vert", Fragment: "convex.frag", Always: glsl.Lit, Optional: outdoors&^glsl.Clouds | glsl.Studio,
	}
)

// These draw a true section.
var (
	figureSurfaceProgram = glsl.Program{Vertex: "figure.vert", Fragment: "figure_surface.frag", Optional: glsl.Ortho}
	figureShadowProgram  = glsl.Program{Vertex: "figure.vert", Fragment: "shadow.frag", Always: glsl.FromSun}
	figureProgram        = glsl.Program{
		Vertex: "figure.vert", Fragment: "figure.frag", Always: glsl.Lit | glsl.Studio, Optional: glsl.Shadows | glsl.AO,
	}
	hiddenLayersProgram = glsl.Program{Vertex: "figure.vert", Fragment: "figure.frag", Always: glsl.Lit | glsl.Studio | glsl.HiddenLayers}
	layersProgram       = onScreen("layers.frag", 0, 0)
	lineProgram         = glsl.Program{Vertex: "line.vert", Fragment: "line.frag", Always: glsl.Smooth}
)

// skyProgram draws what lies behind the fog.
var skyProgram = glsl.Program{
	Vertex: "fog.vert", Fragment: "sky.frag", Always: glsl.Lit,
	Optional: inTheSky | glsl.Underwater | glsl.Studio | glsl.Smooth | glsl.Relay,
}

// enlargeProgram makes the picture from a smaller one.
var enlargeProgram = glsl.Program{Vertex: "rectangle.vert", Fragment: "enlarge.frag"}

// fieldProgram draws a volume's values.
var fieldProgram = glsl.Program{Vertex: "screen.vert", Fragment: "field.frag", Optional: glsl.Maximum | glsl.Slices}

func onSections(fragment string, always, optional glsl.Features) glsl.Program {
	return glsl.Program{Vertex: "section.vert", Fragment: fragment, Always: always, Optional: optional}
}

func onScreen(fragment string, always, optional glsl.Features) glsl.Program {
	return glsl.Program{Vertex: "screen.vert", Fragment: fragment, Always: always, Optional: optional | glsl.Relay}
}

// always returns a program that is always built with some more features.
func always(more glsl.Features, p glsl.Program) glsl.Program {
	p.Always |= more
	return p
}
