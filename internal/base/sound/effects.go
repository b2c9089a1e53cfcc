// Package sound makes the game's sounds from sines and noise, and mixes them as they are heard from a cut. It needs no device.
package sound

import "github.com/hypercut/hypercut/hyper"

// Rate is in samples a second.
const Rate = 44100

// Deed is what makes a sound.
type Deed uint8

// The deeds. Those before Splash depend on a material.
const (
	Step Deed = iota
	Break
	Place
	Knock
	Splash
	Birdsong
	Chime
	Fanfare
)

// Names are those of the deeds, for scripts.
var Names = []string{"step", "break", "place", "knock", "splash", "bird", "chime", "fanfare"}

// Material is what a block sounds like.
type Material uint8

// The materials.
const (
	Stone Material = iota
	Wood
	Grass
	Grit
	Snow
	Glass
)

// Effect is a kind of sound.
type Effect struct {
	Deed     Deed
	Material Material
}

// Noise is one that is made somewhere, with a strength from 0 to 1.
type Noise struct {
	Effect
	At       hyper.Point
	Strength float64
}

// materials have a ring of some pitch, and a hiss about another. Each has a level, and dies away in some seconds.
var materials = [...]struct{ ring, ringLevel, ringTime, hiss, hissLevel, hissTime float64 }{
	Stone: {210, 0.5, 0.018, 1500, 0.5, 0.014},
	Wood:  {300, 0.7, 0.035, 800, 0.3, 0.012},
	Grass: {110, 0.3, 0.02, 2400, 0.3, 0.045},
	Grit:  {130, 0.3, 0.02, 1300, 0.55, 0.05},
	Snow:  {90, 0.2, 0.03, 650, 0.7, 0.07},
	Glass: {1650, 0.35, 0.07, 3600, 0.25, 0.01},
}

// compose writes an effect on a track. Each time is a little different.
func (t *track) compose(e Effect) {
	switch e.Deed {
	case Step:
		t.strike(0, e.Material, 0.5, 1)
		t.strike(0.05, e.Material, 0.2, 1.2)
	case Place, Knock:
		t.strike(0, e.Material, 0.8, 0.85)
		t.tone(0, 120, 0.6, 0.35, 0.035)
	case Break:
		t.tone(0, 100, 0.6, 0.35, 0.05)
		for i := range 6 {
			t.strike(0.04*float64(i)*t.about(1), e.Material, 0.8/float64(1+i), 0.8+0.12*float64(i))
		}
	case Splash:
		t.hiss(0, t.about(900), 0.7, 0.12)
		t.hiss(0.04, 2600, 0.3, 0.16)
		// A bubble's pitch rises as it nears the surface.
		for i := range 7 {
			t.tone(0.05+0.05*float64(i)*t.about(1), 350+600*t.random.Float64(), 1.8, 0.12, 0.025)
		}
	case Birdsong:
		pitch, glide, gap := 2300+1400*t.random.Float64(), 0.7+0.7*t.random.Float64(), 0.09+0.08*t.random.Float64()
		for i := range 2 + t.random.IntN(4) {
			t.tone(gap*float64(i), t.about(pitch), glide, 0.3, 0.022)
		}
	case Chime:
		t.bell(0, 784)
		t.bell(0.09, 1175)
	case Fanfare:
		for i, pitch := range [...]float64{523.25, 659.26, 783.99, 1046.5} {
			t.bell(0.11*float64(i), pitch)
		}
	}
}

func (t *track) strike(start float64, m Material, level, pitch float64) {
	own := &materials[m]
	t.tone(start, t.about(pitch*own.ring), 0.9, level*own.ringLevel, own.ringTime)
	t.tone(start, t.about(2.3*pitch*own.ring), 0.9, 0.4*level*own.ringLevel, own.ringTime/2)
	t.hiss(start, t.about(pitch*own.hiss), level*own.hissLevel, own.hissTime)
}

func (t *track) bell(start, pitch float64) {
	t.tone(start, pitch, 1, 0.26, 0.22)
	t.tone(start, 2*pitch, 1, 0.07, 0.1)
}
