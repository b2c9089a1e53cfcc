package catalog

import (
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/voxel/detail"
	"github.com/hypercut/hypercut/internal/voxel/traits"
	"github.com/hypercut/hypercut/terrain4d"
)

func TestACoarsePolytopeShowsItsFacetsAndNotItsCore(t *testing.T) {
	src, err := Open(config.Resolution.With(config.World.With(config.Values{}, "24-cell"), 100))
	if err != nil {
		t.Fatal(err)
	}
	for _, level := range []detail.Level{2, 3} {
		coarse := detail.Source(src, level)
		bounds, _ := traits.Bounds(coarse)
		one := hyper.Cell{1, 1, 1, 1}
		var g hyper.Grid
		g.Load(coarse, hyper.Region{Min: bounds.Min.Sub(one), Max: bounds.Max.Add(one)})
		cores := 0
		for c := range bounds.Cells() {
			if g.At(c) != terrain4d.Snow {
				continue
			}
			cores++
			for axis := range c {
				if g.At(c.Step(axis, 1)) == hyper.Air || g.At(c.Step(axis, -1)) == hyper.Air {
					t.Fatalf("level %d: the core shows at %v", level, c)
				}
			}
		}
		if cores == 0 {
			t.Errorf("level %d has no core to cut away", level)
		}
	}
}
