package world

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
)

// Glide is a viewpoint that is heard of ten times a second, and moves evenly in between.
type Glide struct {
	// To is the last that was heard, and Now where it has got to.
	To, Now camera.Viewpoint
	before  camera.Viewpoint
	// left is the steps until it arrives.
	left int
	// stride is how far it has walked, and gait how briskly it is walking, from 0 to 1.
	stride, gait float64
}

const (
	// glideSteps is a little longer than the wait for news, so that a late message leaves no pause.
	glideSteps = 9
	// longestGlide is in cells. A longer move is a jump.
	longestGlide = 24
)

// Head starts it towards a viewpoint.
func (g *Glide) Head(to camera.Viewpoint) {
	switch {
	case to == g.To:
	case to.Pose.Eye.Sub(g.Now.Pose.Eye).Len() > longestGlide:
		g.Jump(to)
	default:
		g.To, g.left = to, glideSteps
	}
}

// Jump puts it at a viewpoint at once.
func (g *Glide) Jump(to camera.Viewpoint) { g.To, g.Now, g.before, g.left = to, to, to, 0 }

func (g *Glide) step() {
	g.before = g.Now
	if g.left > 0 {
		g.Now = between(g.Now, g.To, 1/float64(g.left))
		g.left--
	}
	moved := g.Now.Pose.Eye.Sub(g.before.Pose.Eye)
	moved[hyper.Y] = 0
	// A walk covers this in a step.
	const brisk = 0.06
	pace := min(moved.Len()/brisk, 1)
	g.stride += min(moved.Len(), 2*brisk)
	g.gait += 0.15 * (pace - g.gait)
}

// Ago returns where it was some share of a step ago.
func (g *Glide) Ago(share float64) camera.Viewpoint { return between(g.before, g.Now, 1-share) }

func between(from, to camera.Viewpoint, share float64) camera.Viewpoint {
	if share >= 1 {
		return to
	}
	return camera.Viewpoint{
		Pose:  camera.Between(from.Pose, to.Pose, share),
		Yaw:   math.Remainder(from.Yaw+share*math.Remainder(to.Yaw-from.Yaw, 360), 360),
		Pitch: from.Pitch + share*(to.Pitch-from.Pitch),
	}
}
