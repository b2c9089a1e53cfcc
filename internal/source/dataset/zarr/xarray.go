package zarr

import (
	"encoding/json"
	"io/fs"
	"path"
	"slices"
	"strconv"

	"github.com/hypercut/hypercut/internal/source/dataset"
)

// readXarray fills in what xarray says of an array whose dimensions have some names. Their coordinates are arrays beside it.
func (r *reader) readXarray(d *dataset.Dataset, n *node, names []string) {
	var attributes map[string]json.RawMessage
	_ = json.Unmarshal(n.Attributes, &attributes)
	d.Unpack(func(name string) []float64 {
		if number, err := strconv.ParseFloat(string(attributes[name]), 64); err == nil {
			return []float64{number}
		}
		return nil
	})
	if n.Format == 2 {
		d.MissFill()
	}
	for i := range d.Axes {
		d.Axes[i].Name(names[i])
		if n.path == "" || !fs.ValidPath(names[i]) {
			continue
		}
		if scale, _ := r.node(path.Join(path.Dir(n.path), names[i])); scale != nil && slices.Equal(scale.Shape, n.Shape[i:i+1]) {
			r.locate(&d.Axes[i], scale)
		}
	}
}

// locate gives an axis the coordinates that an array has, if those can be read.
func (r *reader) locate(axis *dataset.Axis, scale *node) {
	const mostChunks = 16
	a, _ := newArray(r.store, scale)
	count := scale.Shape[0]
	if a == nil || count < 2 || max(count, a.level.Chunk[0]) > dataset.MaxPlaces || count > mostChunks*a.level.Chunk[0] {
		return
	}
	var places []float64
	for number := 0; len(places) < count; number++ {
		chunk, _ := a.read(r.ctx, []int{number})
		if chunk == nil {
			return
		}
		places = append(places, a.element.Numbers(chunk)...)
	}
	axis.Locate(places[:count], attributesOf(scale).Units)
}
