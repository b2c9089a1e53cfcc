// Package zarr reads versions 2 and 3 of Zarr, with what OME-Zarr and xarray say of their axes, from a folder or the web.
package zarr

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/hypercut/hypercut/internal/source/dataset"
)

// node is the metadata of an array or a group, in either version.
type node struct {
	path   string
	Format int    `json:"zarr_format"`
	Kind   string `json:"node_type"`
	Shape  []int
	Fill   json.RawMessage `json:"fill_value"`
	// Attributes are anyone's, so they are read apart.
	Attributes json.RawMessage

	// These are version 2's.
	Dtype      json.RawMessage
	Chunks     []int
	Order      string
	Compressor settings
	Filters    []settings
	Separator  string `json:"dimension_separator"`

	// These are version 3's.
	DataType     json.RawMessage `json:"data_type"`
	Grid         step            `json:"chunk_grid"`
	Keys         step            `json:"chunk_key_encoding"`
	Codecs       []step
	Transformers []step   `json:"storage_transformers"`
	Names        []string `json:"dimension_names"`
}

// The limits of the metadata: the size of one file, and how far a group is searched.
const maxMetadata, maxSearched, maxDepth = 16 << 20, 1000, 4

// nonNumbers are what Python writes for some floats, although JSON has no such words.
var nonNumbers = regexp.MustCompile(`([:,\[]\s*)(NaN|-?Infinity)\b`)

// reader reads the metadata in a store.
type reader struct {
	ctx   context.Context
	store Store
	// forbidden is set once a server has refused a key, which may only mean that there is none.
	forbidden bool
}

// text returns a file of JSON, or nil if there is none.
func (r *reader) text(key string) ([]byte, error) {
	text, err := r.store.get(r.ctx, key, whole(maxMetadata))
	r.forbidden = r.forbidden || errors.Is(err, errForbidden)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, errForbidden) {
		return nil, nil
	}
	if text = bytes.TrimPrefix(text, []byte("\ufeff")); err == nil && !json.Valid(text) {
		text = nonNumbers.ReplaceAll(text, []byte(`$1"$2"`))
	}
	return text, err
}

// node returns that at a path, or nil if there is none.
func (r *reader) node(at string) (*node, error) {
	for _, name := range [...]string{"zarr.json", ".zarray", ".zgroup"} {
		text, err := r.text(path.Join(at, name))
		if err != nil {
			return nil, err
		}
		if text == nil {
			continue
		}
		n := &node{path: at}
		if err := json.Unmarshal(text, n); err != nil {
			return nil, fmt.Errorf("its %s is damaged (%.100s)", path.Join(at, name), err.Error())
		}
		if n.Format != 2 && n.Format != 3 {
			return nil, fmt.Errorf("it has version %d of Zarr, and 2 and 3 are read", n.Format)
		}
		if name == "zarr.json" {
			return n, nil
		}
		if name == ".zarray" {
			n.Kind = "array"
		}
		n.Attributes, err = r.text(path.Join(at, ".zattrs"))
		return n, err
	}
	return nil, nil
}

// Open reads the metadata of the array or the image in a store. A name picks one where a group has several.
func Open(ctx context.Context, store Store, name string) (*dataset.Dataset, error) {
	r, at := &reader{ctx: ctx, store: store}, strings.Trim(name, "/")
	if at != "" && !fs.ValidPath(at) {
		return nil, fmt.Errorf("--array %q is not a path within it", name)
	}
	_, isRemote := store.(*remote)
	n, err := r.node(at)
	switch {
	case err != nil:
		return nil, err
	case n == nil && r.forbidden:
		return nil, errForbidden
	case n == nil && at == "" && isRemote:
		return nil, errors.New("there is no Zarr there, and nothing else is read from a URL: its metadata is not found")
	case n == nil && at == "":
		return nil, errors.New("there is no Zarr there: zarr.json, .zarray and .zgroup are all not found")
	case n == nil:
		return nil, r.noSuch(name)
	}
	if n.Kind != "array" && attributesOf(n).image() == nil {
		if at, err = dataset.Choose(r.search(at, 0, new(int))); err != nil {
			return nil, err
		}
		if n, err = r.node(at); n == nil {
			return nil, errors.Join(errors.New("it has changed while it was read"), err)
		}
	}
	d, err := r.open(n)
	if err == nil {
		d.IsRemote = isRemote
	}
	return d, err
}

func (r *reader) noSuch(name string) error {
	if names := r.search("", 0, new(int)); names != nil {
		return fmt.Errorf("it has no array %q; --array can be %s", name, dataset.List(names))
	}
	return fmt.Errorf("it has no array %q", name)
}

// search returns the paths of the volumes and the images in a group, and counts the nodes that it tries.
func (r *reader) search(group string, depth int, tried *int) (found []string) {
	names := r.store.list(group)
	if names == nil && depth == 0 {
		// A server does not list what it has, but this is where bioformats2raw puts its first image.
		names = []string{"0"}
	}
	for _, name := range names {
		if *tried++; *tried > maxSearched {
			break
		}
		switch n, _ := r.node(path.Join(group, name)); {
		case n == nil:
		case dataset.IsVolume(n.Shape) || attributesOf(n).image() != nil:
			found = append(found, n.path)
		case n.Kind != "array" && depth < maxDepth:
			found = append(found, r.search(n.path, depth+1, tried)...)
		}
	}
	return found
}

func (r *reader) open(n *node) (*dataset.Dataset, error) {
	attributes := attributesOf(n)
	if n.Kind != "array" {
		return r.openImage(n, attributes, attributes.image().Datasets)
	}
	// One level of an image has its axes described by the group above it.
	if parent := strings.TrimSuffix(path.Dir(n.path), "."); n.path != "" {
		if group, _ := r.node(parent); group != nil && attributesOf(group).image() != nil {
			isIt := func(l imageLevel) bool { return path.Join(parent, l.Path) == n.path }
			levels := attributesOf(group).image().Datasets
			if i := slices.IndexFunc(levels, isIt); i >= 0 {
				return r.openImage(group, attributesOf(group), levels[i:i+1])
			}
		}
	}
	a, err := newArray(r.store, n)
	if err != nil {
		return nil, err
	}
	d := a.dataset()
	if names := append(n.Names, attributes.Dimensions...); len(names) >= len(d.Axes) {
		r.readXarray(d, n, names)
	}
	return d, nil
}

func (a *array) dataset() *dataset.Dataset {
	return &dataset.Dataset{Type: a.element, Fill: a.fill, Levels: []dataset.Level{a.level}, Axes: make([]dataset.Axis, len(a.level.Shape))}
}
