package app

import "github.com/hypercut/hypercut/internal/base/config"

// governor chooses the quality from what some frames cost. The time between frames would not do: it has the wait for
// the screen in it, which a slow monitor or a hidden window makes long.
type governor struct {
	quality config.QualityLevel
	// untimed is the seconds since a frame was timed.
	untimed float64
	// Of the stretch being judged:
	seconds            float64
	frames, slow, fast int
	// The quality does not rise for wait seconds more. Each fall doubles the next wait, so that it cannot swing to and fro.
	wait, nextWait float64
}

// These are in seconds.
const (
	timedEvery    = 0.2
	judgedSeconds = 2
	slowFrame     = 1.0 / 40
	fastFrame     = 1.0 / 150
	firstWait     = 10
)

// newGovernor starts low for a software renderer, and high for a GPU.
func newGovernor(software bool) *governor {
	g := &governor{quality: config.High, nextWait: firstWait}
	if software {
		g.quality = config.Low
	}
	return g
}

// due lets some seconds pass, and reports whether to time this frame. Few are, because that stalls the GPU.
func (g *governor) due(seconds float64) bool {
	g.untimed += seconds
	return g.untimed >= timedEvery
}

// take counts what a frame cost, and may change the quality. It goes by most frames, so a stall changes nothing.
func (g *governor) take(cost float64) {
	g.seconds += g.untimed
	g.wait -= g.untimed
	g.untimed = 0
	g.frames++
	if cost > slowFrame {
		g.slow++
	} else if cost < fastFrame {
		g.fast++
	}
	if g.seconds < judgedSeconds {
		return
	}
	if 2*g.slow > g.frames && g.quality > config.Low {
		g.quality--
		g.wait = g.nextWait
		g.nextWait *= 2
	} else if 4*g.fast > 3*g.frames && g.quality < config.High && g.wait <= 0 {
		g.quality++
	}
	*g = governor{quality: g.quality, wait: g.wait, nextWait: g.nextWait}
}
