package passes

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/stream/drawlist"
	"github.com/hypercut/hypercut/render/internal/glsl"
	"github.com/hypercut/hypercut/render/internal/gpu"
)

var ofConvexes = []resource{convexes, convexBounds}

var (
	bodySurfacePass = pass{
		name: "bodies", program: convexSurfaceProgram, when: glsl.Bodies,
		reads: ofConvexes, writes: []resource{surface, depth}, state: nearestFront, draw: (*Pipeline).drawSolids,
	}
	bodyShadowPass = pass{
		name: "bodies", program: convexShadowProgram, when: needShadowMap, with: glsl.Bodies,
		reads: ofConvexes, writes: []resource{shadowMap}, state: nearestFront,
		draw: inCascades(drawlist.Cascades, func(p *Pipeline, _ int) { p.drawSolids() }),
	}
	bodyPass = pass{
		name: "bodies", program: convexProgram, when: glsl.Bodies, unless: glsl.Smooth,
		reads:  []resource{convexes, convexBounds, surface, softLight, skyMap, ambience, shadowMap, heights},
		writes: []resource{sceneColour}, state: gpu.State{Cull: true}, draw: (*Pipeline).drawSolids,
	}
	bodyGhostPass = culled(airy("bodies", convexGhostProgram, glsl.ShowBodyGhosts, func(p *Pipeline) {
		p.drawConvexes(len(p.frame.Toys.Solids), len(p.frame.Toys.Ghosts))
	}))
)

func (p *Pipeline) drawSolids() { p.drawConvexes(0, len(p.frame.Toys.Solids)) }

func (p *Pipeline) drawConvexes(first, count int) {
	const boxVertices = 36
	p.call.Ints[glsl.First] = int32(first)
	p.drawVertices(gpu.Triangles, boxVertices*count)
}

// uploadBodies gives the GPU the solids, then the ghosts, and the bounds of both.
func (p *Pipeline) uploadBodies() {
	toys := &p.frame.Toys
	if len(toys.Solids)+len(toys.Ghosts) == 0 {
		return
	}
	p.packed = p.packed[:0]
	for _, list := range [...][]scene.Convex{toys.Solids, toys.Ghosts} {
		for i := range list {
			p.packed = append(p.packed, new(packConvex(&list[i]))[:]...)
		}
	}
	p.uploadArray(convexes, len(p.packed), gpu.Bytes(p.packed))
	p.packed = p.packed[:0]
	for _, b := range toys.Bounds {
		p.packed = append(p.packed, lattice(b.Vec), mgl32.Vec4{float32(b.Limit)})
	}
	p.uploadArray(convexBounds, len(p.packed), gpu.Bytes(p.packed))
}

// packConvex lays one out as convex.vert reads it.
func packConvex(c *scene.Convex) [glsl.ConvexTexels]mgl32.Vec4 {
	traits := 0
	for trait, has := range [...]bool{glsl.RoundBody: c.IsRound, glsl.GlowingBody: c.Glows, glsl.PlainBody: c.Plain} {
		if has {
			traits |= trait
		}
	}
	return [...]mgl32.Vec4{
		ending(c.Centre, float64(c.First)), ending(c.Half, float64(c.Count)),
		lattice(c.Origin), lattice(c.Axes[0]), lattice(c.Axes[1]), lattice(c.Axes[2]),
		ending(c.Colour, c.Ghost), {float32(traits)},
	}
}

func ending(v [3]float64, last float64) mgl32.Vec4 {
	return lattice([4]float64{v[0], v[1], v[2], last})
}
