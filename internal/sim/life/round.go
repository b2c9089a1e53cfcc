package life

import (
	"math"
	"sort"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// groundVec is a vector along the ground: x, z and w.
type groundVec = slice.Vec

func lifted(g groundVec) hyper.Vec { return hyper.Vec{g[0], 0, g[1], g[2]} }

// stations is how many places of a round are checked against the ground.
const stations = 64

// round is a closed path that one herd walks for ever: a ring in some plane of x, z and w, which weaves out of it.
type round struct {
	kind   *kind
	herd   int
	middle hyper.Cell // the middle of its home, at height 0
	// across and along span the ring, and axis is their unit normal.
	centre, across, along, axis groundVec
	weave                       float64

	// At each station: the height of the feet, and the times of arriving and leaving. The last is the first again.
	heights, arrive, leave [stations + 1]float64
	// start is the share of the round that the first member has walked when the clock is 0.
	start float64
}

// at returns the place and heading some stations along.
func (r *round) at(s float64) (place, heading groundVec) {
	sin, cos := math.Sincos(2 * math.Pi * s / stations)
	place = r.centre.Add(r.across.Scale(cos)).Add(r.along.Scale(sin)).Add(r.axis.Scale(r.weave * 2 * sin * cos))
	heading = r.along.Scale(cos).Sub(r.across.Scale(sin)).Add(r.axis.Scale(r.weave * 2 * (cos*cos - sin*sin)))
	return place, heading.Unit()
}

// progress returns how many stations along a member is at a time, its height, and how far its head is down.
func (r *round) progress(member int, clock float64) (s, height, grazing float64) {
	period := r.arrive[stations]
	t := math.Mod(clock+period*(r.start+float64(member)/float64(r.herd)), period)
	i := sort.SearchFloat64s(r.arrive[1:stations], t)
	if t < r.leave[i] {
		return float64(i), r.heights[i], smoothstep(0, 0.8, t-r.arrive[i]) * smoothstep(0, 0.8, r.leave[i]-t)
	}
	share := (t - r.leave[i]) / (r.arrive[i+1] - r.leave[i])
	return float64(i) + share, r.heights[i] + share*(r.heights[i+1]-r.heights[i]), 0
}

const (
	// A creature bounds over a step: no farther than longestLeap, and leapHeight higher than it must.
	longestLeap = 4.6
	leapHeight  = 0.3
	leapSpeed   = 5.5
	// A herd is spaced by more time than a rest takes, so that none walks into another.
	restSeconds = 3.5
)

// shape draws a ring that stays inside the home. Level ground lies across the slope, so the ring leans that way.
func (r *round) shape(rng *random, slope groundVec) {
	randomVec := func() groundVec { return groundVec{rng.between(-1, 1), rng.between(-1, 1), rng.between(-1, 1)} }
	radius := rng.between(2.8, 4.4)
	r.axis = randomVec().Add(slope.Scale(rng.between(0, 40))).Unit()
	across := randomVec().Cross(r.axis).Unit()
	r.across = across.Scale(radius)
	r.along = r.axis.Cross(across).Scale(radius * rng.between(0.75, 1))
	r.centre = randomVec().Scale(4.9 - radius)
	r.weave = rng.between(0.15, 0.5)
}

// station returns the number of the station some way before or after another.
func station(i, step int) int { return (i + step + stations) % stations }

// stride returns about how far it is from one station to the next.
func (r *round) stride() float64 { return 2 * math.Pi * r.across.Len() / stations }

// fit sets the round's heights and times, and reports whether the ground allows it.
func (r *round) fit(p *pasture, rng *random) bool {
	radius, _ := r.kind.bounds()
	var low, high, ceiling [stations]float64
	for i := range stations {
		place, _ := r.at(float64(i))
		// The margin covers the way to the next station.
		low[i], high[i], ceiling[i] = p.under(place, radius+0.55*r.stride())
		step := high[i] - low[i]
		if math.IsNaN(step) || step > 1 {
			return false
		}
	}
	// Feet are up before a step is reached, and come down after it is left.
	var aloft [stations]bool
	for i := range stations {
		adjacent := max(high[station(i, -1)], high[station(i, 1)])
		beyond := max(high[station(i, -2)], high[station(i, 2)])
		r.heights[i] = max(high[i], adjacent, beyond-0.45)
		aloft[i] = r.heights[i] > low[i]
	}
	return r.addLeaps(&aloft) && r.schedule(&aloft, &ceiling, rng)
}

// addLeaps arches each run of stations that are off the ground, and reports whether all are short enough to leap.
func (r *round) addLeaps(aloft *[stations]bool) bool {
	for i := range stations {
		length := 0
		for length < stations && aloft[station(i, length)] {
			length++
		}
		if float64(length)*r.stride() > longestLeap {
			return false
		}
		if aloft[station(i, -1)] {
			continue
		}
		for k := range length {
			r.heights[station(i, k)] += leapHeight * math.Sin(math.Pi*float64(k+1)/float64(length+1))
		}
	}
	r.heights[stations] = r.heights[0]
	return true
}

// schedule sets the times and the size of the herd. It reports whether there is headroom all round, and more walking
// than leaping.
func (r *round) schedule(aloft *[stations]bool, ceiling *[stations]float64, rng *random) bool {
	radius, height := r.kind.bounds()
	// There is a rest in each quarter of the round, at an even station, where the legs stand straight.
	restAt := int(rng.next()*stations/8) * 2
	leaps := 0
	for i := range stations {
		if max(r.heights[i], r.heights[i+1], r.heights[station(i, -1)])+height > ceiling[i] {
			return false
		}
		r.leave[i] = r.arrive[i]
		if i%(stations/4) == restAt && !aloft[i] {
			r.leave[i] += restSeconds
		}
		speed := r.kind.speed
		if aloft[i] || aloft[station(i, 1)] {
			speed = leapSpeed
			leaps++
		}
		r.arrive[i+1] = r.leave[i] + r.stride()/speed
	}
	spacing := restSeconds + 2.6*radius/r.kind.speed
	r.start = rng.next()
	r.herd = max(1, min(r.kind.herd, int(r.arrive[stations]/spacing)))
	return leaps < stations/2
}
