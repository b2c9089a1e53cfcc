package render

import (
	"math"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/stream/drawlist"
	"github.com/hypercut/hypercut/shaders"
	"github.com/hypercut/hypercut/slice"
)

// setLife fills the frame block's weather, and gives the GPU the creatures.
func (r *Renderer) setLife() {
	b, sky, air, m := r.block, &r.frame.Sky, &r.frame.Air, &r.frame.Life
	b.Seed, b.Night = int32(r.frame.Seed), float32(sky.Night)
	b.SeaLevel, b.Deck = float32(air.Floor), float32(sky.CloudHeight)
	b.Rain, b.Snow, b.Wet, b.Overcast = float32(air.Rain), float32(air.Snow), float32(air.Wet), float32(sky.Overcast)
	b.Mist = float32(air.Mist)
	b.WindScale, b.GrassScale = float32(air.Wind), float32(m.Grass)
	b.AuroraScale = float32(sky.Aurora)
	b.Meteor = [2]mgl32.Vec4{direction(sky.Meteor.Head), direction(sky.Meteor.Tail)}
	b.Meteor[0][3] = float32(sky.Meteor.Brightness) * b.AuroraScale

	cut := r.frame.Sight.Pose.Cut()
	r.parts = r.parts[:0]
	for _, parts := range [...][]scene.Part{m.Bodies, m.Ghosts} {
		for i := range parts {
			r.parts = append(r.parts, packPart(&cut, &parts[i]))
		}
	}
	if len(r.parts) > 0 {
		r.polygons.parts.write(unsafe.Pointer(&r.parts[0]), len(r.parts)*int(unsafe.Sizeof(r.parts[0])))
	}
}

// packedPart is a part's four edges, its corner and its colour, as creature.vert reads them.
type packedPart [6]mgl32.Vec4

func packPart(cut *slice.Cut, p *scene.Part) (packed packedPart) {
	normal := cut.Frame().N
	for a, edge := range p.Edges {
		packed[a] = direction(cut.Project(edge))
		packed[a][3] = float32(math.Round(edge.Dot(normal) * slice.NormalScale))
	}
	packed[4] = direction(cut.Project(p.Corner))
	packed[4][3] = float32(math.Floor(-p.Corner.Dot(normal) * slice.NormalScale))
	packed[5] = direction(p.Colour)
	packed[5][3] = float32(p.Ghost)
	return packed
}

func (r *Renderer) drawBodies(p *program) {
	r.polygons.drawRange(p, drawlist.Range{Count: 8 * len(r.frame.Life.Bodies)}, floor)
}

func (r *Renderer) drawGhosts(p *program) {
	r.polygons.drawRange(p, drawlist.Range{First: 8 * len(r.frame.Life.Bodies), Count: 8 * len(r.frame.Life.Ghosts)}, floor)
}

func (r *Renderer) drawTufts(p *program) {
	lawn := r.frame.Geometry.Lawn
	gl.Uniform1i(p.first, int32(lawn.First))
	gl.Uniform1i(p.shift, floor.shift)
	gl.DrawArrays(gl.TRIANGLES, 0, int32(3*shaders.Blades*lawn.Count))
}

// swarm returns the draw for particles of some quads each, of which there are count times what share returns.
func swarm(count, quads int, share func(*job) float64) func(*Renderer, *program) {
	return func(r *Renderer, p *program) {
		r.polygons.drawRange(p, drawlist.Range{Count: quads * int(float64(count)*share(&r.frame))}, wall)
	}
}

// lifeFeatures returns those that the living world adds to a frame.
func (f *job) lifeFeatures() shaders.Features {
	inAir := f.Sight.Medium != hyper.Water
	return shaders.Windy.If(f.Air.Wind > 0) |
		shaders.Misty.If(inAir && f.Air.Mist > 0) |
		shaders.Raining.If(inAir && f.Air.Rain > 0) |
		shaders.Rainbow.If(inAir && f.Air.Rain > 0 && f.Sky.Overcast < shaders.Sunless && f.Sky.Sun[1] > 0) |
		shaders.Snowing.If(inAir && f.Air.Snow > 0) |
		shaders.Soaked.If(f.Air.Wet > 0) |
		shaders.Auroral.If(f.Sky.Aurora > 0 && !f.Output.Transparent) |
		shaders.Grassy.If(f.Geometry.Lawn.Count > 0) |
		shaders.Dusty.If(inAir && f.Life.Motes > 0) |
		shaders.Shedding.If(inAir && f.Life.Leaves > 0) |
		shaders.Fluttering.If(inAir && f.Life.Butterflies > 0) |
		shaders.Flocking.If(inAir && f.Life.Birds > 0) |
		shaders.Inhabited.If(len(f.Life.Bodies) > 0) |
		shaders.Haunted.If(len(f.Life.Ghosts) > 0)
}
