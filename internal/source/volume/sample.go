package volume

import (
	"math"
	"slices"
)

// At most maxRuns runs of runLength elements are looked at, spread evenly through the file.
const maxRuns, runLength = 8192, 128

// neighbourCounts counts the pairs of neighbouring values that are the same, differ by at most 1, and differ by more.
type neighbourCounts struct{ same, near, far int }

// add counts a pair, unless one of them is the background, 0.
func (n *neighbourCounts) add(a, b float64) {
	if a == 0 || b == 0 {
		return
	}
	switch {
	case a == b:
		n.same++
	case math.Abs(a-b) <= 1:
		n.near++
	default:
		n.far++
	}
}

// sample returns some of the array's finite values in order, and at least one.
func (a *Array) sample() (sample []float64, neighbours neighbourCounts) {
	count := a.Shape[0] * a.Shape[1] * a.Shape[2] * a.Shape[3]
	runs := min((count+runLength-1)/runLength, maxRuns)
	sample = make([]float64, 0, runs*runLength)
	for run := range runs {
		// The runs are shifted about in their stretches, so that they do not fall in step with the array's rows.
		first, end := count*run/runs, count*(run+1)/runs
		first += int(uint32(run)*2654435761>>8) % max(end-first-runLength+1, 1)
		previous := 0.0
		for i := first; i < min(end, first+runLength); i++ {
			v := a.value(a.bits(i * a.element.size))
			if isFinite(v) {
				neighbours.add(v, previous)
				sample = append(sample, v)
				previous = v
			}
		}
	}
	if len(sample) == 0 {
		sample = append(sample, 0)
	}
	slices.Sort(sample)
	tail := len(sample) / 200
	nearlyConstant := sample[tail] == sample[len(sample)-1-tail]
	if nearlyConstant && runs*runLength < count {
		sample = a.foreground(count, sample[len(sample)/2], sample[:0])
	}
	return sample, neighbours
}

// foreground returns a sorted sample of an array that is nearly all one value, which a few runs would show little else
// of. It reads every element, and keeps as much of that value as of all the others.
func (a *Array) foreground(count int, background float64, sample []float64) []float64 {
	var (
		seen      int
		keepEvery = 1
		// The bits that were last skipped are remembered, since decoding them again is slow.
		skipped    uint64
		hasSkipped bool
	)
	for i := range count {
		bits := a.bits(i * a.element.size)
		if hasSkipped && bits == skipped {
			continue
		}
		v := a.value(bits)
		if v == background || !isFinite(v) {
			skipped, hasSkipped = bits, true
			continue
		}
		seen++
		if seen%keepEvery == 0 {
			sample = append(sample, v)
		}
		if len(sample) == maxRuns*runLength {
			for k := range len(sample) / 2 {
				sample[k] = sample[2*k]
			}
			sample = sample[:len(sample)/2]
			keepEvery *= 2
		}
	}
	sample = append(sample, slices.Repeat([]float64{background}, len(sample)+1)...)
	slices.Sort(sample)
	return sample
}
