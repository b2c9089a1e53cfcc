package protocol

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
)

// Coarse is a viewpoint that is exact enough to draw a figure at: x, y, z and w in 64ths of a cell, and then the yaw, the pitch, ZW, XW
// and YW in 1024ths of a turn.
type Coarse [9]int64

const (
	lengthStep = hyper.Unit / 64
	angleStep  = 1 << 22
	degreeStep = 360.0 / 1024
)

// CoarseOf rounds a viewpoint.
func CoarseOf(v camera.Viewpoint) (c Coarse) {
	for a, x := range v.Pose.Eye {
		c[a] = int64((x + hyper.Fixed(math.Copysign(float64(lengthStep/2), float64(x)))) / lengthStep)
	}
	for i, degrees := range [...]float64{v.Yaw, v.Pitch} {
		c[4+i] = int64(math.Round(degrees / degreeStep))
	}
	for i, angle := range [...]hyper.Angle{v.Pose.Angles.ZW, v.Pose.Angles.XW, v.Pose.Angles.YW} {
		c[6+i] = int64(math.Round(float64(angle) / angleStep))
	}
	return c
}

// Viewpoint undoes [CoarseOf], as far as that can be done.
func (c *Coarse) Viewpoint() (v camera.Viewpoint) {
	for a := range v.Pose.Eye {
		v.Pose.Eye[a] = hyper.Fixed(c[a]) * lengthStep
	}
	v.Yaw, v.Pitch = float64(c[4])*degreeStep, float64(c[5])*degreeStep
	v.Pose.Angles = hyper.Angles{ZW: hyper.Angle(c[6] * angleStep), XW: hyper.Angle(c[7] * angleStep), YW: hyper.Angle(c[8] * angleStep)}
	return v
}

// Move is a player's number, and then how each part of their [Coarse] viewpoint has changed, without the zeros at the end. The first is
// from all zeros.
type Move []int64

// MoveOf returns a player's from one viewpoint to another.
func MoveOf(id int, from, to *Coarse) Move {
	m := append(make(Move, 0, 1+len(to)), int64(id))
	for i := range to {
		m = append(m, to[i]-from[i])
	}
	for len(m) > 1 && m[len(m)-1] == 0 {
		m = m[:len(m)-1]
	}
	return m
}

// ID returns the player's number, or 0 if it has none.
func (m Move) ID() int {
	if len(m) == 0 {
		return 0
	}
	return int(m[0])
}

// Apply makes the move.
func (m Move) Apply(to *Coarse) {
	for i := 0; i < len(to) && i+1 < len(m); i++ {
		to[i] += m[i+1]
	}
}
