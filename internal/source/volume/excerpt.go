package volume

import (
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/parallel"
)

// An array in chunks is surveyed from a few of them. They come from its middle layer, which the first view is likely to need anyway.
const (
	excerptElements = 8 << 20
	// A level is fit for an excerpt if one layer of it has no more than layerBytes.
	layerBytes = 32 << 20
	// A search for chunks that are not all one value tries no more than one in searchShare, and unpacks no more than searchBytes.
	searchShare, searchBytes = 50, 1 << 30
)

func (a *Array) readExcerpt(isRemote bool) error {
	time := slices.Index(a.Layout.Axes[:], hyper.W)
	levels := a.levels()
	at := slices.IndexFunc(levels, func(l *Array) bool { return l.Bytes()/l.Shape[time] <= layerBytes })
	if at < 0 {
		at = len(levels) - 1
	}
	c := levels[at].chunks
	size := c.boxOf(0).size
	elements := size[0] * size[1] * size[2] * size[3]
	most := max(len(a.chunks.slots)/searchShare, 8)
	wanted := min(max(excerptElements/elements, 4), 64, most)
	most = max(min(most, searchBytes/(elements*a.element.Size)), wanted)
	if isRemote {
		wanted, most = min(wanted, max(most/2, 4)), min(most, 16*atOnce)
	}
	found := c.search(c.spread(time, most), wanted)
	a.excerpt = a.join(c, found, excerptElements/wanted)
	return c.cache.err()
}

// spread returns the numbers of some whole chunks, the first few of which are already spread evenly. Up to half are from the middle
// along one axis.
func (c *chunks) spread(axis, count int) (numbers []int) {
	// These are the powers of the number whose fifth power is itself plus one.
	strides := [4]float64{0.8566748839, 0.7338918566, 0.6287067210, 0.5385972572}
	seen := map[int]bool{}
	for try := 0; try < 8*count && len(numbers) < count; try++ {
		number := 0
		for i, stride := range strides {
			_, share := math.Modf(0.5 + float64(try)*stride)
			if i == axis && try < 4*count && 2*len(numbers) < count {
				share = 0.5
			}
			whole := max(c.shape[i]/c.sides[i], 1)
			number = number*c.counts[i] + min(int(share*float64(c.shape[i]))/c.sides[i], whole-1)
		}
		if !seen[number] {
			seen[number] = true
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// search returns the first few of some chunks. If most of those are all one value, it adds later ones that are not.
func (c *chunks) search(numbers []int, wanted int) (found []*chunk) {
	varied := 0
	for round := range slices.Chunk(numbers, wanted) {
		read := make([]*chunk, len(round))
		parallel.Among(c.workers, len(round), func(i int) { read[i] = c.get(round[i]) })
		for _, one := range read {
			if !one.isEven() {
				varied++
			}
			if !one.isEven() || len(found) < wanted {
				found = append(found, one)
			}
		}
		if 2*varied >= wanted || c.cache.err() != nil {
			break
		}
	}
	return found
}

// join returns some chunks one after another along the first axis, each thinned to no more than some elements.
func (a *Array) join(c *chunks, found []*chunk, most int) *Array {
	size, every := c.boxOf(0).size, [4]int{1, 1, 1, 1}
	for size[0]*size[1]*size[2]*size[3] > most {
		longest := slices.Index(size[:], slices.Max(size[:]))
		size[longest], every[longest] = (size[longest]+1)/2, 2*every[longest]
	}
	joined := &Array{Shape: size, Rank: a.Rank, numbering: a.numbering, values: a.values}
	joined.Shape[0] *= len(found)
	length := a.element.Size
	for i, side := range slices.Backward(joined.Shape[:]) {
		joined.strides[i] = length
		length *= side
	}
	joined.data = make([]byte, length)
	for k, one := range found {
		from := c.stridedOf(one)
		for i := range from.strides {
			from.strides[i] *= every[i]
		}
		from.copyTo(strided{joined.data[k*length/len(found):], joined.strides}, size, a.element.Size)
	}
	return joined
}
