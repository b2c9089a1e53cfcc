// Package tiff reads a stack of pages as an array: ImageJ's hyperstacks, OME-TIFF, tifffile's own, or plain pages, in TIFF or
// BigTIFF. Go's own package reads one page, and refuses BigTIFF and samples that are signed or floats.
package tiff

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync/atomic"

	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/source/dataset"
)

// Open reads the headers of a file of some size. The array has the axes that tifffile gives it. A name is the number of
// an OME-TIFF's image.
func Open(r io.ReaderAt, size int64, name string) (*dataset.Dataset, error) {
	image, err := parse.Integer(cmp.Or(name, "0"), 0, maxPages)
	if err != nil {
		return nil, fmt.Errorf("--array is the number of one of its images, and %w", err)
	}
	f, start, err := openFile(r, size)
	if err != nil {
		return nil, err
	}
	offsets, err := f.pages(start)
	if err != nil {
		return nil, err
	}
	directory, first, err := f.directoryAndPage(offsets[0])
	if err != nil {
		return nil, err
	}
	s, err := stackOf(directory, &first.form, len(offsets), int(image))
	if err != nil {
		return nil, err
	}
	if len(s.pages) > 0 && s.pages[0] > 0 && s.pages[0] < len(offsets) {
		// A later image may have another size.
		if directory, first, err = f.directoryAndPage(offsets[s.pages[0]]); err != nil {
			return nil, err
		}
	}
	full := &level{stack: s, first: first, offsets: offsets, sub: -1}
	if err := full.checkPages(); err != nil {
		return nil, err
	}
	d := &dataset.Dataset{Type: first.element, Notes: s.notes, Levels: []dataset.Level{full.level()}}
	d.Axes = arrange(s.axes, &first.form, dataset.Axis{Role: dataset.Channel}, s.y, s.x)
	d.Levels = append(d.Levels, full.coarser(directory.numbers(subDirectories))...)
	return d, nil
}

// coarser returns the rest of a pyramid, whose pages hang from the fine ones at some offsets. What cannot be read is done without.
func (l *level) coarser(offsets []uint64) (levels []dataset.Level) {
	const most = 16
	for sub, offset := range offsets[:min(len(offsets), most)] {
		_, page, err := l.first.directoryAndPage(offset)
		if err != nil || page.element != l.first.element || page.samples != l.first.samples || page.planar != l.first.planar {
			break
		}
		levels = append(levels, (&level{stack: l.stack, first: page, offsets: l.offsets, sub: sub}).level())
	}
	return levels
}

// arrange puts what goes with the axes of a page after what goes with those of the stack.
func arrange[T any](stacked []T, f *form, samples, y, x T) []T {
	switch {
	case f.samples == 1:
		return append(slices.Clone(stacked), y, x)
	case f.planar:
		return append(slices.Clone(stacked), samples, y, x)
	}
	return append(slices.Clone(stacked), y, x, samples)
}

func (f *file) directoryAndPage(offset uint64) (*directory, *page, error) {
	d, err := f.directory(offset)
	if err != nil {
		return nil, nil, err
	}
	p, err := d.page()
	return d, p, err
}

// level is the pages of one size.
type level struct {
	*stack
	first   *page
	offsets []uint64
	// sub is which of each page's subdirectories is this level's, or -1.
	sub int
	// recent keeps some pages' headers, by their numbers' last bits.
	recent [64]atomic.Pointer[numbered]
}

type numbered struct {
	*page
	number int
}

// isUnbroken reports whether the file has one header for pages that follow each other, as ImageJ writes those over 4 GB.
func (l *level) isUnbroken() bool {
	return len(l.offsets) == 1 && l.first.raw && !l.first.tiled && l.first.element.Kind != 'b' && l.sub < 0
}

func (l *level) pageBytes() uint64 {
	return uint64(l.first.height) * uint64(l.first.rowBytes()*l.first.planes())
}

// checkPages refuses a file that has fewer than its description claims.
func (l *level) checkPages() error {
	needed, held := l.count(), len(l.offsets)
	if l.pages != nil {
		needed = slices.Max(l.pages) + 1
	}
	if l.isUnbroken() && l.first.offsets[0] <= uint64(l.first.size) {
		held = int((uint64(l.first.size) - l.first.offsets[0]) / l.pageBytes())
	}
	if needed > held {
		return fmt.Errorf("the file is truncated: its description claims %d pages, and it holds %d", needed, held)
	}
	return nil
}

// bandBytes is about the size of a chunk of strips.
const bandBytes = 256 << 10

func (l *level) level() dataset.Level {
	p := l.first
	height := p.segmentHeight
	if rows := max(bandBytes/p.rowBytes(), 1); p.raw && !p.tiled {
		height = min(rows, p.height)
	} else if !p.tiled {
		height = min(max(rows/height, 1)*height, p.height)
	}
	read := func(_ context.Context, place []int) ([]byte, error) {
		number, plane := 0, 0
		for axis, side := range l.shape {
			number = number*side + place[axis]
		}
		if place = place[len(l.shape):]; p.planar {
			plane, place = place[0], place[1:]
		}
		own, err := l.page(number)
		if own == nil {
			return nil, err
		}
		chunk := make([]byte, height*p.rowBytes())
		return chunk, own.read(chunk, plane, place[1]*p.segmentWidth, place[0]*height, p.segmentWidth)
	}
	return dataset.Level{
		Shape: arrange(l.shape, &p.form, p.samples, p.height, p.width),
		Chunk: arrange(slices.Repeat([]int{1}, len(l.shape)), &p.form, p.interleaved(), height, p.segmentWidth),
		Read:  read,
	}
}

// page returns the one at a place in the stack, or nil if there is none.
func (l *level) page(number int) (*page, error) {
	if l.pages != nil {
		if number = l.pages[number]; number < 0 {
			return nil, nil
		}
	}
	slot := &l.recent[number%len(l.recent)]
	if known := slot.Load(); known != nil && known.number == number {
		return known.page, nil
	}
	p, err := l.readPage(number)
	if err != nil {
		return nil, fmt.Errorf("page %d: %w", number, err)
	}
	slot.Store(&numbered{p, number})
	return p, nil
}

func (l *level) readPage(number int) (*page, error) {
	if l.isUnbroken() {
		p := *l.first
		p.offsets = slices.Clone(p.offsets)
		for i := range p.offsets {
			p.offsets[i] += uint64(number) * l.pageBytes()
		}
		return &p, nil
	}
	offset := l.offsets[number]
	if l.sub >= 0 {
		d, err := l.first.directory(offset)
		if err != nil {
			return nil, err
		}
		subs := d.numbers(subDirectories)
		if l.sub >= len(subs) {
			return nil, errors.New("it lacks a level of the pyramid")
		}
		offset = subs[l.sub]
	}
	_, p, err := l.first.directoryAndPage(offset)
	if err == nil && p.form != l.first.form {
		return nil, errors.New("it is not the size and type of the first")
	}
	return p, err
}
