package render

import (
	"math"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/shot"
	"github.com/hypercut/hypercut/internal/stream/drawlist"
	"github.com/hypercut/hypercut/shaders"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

// deckHeight is the clouds'. An eye that comes near lifts them.
const deckHeight, leastDeck = 230, 90

// setLife fills the frame block's weather, and gives the GPU the creatures.
func (r *Renderer) setLife() {
	b, spec, m := r.block, r.frame.Spec, r.frame.Life
	height := r.frame.Sight.Pose.Eye[hyper.Y].Float()
	b.Seed, b.Night = int32(m.Seed), float32(spec.Night())
	b.SeaLevel, b.Deck = float32(terrain4d.SeaLevel-height), float32(min(max(deckHeight-height, leastDeck), 2*deckHeight))
	b.Rain, b.Snow, b.Wet, b.Overcast = float32(m.Rain), float32(m.Snow), float32(m.Wet), float32(m.Overcast)
	b.Mist = float32(m.Mist * spec.Scale(shot.Mist))
	b.WindScale, b.GrassScale = float32(spec.Scale(shot.Wind)), float32(spec.Scale(shot.Grass))
	b.AuroraScale = float32(spec.Scale(shot.Aurora) * spec.Night())
	b.Meteor = [2]mgl32.Vec4{direction(m.Meteor.Head), direction(m.Meteor.Tail)}
	b.Meteor[0][3] = float32(m.Meteor.Brightness) * b.AuroraScale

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
func swarm(count, quads int, share func(*Frame) float64) func(*Renderer, *program) {
	return func(r *Renderer, p *program) {
		r.polygons.drawRange(p, drawlist.Range{Count: quads * int(float64(count)*share(&r.frame))}, wall)
	}
}

func scaleOf(e shot.Effect) func(*Frame) float64 {
	return func(f *Frame) float64 { return f.Spec.Scale(e) }
}

// lifeFeatures returns those that the living world adds to a frame.
func (f *Frame) lifeFeatures() shaders.Features {
	spec, m, inAir := f.Spec, f.Life, f.Sight.Medium != hyper.Water
	flying := func(e shot.Effect) bool { return inAir && spec.Scale(e) > 0 }
	return shaders.Windy.If(spec.Scale(shot.Wind) > 0) |
		shaders.Misty.If(flying(shot.Mist)) |
		shaders.Raining.If(m.Rain > 0 && inAir) |
		shaders.Rainbow.If(m.Rain > 0 && inAir && m.Overcast < shaders.Sunless && spec.Sun()[1] > 0) |
		shaders.Snowing.If(m.Snow > 0 && inAir) |
		shaders.Soaked.If(m.Wet > 0) |
		shaders.Auroral.If(spec.Scale(shot.Aurora)*spec.Night() > 0 && !spec.Transparent) |
		shaders.Grassy.If(f.Geometry.Lawn.Count > 0) |
		shaders.Dusty.If(flying(shot.Motes)) |
		shaders.Shedding.If(flying(shot.Leaves)) |
		shaders.Fluttering.If(flying(shot.Butterflies) && spec.Night() < 1) |
		shaders.Flocking.If(flying(shot.Birds) && spec.Night() < 1) |
		shaders.Inhabited.If(len(m.Bodies) > 0) |
		shaders.Haunted.If(len(m.Ghosts) > 0)
}
