package zarr

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"

	"github.com/hypercut/hypercut/internal/source/dataset"
)

// attributes are those that say what a node is. OME-Zarr 0.5 has its own under "ome".
type attributes struct {
	OME         *attributes
	Multiscales []image
	Label       json.RawMessage `json:"image-label"`
	// Dimensions are xarray's names for an array's.
	Dimensions []string `json:"_ARRAY_DIMENSIONS"`
	Units      string
}

// image is a pyramid of arrays.
type image struct {
	Axes       []imageAxis
	Datasets   []imageLevel
	Transforms transforms `json:"coordinateTransformations"`
}

type imageAxis struct{ Name, Type, Unit string }

// UnmarshalJSON also takes a name alone, as version 0.3 has it.
func (a *imageAxis) UnmarshalJSON(text []byte) error {
	if json.Unmarshal(text, &a.Name) == nil {
		return nil
	}
	type plain imageAxis
	return json.Unmarshal(text, (*plain)(a))
}

type imageLevel struct {
	Path       string
	Transforms transforms `json:"coordinateTransformations"`
}

type transforms []struct{ Scale, Translation []float64 }

// apply returns where a point along an axis goes.
func (all transforms) apply(axis int, at float64) float64 {
	for _, t := range all {
		if axis < len(t.Scale) {
			at *= t.Scale[axis]
		}
		if axis < len(t.Translation) {
			at += t.Translation[axis]
		}
	}
	return at
}

func (all transforms) step(axis int) float64 { return all.apply(axis, 1) - all.apply(axis, 0) }

// attributesOf returns what can be read of a node's. Others may use the same names for other things.
func attributesOf(n *node) *attributes {
	var a attributes
	_ = json.Unmarshal(n.Attributes, &a)
	if a.OME != nil {
		return a.OME
	}
	return &a
}

// image returns the first, or nil.
func (a *attributes) image() *image {
	if len(a.Multiscales) == 0 || len(a.Multiscales[0].Datasets) == 0 {
		return nil
	}
	return &a.Multiscales[0]
}

// maxLevels is the most of a pyramid that are used.
const maxLevels = 16

// openImage opens some levels of a group's.
func (r *reader) openImage(group *node, attributes *attributes, levels []imageLevel) (*dataset.Dataset, error) {
	img := attributes.image()
	levels = levels[:min(len(levels), maxLevels)]
	finest, err := r.levelOf(group, levels[0])
	if err != nil {
		return nil, err
	}
	d := finest.dataset()
	d.IsLabels = attributes.Label != nil
	img.describe(d.Axes, levels[0])
	for _, level := range levels[1:] {
		// A level that cannot be used is done without.
		a, _ := r.levelOf(group, level)
		if a == nil || a.element != finest.element || len(a.level.Shape) != len(d.Axes) {
			break
		}
		for axis := 0; axis < len(d.Axes) && level.Transforms != nil; axis++ {
			a.level.Scale = append(a.level.Scale, level.Transforms.step(axis)/levels[0].Transforms.step(axis))
		}
		d.Levels = append(d.Levels, a.level)
	}
	return d, nil
}

func (r *reader) levelOf(group *node, level imageLevel) (*array, error) {
	if !fs.ValidPath(level.Path) {
		return nil, errors.New("the path of one of its levels leads out of it")
	}
	n, err := r.node(path.Join(group.path, level.Path))
	if err != nil {
		return nil, err
	}
	if n == nil || n.Kind != "array" {
		return nil, fmt.Errorf("its level %.40q is missing", level.Path)
	}
	return newArray(r.store, n)
}

// describe fills in the axes of one of an image's levels.
func (img *image) describe(axes []dataset.Axis, level imageLevel) {
	named := img.Axes
	if named == nil {
		// Before version 0.3 they were always these.
		named = []imageAxis{{Name: "t"}, {Name: "c"}, {Name: "z"}, {Name: "y"}, {Name: "x"}}
	}
	if len(named) != len(axes) {
		return
	}
	whole := slices.Concat(level.Transforms, img.Transforms)
	for i, axis := range named {
		axes[i].Unit = axis.Unit
		axes[i].Name(axis.Name)
		if axis.Type == "time" || axis.Type == "channel" {
			axes[i].Name(axis.Type)
		}
		if whole != nil {
			axes[i].Step, axes[i].Start = whole.step(i), whole.apply(i, 0)
		}
	}
}
