package volume

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"github.com/hypercut/hypercut/internal/voxel/block"
)

// maxPairs is the most pairs of labels that one part of a scan notes.
const maxPairs = 1 << 19

// contacts is the state of one part of a search for labels that touch.
type contacts struct {
	pairs map[[2]uint64]bool
	next  batch
	// recent spares the map most pairs, which are like the last along the same axis.
	recent [4][2]uint64
}

// touching returns the bits of the elements that differ from the next along an axis, in pairs. The end of a row of the file
// counts as next to the start of another, which does no harm.
func (a *Array) touching() []contacts {
	count := a.count()
	parts, _ := scan(a, func(c *contacts, b *batch) bool {
		if c.pairs == nil {
			*c = contacts{pairs: map[[2]uint64]bool{}, next: batch{bits: make([]uint64, batchLength)}}
		}
		for axis, side := range a.Shape {
			c.next.first = b.first + a.strides[axis]/a.element.Size
			c.next.length = min(b.length, count-c.next.first)
			if side > 1 && c.next.length > 0 && len(c.pairs) < maxPairs {
				a.readBatch(&c.next)
				c.add(b, &c.recent[axis])
			}
		}
		return true
	})
	return parts
}

func (c *contacts) add(b *batch, recent *[2]uint64) {
	for i := range min(max(len(b.bits), len(c.next.bits)), c.next.length) {
		one, other := b.bits[min(i, len(b.bits)-1)], c.next.bits[min(i, len(c.next.bits)-1)]
		if pair := [2]uint64{min(one, other), max(one, other)}; one != other && pair != *recent {
			c.pairs[pair], *recent = true, pair
		}
	}
}

// recolour chooses colours so that labels which touch are easily told apart. Those with the most neighbours choose first.
func (s *Survey) recolour(a *Array) {
	neighbours := map[Number][]Number{}
	for _, part := range a.touching() {
		for pair := range part.pairs {
			one, other := s.number(a, pair[0]), s.number(a, pair[1])
			if one != other && s.Threshold.Holds(one.Value) && s.Threshold.Holds(other.Value) {
				neighbours[one] = append(neighbours[one], other)
				neighbours[other] = append(neighbours[other], one)
			}
		}
	}
	chosen := make(map[Number]uint8, len(neighbours))
	byDegree := func(one, other Number) int {
		return cmp.Or(len(neighbours[other])-len(neighbours[one]), one.Compare(other))
	}
	var taken []uint8
	for _, label := range slices.SortedFunc(maps.Keys(neighbours), byDegree) {
		taken = taken[:0]
		for _, other := range neighbours[label] {
			if colour, found := chosen[other]; found {
				taken = append(taken, colour)
			}
		}
		chosen[label] = apartFrom(taken, int(block.Label(s.labelNumber(label))-block.Label(0)))
	}
	s.recoloured = chosen
}

// apartFrom returns the first colour from one on that is far enough from some others, or else the one that is farthest.
func apartFrom(taken []uint8, first int) (best uint8) {
	const farEnough = 80 * 80
	distances, farthest := labelDistances(), -1
	for i := 0; i < block.Labels && farthest < farEnough; i++ {
		colour, nearest := (first+i)%block.Labels, farEnough
		for _, other := range taken {
			nearest = min(nearest, distances[colour][other])
		}
		if nearest > farthest {
			best, farthest = uint8(colour), nearest
		}
	}
	return best
}

// labelDistances has the square of that between each two labels' colours, in sRGB's bytes.
var labelDistances = sync.OnceValue(func() *[block.Labels][block.Labels]int {
	distances := new([block.Labels][block.Labels]int)
	for i := range distances {
		for j := range distances {
			one, other := block.Table[block.Label(i)].Light.NRGBA(), block.Table[block.Label(j)].Light.NRGBA()
			for _, difference := range [...]int{int(one.R) - int(other.R), int(one.G) - int(other.G), int(one.B) - int(other.B)} {
				distances[i][j] += difference * difference
			}
		}
	}
	return distances
})
