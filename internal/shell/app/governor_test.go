package app

import (
	"testing"

	"github.com/hypercut/hypercut/internal/base/config"
)

func TestTheGovernorSettles(t *testing.T) {
	for name, c := range map[string]struct {
		software bool
		frame    [3]float64 // by quality
		want     config.QualityLevel
	}{
		"a fast GPU":           {false, [3]float64{0.0167, 0.0167, 0.0167}, config.High},
		"a slow GPU":           {false, [3]float64{0.002, 0.005, 0.033}, config.Medium},
		"software":             {true, [3]float64{0.06, 0.2, 0.4}, config.Low},
		"software, few pixels": {true, [3]float64{0.003, 0.012, 0.04}, config.Medium},
	} {
		g, changes := newGovernor(c.software), 0
		quality := g.after(0)
		for i := range 20_000 {
			seconds := c.frame[quality]
			if i%500 == 0 {
				seconds = 0.25
			}
			if next := g.after(seconds); next != quality {
				quality, changes = next, changes+1
			}
		}
		if quality != c.want || changes > 1 {
			t.Errorf("%s: quality %d after %d changes", name, quality, changes)
		}
	}
}
