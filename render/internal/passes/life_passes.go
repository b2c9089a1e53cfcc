package passes

import (
	"github.com/hypercut/hypercut/internal/stream/drawlist"
	"github.com/hypercut/hypercut/render/internal/glsl"
	"github.com/hypercut/hypercut/render/internal/gpu"
)

// smallThings is what the shaders of things that are lit as they are drawn may read.
var smallThings = []resource{
	polygonWords, slots, parts, palette, heights, cover, skyMap, ambience, cloudMap, shadowMap, lampTable, lampPages,
	convexes, convexBounds, pointLights, clusters,
}

// solidLifePasses draw over the lit terrain, and hide what is behind.
var solidLifePasses = []pass{
	culled(solid("creatures", creatureProgram, glsl.ShowCreatures, (*Pipeline).drawBodies)),
	solid("grass", tuftsProgram, glsl.ShowGrass, (*Pipeline).drawTufts),
	solid("leaves", leavesProgram, glsl.DropsLeaves, func(p *Pipeline) { p.drawSwarm(3200*p.frame.Life.Leaves, 1) }),
	solid("butterflies", butterfliesProgram, glsl.ShowButterflies, func(p *Pipeline) { p.drawSwarm(130*p.frame.Life.Butterflies, 4) }),
	solid("birds", birdsProgram, glsl.ShowBirds, func(p *Pipeline) { p.drawSwarm(14*p.frame.Life.Birds, 5*glsl.Flock) }),
}

// airyLifePasses are blended over the sky too.
var airyLifePasses = []pass{
	culled(airy("creatures", ghostProgram, glsl.ShowGhosts, (*Pipeline).drawGhosts)),
	bodyGhostPass,
	culled(airy("glass", glassProgram, glsl.ShowGlass, func(p *Pipeline) { p.drawList(p.frame.Geometry.Glass) })),
	airy("motes", motesProgram, glsl.ShowMotes, func(p *Pipeline) { p.drawSwarm(5000*p.frame.Life.Motes, 1) }),
	airy("weather", fallProgram, glsl.Rain, func(p *Pipeline) { p.drawSwarm(9000*p.frame.Air.Rain, 1) }),
	airy("weather", fallProgram, glsl.Snow, func(p *Pipeline) {
		p.call.Ints[glsl.Step] = 1
		p.drawSwarm(14000*p.frame.Air.Snow, 1)
	}),
}

func solid(name string, program glsl.Program, when glsl.Features, draw func(*Pipeline)) pass {
	return pass{
		name: name, program: program, when: when, draw: draw,
		reads: smallThings, writes: []resource{sceneColour, depth}, state: nearest,
	}
}

func airy(name string, program glsl.Program, when glsl.Features, draw func(*Pipeline)) pass {
	return pass{
		name: name, program: program, when: when, draw: draw,
		reads: smallThings, writes: []resource{sceneColour}, state: gpu.State{DepthTest: gpu.Less, Blend: gpu.Premultiplied},
	}
}

func culled(s pass) pass {
	s.state.Cull = true
	return s
}

// partFaces is how many hyperfaces a part of a creature has.
const partFaces = 8

func (p *Pipeline) drawBodies() {
	p.drawRange(drawlist.Range{Count: partFaces * len(p.frame.Life.Bodies)}, hexagon)
}

func (p *Pipeline) drawGhosts() {
	life := &p.frame.Life
	p.drawRange(drawlist.Range{First: partFaces * len(life.Bodies), Count: partFaces * len(life.Ghosts)}, hexagon)
}

func (p *Pipeline) drawTufts() {
	lawn := p.frame.Geometry.Lawn
	p.startAt(lawn.First, hexagon)
	p.drawVertices(gpu.Triangles, 3*glsl.Blades*lawn.Count)
}

// drawSwarm draws particles of some quads each.
func (p *Pipeline) drawSwarm(count float64, quads int) {
	p.drawRange(drawlist.Range{Count: quads * int(count)}, quad)
}
