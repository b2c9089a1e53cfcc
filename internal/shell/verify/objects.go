package verify

import (
	"fmt"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/stream/resident"
	"github.com/hypercut/hypercut/internal/voxel/traits"
	"github.com/hypercut/hypercut/slice"
)

// objectsMissNoHyperface compares every cell of a shape with holes, and of one with flat sides.
func objectsMissNoHyperface(r *rig) (string, error) {
	total := 0
	for _, name := range [...]string{"tiger", "24-cell"} {
		source, err := catalog.Open(config.Resolution.With(config.World.With(config.Values{}, name), 16))
		if err != nil {
			return "", err
		}
		n, err := r.compareObject(source)
		if err != nil {
			return "", fmt.Errorf("%s: %w", name, err)
		}
		total += n
	}
	return fmt.Sprintf("all %d hyperfaces that level and leaning cuts meet in two shapes are drawn", total), nil
}

func (r *rig) compareObject(source hyper.Source) (total int, err error) {
	w := r.open(source, r.config)
	defer w.Close()
	bounds, _ := traits.Bounds(source)
	one := hyper.Cell{1, 1, 1, 1}
	compared := hyper.Region{Min: bounds.Min.Sub(one), Max: bounds.Max}
	var g hyper.Grid
	g.Load(source, hyper.Region{Min: compared.Min, Max: compared.Max.Add(one)})
	for _, yw := range [...]hyper.Angle{0, leans[1], leans[3]} {
		pose := slice.Pose{Eye: bounds.Min.Corner().Add(bounds.Size().Vec().Scale(0.55)), Angles: r.pose.Angles}
		pose.Angles.YW = yw
		n, err := missing(r.lookIn(w, resident.Request{Pose: pose, Radius: radius}), compared, g.At)
		if err != nil {
			return 0, err
		}
		total += n
	}
	return total, nil
}
