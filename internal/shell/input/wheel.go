package input

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/event"
)

// wheel turns scrolling along one axis into an angle.
type wheel struct {
	// total is in notches. It is rounded as a whole, so that a trackpad's fractions add up to exact notches.
	total float64
	// spin is the notches of about the last quarter of a second, all in one direction.
	spin float64
}

// fastestNotch is the most radians that a fast spin raises a notch to.
const fastestNotch = 0.18

func (w *wheel) scroll(notches float64, accelerated bool, step hyper.Angle) hyper.Angle {
	if notches*w.spin < 0 {
		w.spin = 0
	}
	if !accelerated {
		w.spin += notches
	}
	// The gain is whole, so that slow notches can always retrace a fast spin.
	gain := max(1, math.Floor(min(math.Abs(w.spin)/2-1, event.MaxGain, fastestNotch/step.Radians())))
	before := math.Round(w.total * float64(step))
	w.total += notches * gain
	return hyper.Angle(int64(math.Round(w.total*float64(step)) - before))
}

func (w *wheel) wait(seconds float64) { w.spin *= math.Exp(-seconds / 0.25) }
