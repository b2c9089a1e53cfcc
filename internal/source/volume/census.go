package volume

import (
	"maps"
	"slices"
)

// maxDistinct is the most different numbers that a census counts, and so the most labels that are found.
const maxDistinct = 100_000

// verdict is what a census does with an element.
type verdict uint8

const (
	counted verdict = iota
	ignored
	// abandoned ends the census with no result.
	abandoned
)

// census counts numbers over a whole array.
type census struct {
	// judge returns what a finite number is counted as.
	judge func(Number) (Number, verdict)
	// ignores, if it is set, spares judge the batches that lie in a range of which nothing would be counted.
	ignores func(low, high float64) bool
}

// recentBits is the width of the index of a counter's recent elements.
const recentBits = 12

// counter is the state of one part of a census.
type counter struct {
	counts map[Number]int
	// recent counts elements by their bits. They are only judged, which is slow, when others take their place.
	recent *[1 << recentBits]pending
}

type pending struct {
	bits  uint64
	count int
}

// take returns the numbers in order, with how many there are of each. It reports false if the census was abandoned,
// or if there are more than maxDistinct.
func (c census) take(a *Array) (numbers []Number, counts map[Number]int, ok bool) {
	parts, finished := scan(a, func(part *counter, b *batch) bool { return c.add(a, part, b) })
	if !finished {
		return nil, nil, false
	}
	counts = map[Number]int{}
	for _, part := range parts {
		if part.recent == nil {
			continue
		}
		for _, p := range part.recent {
			if !c.settle(a, counts, p) {
				return nil, nil, false
			}
		}
		for number, count := range part.counts {
			counts[number] += count
		}
	}
	if len(counts) > maxDistinct {
		return nil, nil, false
	}
	return slices.SortedFunc(maps.Keys(counts), Number.Compare), counts, true
}

func (c census) add(a *Array, part *counter, b *batch) bool {
	if c.ignores != nil && c.ignores(a.extremes(b)) {
		return true
	}
	if part.recent == nil {
		*part = counter{map[Number]int{}, new([1 << recentBits]pending)}
	}
	recent, repeats := part.recent, b.repeats()
	for _, bits := range b.bits {
		// Fibonacci hashing gives numbers that follow one another places of their own.
		p := &recent[bits*0x9e3779b97f4a7c15>>(64-recentBits)]
		if p.bits != bits {
			if !c.settle(a, part.counts, *p) {
				return false
			}
			*p = pending{bits: bits}
		}
		p.count += repeats
	}
	return len(part.counts) <= maxDistinct
}

// settle judges and counts some equal elements. It reports whether the census goes on.
func (c census) settle(a *Array, counts map[Number]int, p pending) bool {
	number := a.number(p.bits)
	if p.count == 0 || !isFinite(number.Value) {
		return true
	}
	number, verdict := c.judge(number)
	if verdict == counted {
		counts[number] += p.count
	}
	return verdict != abandoned
}
