package bench

import (
	"math"
	"slices"
	"time"

	"gonum.org/v1/gonum/stat"
)

// samples are times in milliseconds.
type samples []float64

func (s *samples) add(d time.Duration) { *s = append(*s, float64(d)/float64(time.Millisecond)) }

func (s *samples) time(f func()) {
	start := time.Now()
	f()
	s.add(time.Since(start))
}

func (s samples) quantile(p float64) float64 {
	return rounded(stat.Quantile(p, stat.Empirical, slices.Sorted(slices.Values(s)), nil))
}

func (s samples) median() float64 { return s.quantile(0.5) }

// rounded drops the digits that are noise.
func rounded(v float64) float64 { return math.Round(v*1000) / 1000 }
