package shot

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/parse"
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
	Wind
	Grass
	Motes
	Leaves
	Butterflies
	Birds
	Mist
	Aurora
	Creatures
	EffectCount
)

// Effects is the table behind their flags.
var Effects = [EffectCount]struct {
	Name, Help string
	// From is the least quality at which it is on unless asked for; above High, it never is.
	From Quality
	Most float64
}{
	Shadows:     {"shadows", "how dark the shadows of sun and moon are", Medium, 1},
	Bloom:       {"bloom", "the glare around bright things", Medium, 4},
	AO:          {"ao", "ambient occlusion: the shade in corners", High, 4},
	Godrays:     {"godrays", "shafts of sunlight in the air", High + 1, 4},
	Clouds:      {"clouds", "how much cloud there is, and cloud shadow", Low, 4},
	Wind:        {"wind", "how far foliage and grass sway", Medium, 4},
	Grass:       {"grass", "how many tufts and flowers there are", Medium, 2},
	Motes:       {"motes", "how many fireflies there are by night, and specks of dust by day", Medium, 4},
	Leaves:      {"leaves", "how many leaves fall", Medium, 4},
	Butterflies: {"butterflies", "how many butterflies there are", Medium, 4},
	Birds:       {"birds", "how many flocks fly over", Low, 4},
	Mist:        {"mist", "how thick the mist in the valleys is", Medium, 4},
	Aurora:      {"aurora", "how bright aurora and meteors are", Low, 4},
	Creatures:   {"creatures", "how many herds there are", Low, 2},
}

// Scale is an effect's, if one was asked for.
type Scale struct {
	Given bool
	Value float64
}

// Scale returns an effect's scale: the one asked for, or the quality's.
func (s *Spec) Scale(e Effect) float64 {
	switch {
	case s.InStudio() && e >= Godrays:
		return 0
	case s.Scales[e].Given:
		return s.Scales[e].Value
	case s.Quality >= Effects[e].From:
		return 1
	}
	return 0
}

// Lifeless returns the settings with the clouds, the weather and all that lives or moves turned off.
func (s Spec) Lifeless() Spec {
	for e := Clouds; e < EffectCount; e++ {
		s.Scales[e] = Scale{Given: true}
	}
	s.Weather = Scale{Given: true}
	return s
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

// Night returns how dark it is, from 0 at sunset to 1.
func (s *Spec) Night() float64 { return min(max(-s.Sun()[1]/0.18, 0), 1) }

// Light returns the unit vector towards whichever of sun and moon casts the shadows. It stays a little above the
// horizon, where shadows would have no end.
func (s *Spec) Light() slice.Vec {
	if s.InStudio() {
		return s.studioLight()
	}
	light := s.Sun()
	if light[1] < Dusk {
		light = light.Scale(-1)
	}
	light[1] = math.Hypot(max(light[1], 0), 0.06)
	return light.Unit()
}
