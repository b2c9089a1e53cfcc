package render

import (
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/hypercut/hypercut/internal/stream/drawlist"
	"github.com/hypercut/hypercut/shaders"
)

var sections = []resource{polygonWords, slots}

// passes is the frame, in order.
var passes = slices.Concat([]pass{
	{
		name: "shadows", program: shaders.Shadow, when: shaders.Shadows | shaders.Godrays,
		reads: sections, writes: []resource{shadowMap},
		state: state{depthTest: gl.LESS, depthWrite: true}, clear: true,
		draw: inCascades(drawlist.Cascades, func(r *Renderer, p *program, i int) { r.polygons.draw(p, r.frame.Geometry.Casters[i]) }),
	},
	{
		name: "wind", program: shaders.SwayingShadow, when: shaders.Shadows | shaders.Godrays, with: shaders.Windy,
		reads: sections, writes: []resource{shadowMap}, state: state{depthTest: gl.LESS, depthWrite: true},
		draw: inCascades(drawlist.SwayCascades, func(r *Renderer, p *program, _ int) { r.polygons.draw(p, r.frame.Geometry.FoliageCasters) }),
	},
	{
		name: "creatures", program: shaders.CreatureShadow, when: shaders.Shadows | shaders.Godrays, with: shaders.Inhabited,
		reads: []resource{parts}, writes: []resource{shadowMap}, state: state{depthTest: gl.LESS, depthWrite: true},
		draw: inCascades(drawlist.Cascades, func(r *Renderer, p *program, _ int) { r.drawBodies(p) }),
	},
	{
		name: "sky-light", program: shaders.Heights,
		reads: []resource{polygonWords, slots, materials}, writes: []resource{heights}, state: state{blend: highest}, clear: true,
		draw: func(r *Renderer, p *program) { r.polygons.draw(p, r.frame.Geometry.Cover) },
	},
	{name: "sky-light", program: shaders.Cover, reads: []resource{heights}, writes: []resource{coverRows}},
	{name: "sky-light", program: shaders.Cover, reads: []resource{coverRows}, writes: []resource{cover}, step: 1},
	{name: "clouds", program: shaders.Deck, when: shaders.Clouds, reads: []resource{noise}, writes: []resource{cloudMap}},
	{name: "aurora", program: shaders.Aurora, when: shaders.Auroral, reads: []resource{noise}, writes: []resource{auroraMap}},
	{name: "atmosphere", program: shaders.Scatter, writes: []resource{scatter}},
	{name: "atmosphere", program: shaders.Ambience, reads: []resource{scatter, cover}, writes: []resource{ambience}},
	{
		name: "geometry", program: shaders.Geometry, reads: sections, writes: []resource{surface, depth},
		state: state{depthTest: gl.LESS, depthWrite: true, cull: true}, clear: true,
		draw: func(r *Renderer, p *program) { r.polygons.draw(p, r.frame.Geometry.Opaque) },
	},
	{
		name: "wind", program: shaders.Swaying, when: shaders.Windy, reads: sections, writes: []resource{surface, depth},
		state: state{depthTest: gl.LESS, depthWrite: true, cull: true},
		draw:  func(r *Renderer, p *program) { r.polygons.draw(p, r.frame.Geometry.Foliage) },
	},
	{name: "ao", program: shaders.Occlusion, when: shaders.AO, reads: []resource{surface}, writes: []resource{dithered}},
	{name: "ao", program: shaders.Smooth, when: shaders.AO, reads: []resource{dithered}, writes: []resource{occlusion}},
	{name: "godrays", program: shaders.Shafts, when: shaders.Godrays, reads: []resource{surface, shadowMap}, writes: []resource{dithered}},
	{name: "godrays", program: shaders.Smooth, when: shaders.Godrays, reads: []resource{dithered}, writes: []resource{shafts}},
	{
		name: "shade", program: shaders.Shade,
		reads:  []resource{surface, materials, patterns, cover, scatter, ambience, shadowMap, occlusion, lampTable, lampPages, cloudMap, heights},
		writes: []resource{sceneColour}, state: state{depthTest: gl.GREATER}, clear: true,
	},
}, solidLife, []pass{
	{
		name: "water", when: shaders.Wet, reads: []resource{sceneColour}, writes: []resource{behind},
		draw: func(r *Renderer, _ *program) { r.copy(sceneColour, behind) },
	},
	{
		// Water replaces the pixel with its own mix of what is behind, and writes depth: the nearest layer wins.
		name: "water", program: shaders.Water, when: shaders.Wet,
		reads:  []resource{polygonWords, slots, surface, behind, cover, scatter, ambience, noise, shadowMap, cloudMap, auroraMap},
		writes: []resource{sceneColour, depth}, state: state{depthTest: gl.LESS, depthWrite: true},
		draw: func(r *Renderer, p *program) { r.polygons.draw(p, r.frame.Geometry.Water) },
	},
	{
		name: "sky", program: shaders.Sky, unless: shaders.Clear, reads: []resource{scatter, ambience, noise, cloudMap, auroraMap}, writes: []resource{sceneColour},
		state: state{depthTest: gl.LEQUAL, blend: under},
	},
	{
		name: "wireframe", program: shaders.Wireframe, when: shaders.Outlined,
		reads: sections, writes: []resource{sceneColour}, state: state{depthTest: gl.LEQUAL, blend: over},
		draw: func(r *Renderer, p *program) {
			r.polygons.outline(p, r.frame.Geometry.Opaque)
			r.polygons.outline(p, r.frame.Geometry.Water)
		},
	},
}, airyLife, bloomPasses(), []pass{
	{name: "tonemap", program: shaders.Tonemap, reads: []resource{sceneColour, ambience, bloom1, shafts, surface}, writes: []resource{jagged}},
	{
		name: "enlarge", unless: shaders.Antialiased, reads: []resource{jagged}, writes: []resource{picture},
		draw: func(r *Renderer, _ *program) { r.copy(jagged, picture) },
	},
	{name: "antialias", program: shaders.Antialias, when: shaders.Antialiased, reads: []resource{jagged}, writes: []resource{picture}},
})

// bloomPasses go down the pyramid and back up it.
func bloomPasses() (list []pass) {
	levels := []resource{sceneColour, bloom1, bloom2, bloom3, bloom4, bloom5, bloom6}
	for i := 1; i < len(levels); i++ {
		list = append(list, pass{
			name: "bloom", program: shaders.BloomDown, when: shaders.Bloom,
			reads: []resource{levels[i-1], ambience}, writes: levels[i : i+1], step: int32(i - 1),
		})
	}
	for i := len(levels) - 2; i >= 1; i-- {
		list = append(list, pass{
			name: "bloom", program: shaders.BloomUp, when: shaders.Bloom,
			reads: levels[i+1 : i+2], writes: levels[i : i+1], state: state{blend: over},
		})
	}
	return list
}

func geometryPass() int {
	return slices.IndexFunc(passes, func(p pass) bool { return p.program == shaders.Geometry })
}

// inCascades repeats a draw in the first n shadow maps.
func inCascades(n int, draw func(r *Renderer, p *program, cascade int)) func(*Renderer, *program) {
	return func(r *Renderer, p *program) {
		side := r.textures[shadowMap].height
		for i := range n {
			gl.Viewport(int32(i)*side, 0, side, side)
			gl.Uniform1i(p.step, int32(i))
			draw(r, p, i)
		}
	}
}
