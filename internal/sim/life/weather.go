package life

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/terrain4d"
)

// Weather is in shares from 0 to 1.
type Weather struct {
	Rain, Snow float64
	// Wet is how soaked the open ground is. It outlasts the rain.
	Wet      float64
	Overcast float64
	Mist     float64
}

// SpellSeconds is the length of a spell of weather. Each starts fair, and most have one shower.
const SpellSeconds = 900

// shower returns the natural precipitation at a time, and the cloud that comes before it and the wet that stays after.
func shower(seed uint32, clock float64) (fall, cloud, wet float64) {
	spell := math.Floor(clock / SpellSeconds)
	t := clock - spell*SpellSeconds
	rng := newRandom(seed, saltShower, int64(spell))
	start := rng.between(330, 480)
	length := rng.between(130, 240)
	strength := rng.between(0.3, 1)
	if spell > 0 && rng.next() < 0.25 {
		return 0, 0, 0
	}
	during := func(before, rise, fade, after float64) float64 {
		return strength * smoothstep(start-before, start+rise, t) * smoothstep(start+length+after, start+length-fade, t)
	}
	// The cloud breaks before the last of the rain, which is when the rainbow shows.
	return during(0, 40, 50, 0), during(60, 20, 75, -10), during(0, 60, 0, 150)
}

func weatherAt(seed uint32, r *Request, cold float64) Weather {
	fall, cloud, wet := r.Fall, r.Fall, r.Fall
	if r.Fall < 0 {
		fall, cloud, wet = shower(seed, r.Clock)
	}
	dawn := smoothstep(0.05, 0.24, r.Hour) * smoothstep(0.37, 0.28, r.Hour)
	night := max(smoothstep(0.3, 0.2, r.Hour), smoothstep(0.74, 0.9, r.Hour))
	return Weather{
		Rain:     fall * (1 - cold),
		Snow:     fall * cold,
		Wet:      min(1, 2.5*wet) * (1 - cold),
		Overcast: cloud * smoothstep(-0.2, 0.9, cloud),
		Mist:     max(0.05, dawn, 0.2*night, 0.16*wet),
	}
}

// climate knows where it is cold, from the land at the corners of a coarse grid.
type climate struct {
	land    Land
	known   bool
	corner  hyper.Cell
	corners [8]float64
}

const climateStep = 16

// cold returns the share of precipitation that is snow. It changes smoothly from place to place.
func (c *climate) cold(eye hyper.Point) float64 {
	corner := eye.Cell()
	for a := range corner {
		corner[a] &^= climateStep - 1
	}
	corner[hyper.Y] = 0
	if !c.known || corner != c.corner {
		c.survey(corner)
	}
	at := eye.Sub(corner.Corner()).Scale(1.0 / climateStep)
	sum := 0.0
	for i, cold := range c.corners {
		for bit, a := range groundAxes {
			cold *= math.Abs(float64(1-i>>bit&1) - at[a])
		}
		sum += cold
	}
	return smoothstep(0.2, 0.6, sum)
}

// survey finds how cold it is at the corners of the grid's cube that has a low corner.
func (c *climate) survey(corner hyper.Cell) {
	c.known = true
	c.corner = corner
	for i := range c.corners {
		at := corner
		for bit, a := range groundAxes {
			at[a] += int64(i>>bit&1) * climateStep
		}
		ground, biome := c.land.Survey(at[hyper.X], at[hyper.Z], at[hyper.W])
		c.corners[i] = smoothstep(100, 118, float64(ground))
		if biome == terrain4d.Tundra {
			c.corners[i] = 1
		}
	}
}

// groundAxes are the axes along which the ground runs.
var groundAxes = [3]int{hyper.X, hyper.Z, hyper.W}
