//go:build cgo

package hdf5

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/hypercut/hypercut/internal/source/dataset"
)

// mincImage is where MINC 2 keeps its volume, beside arrays that scale it.
const mincImage = "minc-2.0/image/0/image"

func open(file, name string) (d *dataset.Dataset, err error) {
	l, err := load()
	if err != nil {
		return nil, err
	}
	err = l.with(func(s *session) error {
		root := s.own(s.H5Fopen(file, 0, 0))
		if root < 0 {
			return errors.New("it is not HDF5, is truncated or damaged, or is open for writing in another program")
		}
		at, err := s.choose(root, strings.Trim(name, "/"))
		if err != nil {
			return err
		}
		// The dataset keeps its file open.
		object := s.H5Oopen(root, at, 0)
		if d, err = s.describe(root, object); err != nil {
			s.own(object)
		}
		return err
	})
	return d, err
}

// choose returns the path of the dataset that a name stands for.
func (s *session) choose(root id, name string) (string, error) {
	if name == "" && s.own(s.H5Oopen(root, mincImage, 0)) >= 0 {
		return mincImage, nil
	}
	switch s.H5Iget_type(s.own(s.H5Oopen(root, cmp.Or(name, "/"), 0))) {
	case datasetObject:
		return name, nil
	case groupObject:
		return dataset.Choose(s.search(root, name, 0, new(int)))
	}
	if names := s.search(root, "", 0, new(int)); names != nil {
		return "", fmt.Errorf("it has no array %q; --array can be %s", name, dataset.List(names))
	}
	return "", fmt.Errorf("it has no array %q", name)
}

// The limits of a search. Links may lead round in a circle.
const maxSearched, maxDepth = 10_000, 8

// search returns the paths of the volumes in a group, and counts the objects that it tries.
func (s *session) search(root id, group string, depth int, tried *int) (found []string) {
	defer s.closeFrom(len(s.opened))
	var info [4]uint64
	object := s.own(s.H5Oopen(root, cmp.Or(group, "/"), 0))
	if s.H5Gget_info(object, &info) < 0 {
		return nil
	}
	for number := range info[1] {
		if *tried++; *tried > maxSearched {
			break
		}
		name := make([]byte, 1024)
		length := s.H5Lget_name_by_idx(object, ".", 0, 0, number, &name[0], uintptr(len(name)), 0)
		if length <= 0 || length >= len(name) {
			continue
		}
		at, held := path.Join(group, string(name[:length])), len(s.opened)
		switch child := s.own(s.H5Oopen(root, at, 0)); s.H5Iget_type(child) {
		case datasetObject:
			if dataset.IsVolume(s.shapeOf(child)) {
				found = append(found, at)
			}
		case groupObject:
			if depth < maxDepth {
				found = append(found, s.search(root, at, depth+1, tried)...)
			}
		}
		s.closeFrom(held)
	}
	return found
}

// maxRank is the library's own.
const maxRank = 32

func (s *session) shapeOf(object id) []int {
	var sides [maxRank]uint64
	rank := s.H5Sget_simple_extent_dims(s.own(s.H5Dget_space(object)), &sides[0], nil)
	return ints(sides[:max(rank, 0)])
}

func ints(sides []uint64) (shape []int) {
	for _, side := range sides {
		shape = append(shape, int(min(side, 1<<40)))
	}
	return shape
}

// typeOf returns one of the library's as ours, which is unknown if it is not a number.
func (s *session) typeOf(kind id) dataset.Type {
	// An enumeration, such as h5py's booleans, is its numbers.
	if s.H5Tget_class(kind) == enumClass {
		kind = s.own(s.H5Tget_super(kind))
	}
	t := dataset.Type{Size: int(s.H5Tget_size(kind)), BigEndian: s.H5Tget_order(kind) == bigEndian}
	switch class := s.H5Tget_class(kind); {
	case class == floatClass && s.H5Tget_ebias(kind) == map[int]uintptr{2: 15, 4: 127, 8: 1023}[t.Size]:
		t.Kind = 'f'
	case class == integerClass && s.H5Tget_sign(kind) == 0:
		t.Kind = 'u'
	case class == integerClass:
		t.Kind = 'i'
	}
	return t
}

func (s *session) describe(root, object id) (*dataset.Dataset, error) {
	kind, properties := s.own(s.H5Dget_type(object)), s.own(s.H5Dget_create_plist(object))
	r := &reader{library: s.library, object: object, element: s.typeOf(kind), level: dataset.Level{Shape: s.shapeOf(object)}}
	if !r.element.IsKnown() {
		return nil, errors.New("it holds records, text or an unusual kind of number; " + dataset.KnownTypes)
	}
	if err := r.plan(s, properties); err != nil {
		return nil, err
	}
	d := &dataset.Dataset{Type: r.element, Levels: []dataset.Level{r.level}, Fill: make([]byte, r.element.Size), Close: r.close}
	s.H5Pget_fill_value(properties, kind, &d.Fill[0])
	d.Axes = make([]dataset.Axis, len(r.level.Shape))
	s.readConventions(d, root, object)
	return d, nil
}
