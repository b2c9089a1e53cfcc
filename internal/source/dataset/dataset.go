// Package dataset describes an array that a file holds in chunks, whatever the format. Its folders read the formats.
package dataset

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/hypercut/hypercut/slice"
)

// Dataset is an array of any number of dimensions, in the order in which NumPy's readers give them.
type Dataset struct {
	Type Type
	// Axes has one for each dimension.
	Axes []Axis
	// Origin is where the first element is in a scanner's space, if the axes have directions in that.
	Origin slice.Vec
	// Levels are the array, and then any coarser copies of it.
	Levels []Level
	// Fill is the element that fills a chunk which is not stored. It is zero if it is empty.
	Fill []byte
	// A stored number stands for Slope times itself, plus Intercept. A Slope of 0 stands for 1.
	Slope, Intercept float64
	// Missing are the stored numbers that stand for none.
	Missing []float64
	// IsLabels is set if the file says that it is a segmentation, and IsRemote if reading it is mostly waiting.
	IsLabels, IsRemote bool
	// Notes are what its user should know of how it was read.
	Notes []string
	// Close may be nil.
	Close func()
}

// Level is one copy of an array, on a grid of chunks that are all the same shape.
type Level struct {
	Shape, Chunk []int
	// Order lists the axes from the slowest in a chunk to the fastest. It is nil for C's order.
	Order []int
	// Scale is how many elements of the first level one of this spans along each axis. If it is nil the shapes say.
	Scale []float64
	// Read returns a whole chunk, given its place in the grid, or nil if it is not stored. It is safe for concurrent use.
	Read func(ctx context.Context, place []int) ([]byte, error)
}

// The limits of a level.
const (
	MaxRank       = 8
	MaxChunkBytes = 256 << 20
	MaxChunks     = 1 << 22
)

// ChunkBytes returns the size of one of a level's, or an error if the level is not fit to be read.
func (l *Level) ChunkBytes(t Type) (int, error) {
	if len(l.Shape) > MaxRank {
		return 0, fmt.Errorf("it has %d dimensions, and a volume has 3 or 4", len(l.Shape))
	}
	if len(l.Chunk) != len(l.Shape) || slices.ContainsFunc(l.Chunk, func(n int) bool { return n < 1 }) {
		return 0, errors.New("the shape of its chunks is damaged")
	}
	size := float64(t.Size)
	for _, side := range l.Chunk {
		size *= float64(side)
	}
	if size > MaxChunkBytes {
		return 0, fmt.Errorf("a chunk of it unpacks to %.0f MB, and the limit is %d; save it in smaller ones",
			math.Ceil(size/(1<<20)), MaxChunkBytes>>20)
	}
	return int(size), nil
}

// Strides returns how many bytes apart the elements of a chunk are along each axis.
func (l *Level) Strides(t Type) []int {
	strides, size := make([]int, len(l.Chunk)), t.Size
	for i := range slices.Backward(l.Chunk) {
		if l.Order != nil {
			i = l.Order[i]
		}
		strides[i] = size
		size *= l.Chunk[i]
	}
	return strides
}

// InMemory returns the level of an array that some bytes hold whole. A chunk is one step along its slowest axis.
func InMemory(data []byte, shape []int, firstFastest bool) Level {
	l, slowest := Level{Shape: shape, Chunk: slices.Clone(shape)}, 0
	if firstFastest {
		l.Order, slowest = Reversed(len(shape)), len(shape)-1
	}
	l.Chunk[slowest] = 1
	size := len(data) / shape[slowest]
	l.Read = func(_ context.Context, place []int) ([]byte, error) { return data[place[slowest]*size:][:size], nil }
	return l
}

// Reversed returns the Order in which the first of some axes is the fastest.
func Reversed(rank int) []int {
	order := make([]int, rank)
	for i := range order {
		order[i] = rank - 1 - i
	}
	return order
}

// IsVolume reports whether a shape has enough dimensions to be one.
func IsVolume(shape []int) bool { return len(shape) >= 3 }

// Choose returns the only one of some arrays' names, or an error that lists them.
func Choose(names []string) (string, error) {
	switch len(names) {
	case 0:
		return "", errors.New("it holds no array of 3 dimensions or more")
	case 1:
		return names[0], nil
	}
	return "", fmt.Errorf("it holds several arrays; choose one with --array: %s", List(names))
}

// List quotes the first few of some names.
func List(names []string) string {
	const most = 12
	var quoted []string
	for _, name := range names[:min(len(names), most)] {
		quoted = append(quoted, strconv.Quote(name))
	}
	if len(names) > most {
		quoted = append(quoted, "and more")
	}
	return strings.Join(quoted, ", ")
}
