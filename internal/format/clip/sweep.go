// Package clip makes runs of frames: loops, and contact sheets. It needs no GL.
package clip

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"strings"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/source/volume"
	"github.com/hypercut/hypercut/slice"
)

// Sweep is a change of a shot through a range.
type Sweep struct {
	Kind config.SweepKind
	// From and To are offsets from the shot: turns for a tilt or an orbit, cells, or days.
	From, To float64
	// A tilt turns in Plane, about Pivot.
	Plane config.Plane
	Pivot camera.Pivot
	// Distance is how far ahead of the eye an orbit's centre is.
	Distance float64

	// A sheet through an object may have stops in place of a range, and a clip through one may keep to some stretches.
	passage    Passage
	stops      []float64
	stretches  []stretch
	ofPolytope bool
	// played is the volume whose layers are the stops.
	played *volume.Volume
}

// usualEnds are where a clip's range ends if none is asked for.
var usualEnds = [...]float64{
	config.SweepTilt: 1.0 / 12, config.SweepTravel: 24, config.SweepWalk: 24, config.SweepOrbit: 1, config.SweepCycle: 1,
	config.SweepPlay: 0,
}

// SweepOf returns the sweep that some settings ask for, from a pose in a source. use is config.Clip or config.Sheet.
func SweepOf(settings config.Values, use *config.Setting[config.SweepKind], src catalog.Source, pose slice.Pose) (Sweep, error) {
	kind, grid := use.Get(settings), config.Grid.Get(settings)
	tiles, onSheet := grid.X*grid.Y, use == config.Sheet
	s := Sweep{
		Kind: kind, To: usualEnds[kind], Plane: config.SweepPlane.Get(settings), Pivot: src.Pivot(),
		Distance: config.OrbitDistance.Default,
	}
	steps := float64(max(tiles-1, 1))
	switch {
	case onSheet && kind == config.SweepTilt:
		s.To = steps * 5 / 360
	case onSheet && kind == config.SweepTravel:
		s.To = steps * 4
	}
	object, isObject := src.(catalog.Object)
	if isObject {
		s.fit(object.Subject(), pose, tiles, onSheet)
		s.passage = PassageOf(object, pose)
		_, s.ofPolytope = object.(catalog.Polyhedral)
	}
	if distance, given := config.OrbitDistance.Lookup(settings); given {
		s.Distance = distance
	}
	var err error
	text, hasRange := config.Sweep.Lookup(settings)
	switch {
	case kind == config.SweepPlay:
		err = s.play(src, pose, text)
		if onSheet {
			s.stops = spread(s.stops, tiles)
		}
	case hasRange:
		s.From, s.To, err = ParseRange(kind, text)
	case !isObject || kind != config.SweepTravel:
	case !onSheet:
		s.stretches = s.passage.stretches()
	case config.Stops.Given(settings):
		s.stops, err = s.passage.stops(config.Stops.Get(settings))
	}
	return s, err
}

// Tiles returns how many a sheet of the sweep has on a grid.
func (s *Sweep) Tiles(grid image.Point) int { return cmp.Or(len(s.stops), grid.X*grid.Y) }

// fit makes the sweep the usual one of an object.
func (s *Sweep) fit(subject camera.Subject, pose slice.Pose, tiles int, onSheet bool) {
	to, _ := subject.ToCentre(pose)
	s.Distance = to.Len()
	switch {
	case s.Kind == config.SweepTilt && onSheet:
		s.To = 0.25
	case s.Kind == config.SweepTilt:
		s.To = 1
	case s.Kind == config.SweepTravel:
		// It stops short of both ends, where there is nothing to see.
		low, high := subject.Thickness(pose)
		margin := min((high-low)/float64(2*max(tiles, 2)), (high-low)/2-0.01)
		if !onSheet {
			margin = min(0.5, margin)
		}
		s.From, s.To = low+margin, high-margin
	}
}

// IsAngle reports whether a kind's range is one of angles.
func IsAngle(kind config.SweepKind) bool {
	return kind == config.SweepTilt || kind == config.SweepOrbit
}

// ParseRange reads a range in a kind's own units.
func ParseRange(kind config.SweepKind, text string) (from, to float64, err error) {
	end := func(text string) (float64, error) {
		switch {
		case IsAngle(kind):
			return parse.Turns(text)
		case kind == config.SweepPlay:
			layer, err := parse.Integer(text, 0, volume.MaxSide)
			return float64(layer), err
		case kind == config.SweepCycle:
			return parse.Number(text, -100, 100)
		}
		return parse.Number(text, -1e6, 1e6)
	}
	first, second, err := parse.Pair(text, ":", "-8:8")
	if err != nil {
		return 0, 0, err
	}
	if from, err = end(first); err != nil {
		return 0, 0, err
	}
	to, err = end(second)
	if err == nil && from == to {
		err = errors.New("its two ends are the same")
	}
	return from, to, err
}

// closes reports whether the range ends where it began: a whole number of turns or of days.
func (s *Sweep) closes() bool {
	span := s.To - s.From
	return s.Kind != config.SweepTravel && s.Kind != config.SweepWalk && math.Abs(span) > 0.5 && math.Abs(span-math.Round(span)) < 1e-4
}

// InLoop returns the offset in one of a loop's frames. A range that closes is gone round at a steady rate. Any other is
// gone out along and back, slowing at both ends, so that the last frame is the first again. A volume is played once.
func (s *Sweep) InLoop(frame, frames int) float64 {
	if s.played != nil {
		return s.stops[frame*len(s.stops)/frames]
	}
	if s.closes() {
		return s.From + math.Round(s.To-s.From)*float64(frame)/float64(frames)
	}
	out, half := float64(min(frame, frames-1-frame)), float64(max((frames-1)/2, 1))
	if len(s.stretches) > 0 {
		// The ends of an object are where there is least to see, so it does not slow there.
		return along(s.stretches, out/half)
	}
	_, cos := hyper.Degrees(180 * out / half).Sincos()
	return s.From + (s.To-s.From)*(1-cos)/2
}

// OnSheet returns the offset in one of a sheet's tiles. They are evenly spaced, and none repeats another.
func (s *Sweep) OnSheet(tile, tiles int) float64 {
	if s.stops != nil {
		return s.stops[tile]
	}
	if s.closes() {
		return s.InLoop(tile, tiles)
	}
	return s.From + (s.To-s.From)*float64(tile)/float64(max(tiles-1, 1))
}

// At returns the shot at an offset.
func (s *Sweep) At(shot scene.Shot, offset float64) scene.Shot {
	if offset == 0 {
		return shot
	}
	c := &shot.Camera
	forward, right, _ := c.Axes()
	switch s.Kind {
	case config.SweepTilt:
		var by hyper.Angles
		*s.Plane.Of(&by) = hyper.Degrees(360 * offset)
		c.Pose = s.Pivot.Turn(c.Pose, by)
	case config.SweepTravel, config.SweepPlay:
		if s.stops != nil {
			c.Pose = Carry(c.Pose, offset)
		} else {
			c.Pose = c.Pose.Travel(hyper.ToFixed(offset))
		}
	case config.SweepWalk:
		c.Pose = c.Pose.Walk(slice.Vec{0, 1, 0}.Cross(right).Scale(offset))
	case config.SweepOrbit:
		c.Yaw = math.Remainder(c.Yaw+360*offset, 360)
		turned, _, _ := c.Axes()
		c.Pose = c.Pose.Walk(forward.Sub(turned).Scale(s.Distance))
	case config.SweepCycle:
		hour := shot.Time.Hour + offset
		shot.Time.Hour = hour - math.Floor(hour)
	}
	return shot
}

// Label says what sets a shot of the sweep apart from the others.
func (s *Sweep) Label(shot *scene.Shot, offset float64) string {
	// Adding 0 turns a negative zero into a plain one.
	tidy := func(v float64) float64 { return math.Round(v*100)/100 + 0 }
	pose := shot.Camera.Pose
	switch s.Kind {
	case config.SweepTilt:
		degrees := s.Plane.Of(&pose.Angles).Radians() * 180 / math.Pi
		return fmt.Sprintf("%s %.5g°", strings.ToUpper(s.Plane.String()), tidy(degrees))
	case config.SweepTravel:
		if s.stops != nil {
			return s.passage.label(offset)
		}
		if cut := pose.Cut(); cut.Frame().N[hyper.W] == 1 {
			return fmt.Sprintf("w = %.12g", tidy(pose.Eye[hyper.W].Float()))
		}
		return fmt.Sprintf("%+g along the normal", tidy(offset))
	case config.SweepPlay:
		return s.played.When(new(pose.Cut()))
	case config.SweepOrbit:
		return fmt.Sprintf("yaw %g°", tidy(shot.Camera.Yaw))
	case config.SweepCycle:
		minutes := int(math.Round(shot.Time.Hour * 24 * 60))
		return fmt.Sprintf("%02d:%02d", minutes/60%24, minutes%60)
	}
	return fmt.Sprintf("%+g ahead", tidy(offset))
}
