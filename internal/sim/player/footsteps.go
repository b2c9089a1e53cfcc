package player

import (
	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/sound"
	"github.com/hypercut/hypercut/internal/sim/body"
)

// gait is what the noises of walking go by.
type gait struct {
	// walked is the cells since the last footstep.
	walked                   float64
	wasGrounded, wasSwimming bool
}

// makeFootsteps makes the noises of a step on foot that began at an eye.
func (p *Player) makeFootsteps(from hyper.Point) {
	const stride, stroke, hardFall = 1.9, 3, 14
	g, b := &p.gait, &p.body
	move := p.Pose.Eye.Sub(from)
	fall := -move[hyper.Y] / StepSeconds / hardFall
	soles := p.Pose.Eye.Add(hyper.Vec{hyper.Y: -body.EyeHeight.Float() - 0.01})
	g.walked += move.Len()
	switch {
	case b.Swimming && !g.wasSwimming:
		p.World.Splash(soles.Add(hyper.Vec{hyper.Y: 1}), 0.3+max(fall, 0))
	case b.Swimming && g.walked > stroke:
		g.walked = 0
		p.World.Sound(sound.Effect{Deed: sound.Splash}, soles, 0.2)
	case b.Grounded && !b.Swimming && (!g.wasGrounded || g.walked > stride):
		g.walked = 0
		p.World.Sound(sound.Effect{Deed: sound.Step, Material: p.World.MaterialOf(p.At(soles.Cell()))}, soles, 0.6+max(fall, 0))
	}
	g.wasGrounded, g.wasSwimming = b.Grounded, b.Swimming
}
