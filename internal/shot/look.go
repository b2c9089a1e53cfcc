package shot

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/parse"
	"github.com/hypercut/hypercut/slice"
)

// Quality is how much a frame may cost.
type Quality uint8

// The qualities.
const (
	Low Quality = iota
	Medium
	High
)

// QualityNames are indexed by quality.
var QualityNames = [...]string{"low", "medium", "high"}

// ParseQuality reads a quality's name, or "auto", which starts from High.
func ParseQuality(text string) (q Quality, auto bool, err error) {
	i, err := parse.Choice(text, append(QualityNames[:], "auto")...)
	return min(Quality(i), High), i == len(QualityNames), err
}

// Effect is a part of the picture that has a scale: 0 is off and costs nothing, and 1 is normal.
type Effect uint8

// The effects.
const (
	Shadows Effect = iota
	Bloom
	AO
	Godrays
	Clouds
	EffectCount
)

// Effects is the table behind their flags.
var Effects = [EffectCount]struct {
	Name, Help string
	// From is the least quality at which it is on unless asked for; above High, it never is.
	From Quality
	Most float64
}{
	Shadows: {"shadows", "how dark the shadows of sun and moon are", Medium, 1},
	Bloom:   {"bloom", "the glare around bright things", Medium, 4},
	AO:      {"ao", "ambient occlusion: the shade in corners", High, 4},
	Godrays: {"godrays", "shafts of sunlight in the air", High + 1, 4},
	Clouds:  {"clouds", "how much cloud there is", Low, 4},
}

// Scale is an effect's, if one was asked for.
type Scale struct {
	Given bool
	Value float64
}

// Scale returns an effect's scale: the one asked for, or the quality's.
func (s *Spec) Scale(e Effect) float64 {
	switch {
	case s.Scales[e].Given:
		return s.Scales[e].Value
	case s.Quality >= Effects[e].From:
		return 1
	}
	return 0
}

// TicksPerSecond is the rate of the clock.
const TicksPerSecond = 60

// DayTicks is how long a day lasts in a window: twenty minutes.
const DayTicks = 20 * 60 * TicksPerSecond

// Advance moves the clock on, and the time of day with it.
func (s *Spec) Advance(ticks int64) {
	s.Clock += ticks
	s.Hour = math.Mod(s.Hour+float64(ticks)/DayTicks, 1)
}

// Sun returns the unit vector towards the sun. It rises along the cut's x axis and leans towards its z axis, whatever
// the cut, so that turning does not move the sky. The moon is opposite.
func (s *Spec) Sun() slice.Vec {
	sin, cos := hyper.Degrees(360 * (s.Hour - 0.25)).Sincos()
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

// Light returns the unit vector towards whichever of sun and moon casts the shadows. It stays a little above the
// horizon, where shadows would have no end.
func (s *Spec) Light() slice.Vec {
	light := s.Sun()
	if light[1] < Dusk {
		light = light.Scale(-1)
	}
	light[1] = math.Hypot(max(light[1], 0), 0.06)
	return light.Unit()
}
