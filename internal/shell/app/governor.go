package app

import "github.com/hypercut/hypercut/internal/base/config"

// governor chooses the quality from how long frames take.
type governor struct {
	quality config.QualityLevel
	// ceiling falls each time that a quality proves too slow, so that the choice cannot swing to and fro.
	ceiling config.QualityLevel
	// Of the stretch being judged:
	seconds            float64
	frames, slow, fast int
}

const (
	judgedSeconds = 2
	slowFrame     = 1.0 / 40
	fastFrame     = 1.0 / 150
)

// newGovernor starts low for a software renderer, and high for a GPU.
func newGovernor(software bool) *governor {
	if software {
		return &governor{quality: config.Low, ceiling: config.High}
	}
	return &governor{quality: config.High, ceiling: config.High}
}

// after takes a frame's time and returns the quality for the next. It goes by most frames, so a stall changes nothing.
func (g *governor) after(seconds float64) config.QualityLevel {
	g.seconds += seconds
	g.frames++
	if seconds > slowFrame {
		g.slow++
	} else if seconds < fastFrame {
		g.fast++
	}
	if g.seconds < judgedSeconds {
		return g.quality
	}
	if 2*g.slow > g.frames && g.quality > config.Low {
		g.quality--
		g.ceiling = g.quality
	} else if 10*g.fast > 9*g.frames && g.quality < g.ceiling {
		g.quality++
	}
	*g = governor{quality: g.quality, ceiling: g.ceiling}
	return g.quality
}
