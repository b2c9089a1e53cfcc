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
	// Low and High are the range of the colour map, and Threshold the value to start from.
	Low, High, Threshold float64
	// Labels are the values above 0, if they are labels.
	Labels []float64
}

// At most mostRuns runs of runLength elements are looked at, spread evenly through the file.
const mostRuns, runLength = 8192, 128

// fewLabels is as many whole values as are always taken for labels, and manyLabels as many as may be.
const fewLabels, manyLabels = 64, 4096

// Survey looks at the array. Unless values says what they are, it guesses.
func (a *Array) Survey(values config.ValueKind) Survey {
	count := a.Shape[0] * a.Shape[1] * a.Shape[2] * a.Shape[3]
	runs := min((count+runLength-1)/runLength, mostRuns)
	sample, whole := make([]float64, 0, runs*runLength), true
	// Among neighbours that are not 0, how many are the same, differ by 1, and differ by more.
	var steps [3]int
	for run := range runs {
		// The runs are shifted about in their stretches, so that they do not fall in step with the array's rows.
		first, end := count*run/runs, count*(run+1)/runs
		first += int(uint32(run)*2654435761>>8) % max(end-first-runLength+1, 1)
		for i, last := first, 0.0; i < min(end, first+runLength); i++ {
			if v := a.value(a.bits(i * a.element.size)); isFinite(v) {
				if v != 0 && last != 0 {
					steps[int(min(math.Ceil(math.Abs(v-last)), 2))]++
				}
				sample, whole, last = append(sample, v), whole && v == math.Trunc(v), v
			}
		}
	}
	if len(sample) == 0 {
		sample = append(sample, 0)
	}
	if slices.Sort(sample); runs*runLength < count && sample[len(sample)/200] == sample[len(sample)-1-len(sample)/200] {
		sample = a.foreground(count, sample[len(sample)/2], sample[:0])
		whole = !slices.ContainsFunc(sample, func(v float64) bool { return v != math.Trunc(v) })
	}
	s := Survey{Values: values, Low: sample[len(sample)/1000], High: sample[len(sample)-1-len(sample)/1000]}
	if s.Low == s.High {
		s.Low, s.High = sample[0], sample[len(sample)-1]
	}
	threshold, distinct := otsu(sample, s.Low, s.High), slices.Compact(sample)
	if s.Values == config.Guessed {
		s.Values = a.values
	}
	if s.Values == config.Guessed {
		patchy := len(distinct) <= manyLabels && steps[0] > 2*(steps[1]+steps[2]) && steps[2] > steps[1]
		if s.Values = config.Continuous; whole && (len(distinct) <= fewLabels || patchy) {
			s.Values = config.Labels
		}
	}
	if s.Values == config.Continuous {
		s.Threshold = threshold
	} else {
		s.Labels = slices.Clone(slices.DeleteFunc(distinct, func(v float64) bool { return v <= 0 }))
	}
	return s
}

// foreground returns a sorted sample of an array that is nearly all one value, which a few runs would show little else
// of. It reads every element, and keeps as much of that value as of all the others.
func (a *Array) foreground(count int, background float64, sample []float64) []float64 {
	every, seen, plain, known := 1, 0, uint64(0), false
	for i := range count {
		bits := a.bits(i * a.element.size)
		if known && bits == plain {
			continue
		}
		v := a.value(bits)
		if v == background || !isFinite(v) {
			plain, known = bits, true
			continue
		}
		if seen++; seen%every == 0 {
			sample = append(sample, v)
		}
		if len(sample) == mostRuns*runLength {
			for k := range len(sample) / 2 {
				sample[k] = sample[2*k]
			}
			sample, every = sample[:len(sample)/2], 2*every
		}
	}
	sample = append(sample, slices.Repeat([]float64{background}, len(sample)+1)...)
	slices.Sort(sample)
	return sample
}

// otsu returns the round value that best splits a sorted sample in two, by Otsu's method.
func otsu(sample []float64, low, high float64) float64 {
	if low == 0 && high == 0 {
		return 0
	} else if low == high || !isFinite(high-low) {
		return math.Nextafter(low, math.Inf(-1))
	}
	share := func(v float64) float64 { return min(max((v-low)/(high-low), 0), 1) }
	var total, below, best float64
	for _, v := range sample {
		total += share(v)
	}
	var split [2]float64
	for i, v := range sample[:len(sample)-1] {
		below += share(v)
		n, m := float64(i+1), float64(len(sample)-i-1)
		if gap := (total-below)/m - below/n; sample[i+1] > v && n*m*gap*gap > best {
			best, split = n*m*gap*gap, [2]float64{v, sample[i+1]}
		}
	}
	return Round((split[0]+split[1])/2, high-low)
}

// Round keeps as many digits of a value as matter in a range of some width.
func Round(v, width float64) float64 {
	digits := 2 - int(math.Floor(math.Log10(width)))
	if digits >= 0 && digits < 300 {
		return math.Round(v*math.Pow10(digits)) / math.Pow10(digits)
	} else if digits < 0 {
		return math.Round(v/math.Pow10(-digits)) * math.Pow10(-digits)
	}
	return v
}

// labelNumber returns which colour a label has: its own number if those are small, and otherwise its rank.
func (s *Survey) labelNumber(v float64) int {
	if n := len(s.Labels); n > 0 && s.Labels[n-1] > block.Labels {
		if rank, found := slices.BinarySearch(s.Labels, v); found {
			return rank
		}
	}
	return int(math.Mod(min(max(v, -1e15), 1e15)-1, block.Labels))
}

// Format writes a value with as many digits as tell it from others in the range.
func (s *Survey) Format(v float64) string {
	if width := s.High - s.Low; width > 0 && isFinite(width) {
		v = Round(v, width/10)
	}
	return fmt.Sprintf("%.12g", v+0)
}
