package sound

import (
	"math"
	"math/rand/v2"

	"github.com/hypercut/hypercut/hyper"
)

// ambience is what has no place: wind, rain and the tone of a turn.
type ambience struct {
	// These levels follow the scene's gently.
	wind, rain, turning float64
	// Each ear has noise of its own, so that it seems to come from all round.
	gusts, drops   [2]band
	seconds, phase float64
}

// fill overwrites some frames.
func (a *ambience) fill(frames [][2]float64, s *Scene, random *rand.Rand) {
	a.seconds += float64(len(frames)) / Rate
	// Two periods with no common multiple never give the same gust twice.
	gust := 0.55 + 0.25*math.Sin(0.43*a.seconds) + 0.2*math.Sin(1.17*a.seconds)
	wind, rain, turning := 0.05*s.Wind*gust, 0.09*s.Rain, 0.07*math.Sqrt(min(s.Turning, 1))
	if s.IsUnderwater {
		wind, rain = 0.5*wind, 0
	}
	for i := range frames {
		a.wind += (wind - a.wind) * glide / 8
		a.rain += (rain - a.rain) * glide / 8
		a.turning += (turning - a.turning) * glide / 2
		// It is a fifth, which rises a little with the speed.
		a.phase = math.Mod(a.phase+2*math.Pi/Rate*(98+220*a.turning), 2*math.Pi)
		tone := a.turning * (math.Sin(2*a.phase) + 0.5*math.Sin(3*a.phase))
		for ear := range frames[i] {
			frames[i][ear] = tone + a.wind*a.gusts[ear].next(random, 220+300*gust) + a.rain*a.drops[ear].next(random, 2800)
		}
	}
}

// birdsong returns that of a bird somewhere about the listener, on the cut or off it, if one starts within some seconds.
func birdsong(s *Scene, seconds float64, random *rand.Rand) (_ Noise, sings bool) {
	const perSecond, away = 0.45, 10
	if random.Float64() >= s.Birds*perSecond*seconds {
		return Noise{}, false
	}
	offset := hyper.Vec{random.NormFloat64(), 0.6, random.NormFloat64(), 0.3 * random.NormFloat64()}
	return Noise{Effect{Deed: Birdsong}, s.Pose.Eye.Add(offset.Scale(away)), 0.7}, true
}
