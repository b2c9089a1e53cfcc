package volume

import (
	"math"
	"slices"
	"sort"
)

// tally is a value with how many elements of a sample have it. One that was counted in the whole array has a fraction.
type tally struct{ value, count float64 }

// histogram is tallies in the order of their values.
type histogram []tally

// add appends a tally that is no less than the last.
func (h histogram) add(t tally) histogram {
	if last := len(h) - 1; last >= 0 && h[last].value == t.value {
		h[last].count += t.count
		return h
	}
	return append(h, t)
}

func (h histogram) least() float64 { return h[0].value }

func (h histogram) greatest() float64 { return h[len(h)-1].value }

func (h histogram) total() (sum float64) {
	for _, t := range h {
		sum += t.count
	}
	return sum
}

// countOf returns how many elements have a value.
func (h histogram) countOf(v float64) float64 {
	return h.within(math.Nextafter(v, math.Inf(-1)), v).total()
}

func (h histogram) commonest() (most tally) {
	for _, t := range h {
		if t.count > most.count {
			most = t
		}
	}
	return most
}

// split returns the values up to v, and those above it.
func (h histogram) split(v float64) (upTo, above histogram) {
	at := sort.Search(len(h), func(i int) bool { return h[i].value > v })
	return h[:at:at], h[at:]
}

// within returns the values above low and at most high.
func (h histogram) within(low, high float64) histogram {
	_, above := h.split(low)
	inside, _ := above.split(high)
	return inside
}

// middle returns the range that is left without a share of the elements at each end.
func (h histogram) middle(share float64) (low, high float64) {
	spare := share * h.total()
	first, last := 0, len(h)-1
	for left := spare - h[first].count; left >= 0 && first < last; left -= h[first].count {
		first++
	}
	for left := spare - h[last].count; left >= 0 && first < last; left -= h[last].count {
		last--
	}
	return h[first].value, h[last].value
}

func (h histogram) median() float64 {
	low, _ := h.middle(0.5)
	return low
}

// sizes returns the histogram of the absolute values.
func (h histogram) sizes() histogram {
	negative, positive := h.split(0)
	merged := make(histogram, 0, len(h))
	for _, t := range slices.Backward(negative) {
		for len(positive) > 0 && positive.least() < -t.value {
			merged = merged.add(positive[0])
			positive = positive[1:]
		}
		merged = merged.add(tally{math.Abs(t.value), t.count})
	}
	for _, t := range positive {
		merged = merged.add(t)
	}
	return merged
}

// thinned returns the histogram with no more than some tens of thousands of tallies, each of which stands for its neighbours too.
func (h histogram) thinned() (few histogram) {
	const most = 1 << 16
	for some := range slices.Chunk(h, (len(h)+most-1)/most) {
		few = append(few, tally{some.commonest().value, some.total()})
	}
	return few
}

// colourRange leaves out a thousandth of the elements at each end, unless only one value would be left.
func (h histogram) colourRange() (low, high float64) {
	low, high = h.middle(0.001)
	if low == high {
		return h.least(), h.greatest()
	}
	return low, high
}

// otsu returns the round value that best splits the elements in two, by Otsu's method, with their values held to the
// colour range. It also returns the share of their variance that the split explains.
func (h histogram) otsu() (threshold, explained float64) {
	low, high := h.colourRange()
	if low == 0 && high == 0 {
		return 0, 1
	}
	if low == high || !isFinite(high-low) {
		return math.Nextafter(low, math.Inf(-1)), 1
	}
	share := func(v float64) float64 { return min(max((v-low)/(high-low), 0), 1) }
	var count, sum, squares float64
	for _, t := range h {
		s := share(t.value)
		count += t.count
		sum += float64(t.count * s)
		squares += float64(t.count * s * s)
	}
	var countBelow, sumBelow, best float64
	for i, t := range h[:len(h)-1] {
		countBelow += t.count
		sumBelow += float64(t.count * share(t.value))
		countAbove := count - countBelow
		gap := (sum-sumBelow)/countAbove - sumBelow/countBelow
		if variance := countBelow * countAbove * gap * gap; variance > best {
			best = variance
			threshold = (t.value + h[i+1].value) / 2
		}
	}
	return Round(threshold, high-low), best / (float64(count*squares) - float64(sum*sum))
}

// hasTwoClasses reports whether the values fall into two groups. Otsu's split explains 0.64 of a bell curve's
// variance, and 0.75 of an even spread's.
func (h histogram) hasTwoClasses() bool {
	_, explained := h.otsu()
	return explained > 0.8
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
