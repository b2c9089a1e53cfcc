package places

import (
	"math/bits"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

// compound is the cut of every view: turned in two planes, so that cells show as pentagons and hexagons too.
var compound = hyper.Angles{ZW: hyper.Radians(0.45), XW: hyper.Radians(0.45)}

// outlook counts what lies in one direction from an eye, among samples of the ground.
type outlook struct {
	pose      slice.Pose
	yaw       float64
	near, far cover
	biomes    int
	// blocked counts the samples that loom over the eye.
	blocked int
	// ahead counts the samples straight ahead that are water, before the first that is not.
	ahead int
	// skyline is the steepest rise straight ahead, in hundredths.
	skyline int64
	// peak is the highest ground in the middle distance.
	peak int64
}

type cover struct{ water, woods int }

const (
	headings = 12
	rings    = 7
	ringStep = 20
	// candidates is how many suitable places a search looks out from. Each costs about a millisecond.
	candidates = 64
	finalists  = 8
)

// scatter returns the i-th of a fixed sequence of columns that spreads evenly through a cube about the origin.
func scatter(i, reach int64) hyper.Cell {
	along := func(step int64) int64 { return (i*step+32768)&65535*2*reach>>16 - reach }
	return hyper.Cell{along(53685), 0, along(43977), along(36025)}
}

// siteTest says whether a place is worth looking out from.
type siteTest func(ground int64, biome terrain4d.Biome) bool

// search returns the outlook with the best score, from lift cells above one of the suitable places within reach.
func search(t land, reach int64, suitable siteTest, lift int64, pitch float64, score func(*outlook) int) stand {
	var all []outlook
	const tries = 4000
	for i := int64(0); i < tries && len(all) < candidates*headings; i++ {
		at := scatter(i, reach)
		ground, biome := t.Survey(at[hyper.X], at[hyper.Z], at[hyper.W])
		if suitable(ground, biome) || len(all) == 0 && i == tries-1 {
			at[hyper.Y] = max(ground, terrain4d.SeaLevel) + lift
			around := lookAround(t, at)
			all = append(all, around[:]...)
		}
	}
	slices.SortStableFunc(all, func(a, b outlook) int { return score(&b) - score(&a) })

	// Samples of the ground miss trees and stones, so the best few get a real look.
	var best stand
	for _, o := range all[:finalists] {
		s := stand{pose: o.pose, yaw: o.yaw, pitch: pitch, score: score(&o)}
		s.pose.Eye = clearAbove(t, s.pose.Eye.Cell()).Centre()
		s.score -= 2 * int(s.pose.Eye.Sub(o.pose.Eye).Len())
		for _, h := range glance(t, s, float64(2*max(lift, 11))) {
			if h.block != hyper.Air {
				s.score -= 5
			}
		}
		best.keepIfBetter(s)
	}
	return best
}

func lookAround(t land, eye hyper.Cell) (all [headings]outlook) {
	pose := slice.Pose{Eye: eye.Centre(), Angles: compound}
	cut := pose.Cut()
	var biomes [headings]uint
	for h := range all {
		all[h].pose, all[h].yaw = pose, float64(h*360/headings)
		sin, cos := hyper.Degrees(all[h].yaw).Sincos()
		for ring := range int64(rings) {
			at := pose.Eye.Add(cut.Lift(slice.Vec{cos, 0, sin}.Scale(float64((ring + 1) * ringStep)))).Cell()
			ground, biome := t.Survey(at[hyper.X], at[hyper.Z], at[hyper.W])
			if ground < terrain4d.SeaLevel && all[h].ahead == int(ring) {
				all[h].ahead++
			}
			const treeTops = 9
			all[h].skyline = max(all[h].skyline, 100*(ground+treeTops-eye[hyper.Y])/((ring+1)*ringStep))
			// A sample is in the picture of its own heading and the two beside it, and at the edge of the next two.
			for side := -2; side <= 2; side++ {
				i := (h + side + headings) % headings
				if rise := ground - eye[hyper.Y]; rise > (ring+1)*ringStep/2-16 {
					all[i].blocked++
				}
				if side*side < 4 {
					all[i].count(ring, ground, biome)
					biomes[i] |= 1 << biome
				}
			}
		}
	}
	for h := range all {
		all[h].biomes = bits.OnesCount(biomes[h])
	}
	return all
}

func (o *outlook) count(ring, ground int64, biome terrain4d.Biome) {
	c := &o.far
	if ring < 3 {
		c = &o.near
	}
	if ground < terrain4d.SeaLevel {
		c.water++
		return
	}
	if isWooded(biome) {
		c.woods++
	}
	if ring >= 3 && ring < rings-1 {
		o.peak = max(o.peak, ground)
	}
}

func isWooded(biome terrain4d.Biome) bool {
	return biome == terrain4d.Forest || biome == terrain4d.Orchard || biome == terrain4d.Autumn || biome == terrain4d.Taiga
}

// clearAbove returns the first cell, from c up, with open air for some way around it.
func clearAbove(src hyper.Source, c hyper.Cell) hyper.Cell {
	var g hyper.Grid
	for ; ; c[hyper.Y] += 2 {
		g.Load(src, hyper.Region{Min: c.Sub(hyper.Cell{3, 2, 3, 3}), Max: c.Add(hyper.Cell{4, 3, 4, 4})})
		if !slices.ContainsFunc(g.Cells, func(b hyper.Block) bool { return b != hyper.Air }) {
			return c
		}
	}
}
