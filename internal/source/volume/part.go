package volume

import (
	"errors"
	"fmt"

	"github.com/hypercut/hypercut/internal/source/dataset"
)

// part is one channel of a dataset.
type part struct {
	// axes are those of the dataset that the array has, and fixed the index along each of the others.
	axes     []int
	fixed    map[int]int
	channels int
}

// partOf returns the channel that was chosen of a dataset of some shape. A pixel's colours count as channels too.
func partOf(shape []int, described []dataset.Axis, c Choice) (*part, error) {
	if len(shape) > dataset.MaxRank {
		return nil, fmt.Errorf("it has %d dimensions, and a volume has 3 or 4", len(shape))
	}
	isChannel := make([]bool, len(shape))
	for axis := range shape {
		isChannel[axis] = described[axis].Role == dataset.Channel
	}
	p := choosePart(shape, isChannel, c.Channel)
	if len(p.axes) == 5 && p.channels == 1 && c.HasChannel {
		isChannel[likelyChannel(shape, p.axes)] = true
		p = choosePart(shape, isChannel, c.Channel)
	}
	switch rank := len(p.axes); {
	case p.channels < 1:
		return nil, errors.New("it is empty: it has no channels")
	case rank == 5 && p.channels == 1:
		return nil, fmt.Errorf("it has 5 dimensions, %v, and a volume has 3 or 4; if it is TCZYX or TZYXC, give --channel", p.of(shape))
	case rank < 3 || rank > 4:
		return nil, fmt.Errorf("it has %d dimensions besides any channels, %v, and a volume has 3 or 4", rank, p.of(shape))
	}
	return p, checkChannel(c.Channel, p.channels)
}

func choosePart(shape []int, isChannel []bool, channel int) *part {
	p := &part{fixed: map[int]int{}, channels: 1}
	var others, lengths []int
	for axis := len(shape) - 1; axis >= 0; axis-- {
		p.fixed[axis] = 0
		if isChannel[axis] {
			length := min(max(shape[axis], 0), 1<<20)
			p.fixed[axis] = channel / max(p.channels, 1) % max(length, 1)
			p.channels = min(p.channels*length, 1<<20)
		}
	}
	for axis, length := range shape {
		if !isChannel[axis] {
			others, lengths = append(others, axis), append(lengths, length)
		}
	}
	for _, kept := range squeeze(lengths) {
		p.axes = append(p.axes, others[kept])
		delete(p.fixed, others[kept])
	}
	return p
}

// likelyChannel returns which of five axes that have no names has the channels: the shorter of the second and the last.
func likelyChannel(shape, axes []int) int {
	if shape[axes[4]] < shape[axes[1]] {
		return axes[4]
	}
	return axes[1]
}

// CheckChannel refuses one that the array's file does not have.
func (a *Array) CheckChannel(channel int) error { return checkChannel(channel, max(a.Channels, 1)) }

func checkChannel(channel, count int) error {
	switch {
	case channel < count:
		return nil
	case count == 1:
		return fmt.Errorf("it has only one channel, so --channel cannot be %d", channel)
	}
	return fmt.Errorf("it has %d channels, so --channel can be 0 to %d", count, count-1)
}

// of returns the part's share of a dataset's shape.
func (p *part) of(shape []int) (own []int64) {
	for _, axis := range p.axes {
		own = append(own, int64(shape[axis]))
	}
	return own
}
