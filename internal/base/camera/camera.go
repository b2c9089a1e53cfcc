// Package camera says where a picture is taken from, and how an object is framed in it.
package camera

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// Viewpoint is an eye on a cut, and the way that it looks within the cut.
type Viewpoint struct {
	Pose slice.Pose
	// Yaw and Pitch are in degrees.
	Yaw, Pitch float64
}

// Axes returns the unit vectors into the picture, across it and up it.
func (v Viewpoint) Axes() (forward, right, up slice.Vec) {
	sinYaw, cosYaw := hyper.Degrees(v.Yaw).Sincos()
	sinPitch, cosPitch := hyper.Degrees(v.Pitch).Sincos()
	forward = slice.Vec{cosYaw * cosPitch, sinPitch, sinYaw * cosPitch}
	right = slice.Vec{-sinYaw, 0, cosYaw}
	return forward, right, right.Cross(forward)
}

// Look returns the viewpoint with the head turned by some degrees. The pitch stops at straight up and straight down.
func (v Viewpoint) Look(yaw, pitch float64) Viewpoint {
	v.Yaw = math.Remainder(v.Yaw+yaw, 360)
	v.Pitch = min(max(v.Pitch+pitch, -90), 90)
	return v
}

// Between returns the pose some share of the way from one to another. If they have the same cut, so has it.
func Between(before, now slice.Pose, share float64) slice.Pose {
	if before == now {
		return now
	}
	left, cut := 1-share, now.Cut()
	back := before.Eye.Sub(now.Eye).Scale(left)
	// Walking must not disturb the cut, so the part within it is walked and the rest travelled.
	pose := now.Walk(cut.Project(back))
	if before.Cut() == cut {
		return pose
	}
	return pose.Travel(hyper.ToFixed(back.Dot(cut.Frame().N))).Turn(before.Angles.Sub(now.Angles).Scale(left))
}

// Lens is how much a camera takes in.
type Lens struct {
	// Fov is the vertical field of view, in degrees.
	Fov float64
	// Span, if it is not 0, is the height in cells of an orthographic picture, which shows what is behind the eye too.
	Span float64
}

// Ortho reports whether the lens has no perspective.
func (l Lens) Ortho() bool { return l.Span > 0 }

// Spread returns half the width and height, at distance 1, of a picture whose width over its height is aspect.
func (l Lens) Spread(aspect float64) (x, y float64) {
	y = math.Tan(l.Fov * math.Pi / 360)
	if l.Ortho() {
		y = l.Span / 2
	}
	return y * aspect, y
}

// Camera is a lens at a viewpoint.
type Camera struct {
	Viewpoint
	Lens
}

// Rays are the directions through a picture's pixels.
type Rays struct{ topLeft, across, down slice.Vec }

// Rays returns the rays of a picture of that size.
func (c Camera) Rays(width, height int) Rays {
	forward, right, up := c.Axes()
	x, y := c.Spread(float64(width) / float64(height))
	return Rays{
		topLeft: forward.Sub(right.Scale(x)).Add(up.Scale(y)),
		across:  right.Scale(2 * x / float64(width)),
		down:    up.Scale(-2 * y / float64(height)),
	}
}

// Through returns the ray through a pixel's centre. It reaches depth 1 along the forward axis.
func (r *Rays) Through(x, y int) slice.Vec {
	return r.topLeft.Add(r.across.Scale(float64(x) + 0.5)).Add(r.down.Scale(float64(y) + 0.5))
}

// Pivot is what the cut turns about.
type Pivot interface {
	Turn(pose slice.Pose, by hyper.Angles) slice.Pose
}

// Eye is the pivot of someone who stands in a landscape.
type Eye struct{}

// Turn implements [Pivot].
func (Eye) Turn(pose slice.Pose, by hyper.Angles) slice.Pose { return pose.Turn(by) }
