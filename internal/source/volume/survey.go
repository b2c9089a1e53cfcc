package volume

import (
	"fmt"
	"math"
	"slices"

	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/voxel/block"
)

// Survey is what a sample of an array shows.
type Survey struct {
	Values config.ValueKind
	// Low and High are the range of the colour map. Values above Threshold are solid unless the user says otherwise.
	Low, High, Threshold float64
	// Labels are the values above 0, if they are labels.
	Labels []float64
}

// fewLabels is as many whole values as are always taken for labels, and manyLabels as many as may be.
const fewLabels, manyLabels = 64, 4096

// Survey looks at the array. Unless values says what they are, it guesses.
func (a *Array) Survey(values config.ValueKind) Survey {
	sample, neighbours := a.sample()
	last := len(sample) - 1
	// The colour map leaves out a thousandth of the values at each end.
	s := Survey{Values: values, Low: sample[len(sample)/1000], High: sample[last-len(sample)/1000]}
	if s.Low == s.High {
		s.Low, s.High = sample[0], sample[last]
	}
	threshold := otsu(sample, s.Low, s.High)
	distinct := slices.Compact(sample)
	if s.Values == config.Guessed {
		s.Values = a.values
	}
	if s.Values == config.Guessed {
		s.Values = guessKind(distinct, neighbours)
	}
	if s.Values == config.Continuous {
		s.Threshold = threshold
	} else {
		s.Labels = slices.Clone(slices.DeleteFunc(distinct, func(v float64) bool { return v <= 0 }))
	}
	return s
}

// guessKind takes whole values for labels if they are few, or if they lie in even patches that do not form a slope.
func guessKind(distinct []float64, n neighbourCounts) config.ValueKind {
	hasFractions := slices.ContainsFunc(distinct, func(v float64) bool { return v != math.Trunc(v) })
	patchy := len(distinct) <= manyLabels && n.same > 2*(n.near+n.far) && n.far > n.near
	if !hasFractions && (len(distinct) <= fewLabels || patchy) {
		return config.Labels
	}
	return config.Continuous
}

// otsu returns the round value that best splits a sorted sample in two, by Otsu's method.
func otsu(sample []float64, low, high float64) float64 {
	if low == 0 && high == 0 {
		return 0
	}
	if low == high || !isFinite(high-low) {
		return math.Nextafter(low, math.Inf(-1))
	}
	share := func(v float64) float64 { return min(max((v-low)/(high-low), 0), 1) }
	var total, below, best float64
	for _, v := range sample {
		total += share(v)
	}
	// The split is between these two values.
	var before, after float64
	for i, v := range sample[:len(sample)-1] {
		below += share(v)
		countBelow, countAbove := float64(i+1), float64(len(sample)-i-1)
		gap := (total-below)/countAbove - below/countBelow
		variance := countBelow * countAbove * gap * gap
		if sample[i+1] > v && variance > best {
			best = variance
			before, after = v, sample[i+1]
		}
	}
	return Round((before+after)/2, high-low)
}

// Round keeps as many digits of a value as matter in a range of some width.
func Round(v, width float64) float64 {
	digits := 2 - int(math.Floor(math.Log10(width)))
	if digits >= 0 && digits < 300 {
		return math.Round(v*math.Pow10(digits)) / math.Pow10(digits)
	}
	if digits < 0 {
		return math.Round(v/math.Pow10(-digits)) * math.Pow10(-digits)
	}
	return v
}

// labelNumber returns which colour a label has: its own number if those are small, and otherwise its rank.
func (s *Survey) labelNumber(v float64) int {
	n := len(s.Labels)
	if n > 0 && s.Labels[n-1] > block.Labels {
		if rank, found := slices.BinarySearch(s.Labels, v); found {
			return rank
		}
	}
	return int(math.Mod(min(max(v, -1e15), 1e15)-1, block.Labels))
}

// Format writes a value with as many digits as tell it from others in the range.
func (s *Survey) Format(v float64) string {
	width := s.High - s.Low
	if width > 0 && isFinite(width) {
		v = Round(v, width/10)
	}
	return fmt.Sprintf("%.12g", v+0)
}
