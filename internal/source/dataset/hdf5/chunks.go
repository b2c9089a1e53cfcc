//go:build cgo

package hdf5

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hypercut/hypercut/internal/source/dataset"
	"github.com/hypercut/hypercut/internal/source/dataset/codec"
)

// reader reads a dataset's chunks.
type reader struct {
	*library
	object     id
	element    dataset.Type
	level      dataset.Level
	chunkBytes int
	// filters are set if the library lacks one, so that chunks are read as they are stored and unpacked here.
	filters []codec.Decoder
}

var errUnreadable = errors.New("the HDF5 library cannot read a chunk of it, so it is damaged or cut short")

// plan chooses the chunks, and how to read them.
func (r *reader) plan(s *session, properties id) (err error) {
	r.level.Read = r.read
	if s.H5Pget_layout(properties) == chunkedLayout {
		var sides [maxRank]uint64
		r.level.Chunk = ints(sides[:max(s.H5Pget_chunk(properties, maxRank, &sides[0]), 0)])
		err = r.planFilters(s, properties)
	} else {
		// What is stored whole is read in slabs of about a megabyte.
		r.level.Chunk = make([]int, len(r.level.Shape))
		room := 1 << 20 / r.element.Size
		for axis, side := range slices.Backward(r.level.Shape) {
			r.level.Chunk[axis] = max(min(side, room), 1)
			room /= r.level.Chunk[axis]
		}
	}
	if err == nil {
		r.chunkBytes, err = r.level.ChunkBytes(r.element)
	}
	return err
}

func (r *reader) planFilters(s *session, properties id) error {
	decoders := map[int32]codec.Decoder{
		deflate: codec.Zlib, shuffle: codec.Unshuffle(r.element.Size), lzf: codec.LZF, blosc: codec.Blosc, zstandard: codec.Zstd,
		fletcher: func(data []byte, _ int) ([]byte, error) { return data[:max(len(data)-4, 0)], nil },
	}
	var filters []int32
	for number := range max(s.H5Pget_nfilters(properties), 0) {
		filters = append(filters, s.H5Pget_filter2(properties, uint32(number), 0, 0, 0, 0, 0, 0))
	}
	missing := slices.IndexFunc(filters, func(filter int32) bool { return s.H5Zfilter_avail(filter) <= 0 })
	for _, filter := range filters {
		if missing < 0 {
			break
		}
		if decoders[filter] == nil {
			return fmt.Errorf("it needs HDF5's filter number %d; install that plugin, and name its folder in HDF5_PLUGIN_PATH",
				filters[missing])
		}
		r.filters = append(r.filters, decoders[filter])
	}
	return nil
}

func (r *reader) close() {
	_ = r.with(func(s *session) error {
		s.own(r.object)
		r.object = -1
		return nil
	})
}

func (r *reader) read(_ context.Context, place []int) ([]byte, error) {
	var corner, sides, within, origin [maxRank]uint64
	for axis, side := range r.level.Chunk {
		corner[axis], sides[axis] = uint64(place[axis]*side), uint64(side)
		within[axis] = uint64(min(side, r.level.Shape[axis]-place[axis]*side))
	}
	if r.filters != nil {
		return r.readStored(&corner[0])
	}
	chunk := make([]byte, r.chunkBytes)
	return chunk, r.with(func(s *session) error {
		file, memory := s.own(s.H5Dget_space(r.object)), s.own(s.H5Screate_simple(int32(len(place)), &sides[0], nil))
		s.H5Sselect_hyperslab(file, 0, &corner[0], nil, &within[0], nil)
		s.H5Sselect_hyperslab(memory, 0, &origin[0], nil, &within[0], nil)
		if s.H5Dread(r.object, s.own(s.H5Dget_type(r.object)), memory, file, 0, &chunk[0]) < 0 {
			return errUnreadable
		}
		return nil
	})
}

func (r *reader) readStored(corner *uint64) (data []byte, err error) {
	most := r.chunkBytes + r.chunkBytes/4 + 1024
	// This has a bit for each filter that did the chunk no good.
	var skipped uint32
	err = r.with(func(s *session) error {
		var size uint64
		// Some versions fail for a chunk that was never written, and others give it no size.
		if s.H5Dget_chunk_storage_size(r.object, corner, &size) < 0 || size == 0 {
			return nil
		}
		if size > uint64(most) {
			return errUnreadable
		}
		if data = make([]byte, size); s.H5Dread_chunk(r.object, 0, corner, &skipped, &data[0]) < 0 {
			return errUnreadable
		}
		return nil
	})
	for number, decode := range slices.Backward(r.filters) {
		if data != nil && err == nil && skipped>>number&1 == 0 {
			data, err = decode(data, most)
		}
	}
	if data != nil && err == nil && len(data) != r.chunkBytes {
		err = errUnreadable
	}
	return data, err
}
