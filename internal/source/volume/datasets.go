package volume

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/parallel"
	"github.com/hypercut/hypercut/internal/source/dataset"
	"github.com/hypercut/hypercut/internal/source/dataset/hdf5"
	"github.com/hypercut/hypercut/internal/source/dataset/tiff"
	"github.com/hypercut/hypercut/internal/source/dataset/zarr"
)

// An array that is small is read whole, so that it is surveyed as well as any other. So are labels, and an array whose excerpt is blank.
const (
	smallArray, smallLabels = 16 << 20, 256 << 20
	fewChunks, fewRequests  = 20_000, 16
)

// TIFF reads a stack of pages.
func TIFF(f *os.File, size int64, c Choice) (*Array, error) {
	return fromFile(f, c, inMemory, func(f *os.File) (*dataset.Dataset, error) { return tiff.Open(f, size, c.Array) })
}

// HDF5 reads one of a file's datasets.
func HDF5(f *os.File, _ int64, c Choice) (*Array, error) {
	return fromFile(f, c, smallArray, func(f *os.File) (*dataset.Dataset, error) { return hdf5.Open(f, c.Array) })
}

// Zarr reads an array or an image, from a folder or a URL.
func Zarr(name string, c Choice) (*Array, error) {
	store, err := zarr.StoreAt(name)
	if err != nil {
		return nil, err
	}
	d, err := zarr.Open(context.Background(), store, c.Array)
	if err != nil {
		return nil, err
	}
	return fromDataset(d, c, smallArray, new(Array))
}

func fromFile(f *os.File, c Choice, small int, open func(*os.File) (*dataset.Dataset, error)) (*Array, error) {
	holder := new(Array)
	own, err := holder.watch(f)
	if err != nil {
		return nil, err
	}
	d, err := open(own)
	if err != nil {
		holder.Close()
		return nil, err
	}
	return fromDataset(d, c, small, holder)
}

// loadDataset reads one that is the stream's next bytes. It may have channels, and axes that say how it stands.
func (s *stream) loadDataset(d *dataset.Dataset, sides []int64, firstFastest bool) (*Array, error) {
	var shape []int
	for _, side := range sides {
		shape = append(shape, int(min(side, 1<<31)))
	}
	p, err := partOf(shape, d.Axes, s.choice)
	if err != nil {
		return nil, err
	}
	a := &Array{numbering: numberingOf(d)}
	size, err := a.arrange(p.of(shape), firstFastest)
	if err != nil {
		return nil, err
	}
	if float64(size)*float64(p.channels) > 1<<60 {
		return nil, errHeader
	}
	if err := s.load(a, size*int64(p.channels)); err != nil || p.channels == 1 {
		a.describe(d, p)
		return a, err
	}
	d.Levels = []dataset.Level{dataset.InMemory(a.data, shape, firstFastest)}
	return fromDataset(d, s.choice, inMemory, a)
}

func numberingOf(d *dataset.Dataset) numbering {
	n := numbering{element: d.Type, slope: 1, missing: d.Missing}
	if isFinite(d.Slope + d.Intercept) {
		n.slope, n.intercept = cmp.Or(d.Slope, 1), d.Intercept
	}
	return n
}

// describe gives the array what a dataset says of a part of itself.
func (a *Array) describe(d *dataset.Dataset, p *part) {
	for i, axis := range p.axes {
		a.axes[i] = d.Axes[axis]
		if !isFinite(a.axes[i].Step + a.axes[i].Start) {
			a.axes[i].Step, a.axes[i].Start = 0, 0
		}
	}
	a.origin, a.Notes = d.Origin, d.Notes
	if p.channels > 1 {
		a.Channels = p.channels
	}
	if d.IsLabels {
		a.values = config.Labels
	}
	a.stand()
}

// fromDataset returns the chosen part of one, which is read whole if it has no more than some bytes. It closes the dataset and
// what holds its file, as soon as it has no use for them.
func fromDataset(d *dataset.Dataset, c Choice, small int, holder *Array) (a *Array, err error) {
	cache := newCache(c.CacheBytes)
	release := func() {
		cache.fail(errors.New("it has been closed"))
		if d.Close != nil {
			d.Close()
		}
		holder.Close()
	}
	if a, err = pyramidOf(d, c, cache); err == nil {
		err = a.readFirst(c, small, d.IsRemote)
	}
	if err != nil || a.chunks == nil {
		release()
	} else {
		a.release, a.fileChanged = release, holder.fileChanged
	}
	if err != nil {
		return nil, err
	}
	a.Sum = sync.OnceValue(a.sumOfValues)
	return a, nil
}

// sumOfValues returns the SHA-256 of the array's shape, and of the elements that were read when it was opened.
func (a *Array) sumOfValues() string {
	defer a.recoverFault(debug.SetPanicOnFault(true))
	hash := sha256.New()
	fmt.Fprint(hash, a.Shape, a.element)
	hash.Write(cmp.Or(a.excerpt, a).data)
	return hex.EncodeToString(hash.Sum(nil))
}

// pyramidOf returns the chosen part of a dataset with its coarser levels. Those that do not fit are done without.
func pyramidOf(d *dataset.Dataset, c Choice, cache *cache) (*Array, error) {
	finest := d.Levels[0]
	p, err := partOf(finest.Shape, d.Axes, c)
	if err != nil {
		return nil, err
	}
	a, err := inChunks(d, finest, p, cache)
	if err != nil && len(d.Levels) > 1 {
		return nil, fmt.Errorf("%w; for a Zarr, --array names a coarser level, such as 1", err)
	}
	if err != nil {
		return nil, err
	}
	a.describe(d, p)
	for _, level := range d.Levels[1:] {
		if coarser := a.coarserOf(d, level); coarser != nil {
			a.coarser = append(a.coarser, coarser)
		}
	}
	return a, nil
}

// coarserOf returns another level of the array, or nil if that does not fit.
func (a *Array) coarserOf(d *dataset.Dataset, level dataset.Level) *Array {
	p := a.chunks.part
	for axis := range p.fixed {
		if level.Shape[axis] != d.Levels[0].Shape[axis] {
			return nil
		}
	}
	coarser, err := inChunks(d, level, p, a.chunks.cache)
	if err != nil {
		return nil
	}
	coarser.scale = Upright.Spacing
	for i, axis := range p.axes {
		scale := float64(a.Shape[i]) / float64(coarser.Shape[i])
		// A level's shape is rounded, so what the file says is more exact, if it is near that.
		if level.Scale != nil && level.Scale[axis] > scale/2 && level.Scale[axis] < 2*scale {
			scale = level.Scale[axis]
		}
		if scale < 1 {
			return nil
		}
		coarser.scale[i] = scale
	}
	return coarser
}

// readFirst reads what opening needs: all of the array, or an excerpt.
func (a *Array) readFirst(c Choice, small int, isRemote bool) error {
	size, count := a.Bytes(), len(a.chunks.slots)
	if size <= small && (count <= fewRequests || count <= fewChunks && !isRemote) {
		return a.readWhole()
	}
	if err := a.readExcerpt(isRemote); err != nil {
		return err
	}
	kind, isBlank := cmp.Or(c.Values, a.values), a.excerpt.isEven()
	mayBeLabels := kind == config.Labels || kind == config.Guessed && a.element.Kind != 'f'
	if size <= smallLabels && count <= fewChunks && !isRemote && (isBlank || mayBeLabels && a.Survey(kind).Values == config.Labels) {
		return a.readWhole()
	}
	if isBlank {
		a.Notes = append(a.Notes, fmt.Sprintf("the %d chunks that were tried hold nothing but %v, or are missing; give --values, --range "+
			"and --threshold for the rest", a.chunks.cache.reads.Load(), a.number(a.excerpt.bits(0))))
	}
	return nil
}

// isEven reports whether the elements of an array that is at hand are all the same.
func (a *Array) isEven() bool {
	return bytes.Equal(a.data[a.element.Size:], a.data[:len(a.data)-a.element.Size])
}

func (a *Array) readWhole() error {
	c := a.chunks
	size, _ := a.arrange(c.part.of(c.level.Shape), false)
	a.chunks, a.excerpt, a.coarser = nil, nil, nil
	a.data = make([]byte, size)
	parallel.Among(c.workers, len(c.slots), func(number int) {
		b := c.boxOf(number)
		c.stridedOf(c.read(number)).copyTo(strided{a.data[a.offsetOf(b.low):], a.strides}, b.size, a.element.Size)
	})
	return c.cache.err()
}

func (a *Array) offsetOf(index [4]int) (at int) {
	for i, stride := range a.strides {
		at += index[i] * stride
	}
	return at
}

// levels returns the array and then the rest of its pyramid.
func (a *Array) levels() []*Array { return slices.Insert(slices.Clone(a.coarser), 0, a) }

// spans returns how many elements of the finest level one of the array's does along an axis.
func (a *Array) spans(axis int) float64 { return cmp.Or(a.scale[axis], 1) }
