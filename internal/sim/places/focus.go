package places

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/shot"
	"github.com/hypercut/hypercut/slice"
)

// Focus looks at a region of a landscape, on the flat cut through its middle, from a side where little is in the way.
// For a single cell, it stands there.
func Focus(src hyper.Source, r hyper.Region, spec *shot.Spec) {
	size := r.Size().Vec()
	middle := slice.Pose{Eye: r.Min.Corner().Add(size.Scale(0.5))}
	if middle.Eye[hyper.W] = middle.Eye.Cell().Centre()[hyper.W]; size.Len() <= 2 {
		spec.Pose, spec.Yaw, spec.Pitch = middle, 140, -8
		return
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
	best.apply(spec)
}
