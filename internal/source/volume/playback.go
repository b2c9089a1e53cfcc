package volume

import (
	"errors"
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// Layers returns how many the volume has along w.
func (v *Volume) Layers() int { return v.Array.Shape[v.axisAlongW()] }

// Playback is the cuts at some angles that pass through the middle of each layer in turn.
type Playback struct {
	Layers int
	// First is how far along its normal a pose is from the first layer's cut, and Stride how far each is from the one before.
	First, Stride float64
}

// Playback returns that from a pose.
func (v *Volume) Playback(pose slice.Pose) (Playback, error) {
	const leastLean = 0.01
	cut := pose.Cut()
	normal, spacing := cut.Frame().N, v.Layout.Spacing[v.axisAlongW()]
	switch {
	case v.Layers() == 1:
		return Playback{}, errors.New("the volume has only one layer along w, so there is nothing to play")
	case math.Abs(normal[hyper.W]) < leastLean:
		return Playback{}, errors.New("this cut shows all of w at once, so there is nothing to play")
	}
	middle := v.Region.Size().Vec().Scale(0.5)
	middle[hyper.W] = spacing / 2
	return Playback{v.Layers(), hyper.Point{}.Add(middle).Sub(pose.Eye).Dot(normal), spacing * normal[hyper.W]}, nil
}

// Offset returns how far along the normal a layer's cut is.
func (p Playback) Offset(layer int) float64 { return p.First + float64(layer)*p.Stride }

// Layer returns the one whose cut is nearest to the pose.
func (p Playback) Layer() int {
	return int(min(max(math.Round(-p.First/p.Stride), 0), float64(p.Layers-1)))
}
