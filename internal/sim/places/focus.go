package places

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/slice"
)

// Facing looks at a region of a landscape, on the flat cut through its middle, from a side where little is in the way.
// For a single cell, it stands there.
func Facing(src hyper.Source, r hyper.Region) camera.Viewpoint {
	size := r.Size().Vec()
	middle := slice.Pose{Eye: r.Min.Corner().Add(size.Scale(0.5))}
	middle.Eye[hyper.W] = middle.Eye.Cell().Centre()[hyper.W]
	if size.Len() <= 2 {
		return camera.Viewpoint{Pose: middle, Yaw: 140, Pitch: -8}
	}
	var best stand
	distance := min(math.Ceil(1.15*max(size[hyper.X], size[hyper.Y], size[hyper.Z])+6), 150)
	for i := range 16 {
		s := stand{yaw: float64(165 + 45*(i%8)), pitch: float64(-8 - 17*(i/8)), score: -offBy(float64(45*(i%8)), 0)/45 - 6*(i/8)}
		s.pose = middle.Walk(heading(s.yaw, s.pitch).Scale(-distance))
		for _, h := range glance(src, s, 0.55*distance) {
			if h.block != hyper.Air {
				s.score -= 2
			}
		}
		best.keepIfBetter(s)
	}
	return best.viewpoint()
}
