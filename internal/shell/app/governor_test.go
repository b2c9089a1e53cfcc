package app

import (
	"testing"

	"github.com/hypercut/hypercut/internal/base/config"
)

// govern plays for some seconds, with frames that cost so much at each quality and come no oftener than an interval.
func govern(g *governor, seconds, interval float64, costs [3]float64) (changes int) {
	for i := 1; seconds > 0; i++ {
		cost, before := costs[g.quality], g.quality
		if i%100 == 0 {
			cost = longestFrame
		}
		frame := max(cost, interval)
		seconds -= frame
		if g.due(min(frame, longestFrame)) {
			g.take(cost)
		}
		if g.quality != before {
			changes++
		}
	}
	return changes
}

func TestTheGovernorSettles(t *testing.T) {
	quick := [3]float64{0.001, 0.002, 0.004}
	for name, c := range map[string]struct {
		software bool
		interval float64
		costs    [3]float64
		want     config.QualityLevel
	}{
		"a fast GPU":           {false, 1.0 / 60, quick, config.High},
		"a screen of 24 Hz":    {false, 1.0 / 24, quick, config.High},
		"a hidden window":      {false, 1, quick, config.High},
		"a slow GPU":           {false, 1.0 / 60, [3]float64{0.006, 0.015, 0.033}, config.Medium},
		"software":             {true, 0, [3]float64{0.06, 0.2, 0.4}, config.Low},
		"software, few pixels": {true, 1.0 / 60, [3]float64{0.003, 0.012, 0.04}, config.Medium},
	} {
		g := newGovernor(c.software)
		if changes := govern(g, 300, c.interval, c.costs); g.quality != c.want || changes > 1 {
			t.Errorf("%s: quality %d after %d changes", name, g.quality, changes)
		}
	}
}

func TestTheGovernorRecoversAndSeldomTriesWhatFailed(t *testing.T) {
	g := newGovernor(false)
	govern(g, 60, 1.0/60, [3]float64{0.1, 0.1, 0.1})
	busy := g.quality
	govern(g, 10, 1.0/60, [3]float64{0.001, 0.002, 0.004})
	if busy != config.Low || g.quality != config.High {
		t.Errorf("it is at %v while the machine is busy, and at %v afterwards", busy, g.quality)
	}
	if changes := govern(newGovernor(false), 3600, 1.0/60, [3]float64{0.002, 0.005, 0.033}); changes > 17 {
		t.Errorf("between a fast quality and a slow one it changes %d times in an hour", changes)
	}
}
