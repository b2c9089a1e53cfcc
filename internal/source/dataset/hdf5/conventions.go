//go:build cgo

package hdf5

import (
	"bytes"
	"encoding/json"
	"math"
	"path"
	"slices"
	"strings"
	"unsafe"

	"github.com/hypercut/hypercut/internal/source/dataset"
)

// HDF5 itself does not say what an axis is. Each field that uses it has attributes of its own for that.

// maxValues is the most that an attribute which is read may have.
const maxValues = 64

// attribute returns the bytes of one of some class, with its type and how many values it has. They are nil if there is none.
func (s *session) attribute(object id, name string, classes ...int32) (data []byte, kind id, count int) {
	attribute := s.own(s.H5Aopen(object, name, 0))
	if attribute < 0 {
		return nil, -1, 0
	}
	kind = s.own(s.H5Aget_type(attribute))
	count = int(s.H5Sget_simple_extent_npoints(s.own(s.H5Aget_space(attribute))))
	size := int(s.H5Tget_size(kind))
	for _, class := range classes {
		if s.H5Tget_class(kind) != class || count < 1 || count > maxValues || size < 1 || size > 1<<16 {
			continue
		}
		if data = make([]byte, count*size); s.H5Aread(attribute, kind, &data[0]) >= 0 {
			return data, kind, count
		}
	}
	return nil, -1, 0
}

func (s *session) numbers(object id, name string) []float64 {
	data, kind, _ := s.attribute(object, name, integerClass, floatClass)
	if data == nil {
		return nil
	}
	return s.typeOf(kind).Numbers(data)
}

func (s *session) texts(object id, name string) (texts []string) {
	data, kind, count := s.attribute(object, name, stringClass)
	for i := range count {
		text := data[i*len(data)/count:][:len(data)/count]
		if s.H5Tis_variable_str(kind) > 0 {
			start := *(**byte)(unsafe.Pointer(&text[0]))
			text = bytes.Clone(terminated(start))
			s.H5free_memory(start)
		}
		texts = append(texts, strings.Trim(string(text), "\x00 "))
	}
	return texts
}

// terminated returns the bytes of a C string.
func terminated(start *byte) []byte {
	length := 0
	for start != nil && *(*byte)(unsafe.Add(unsafe.Pointer(start), length)) != 0 {
		length++
	}
	return unsafe.Slice(start, length)
}

func (s *session) text(object id, name string) string {
	return strings.Join(s.texts(object, name), ",")
}

// readConventions fills in what a dataset's attributes say of it.
func (s *session) readConventions(d *dataset.Dataset, root, object id) {
	s.readScales(d.Axes, object)
	names := s.texts(object, "DIMENSION_LABELS")
	if order := s.text(object, "dimorder"); order != "" {
		names = strings.Split(order, ",")
		d.Notes = append(d.Notes, "its stored numbers are shown, without MINC's scaling of each slice")
		for i, name := range names[:min(len(names), len(d.Axes))] {
			dimension := s.own(s.H5Oopen(root, path.Join("minc-2.0/dimensions", name), 0))
			if step := s.numbers(dimension, "step"); step != nil {
				d.Axes[i].Step, d.Axes[i].Unit = math.Abs(step[0]), s.text(dimension, "units")
			}
		}
	}
	// This is ilastik's.
	var tags struct{ Axes []struct{ Key string } }
	if json.Unmarshal([]byte(s.text(object, "axistags")), &tags) == nil && names == nil {
		for _, axis := range tags.Axes {
			names = append(names, axis.Key)
		}
	}
	for i, name := range names {
		if len(names) == len(d.Axes) && name != "" {
			d.Axes[i].Name(name)
		}
	}
	s.readElementSize(d.Axes, object)

	d.Unpack(func(name string) []float64 { return s.numbers(object, name) })
	if isNetCDF := s.own(s.H5Aopen(root, "_NCProperties", 0)) >= 0; isNetCDF && d.Type.Size > 1 {
		d.MissFill()
	}
	if strings.EqualFold(s.text(object, "_Unsigned"), "true") {
		d.MakeUnsigned()
	}
}

// readElementSize reads the size of a voxel as Fiji writes it, along z, y and x. Those are the last axes unless they are named.
func (s *session) readElementSize(axes []dataset.Axis, object id) {
	sizes := s.numbers(object, "element_size_um")
	if len(sizes) != 3 || len(axes) < 3 {
		return
	}
	for k, role := range [...]dataset.Role{dataset.Z, dataset.Y, dataset.X} {
		at := slices.IndexFunc(axes, func(a dataset.Axis) bool { return a.Role == role })
		if at < 0 {
			at = len(axes) - 3 + k
		}
		if axes[at].Role == role || axes[at].Role == dataset.Unknown {
			axes[at] = dataset.Axis{Role: role, Step: sizes[k], Unit: "µm"}
		}
	}
}

// readScales reads the arrays of coordinates that are attached to a dataset's axes, as netCDF's always are.
func (s *session) readScales(axes []dataset.Axis, object id) {
	data, kind, count := s.attribute(object, "DIMENSION_LIST", variableClass)
	type list struct {
		length     uintptr
		references *uint64
	}
	if data == nil {
		return
	}
	inner := s.own(s.H5Tget_super(kind))
	isSound := count == len(axes) && s.H5Tget_class(inner) == referenceClass && s.H5Tget_size(inner) == 8
	for i, scales := range unsafe.Slice((*list)(unsafe.Pointer(&data[0])), count) {
		if isSound && scales.length > 0 {
			s.readScale(&axes[i], s.own(s.H5Rdereference2(object, 0, 0, scales.references)))
		}
		s.H5free_memory((*byte)(unsafe.Pointer(scales.references)))
	}
}

func (s *session) readScale(axis *dataset.Axis, scale id) {
	name := make([]byte, 1024)
	if length := s.H5Iget_name(scale, &name[0], uintptr(len(name))); length > 0 && length < len(name) {
		axis.Name(path.Base(string(name[:length])))
	}
	kind, shape := s.own(s.H5Dget_type(scale)), s.shapeOf(scale)
	element := s.typeOf(kind)
	if len(shape) != 1 || shape[0] < 2 || shape[0] > dataset.MaxPlaces || !element.IsKnown() {
		return
	}
	data := make([]byte, shape[0]*element.Size)
	if s.H5Dread(scale, kind, 0, 0, 0, &data[0]) < 0 {
		return
	}
	axis.Locate(element.Numbers(data), s.text(scale, "units"))
}
