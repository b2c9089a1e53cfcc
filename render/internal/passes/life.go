package passes

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/render/internal/glsl"
	"github.com/hypercut/hypercut/render/internal/gpu"
	"github.com/hypercut/hypercut/slice"
)

// setWeather fills in the uniforms of the clock, the sky and the air.
func (p *Pipeline) setWeather() {
	u, f := p.uniforms, p.frame
	u.Clock = float32(f.Clock%(glsl.Period*scene.TicksPerSecond)) / scene.TicksPerSecond
	u.Seed = int32(f.Seed)
	u.GrassScale = float32(f.Life.Grass)

	u.Night = float32(f.Sky.Night)
	u.Overcast = float32(f.Sky.Overcast)
	u.CloudScale = float32(f.Sky.Clouds)
	u.Deck = float32(f.Sky.CloudHeight)
	u.AuroraScale = float32(f.Sky.Aurora)
	u.Meteor = [2]mgl32.Vec4{direction(f.Sky.Meteor.Head), direction(f.Sky.Meteor.Tail)}
	u.Meteor[0][3] = float32(f.Sky.Meteor.Brightness) * u.AuroraScale

	u.Rain = float32(f.Air.Rain)
	u.Snow = float32(f.Air.Snow)
	u.Wet = float32(f.Air.Wet)
	u.Mist = float32(f.Air.Mist)
	u.WindScale = float32(f.Air.Wind)
	u.Floor = float32(f.Air.Floor)
}

// packedPart is a part's four edges, its corner and its colour, as creature.vert reads them.
type packedPart [6]mgl32.Vec4

// uploadParts gives the GPU the creatures' bodies, and then their ghosts.
func (p *Pipeline) uploadParts() {
	cut := p.frame.Sight.Pose.Cut()
	p.parts = p.parts[:0]
	for _, list := range [...][]scene.Part{p.frame.Life.Bodies, p.frame.Life.Ghosts} {
		for i := range list {
			p.parts = append(p.parts, packPart(&cut, &list[i]))
		}
	}
	if len(p.parts) > 0 {
		p.uploadArray(parts, len(p.parts)*len(packedPart{}), gpu.Bytes(p.parts))
	}
}

func packPart(cut *slice.Cut, part *scene.Part) (packed packedPart) {
	normal := cut.Frame().N
	for a, edge := range part.Edges {
		packed[a] = direction(cut.Project(edge))
		packed[a][3] = float32(math.Round(edge.Dot(normal) * slice.NormalScale))
	}
	packed[4] = direction(cut.Project(part.Corner))
	packed[4][3] = float32(math.Floor(-part.Corner.Dot(normal) * slice.NormalScale))
	packed[5] = direction(part.Colour)
	packed[5][3] = float32(part.Ghost)
	return packed
}
