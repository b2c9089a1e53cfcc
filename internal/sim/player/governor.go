package player

import "github.com/hypercut/hypercut/internal/shot"

// Governor chooses the quality from how long frames take.
type Governor struct {
	quality shot.Quality
	// ceiling falls each time that a quality proves too slow, so that the choice cannot swing to and fro.
	ceiling shot.Quality
	// Of the stretch being judged:
	seconds            float64
	frames, slow, fast int
}

const (
	judgedSeconds = 2
	slowFrame     = 1.0 / 40
	fastFrame     = 1.0 / 150
)

// NewGovernor starts low for a software renderer, and high for a GPU.
func NewGovernor(software bool) *Governor {
	if software {
		return &Governor{quality: shot.Low, ceiling: shot.High}
	}
	return &Governor{quality: shot.High, ceiling: shot.High}
}

// After takes a frame's time and returns the quality for the next. It goes by most frames, so a stall changes nothing.
func (g *Governor) After(seconds float64) shot.Quality {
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
	if 2*g.slow > g.frames && g.quality > shot.Low {
		g.quality--
		g.ceiling = g.quality
	} else if 10*g.fast > 9*g.frames && g.quality < g.ceiling {
		g.quality++
	}
	*g = Governor{quality: g.quality, ceiling: g.ceiling}
	return g.quality
}
