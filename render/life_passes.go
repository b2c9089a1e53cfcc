package render

import (
	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/hypercut/hypercut/shaders"
)

// smallThings is what the shaders of things that are lit as they are drawn may read.
var smallThings = []resource{polygonWords, slots, parts, materials, heights, cover, scatter, ambience, cloudMap, shadowMap, lampTable, lampPages}

// solidLife is drawn over the lit terrain, and hides what is behind it.
var solidLife = []pass{
	solid("creatures", shaders.Creature, shaders.Inhabited, true, (*Renderer).drawBodies),
	solid("grass", shaders.Tufts, shaders.Grassy, false, (*Renderer).drawTufts),
	solid("leaves", shaders.Leaves, shaders.Shedding, false, swarm(3200, 1, func(f *job) float64 { return f.Life.Leaves })),
	solid("butterflies", shaders.Butterflies, shaders.Fluttering, false, swarm(130, 4, func(f *job) float64 { return f.Life.Butterflies })),
	solid("birds", shaders.Birds, shaders.Flocking, false, swarm(14, 5*shaders.Flock, func(f *job) float64 { return f.Life.Birds })),
}

// airyLife is blended over the sky too.
var airyLife = []pass{
	airy("creatures", shaders.Ghost, shaders.Haunted, 0, (*Renderer).drawGhosts),
	airy("motes", shaders.Motes, shaders.Dusty, 0, swarm(5000, 1, func(f *job) float64 { return f.Life.Motes })),
	airy("weather", shaders.Fall, shaders.Raining, 0, swarm(9000, 1, func(f *job) float64 { return f.Air.Rain })),
	airy("weather", shaders.Fall, shaders.Snowing, 1, swarm(14000, 1, func(f *job) float64 { return f.Air.Snow })),
}

func solid(name string, p shaders.Program, when shaders.Features, cull bool, draw func(*Renderer, *program)) pass {
	return pass{
		name: name, program: p, when: when, reads: smallThings, writes: []resource{sceneColour, depth},
		state: state{depthTest: gl.LESS, depthWrite: true, cull: cull}, draw: draw,
	}
}

func airy(name string, p shaders.Program, when shaders.Features, step int32, draw func(*Renderer, *program)) pass {
	return pass{
		name: name, program: p, when: when, reads: smallThings, writes: []resource{sceneColour}, step: step,
		state: state{depthTest: gl.LESS, blend: premultiplied, cull: p == shaders.Ghost}, draw: draw,
	}
}
