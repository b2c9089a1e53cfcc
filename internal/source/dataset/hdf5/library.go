//go:build cgo

package hdf5

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"runtime"
	"sync"

	"github.com/ebitengine/purego"
)

// id is the library's hid_t. It is negative after a failure.
type id = int64

// library has the C functions that are used, by their own names. A list of properties is always the default, which is 0.
type library struct {
	H5open        func() int32
	H5free_memory func(p *byte) int32
	H5Eset_auto2  func(stack id, handler, data uintptr) int32
	H5Idec_ref    func(object id) int32
	H5Iget_type   func(object id) int32
	H5Iget_name   func(object id, name *byte, size uintptr) int

	H5Fopen            func(path string, flags uint32, access id) id
	H5Oopen            func(from id, path string, access id) id
	H5Gget_info        func(group id, info *[4]uint64) int32
	H5Lget_name_by_idx func(from id, group string, index, order int32, number uint64, name *byte, size uintptr, access id) int
	H5Rdereference2    func(from, access id, kind int32, reference *uint64) id

	H5Dget_space, H5Dget_type, H5Dget_create_plist func(dataset id) id
	H5Dread                                        func(dataset, kind, memory, file, transfer id, into *byte) int32
	H5Dget_chunk_storage_size                      func(dataset id, corner, size *uint64) int32
	H5Dread_chunk                                  func(dataset, transfer id, corner *uint64, skipped *uint32, into *byte) int32

	H5Pget_layout, H5Pget_nfilters func(properties id) int32
	H5Pget_chunk                   func(properties id, rank int32, sides *uint64) int32
	H5Pget_filter2                 func(properties id, number uint32, flags, count, values, size, name, config uintptr) int32
	H5Pget_fill_value              func(properties, kind id, into *byte) int32
	H5Zfilter_avail                func(filter int32) int32

	H5Screate_simple             func(rank int32, sides, most *uint64) id
	H5Sselect_hyperslab          func(space id, operation int32, start, stride, count, block *uint64) int32
	H5Sget_simple_extent_ndims   func(space id) int32
	H5Sget_simple_extent_dims    func(space id, sides, most *uint64) int32
	H5Sget_simple_extent_npoints func(space id) int64

	H5Tget_class, H5Tget_sign, H5Tget_order, H5Tis_variable_str func(kind id) int32
	H5Tget_size, H5Tget_ebias                                   func(kind id) uintptr
	H5Tget_super                                                func(kind id) id

	H5Aopen                   func(object id, name string, access id) id
	H5Aget_type, H5Aget_space func(attribute id) id
	H5Aread                   func(attribute, kind id, into *byte) int32
}

// These are values of the library's enumerations.
const (
	groupObject, datasetObject                        = 2, 5
	integerClass, floatClass, stringClass             = 0, 1, 3
	referenceClass, enumClass, variableClass          = 7, 8, 9
	bigEndian, chunkedLayout                          = 1, 2
	deflate, shuffle, fletcher, lzf, blosc, zstandard = 1, 2, 3, 32000, 32001, 32015
)

// libraryVariable may name the library's file, for one that the system does not find by itself.
const libraryVariable = "HYPERCUT_HDF5"

var errNoLibrary = errors.New("HDF5 files need the HDF5 library, 1.10.3 or later: install hdf5-tools with apt, or hdf5 with dnf, " +
	"pacman or brew, or set " + libraryVariable + " to its file")

var load = sync.OnceValues(func() (*library, error) {
	names := libraryNames()
	if name := os.Getenv(libraryVariable); name != "" {
		names = []string{name}
	}
	for _, name := range names {
		if handle, err := loadLibrary(name); err == nil {
			return bind(handle)
		}
	}
	return nil, errNoLibrary
})

func bind(handle uintptr) (*library, error) {
	l := new(library)
	for field, function := range reflect.ValueOf(l).Elem().Fields() {
		address, err := findSymbol(handle, field.Name)
		if err != nil {
			// Version 2 gives the first form of some functions a number.
			address, err = findSymbol(handle, field.Name+"1")
		}
		if err != nil {
			return nil, fmt.Errorf("%w; the one that was found lacks %s", errNoLibrary, field.Name)
		}
		purego.RegisterFunc(function.Addr().Interface(), address)
	}
	return l, nil
}

// mutex is held during any use of the library, which may not have been built for threads.
var mutex sync.Mutex

// session is a use of the library, which closes what it has opened when it ends.
type session struct {
	*library
	opened []id
}

// with runs some work in a session.
func (l *library) with(work func(*session) error) error {
	mutex.Lock()
	defer mutex.Unlock()
	// Each thread prints its own errors, unless it is told not to.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	l.H5open()
	l.H5Eset_auto2(0, 0, 0)
	s := &session{library: l}
	defer s.closeFrom(0)
	return work(s)
}

// own returns an object, and closes it later.
func (s *session) own(object id) id {
	if object >= 0 {
		s.opened = append(s.opened, object)
	}
	return object
}

// closeFrom closes all but the first few objects that are open.
func (s *session) closeFrom(kept int) {
	for len(s.opened) > kept {
		last := len(s.opened) - 1
		s.H5Idec_ref(s.opened[last])
		s.opened = s.opened[:last]
	}
}
