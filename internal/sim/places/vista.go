package places

import (
	"math/bits"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

// vistaClearance is how high over the ground a vista is at least. No other view is so high.
const vistaClearance = 72

// vista looks out from high over the lowlands, across lakes and woods of several kinds to mountains.
func vista(t land) stand {
	const places, reach, height = 90, 3000, terrain4d.SeaLevel + 92
	var best stand
	for i := range int64(places) {
		pose := slice.Pose{Eye: scatter(i, reach).Step(hyper.Y, height).Centre(), Angles: compound}
		if ground, _ := t.surveyAt(pose, slice.Vec{}); ground > height-vistaClearance {
			continue
		}
		// The afternoon sun is to one side, so that the land has light and shade.
		for _, yaw := range [...]float64{afternoonSun - 100, afternoonSun + 110} {
			best.keepIfBetter(stand{pose: pose, yaw: yaw, pitch: -11, score: t.panorama(pose, yaw)})
		}
	}
	return best
}

// surveyAt returns the ground at an offset from the eye, within the cut.
func (t land) surveyAt(pose slice.Pose, offset slice.Vec) (int64, terrain4d.Biome) {
	at := pose.Eye.Add(new(pose.Cut()).Lift(offset)).Cell()
	return t.Survey(at[hyper.X], at[hyper.Z], at[hyper.W])
}

// panorama scores what a fan of samples finds along a heading.
func (t land) panorama(pose slice.Pose, yaw float64) int {
	const hill, mountain = terrain4d.SeaLevel + 34, terrain4d.SeaLevel + 60
	var water, woods, peaks, blocked int
	var biomes uint
	for _, distance := range [...]float64{110, 160, 220, 300, 400, 520, 660, 820} {
		for side := -2.0; side <= 2; side++ {
			ground, biome := t.surveyAt(pose, heading(yaw+18*side, 0).Scale(distance))
			switch {
			case distance > 350 && ground > mountain:
				peaks++
			case distance > 450:
			case ground > hill:
				blocked++
			case ground < terrain4d.SeaLevel:
				water++
			default:
				biomes |= 1 << biome
				if isWooded(biome) {
					woods++
				}
			}
		}
	}
	return 8*min(water, 8) + 3*min(woods, 12) + 14*min(peaks, 5) + 8*bits.OnesCount(biomes) - 8*blocked
}
