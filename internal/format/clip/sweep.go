// Package clip makes runs of frames: loops, and contact sheets. It needs no GL.
package clip

import (
	"fmt"
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/shot"
	"github.com/hypercut/hypercut/slice"
)

// Kind is what changes from frame to frame.
type Kind uint8

// The kinds of sweep.
const (
	Tilt Kind = iota
	Travel
	Walk
	Orbit
	Cycle
)

// Kinds are their names.
var Kinds = []string{"tilt", "w", "walk", "orbit", "cycle"}

// Planes are the names of those that a tilt may turn in.
var Planes = []string{"zw", "xw", "yw"}

// Sweep is a change of a picture's settings through a range.
type Sweep struct {
	Kind Kind
	// From and To are offsets from the picture: turns for a tilt or an orbit, cells, or days.
	From, To float64
	// Plane indexes Planes.
	Plane int
	// Distance is how far ahead of the eye an orbit's centre is.
	Distance float64
}

// Usual returns a kind's sweep where no range is asked for. A sheet has some tiles.
func Usual(kind Kind, spec *shot.Spec, tiles int, onSheet bool) Sweep {
	s := Sweep{Kind: kind, To: [...]float64{Tilt: 1.0 / 12, Travel: 24, Walk: 24, Orbit: 1, Cycle: 1}[kind], Distance: 24}
	if onSheet && kind == Tilt {
		s.To = float64(max(tiles-1, 1)) * 5 / 360
	} else if onSheet && kind == Travel {
		s.To = float64(max(tiles-1, 1)) * 4
	}
	if !spec.InStudio() {
		return s
	}
	to, _ := spec.ToCentre()
	switch s.Distance = to.Len(); {
	case kind == Tilt && onSheet:
		s.To = 0.25
	case kind == Tilt:
		s.To = 1
	case kind == Travel:
		// Short of both ends, where there is nothing to see.
		s.From, s.To = spec.Thickness()
		margin := min((s.To-s.From)/float64(2*max(tiles, 2)), (s.To-s.From)/2-0.01)
		if !onSheet {
			margin = min(0.5, margin)
		}
		s.From, s.To = s.From+margin, s.To-margin
	}
	return s
}

// IsAngle reports whether the kind's range is one of angles.
func (k Kind) IsAngle() bool { return k == Tilt || k == Orbit }

// closes reports whether the range ends where it began: a whole number of turns or of days.
func (s *Sweep) closes() bool {
	span := s.To - s.From
	return s.Kind != Travel && s.Kind != Walk && math.Abs(span) > 0.5 && math.Abs(span-math.Round(span)) < 1e-4
}

// InLoop returns the offset in one of a loop's frames. A range that closes is gone round at a steady rate. Any other is
// gone out along and back, slowing at both ends, so that the last frame is the first again.
func (s *Sweep) InLoop(frame, frames int) float64 {
	if s.closes() {
		return s.From + math.Round(s.To-s.From)*float64(frame)/float64(frames)
	}
	_, cos := hyper.Degrees(180 * float64(min(frame, frames-1-frame)) / float64(max((frames-1)/2, 1))).Sincos()
	return s.From + (s.To-s.From)*(1-cos)/2
}

// OnSheet returns the offset in one of a sheet's tiles. They are evenly spaced, and none repeats another.
func (s *Sweep) OnSheet(tile, tiles int) float64 {
	if s.closes() {
		return s.InLoop(tile, tiles)
	}
	return s.From + (s.To-s.From)*float64(tile)/float64(max(tiles-1, 1))
}

// At returns the picture at an offset.
func (s *Sweep) At(spec shot.Spec, offset float64) shot.Spec {
	if offset == 0 {
		return spec
	}
	forward, right, _ := spec.Camera().Axes()
	switch s.Kind {
	case Tilt:
		var by [3]hyper.Angle
		by[s.Plane] = hyper.Degrees(360 * offset)
		spec.Pose = spec.Turned(hyper.Angles{ZW: by[0], XW: by[1], YW: by[2]})
	case Travel:
		spec.Pose = spec.Pose.Travel(hyper.ToFixed(offset))
	case Walk:
		spec.Pose = spec.Pose.Walk(slice.Vec{0, 1, 0}.Cross(right).Scale(offset))
	case Orbit:
		spec.Yaw = math.Remainder(spec.Yaw+360*offset, 360)
		turned, _, _ := spec.Camera().Axes()
		spec.Pose = spec.Pose.Walk(forward.Sub(turned).Scale(s.Distance))
	case Cycle:
		spec.Hour += offset
		spec.Hour -= math.Floor(spec.Hour)
	}
	return spec
}

// Label says what sets a picture of the sweep apart from the others.
func (s *Sweep) Label(spec *shot.Spec, offset float64) string {
	tidy := func(v float64) float64 { return math.Round(v*100)/100 + 0 }
	switch cut, angles := spec.Pose.Cut(), spec.Pose.Angles; s.Kind {
	case Tilt:
		degrees := [...]hyper.Angle{angles.ZW, angles.XW, angles.YW}[s.Plane].Radians() * 180 / math.Pi
		return fmt.Sprintf("%s %.5g°", [...]string{"ZW", "XW", "YW"}[s.Plane], tidy(degrees))
	case Travel:
		if cut.Frame().N[hyper.W] == 1 {
			return fmt.Sprintf("w = %.12g", tidy(spec.Pose.Eye[hyper.W].Float()))
		}
		return fmt.Sprintf("%+g along the normal", tidy(offset))
	case Orbit:
		return fmt.Sprintf("yaw %g°", tidy(spec.Yaw))
	case Cycle:
		minutes := int(math.Round(spec.Hour * 24 * 60))
		return fmt.Sprintf("%02d:%02d", minutes/60%24, minutes%60)
	}
	return fmt.Sprintf("%+g ahead", tidy(offset))
}
