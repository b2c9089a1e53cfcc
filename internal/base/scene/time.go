package scene

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// TicksPerSecond is the rate of the clock.
const TicksPerSecond = 60

// dayTicks is how long a day lasts in a window: twenty minutes.
const dayTicks = 20 * 60 * TicksPerSecond

// Time is a moment of a world.
type Time struct {
	// Hour is the time of day: 0.25 is sunrise, 0.5 noon and 0.75 sunset.
	Hour float64
	// Clock is in ticks. All that moves by itself goes by it.
	Clock   int64
	Weather Weather
}

// Weather comes and goes with the clock, unless it is pinned.
type Weather struct {
	Pinned bool
	// Fall is the pinned rain or snow, from 0 to 1.
	Fall float64
}

// Advance moves the clock on, and the time of day with it.
func (t *Time) Advance(ticks int64) {
	t.Clock += ticks
	t.Hour = math.Mod(t.Hour+float64(ticks)/dayTicks, 1)
}

// Sun returns the unit vector towards the sun. It rises along the cut's x axis and leans towards its z axis, whatever
// the cut, so that turning does not move the sky. The moon is opposite.
func (t Time) Sun() slice.Vec {
	sin, cos := hyper.Degrees(360 * (t.Hour - 0.25)).Sincos()
	axis := SunAxis()
	return slice.Vec{cos, sin * axis[2], -sin * axis[1]}
}

// SunAxis returns the unit vector that the sky turns about.
func SunAxis() slice.Vec {
	sin, cos := hyper.Degrees(32).Sincos()
	return slice.Vec{0, -sin, cos}
}

// Dusk is the sun's height, as a sine, at which the moon takes over from it. Neither casts any light then.
const Dusk = -0.05
