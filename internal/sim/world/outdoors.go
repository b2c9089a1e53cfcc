package world

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/sim/life"
	"github.com/hypercut/hypercut/internal/sim/rigid"
	"github.com/hypercut/hypercut/internal/sim/toys"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

// Onlooker is where a world's surroundings are wanted.
type Onlooker struct {
	// Pose is on the cut that is shown, which in cube mode may lag the camera's.
	Pose slice.Pose
	// Fog is the distance past which nothing shows.
	Fog float64
	// Patient is set to wait for every creature. Otherwise some may come in a later frame.
	Patient bool
	// Ago is the share of the last step that is still to be shown.
	Ago float64
	// SeesGhosts is set to show what is built just off the cut.
	SeesGhosts bool
	// Creature is the pose of a flat one, whom the onlooker sees from outside.
	Creature slice.Pose
	// Self is not drawn.
	Self *Person

	bodies []*toys.Body
}

// Outdoors is the sky, the weather and the wildlife of a landscape.
type Outdoors struct {
	seed uint32
	life *life.Life
	// obstacles is kept here so that a frame allocates nothing.
	obstacles []life.Obstacle
}

// NewOutdoors returns the outdoors of a landscape whose cells, edits included, are those of src.
func NewOutdoors(seed uint32, land life.Land, src hyper.Source) *Outdoors {
	return &Outdoors{seed: seed, life: life.New(seed, land, src)}
}

// Invalidate takes the bricks whose cells have changed, so that creatures plan their way around them again.
func (o *Outdoors) Invalidate(bricks []hyper.Brick) { o.life.Invalidate(bricks) }

// Close waits for the creatures' plans in hand.
func (o *Outdoors) Close() { o.life.Close() }

// The clouds are at cloudLevel, but an eye that comes near lifts them.
const cloudLevel, leastCloudHeight = 230, 90

// Surroundings returns what is around the cells in a shot. It is good until the next call.
func (o *Outdoors) Surroundings(shot *scene.Shot, by Onlooker) scene.Surroundings {
	time, scales := shot.Time, &shot.Look.Nature
	request := life.Request{
		Pose: by.Pose, Reach: by.Fog, Creatures: scales.Creatures,
		Clock: float64(time.Clock) / scene.TicksPerSecond, Hour: time.Hour, Fall: -1,
	}
	if time.Weather.Pinned {
		request.Fall = time.Weather.Fall
	}
	request.Obstacles = o.obstaclesOf(by)
	now := o.life.At(request, by.Patient)

	sun, height := time.Sun(), by.Pose.Eye[hyper.Y].Float()
	night := min(max(-sun[1]/0.18, 0), 1)
	s := scene.Surroundings{
		Light: scene.Light{Towards: sunOrMoon(sun), Axis: scene.SunAxis()},
		Clock: time.Clock,
		Seed:  o.seed,
		Sky: scene.Sky{
			Sun: sun, Night: night, Overcast: now.Overcast, Meteor: now.Meteor,
			Clouds: scales.Clouds, Aurora: scales.Aurora * night,
			CloudHeight: min(max(cloudLevel-height, leastCloudHeight), 2*cloudLevel),
		},
		Air: scene.Air{
			Rain: now.Rain, Snow: now.Snow, Wet: now.Wet,
			Mist: now.Mist * scales.Mist, Wind: scales.Wind, Godrays: scales.Godrays,
			Floor: terrain4d.SeaLevel - height,
		},
		Life: scene.Life{
			Grass: scales.Grass, Leaves: scales.Leaves,
			// By day a few of the fireflies are dust in the sun.
			Motes:  scales.Motes * (0.16 + 0.84*night),
			Bodies: now.Bodies, Ghosts: now.Ghosts,
		},
	}
	if night < 1 {
		s.Life.Butterflies = scales.Butterflies
		s.Life.Birds = scales.Birds
	}
	return s
}

// obstaclesOf returns what creatures give way to: the onlooker, and the bodies near them.
func (o *Outdoors) obstaclesOf(by Onlooker) []life.Obstacle {
	const reach, waist, girth = 48, -0.8, 0.6
	o.obstacles = append(o.obstacles[:0], life.Obstacle{Centre: hyper.Vec{hyper.Y: waist}, Radius: girth})
	for _, b := range by.bodies {
		position, _ := b.Between(1 - by.Ago)
		if centre := position.Sub(by.Pose.Eye); centre.Len() < reach && b.Shape().Radius() <= rigid.MaxSize {
			o.obstacles = append(o.obstacles, life.Obstacle{Centre: centre, Radius: 0.8 * b.Shape().Radius()})
		}
	}
	return o.obstacles
}

// sunOrMoon returns the direction of whichever casts the shadows. It stays a little above the horizon, where shadows
// would have no end.
func sunOrMoon(sun slice.Vec) slice.Vec {
	light := sun
	if sun[1] < scene.Dusk {
		light = sun.Scale(-1)
	}
	light[1] = math.Hypot(max(light[1], 0), 0.06)
	return light.Unit()
}
