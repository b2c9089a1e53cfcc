// Package life works out the weather and where the creatures are. Both are functions of the seed, the clock, the
// place and what is in the way: what is kept between frames only saves time. It needs no GL.
package life

import (
	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

// Land gives the height and the biome of a world's ground.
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
	Reach     float64
	Obstacles []Obstacle
}

// Obstacle is a ball that creatures give way to, with its centre from the eye.
type Obstacle struct {
	Centre hyper.Vec
	Radius float64
}

// Moment is what lives and falls around the eye.
type Moment struct {
	Seed uint32
	Weather
	Meteor scene.Meteor
	// Bodies are the parts of creatures that the cut meets, and Ghosts those of creatures just off it.
	Bodies, Ghosts []scene.Part
}

// Life is the weather and the creatures of one world. It is used from one goroutine, and plans on another.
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

// Close waits for the planner to finish.
func (l *Life) Close() { l.homes.receivePlans(true) }

// Invalidate takes the bricks whose cells have changed, so that creatures plan their way around them again.
func (l *Life) Invalidate(bricks []hyper.Brick) { l.homes.invalidate(bricks) }

// At returns a moment, which is good until the next call. Unless it is to wait, some creatures may come later.
func (l *Life) At(r Request, wait bool) *Moment {
	m := &l.moment
	m.Weather = weatherAt(m.Seed, &r, l.climate.cold(r.Pose.Eye))
	m.Bodies = m.Bodies[:0]
	m.Ghosts = m.Ghosts[:0]
	m.Meteor = meteorAt(m.Seed, r.Clock)
	if r.Creatures > 0 {
		cut := r.Pose.Cut()
		c := &l.creatures
		c.collect(l.homes.near(&cut, r.Pose.Eye, r.Creatures, wait))
		c.walk(r.Clock, r.Pose.Eye)
		c.giveWay(r.Obstacles)
		c.show(m, &cut, min(r.Reach, sightRange))
	}
	return m
}

// smoothstep rises smoothly from 0 to 1 as x goes from one value to another, either way round.
func smoothstep(from, to, x float64) float64 {
	t := min(max((x-from)/(to-from), 0), 1)
	return t * t * (3 - 2*t)
}
