package life

import (
	"math"
	"slices"
	"sort"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/slice"
)

// ground is a vector along the ground: x, z and w.
type ground = slice.Vec

func lifted(g ground) hyper.Vec { return hyper.Vec{g[0], 0, g[1], g[2]} }

// stations is how many places of a round are checked against the ground.
const stations = 64

// round is a closed path that one herd walks for ever: a ring in some plane of x, z and w, which weaves out of it.
type round struct {
	kind   *kind
	herd   int
	middle hyper.Cell // its home's, at height 0
	// across and along span the ring, and axis is their unit normal.
	centre, across, along, axis ground
	weave                       float64

	// At each station: the height of the feet, and the times of arriving and leaving. The last is the first again.
	heights, arrive, leave [stations + 1]float64
	start                  float64
}

// at returns the place and heading some stations along.
func (r *round) at(s float64) (place, heading ground) {
	sin, cos := math.Sincos(2 * math.Pi * s / stations)
	place = r.centre.Add(r.across.Scale(cos)).Add(r.along.Scale(sin)).Add(r.axis.Scale(r.weave * 2 * sin * cos))
	return place, r.along.Scale(cos).Sub(r.across.Scale(sin)).Add(r.axis.Scale(r.weave * 2 * (cos*cos - sin*sin))).Unit()
}

// progress returns how many stations along a member is at a time, its height, and how far its head is down.
func (r *round) progress(member int, clock float64) (s, height, grazing float64) {
	period := r.arrive[stations]
	t := math.Mod(clock+period*(r.start+float64(member)/float64(r.herd)), period)
	i := sort.SearchFloat64s(r.arrive[1:stations], t)
	if t < r.leave[i] {
		return float64(i), r.heights[i], ramp(0, 0.8, t-r.arrive[i]) * ramp(0, 0.8, r.leave[i]-t)
	}
	share := (t - r.leave[i]) / (r.arrive[i+1] - r.leave[i])
	return float64(i) + share, r.heights[i] + share*(r.heights[i+1]-r.heights[i]), 0
}

// pasture is the floors and ceilings of a home's columns.
type pasture struct {
	grid hyper.Grid
	// A floor is NaN where nothing can stand.
	floor, ceiling [homeSide * homeSide * homeSide]float64
}

const (
	// climb is how far above or below its middle a home's ground is looked for, and headroom how far above that.
	climb, headroom = 3, 6
	// A creature bounds over a step: no farther than longestLeap, and this much higher than it must.
	longestLeap, leapHeight, leapSpeed = 4.6, 0.3, 5.5
	// A herd is spaced by more time than a rest takes, so that none walks into another.
	restSeconds = 3.5
)

func (p *pasture) load(src hyper.Source, middle hyper.Cell, height int64) {
	const half = homeSide / 2
	p.grid.Load(src, hyper.Region{Min: middle.Add(hyper.Cell{-half, height - climb - 1, -half, -half}), Max: middle.Add(hyper.Cell{half, height + climb + headroom, half, half})})
	const tall = 2*climb + 1 + headroom
	for i := range p.floor {
		cells := p.grid.Cells[i*tall:][:tall]
		floor := slices.IndexFunc(cells, func(b hyper.Block) bool { return !b.Opaque() })
		ceiling := max(floor, 0)
		for ceiling < tall && cells[ceiling] == hyper.Air {
			ceiling++
		}
		p.floor[i], p.ceiling[i] = float64(height-climb-1+int64(floor)), float64(height-climb-1+int64(ceiling))
		if floor <= 0 || ceiling == floor || block.IsLeafy(cells[floor-1]) {
			p.floor[i] = math.NaN()
		}
	}
}

// under returns the lowest and highest floor and the lowest ceiling within a radius of a place.
func (p *pasture) under(at ground, radius float64) (low, high, ceiling float64) {
	low, high, ceiling = math.Inf(1), math.Inf(-1), math.Inf(1)
	at = at.Add(ground{homeSide / 2, homeSide / 2, homeSide / 2})
	gap := func(axis, i int) float64 { return max(float64(i)-at[axis], at[axis]-float64(i+1), 0) }
	for w := int(at[2] - radius); w <= int(at[2]+radius); w++ {
		for z := int(at[1] - radius); z <= int(at[1]+radius); z++ {
			for x := int(at[0] - radius); x <= int(at[0]+radius); x++ {
				if g := (ground{gap(0, x), gap(1, z), gap(2, w)}); g.Dot(g) < radius*radius {
					i := (w*homeSide+z)*homeSide + x
					low, high, ceiling = min(low, p.floor[i]), max(high, p.floor[i]), min(ceiling, p.ceiling[i])
				}
			}
		}
	}
	return low, high, ceiling
}

// shape draws a ring that stays inside the home. Level ground lies across the slope, so the ring leans that way.
func (r *round) shape(d *dice, slope ground) {
	random := func() ground { return ground{d.between(-1, 1), d.between(-1, 1), d.between(-1, 1)} }
	radius := d.between(2.8, 4.4)
	r.axis = random().Add(slope.Scale(d.between(0, 40))).Unit()
	across := random().Cross(r.axis).Unit()
	r.across, r.along = across.Scale(radius), r.axis.Cross(across).Scale(radius*d.between(0.75, 1))
	r.centre, r.weave = random().Scale(4.9-radius), d.between(0.15, 0.5)
}

// fit sets the round's heights and times, and reports whether the ground allows it.
func (r *round) fit(p *pasture, d *dice) bool {
	radius, height := r.kind.bounds()
	stride := 2 * math.Pi * r.across.Len() / stations
	var low, high, ceiling [stations]float64
	for i := range stations {
		place, _ := r.at(float64(i))
		// The margin covers the way to the next station.
		if low[i], high[i], ceiling[i] = p.under(place, radius+0.55*stride); !(high[i]-low[i] <= 1) {
			return false
		}
	}
	// Feet are up before a step is reached, and come down after it is left.
	for i := range stations {
		r.heights[i] = high[i]
		for k, drop := range [...]float64{0, 0.45} {
			r.heights[i] = max(r.heights[i], high[(i+k+1)%stations]-drop, high[(i+stations-k-1)%stations]-drop)
		}
	}
	var aloft [stations]bool
	for i := range aloft {
		aloft[i] = r.heights[i] > low[i]
	}
	for i := range stations {
		n := 0
		for ; n < stations && aloft[(i+n)%stations]; n++ {
		}
		if float64(n)*stride > longestLeap {
			return false
		}
		for k := 0; k < n && !aloft[(i+stations-1)%stations]; k++ {
			r.heights[(i+k)%stations] += leapHeight * math.Sin(math.Pi*float64(k+1)/float64(n+1))
		}
	}
	r.heights[stations] = r.heights[0]

	// A station's rest is drawn first; legs stand straight at even ones.
	rest, leaps := int(d.next()*stations/8)*2, 0
	for i := range stations {
		if max(r.heights[i], r.heights[i+1], r.heights[(i+stations-1)%stations])+height > ceiling[i] {
			return false
		}
		if r.leave[i] = r.arrive[i]; i%(stations/4) == rest && !aloft[i] {
			r.leave[i] += restSeconds
		}
		speed := r.kind.speed
		if aloft[i] || aloft[(i+1)%stations] {
			speed, leaps = leapSpeed, leaps+1
		}
		r.arrive[i+1] = r.leave[i] + stride/speed
	}
	spacing := restSeconds + 2.6*radius/r.kind.speed
	r.start, r.herd = d.next(), max(1, min(r.kind.herd, int(r.arrive[stations]/spacing)))
	return leaps < stations/2
}
