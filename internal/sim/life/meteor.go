package life

import (
	"math"

	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/slice"
)

// One meteor falls in each meteorEvery seconds, and lasts meteorLasts.
const meteorEvery, meteorLasts = 3, 0.9

func meteorAt(seed uint32, clock float64) scene.Meteor {
	number := math.Floor(clock / meteorEvery)
	rng := newRandom(seed, saltMeteor, int64(number))
	age := (clock - number*meteorEvery - rng.between(0, meteorEvery-meteorLasts)) / meteorLasts
	sin, cos := math.Sincos(rng.between(0, 2*math.Pi))
	from := slice.Vec{cos, rng.between(0.45, 1.1), sin}.Unit()
	sideways := rng.between(-1, 1)
	way := slice.Vec{-sin * sideways, -0.6, cos * sideways}.Unit().Scale(0.42)
	return scene.Meteor{
		Head:       from.Add(way.Scale(age)).Unit(),
		Tail:       from.Add(way.Scale(age - 0.4)).Unit(),
		Brightness: smoothstep(0, 0.25, age) * smoothstep(1, 0.65, age) * rng.between(0.5, 1.5),
	}
}
