package places

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/sim/life"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

func snowfield(t land) stand {
	cold := func(ground int64, biome terrain4d.Biome) bool {
		return biome == terrain4d.Tundra && ground > terrain4d.SeaLevel+2 && ground < terrain4d.SeaLevel+16
	}
	return search(t, 2400, cold, 5, 0, func(o *outlook) int {
		return 5*o.near.woods + 4*o.far.woods + 6*min(o.near.water, 3) - 8*o.blocked
	})
}

func mistyValley(t land) stand {
	return search(t, 1100, onShore, 30, -10, func(o *outlook) int {
		return scenery(o) + 8*o.near.woods + 5*o.far.woods - 30*o.blocked - 4*int(max(o.skyline-5, 0)) - offBy(o.yaw, 30)
	})
}

// glade stands in grass, with trees a little way off.
func glade(t land) stand {
	var best stand
	for i, found := int64(0), 0; found < 40; i++ {
		at := scatter(i, 1300)
		ground, biome := t.Survey(at[hyper.X], at[hyper.Z], at[hyper.W])
		if biome != terrain4d.Orchard || ground < terrain4d.SeaLevel+3 || ground > terrain4d.SeaLevel+14 {
			continue
		}
		found++
		for _, yaw := range [...]float64{-130, 140} {
			s := stand{pose: slice.Pose{Eye: at.Step(hyper.Y, ground+2).Centre(), Angles: compound}, yaw: yaw, pitch: -3}
			for k, h := range glance(t, s, 36) {
				switch {
				case h.distance < 5 || h.block == terrain4d.Gold:
					s.score -= 8
				case k < 18 && block.IsGrassy(h.block), k >= 27 && h.block == terrain4d.Blossom && h.distance > 11:
					s.score += 3
				case k >= 36 && h.block == hyper.Air:
					s.score += 2
				}
			}
			best.keepIfBetter(s)
		}
	}
	return best
}

// herd stands by a round, on a cut that nearly holds it: most of the herd is in the cut, and some just off it.
func herd(t land) stand {
	var best stand
	living := life.New(t.seed, t, t)
	for i, found := int64(0), 0; found < 30; i++ {
		h, ok := living.HerdAt(scatter(i, 1200))
		if !ok || h.Kind != "sheep" {
			continue
		}
		angles := hyper.Facing(h.Axis)
		// Rounded, so that the last bit of an arc tangent cannot differ between processors.
		angles = hyper.Angles{ZW: angles.ZW>>20<<20 + hyper.Radians(0.13), XW: angles.XW >> 20 << 20}
		found++
		for _, yaw := range [...]float64{130, 170, -110} {
			s := stand{pose: slice.Pose{Eye: h.Centre.Cell().Centre(), Angles: angles}, yaw: yaw, pitch: -13, score: 25 * h.Size}
			s.pose = s.pose.Walk(heading(yaw, 0).Scale(-8.5).Add(slice.Vec{0, 3, 0}))
			for k, seen := range glance(t, s, 60) {
				switch {
				case seen.distance < 5 || seen.distance < 20 && block.IsLeafy(seen.block):
					s.score -= 10
				case k < 27 && block.IsGrassy(seen.block):
					s.score += 2
				case k >= 27 && seen.block != hyper.Air:
					s.score += int(math.Min(seen.distance, 30) / 10)
				}
			}
			best.keepIfBetter(s)
		}
	}
	return best
}
