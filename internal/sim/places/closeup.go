package places

import (
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

// stand is a place to look at something from, and how good it is.
type stand struct {
	pose       slice.Pose
	yaw, pitch float64
	score      int
}

func (s *stand) keepIfBetter(other stand) {
	if s.pose == (slice.Pose{}) || other.score > s.score {
		*s = other
	}
}

func (s stand) viewpoint() camera.Viewpoint {
	return camera.Viewpoint{Pose: s.pose, Yaw: s.yaw, Pitch: s.pitch}
}

func heading(yaw, pitch float64) slice.Vec {
	sin, cos := hyper.Degrees(yaw).Sincos()
	up, level := hyper.Degrees(pitch).Sincos()
	return slice.Vec{cos * level, up, sin * level}
}

// hit is what a line of sight ends on: air if on nothing.
type hit struct {
	block    hyper.Block
	distance float64
	cell     hyper.Cell
}

// glance returns what a coarse fan of rays over the middle of the picture sees, up to some distance.
func glance(t hyper.Source, s stand, reach float64) []hit { return glanceOver(t, s, reach, 10) }

// glanceOver is glance, with rays that are some degrees apart.
func glanceOver(t hyper.Source, s stand, reach, apart float64) (hits []hit) {
	cut, columns := s.pose.Cut(), map[hyper.Cell][]hyper.Block{}
	for i := range 45 {
		h := hit{distance: reach}
		for at := range cut.Ray(s.pose.Eye, heading(s.yaw+apart*float64(i%9-4), s.pitch+apart*float64(i/9-2))) {
			y := at.Cell[hyper.Y]
			if at.Distance > reach || y < 0 || y >= terrain4d.Height {
				break
			}
			foot := at.Cell.Step(hyper.Y, -y)
			if columns[foot] == nil {
				columns[foot] = make([]hyper.Block, terrain4d.Height)
				t.Fill([]hyper.Column{{Foot: foot, Cells: columns[foot]}})
			}
			if b := columns[foot][y]; b.Opaque() {
				h = hit{b, at.Distance, at.Cell}
				break
			}
		}
		hits = append(hits, h)
	}
	return hits
}

// The sun's headings.
const morningSun, afternoonSun = 30, 150

// beside looks at a feature, which is made of some block, from some distance. The cut is through its centre, and the
// sun over one shoulder.
func beside(kind terrain4d.Kind, made hyper.Block, distance float64, lift int64, sunYaw float64) func(land) stand {
	return func(t land) stand {
		features := largeFeatures(t, kind)
		var best stand
		for i := range 48 {
			f := features[i/2*len(features)/24]
			s := stand{yaw: sunYaw + 135 + float64(i%2*90)}
			s.pose = slice.Pose{Eye: f.Centre.Centre(), Angles: compound}.Walk(heading(s.yaw, 0).Scale(-distance))
			at := s.pose.Eye.Cell()
			ground, _ := t.Survey(at[hyper.X], at[hyper.Z], at[hyper.W])
			rise := max(ground, terrain4d.SeaLevel) + lift - at[hyper.Y]
			s.pose = s.pose.Walk(slice.Vec{0, float64(rise), 0})
			s.pitch = math.Round(-45 * float64(rise) / distance)
			for _, h := range glance(t, s, 1.5*distance) {
				switch {
				case h.distance < 0.5*distance:
					s.score -= 6
				case h.block == made:
					s.score += 4
				case h.block == hyper.Air:
					s.score++
				case block.Table[h.block].Leafy:
					s.score -= 3
				}
			}
			best.keepIfBetter(s)
		}
		return best
	}
}

// largeFeatures returns at least 24 features of a kind that are tall, and stand on low green ground.
func largeFeatures(t land, kind terrain4d.Kind) (features []terrain4d.Feature) {
	unfit := func(f terrain4d.Feature) bool {
		ground, biome := t.Survey(f.Centre[hyper.X], f.Centre[hyper.Z], f.Centre[hyper.W])
		if kind == terrain4d.Boulder && biome != terrain4d.Meadow {
			return true
		}
		return f.Reach[hyper.Y] < 6 || biome > terrain4d.Autumn || ground > terrain4d.SeaLevel+14
	}
	for reach := int64(128); len(features) < 24; reach *= 2 {
		features = slices.DeleteFunc(t.Features(kind, hyper.Region{Max: hyper.Cell{reach, 1, reach, reach}}), unfit)
	}
	return features
}

// cave stands in the roomiest place that it finds with lamps in sight.
func cave(t land) stand {
	var (
		best stand
		g    hyper.Grid
	)
	for i, found := int64(0), 0; found < 32; i++ {
		low := scatter(i, 1500).Step(hyper.Y, 8)
		g.Load(t, hyper.Region{Min: low, Max: low.Add(hyper.Cell{8, 32, 8, 2})})
		if !slices.Contains(g.Cells, terrain4d.Crystal) {
			continue
		}
		lamp := low
		for c := range g.Region.Cells() {
			if g.At(c) == terrain4d.Crystal && c[hyper.Y] > lamp[hyper.Y] {
				lamp = c
			}
		}
		found++
		for yaw := 0.0; yaw < 360; yaw += 45 {
			s := stand{yaw: yaw + 12, pitch: -6}
			s.pose = slice.Pose{Eye: lamp.Centre(), Angles: compound}.Walk(heading(yaw, -7).Scale(-15))
			for _, h := range glance(t, s, 40) {
				s.score += 24 - int(math.Abs(h.distance-24))
			}
			s.score += 30 * min(glowAhead(t, s), 14)
			best.keepIfBetter(s)
		}
	}
	return best
}

// glowAhead counts the glow blocks in the middle of the picture, whether or not they are hidden.
func glowAhead(t land, s stand) (n int) {
	cut := s.pose.Cut()
	middle := cut.To3D(s.pose.Eye).Add(heading(s.yaw, 0).Scale(20))
	low := hyper.Cell{int64(middle[0]) - 9, int64(middle[1]) - 2, int64(middle[2]) - 9, 0}
	var g hyper.Grid
	g.Load(cut.Cubes(t), hyper.Region{Min: low, Max: low.Add(hyper.Cell{18, 12, 18, 1})})
	for _, b := range g.Cells {
		if b == terrain4d.Glow {
			n++
		}
	}
	return n
}

// underwater looks up a lake's bed towards its shore.
func underwater(t land) stand {
	var best stand
	for i, found := int64(0), 0; found < 24; i++ {
		at := scatter(i, 1500)
		if ground, _ := t.Survey(at[hyper.X], at[hyper.Z], at[hyper.W]); ground > terrain4d.SeaLevel-6 || ground < terrain4d.SeaLevel-8 {
			continue
		}
		found++
		at[hyper.Y] = terrain4d.SeaLevel - 4
		for yaw := -170.0; yaw < 0; yaw += 50 {
			s := stand{pose: slice.Pose{Eye: at.Centre(), Angles: compound}, yaw: yaw, pitch: 8}
			// Open water towards the sun lets its light in.
			sunward := s.pose.Walk(heading(60, 0).Scale(12)).Eye.Cell()
			ground, _ := t.Survey(sunward[hyper.X], sunward[hyper.Z], sunward[hyper.W])
			s.score = -20 * int(max(0, ground-terrain4d.SeaLevel+3))
			for _, h := range glance(t, s, 26) {
				if h.block != hyper.Air {
					s.score += 7 - int(math.Abs(h.distance-17))*2/3 - 2*int(max(0, 9-h.distance))
				}
			}
			best.keepIfBetter(s)
		}
	}
	return best
}
