package resident

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/traits"
	"github.com/hypercut/hypercut/slice"
)

// cubeSource is cubes within heights that are few enough to mesh, and within an object's bounds.
type cubeSource struct {
	hyper.Source
	world   hyper.Source
	cut     slice.Cut
	region  hyper.Region
	bounded bool
}

func (s *cubeSource) Heights() (low, high int64) { return s.region.Min[hyper.Y], s.region.Max[hyper.Y] }

func (s *cubeSource) Bounds() (hyper.Region, bool) { return s.region, s.bounded }

// Cubes returns a world as cubes, as far up and down from the eye as a radius can reach.
func Cubes(src hyper.Source, pose slice.Pose, radius float64) hyper.Source {
	cut := pose.Cut()
	s := &cubeSource{Source: cut.Cubes(src), world: src, cut: cut}
	low, high := s.Source.Heights()
	if bounds, ok := traits.Bounds(src); ok {
		from, to := traits.InCut(&cut, bounds)
		s.bounded = true
		s.region.Min = hyper.Cell{int64(from[0]) - 2, 0, int64(from[2]) - 2, 0}
		s.region.Max = hyper.Cell{int64(to[0]) + 2, 0, int64(to[2]) + 2, 1}
		low, high = max(low, int64(from[1])-2), min(high, int64(to[1])+2)
	} else if lean := math.Abs(cut.Frame().N[hyper.Y]); lean > 0 {
		low, high = heightsNear(src, pose, min((radius+cubeMargin)/lean, 1e10))
	}
	s.region.Min[hyper.Y], s.region.Max[hyper.Y] = low, max(high, low+1)
	return s
}

// heightsNear returns the heights of a leaning cut that hold a world's surface, within some reach of the eye. They count from
// the eye, since the cut's other two axes lean by up to a millionth too, which comes to thousands of cells far from the origin.
func heightsNear(src hyper.Source, pose slice.Pose, reach float64) (low, high int64) {
	cut := pose.Cut()
	eye := cut.To3D(pose.Eye)[1]
	at := func(y int64) float64 {
		above := (float64(y) - pose.Eye[hyper.Y].Float()) / (cut.Frame().Up[hyper.Y] + 1e-300)
		return eye + min(max(above, -reach), reach)
	}
	bottom, top := src.Heights()
	from, to := at(bottom-1), at(top+1)
	return int64(min(from, to)) - 2, int64(max(from, to)) + 2
}
