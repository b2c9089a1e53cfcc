// Package life works out the weather and where the creatures are. Both are functions of the seed, the clock and the
// place alone: what is kept between frames only saves time. It needs no GL.
package life

import (
	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

// Land is the lie of a world's ground.
type Land interface {
	Survey(x, z, w int64) (ground int64, biome terrain4d.Biome)
}

// Request is a place and a time.
type Request struct {
	Pose slice.Pose
	// Clock is in seconds.
	Clock, Hour float64
	// Fall is the precipitation from 0 to 1, or negative for the natural cycle's.
	Fall float64
	// Creatures scales how many there are.
	Creatures float64
	// Reach is the distance past which nothing shows.
	Reach float64
}

// Moment is what lives and falls around the eye.
type Moment struct {
	Seed uint32
	Weather
	Meteor scene.Meteor
	// Bodies are the parts of creatures that the cut meets, and Ghosts those of creatures just off it.
	Bodies, Ghosts []scene.Part
}

// Life is one world's. It is used from one goroutine, and plans on another.
type Life struct {
	homes     homes
	creatures creatures
	climate   climate
	moment    Moment
}

// New returns the life of a world whose cells, edits included, are src.
func New(seed uint32, land Land, src hyper.Source) *Life {
	return &Life{homes: newHomes(seed, land, src), climate: climate{land: land}, moment: Moment{Seed: seed}}
}

// Close waits for the plans in hand.
func (l *Life) Close() { l.homes.collect(true) }

// Invalidate takes the bricks whose cells have changed, so that creatures plan their way around them again.
func (l *Life) Invalidate(bricks []hyper.Brick) { l.homes.invalidate(bricks) }

// At returns a moment, which is good until the next call. Unless it is to wait, some creatures may come later.
func (l *Life) At(r Request, wait bool) *Moment {
	m := &l.moment
	m.Weather, m.Bodies, m.Ghosts = weatherAt(m.Seed, &r, l.climate.cold(r.Pose.Eye)), m.Bodies[:0], m.Ghosts[:0]
	m.Meteor = meteorAt(m.Seed, r.Clock)
	if r.Creatures > 0 {
		cut, c := r.Pose.Cut(), &l.creatures
		c.muster(l.homes.near(&cut, r.Pose.Eye, r.Creatures, wait))
		c.walk(r.Clock, r.Pose.Eye)
		c.show(m, &cut, min(r.Reach, sightRange))
	}
	return m
}

// dice is a stream of random numbers that is the same on every processor.
type dice uint64

func newDice(seed uint32, salts ...int64) dice {
	d := dice(seed)
	for _, salt := range salts {
		d = dice(uint64(d.next()*(1<<53)) ^ uint64(salt)*0xd1342543de82ef95)
	}
	return d
}

// next returns a number from 0 up to 1.
func (d *dice) next() float64 {
	*d += 0x9e3779b97f4a7c15
	h := uint64(*d)
	h = (h ^ h>>30) * 0xbf58476d1ce4e5b9
	h = (h ^ h>>27) * 0x94d049bb133111eb
	return float64((h^h>>31)>>11) / (1 << 53)
}

func (d *dice) between(low, high float64) float64 { return low + (high-low)*d.next() }

// ramp rises smoothly from 0 to 1 as x goes from one value to another, either way round.
func ramp(from, to, x float64) float64 {
	t := min(max((x-from)/(to-from), 0), 1)
	return t * t * (3 - 2*t)
}
