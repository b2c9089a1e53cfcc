package event

import "math"

// MaxGain is the most notches that one click of a fast wheel counts for.
const MaxGain = 5

// MacScroll returns the event of a scroll as GLFW reports it on macOS, where the system has accelerated it already.
func MacScroll(x, y float64) Event {
	return Event{Kind: Scroll, X: macNotches(x), Y: macNotches(y), Accelerated: true}
}

// macNotches takes a trackpad's points, which come as tenths, or a wheel's lines, of which a slow click is 6554/65536.
func macNotches(delta float64) float64 {
	const pointsPerNotch = 20
	points := 10 * delta
	// A trackpad moves by whole or half points. Only the last digits tell a wheel from it.
	if math.Abs(2*points-math.Round(2*points)) < 1e-6 {
		return points / pointsPerNotch
	}
	return math.Copysign(min(math.Ceil(math.Abs(delta)), MaxGain), delta)
}
