package volume

import (
	"bytes"
	"fmt"
	"runtime"
	"slices"

	"github.com/hypercut/hypercut/internal/source/dataset"
)

// chunks are those of one channel of one level of a dataset. They are numbered in C's order.
type chunks struct {
	level dataset.Level
	cache *cache
	part  *part
	fill  []byte
	// bytes is the size of one, and workers how many are read at once.
	bytes, workers int

	// For each of the array's axes, these are how long a chunk is, how many there are, and how far apart its elements are.
	shape, sides, counts, strides [4]int
	// first is the offset in a chunk of the channel's first element.
	first int
	// steps has, for each index along each axis, what it adds to the number of its chunk and to its offset in that.
	steps [4][]step
	slots []slot
}

type step struct{ number, offset int32 }

// atOnce is how many requests a server is sent at once.
const atOnce = 8

// inChunks returns one level of a part of a dataset.
func inChunks(d *dataset.Dataset, level dataset.Level, p *part, cache *cache) (*Array, error) {
	size, err := level.ChunkBytes(d.Type)
	if err != nil {
		return nil, err
	}
	a := &Array{numbering: numberingOf(d)}
	if _, err := a.arrange(p.of(level.Shape), false); err != nil {
		return nil, err
	}
	c := &chunks{level: level, cache: cache, part: p, shape: a.Shape, sides: [4]int{1, 1, 1, 1}, workers: runtime.GOMAXPROCS(0)}
	if d.IsRemote {
		c.workers = atOnce
	}
	c.bytes, c.workers = size, min(c.workers, max(cache.budget/size, 2))
	c.fill = make([]byte, d.Type.Size)
	copy(c.fill, d.Fill)

	strides := level.Strides(d.Type)
	for axis, index := range p.fixed {
		c.first += index % level.Chunk[axis] * strides[axis]
	}
	for i, axis := range p.axes {
		c.sides[i], c.strides[i] = level.Chunk[axis], strides[axis]
	}
	count := 1
	for i, side := range slices.Backward(c.sides[:]) {
		a.strides[i] = 1 << (indexBits * (3 - i))
		for index := range a.Shape[i] {
			c.steps[i] = append(c.steps[i], step{int32(index / side * count), int32(index % side * c.strides[i])})
		}
		c.counts[i] = (a.Shape[i] + side - 1) / side
		count *= c.counts[i]
	}
	if count > dataset.MaxChunks {
		return nil, fmt.Errorf("it has %d chunks, and the limit is %d; save it in larger ones", count, dataset.MaxChunks)
	}
	c.slots = make([]slot, count)
	a.chunks = c
	return a, nil
}

// locate returns the number of the chunk that has the element at one of the array's offsets, and its offset in that.
func (c *chunks) locate(at int) (number, offset int) {
	const mask = MaxSide - 1
	i, j := c.steps[0][at>>(3*indexBits)], c.steps[1][at>>(2*indexBits)&mask]
	k, l := c.steps[2][at>>indexBits&mask], c.steps[3][at&mask]
	return int(i.number + j.number + k.number + l.number), int(i.offset + j.offset + k.offset + l.offset)
}

func (c *chunks) bytesAt(at int) []byte {
	number, offset := c.locate(at)
	found := c.get(number)
	return found.data[offset&found.mask:]
}

// get returns a chunk, which it reads if need be. One that cannot be read has the fill value, and the cache keeps the cause.
func (c *chunks) get(number int) *chunk {
	found := c.slots[number].Load()
	if found == nil {
		return c.cache.load(&c.slots[number], func() *chunk { return c.read(number) })
	}
	if !found.used.Load() {
		found.used.Store(true)
	}
	return found
}

func (c *chunks) read(number int) *chunk {
	if c.cache.err() != nil {
		return &chunk{data: c.fill}
	}
	place := make([]int, len(c.level.Shape))
	for axis, index := range c.part.fixed {
		place[axis] = index / c.level.Chunk[axis]
	}
	b := c.boxOf(number)
	for i, axis := range c.part.axes {
		place[axis] = b.low[i] / c.sides[i]
	}
	data, err := c.level.Read(c.cache.ctx, place)
	size := len(c.fill)
	switch {
	case err != nil:
		c.cache.fail(err)
		fallthrough
	case data == nil:
		return &chunk{data: c.fill}
	case bytes.Equal(data[size:], data[:len(data)-size]):
		return &chunk{data: bytes.Clone(data[:size])}
	}
	return &chunk{data: data[c.first:], mask: -1}
}

// box is some elements of an array.
type box struct{ low, size [4]int }

// boxOf returns the elements that a chunk holds.
func (c *chunks) boxOf(number int) (b box) {
	for i, count := range slices.Backward(c.counts[:]) {
		b.low[i] = number % count * c.sides[i]
		b.size[i] = min(c.sides[i], c.shape[i]-b.low[i])
		number /= count
	}
	return b
}

// strided is the elements of a box, as they lie in memory.
type strided struct {
	data    []byte
	strides [4]int
}

func (c *chunks) stridedOf(found *chunk) strided {
	if found.isEven() {
		return strided{data: found.data}
	}
	return strided{found.data, c.strides}
}

// copyTo copies some elements of some size into others that are in C's order.
func (from strided) copyTo(to strided, size [4]int, element int) {
	// The last axis of an array of three has one element, so the rows are along the one before.
	if size[3] == 1 && to.strides[2] == element {
		size[2], size[3] = size[3], size[2]
		from.strides[3], to.strides[3] = from.strides[2], element
	}
	for i := range size[0] {
		for j := range size[1] {
			for k := range size[2] {
				source := from.data[i*from.strides[0]+j*from.strides[1]+k*from.strides[2]:]
				row := to.data[i*to.strides[0]+j*to.strides[1]+k*to.strides[2]:][:size[3]*element]
				if from.strides[3] == element {
					copy(row, source)
					continue
				}
				for l := range size[3] {
					copy(row[l*element:][:element], source[l*from.strides[3]:])
				}
			}
		}
	}
}

// ChunksRead returns how many times a chunk has been read, and how many the finest level has.
func (a *Array) ChunksRead() (reads, of int) {
	if a.chunks == nil {
		return 0, 0
	}
	return int(a.chunks.cache.reads.Load()), len(a.chunks.slots)
}
