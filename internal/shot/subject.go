package shot

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// Subject is an object that is looked at from outside, in a studio's light. The zero Subject is a landscape.
type Subject struct {
	Centre hyper.Point
	// Radius bounds it about its centre, and Bounds along the axes.
	Radius float64
	Bounds hyper.Region
	// Bare is how much of the radius is taken to be empty, and left out of the frame.
	Bare float64
}

// outer is the radius with room for the cells' corners, and a margin.
func (s *Subject) outer() float64 { return 1.04*(s.Radius-s.Bare) + 1 }

// InStudio reports whether the picture is of an object.
func (s *Spec) InStudio() bool { return s.Subject.Radius > 0 }

// The way that an object is first seen: from above, and from the low side of x and z.
const studioYaw, studioPitch = 56, -24

// Present makes the picture one of an object, on the flat cut. It has yet to be framed.
func (s *Spec) Present(subject Subject) {
	s.Subject, s.Pose, s.Radius = subject, slice.Pose{}, 0
	s.Yaw, s.Pitch = studioYaw, studioPitch
}

// Frame puts the cut through the object's centre, and the eye where all of the object is in the picture.
func (s *Spec) Frame() {
	camera := s.Camera()
	camera.Span = 0
	forward, _, _ := camera.Axes()
	x, y := camera.Spread()
	narrow := min(x, y)
	s.Pose.Eye = s.fromCentre(forward.Scale(-math.Ceil(s.Subject.outer()*math.Sqrt(1+narrow*narrow)/narrow)), 0, s.Pose.Angles)
}

// WholeSpan returns the span of an orthographic picture that holds all of the object.
func (s *Spec) WholeSpan() float64 {
	return min(math.Ceil(2*s.Subject.outer()*max(1, float64(s.Height)/float64(s.Width))), MaxSpan)
}

// ToCentre returns where the object's centre is from the eye: within the cut, and along its normal.
func (s *Spec) ToCentre() (within slice.Vec, off float64) {
	cut, offset := s.Pose.Cut(), s.Subject.Centre.Sub(s.Pose.Eye)
	return cut.Project(offset), offset.Dot(cut.Frame().N)
}

// fromCentre returns a point of a cut's frame about the centre. It is put on a grid of that frame, so that turning
// there and back cannot let it creep.
func (s *Spec) fromCentre(within slice.Vec, off float64, angles hyper.Angles) hyper.Point {
	snap := func(v float64) float64 { return math.Round(v*1e6) / 1e6 }
	cut := slice.Through(s.Subject.Centre, angles)
	return s.Subject.Centre.Add(cut.Lift(slice.Vec{snap(within[0]), snap(within[1]), snap(within[2])}).Add(cut.Frame().N.Scale(snap(off))))
}

// Turned returns the pose with the cut turned: about the eye, or about an object's centre.
func (s *Spec) Turned(by hyper.Angles) slice.Pose {
	pose := s.Pose.Turn(by)
	if s.InStudio() && by != (hyper.Angles{}) {
		within, off := s.ToCentre()
		pose.Eye = s.fromCentre(within.Scale(-1), -off, pose.Angles)
	}
	return pose
}

// Orbit turns the camera about the object's centre by some degrees, within the cut.
func (s *Spec) Orbit(yaw, pitch float64) {
	to, _ := s.ToCentre()
	forward, right, up := s.Camera().Axes()
	ahead, aside, above := to.Dot(forward), to.Dot(right), to.Dot(up)
	s.Yaw, s.Pitch = math.Remainder(s.Yaw+yaw, 360), min(max(s.Pitch+pitch, -90), 90)
	forward, right, up = s.Camera().Axes()
	s.Pose = s.Pose.Walk(to.Sub(forward.Scale(ahead).Add(right.Scale(aside)).Add(up.Scale(above))))
}

// Thickness returns how far the object reaches from the cut, against its normal and along it.
func (s *Spec) Thickness() (low, high float64) {
	cut, bounds := s.Pose.Cut(), s.Subject.Bounds
	_, centre := s.ToCentre()
	low = bounds.Min.Corner().Sub(s.Pose.Eye).Dot(cut.Frame().N)
	high = low
	for a, n := range cut.Frame().N {
		low, high = low+min(n, 0)*float64(bounds.Size()[a]), high+max(n, 0)*float64(bounds.Size()[a])
	}
	return max(low, centre-s.Subject.Radius), min(high, centre+s.Subject.Radius)
}

// studioLight comes from over the camera's left shoulder.
func (s *Spec) studioLight() slice.Vec {
	forward, right, up := s.Camera().Axes()
	return up.Scale(0.56).Sub(forward.Scale(0.74)).Sub(right.Scale(0.4)).Unit()
}
