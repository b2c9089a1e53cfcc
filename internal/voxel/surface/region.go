package surface

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// OfRegion returns the surface of a region's opaque cells, which is empty if the cut meets none. All outside the region
// counts as air, and the source is never asked for it. Corners are offsets from the region's low corner, and Origin is 0.
func OfRegion(ctx context.Context, src hyper.Source, region hyper.Region, cut slice.Cut) (*Surface, error) {
	if cut == (slice.Cut{}) {
		return nil, errors.New("the zero Cut is no hyperplane; make one with slice.Through")
	}
	if err := checkRegion(region); err != nil {
		return nil, err
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	w := welder{grain: Layout{}.grain(cellGrain, reachInCut(&cut, region.Size()))}
	b := newBuilder(&cropped{src: src, region: region}, Bounds{cut: cut, anchor: region.Min}, w)
	return b.build(ctx, region, func(int64) {})
}

// reachInCut returns how far a region of some size reaches from its low corner along any of a cut's axes.
func reachInCut(cut *slice.Cut, size hyper.Cell) (reach float64) {
	twice := hyper.Region{Max: hyper.Cell{2, 2, 2, 2}}
	for corner := range twice.Cells() {
		for a := range corner {
			corner[a] *= size[a]
		}
		reach = max(reach, reachOf(cut.Project(corner.Vec())))
	}
	return reach
}

func checkRegion(r hyper.Region) error {
	for a := range r.Min {
		if r.Min[a] >= r.Max[a] {
			return fmt.Errorf("the region has no cells: along %c it runs from %d up to %d", "xyzw"[a], r.Min[a], r.Max[a])
		}
		if r.Min[a] < -hyper.MaxCoord || r.Max[a] > hyper.MaxCoord {
			return fmt.Errorf("the region reaches more than %d cells from the origin, where the lattice ends", int64(hyper.MaxCoord))
		}
	}
	// The work is that of the cut's way through the region, which the shortest side adds little to.
	sides := r.Size()
	slices.Sort(sides[:])
	if sides[3] > MaxSide || sides[1]*sides[2]*sides[3] > MaxCells {
		size := r.Size()
		return fmt.Errorf("the region is too large: it is %d by %d by %d by %d cells, and the limits are %d a side "+
			"and %d for the product of the three longest", size[0], size[1], size[2], size[3], MaxSide, MaxCells)
	}
	return nil
}

// cropped is a source's cells within a region, and air around them. Unlike most sources, it serves one goroutine.
type cropped struct {
	src    hyper.Source
	region hyper.Region
	inside []hyper.Column
}

// Heights is just wide enough for the builder, which counts the cells from low up to high.
func (c *cropped) Heights() (low, high int64) { return c.region.Min[hyper.Y], c.region.Max[hyper.Y] }

func (c *cropped) Fill(columns []hyper.Column) {
	c.inside = c.inside[:0]
	for _, col := range columns {
		clear(col.Cells)
		first := max(c.region.Min[hyper.Y]-col.Foot[hyper.Y], 0)
		end := min(c.region.Max[hyper.Y]-col.Foot[hyper.Y], int64(len(col.Cells)))
		foot := col.Foot.Step(hyper.Y, first)
		if first < end && c.region.Contains(foot) {
			c.inside = append(c.inside, hyper.Column{Foot: foot, Cells: col.Cells[first:end]})
		}
	}
	if len(c.inside) > 0 {
		c.src.Fill(c.inside)
	}
}
