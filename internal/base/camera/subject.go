package camera

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// Subject is the place and size of an object that is looked at from outside.
type Subject struct {
	Centre hyper.Point
	// Radius bounds the object about its centre, and Bounds along the axes.
	Radius float64
	Bounds hyper.Region
	// Bare is how much of the radius is taken to be empty, and left out of the frame.
	Bare float64
}

// SubjectOf returns the subject that fills a region to its corners.
func SubjectOf(bounds hyper.Region) Subject {
	size := bounds.Size().Vec()
	return Subject{Centre: bounds.Min.Corner().Add(size.Scale(0.5)), Radius: size.Len() / 2, Bounds: bounds}
}

// FirstLook is the way that an object is first seen: from above, and from the low side of x and z.
var FirstLook = Viewpoint{Yaw: 56, Pitch: -24}

// MaxSpan is the most cells high that an orthographic picture can be.
const MaxSpan = 16384

// outer returns the radius with room for the cells' corners, and a margin.
func (s Subject) outer() float64 { return 1.04*(s.Radius-s.Bare) + 1 }

// Frame returns the pose with the camera's angles whose cut passes through the centre, and from whose eye all of the
// object is in the picture.
func (s Subject) Frame(c Camera, aspect float64) slice.Pose {
	forward, _, _ := c.Axes()
	x, y := Lens{Fov: c.Fov}.Spread(aspect)
	narrow := min(x, y)
	distance := math.Ceil(s.outer() * math.Sqrt(1+narrow*narrow) / narrow)
	return s.poseAt(forward.Scale(-distance), 0, c.Pose.Angles)
}

// WholeSpan returns the span of an orthographic picture that holds all of the object.
func (s Subject) WholeSpan(aspect float64) float64 {
	return min(math.Ceil(2*s.outer()*max(1, 1/aspect)), MaxSpan)
}

// ViewDistance returns how far an eye must see to take in all of the object.
func (s Subject) ViewDistance(eye hyper.Point) float64 {
	// It grows in steps, and has room for the fog's edge and for what is built beside the object.
	const step, most = 128, 1 << 16
	return min(math.Ceil((s.Centre.Sub(eye).Len()+2*s.Radius)*1.25/step)*step, most)
}

// ToCentre returns where the centre is from the eye: within the cut, and along its normal.
func (s Subject) ToCentre(pose slice.Pose) (within slice.Vec, off float64) {
	cut := pose.Cut()
	offset := s.Centre.Sub(pose.Eye)
	return cut.Project(offset), offset.Dot(cut.Frame().N)
}

// poseAt puts the eye at a point of a cut's frame about the centre. The point is put on a grid of that frame, so that
// turning there and back cannot let it creep.
func (s Subject) poseAt(within slice.Vec, off float64, angles hyper.Angles) slice.Pose {
	snap := func(v float64) float64 { return math.Round(v*1e6) / 1e6 }
	cut := slice.Through(s.Centre, angles)
	offset := cut.Lift(slice.Vec{snap(within[0]), snap(within[1]), snap(within[2])}).Add(cut.Frame().N.Scale(snap(off)))
	return slice.Pose{Eye: s.Centre.Add(offset), Angles: angles}
}

// Turn implements [Pivot]: the cut turns about the centre.
func (s Subject) Turn(pose slice.Pose, by hyper.Angles) slice.Pose {
	if by == (hyper.Angles{}) {
		return pose
	}
	within, off := s.ToCentre(pose)
	return s.poseAt(within.Scale(-1), -off, pose.Angles.Add(by))
}

// Orbit carries a viewpoint round the centre by some degrees, within the cut.
func (s Subject) Orbit(v Viewpoint, yaw, pitch float64) Viewpoint {
	to, _ := s.ToCentre(v.Pose)
	forward, right, up := v.Axes()
	ahead, aside, above := to.Dot(forward), to.Dot(right), to.Dot(up)
	v = v.Look(yaw, pitch)
	forward, right, up = v.Axes()
	v.Pose = v.Pose.Walk(to.Sub(forward.Scale(ahead).Add(right.Scale(aside)).Add(up.Scale(above))))
	return v
}

// Thickness returns how far the object reaches from a pose's cut, against its normal and along it.
func (s Subject) Thickness(pose slice.Pose) (low, high float64) {
	cut := pose.Cut()
	low = s.Bounds.Min.Corner().Sub(pose.Eye).Dot(cut.Frame().N)
	high = low
	for a, n := range cut.Frame().N {
		side := float64(s.Bounds.Size()[a])
		low += min(n, 0) * side
		high += max(n, 0) * side
	}
	_, centre := s.ToCentre(pose)
	return max(low, centre-s.Radius), min(high, centre+s.Radius)
}
