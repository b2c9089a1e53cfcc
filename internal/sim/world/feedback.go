package world

import (
	"math/rand/v2"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/base/sound"
	"github.com/hypercut/hypercut/internal/sim/rigid"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

// feedback is the noises and the debris, which change nothing else and are in no picture.
type feedback struct {
	noises []sound.Noise
	chips  []chip
}

// chip is a bit of debris. It falls through everything, and shrinks to nothing.
type chip struct {
	position hyper.Point
	velocity hyper.Vec
	colour   block.RGB
	seconds  float64
}

const (
	maxNoises, maxChips = 64, 200
	chipSeconds         = 0.8
)

// Sound makes a noise, if anyone is there to hear it.
func (w *World) Sound(effect sound.Effect, at hyper.Point, strength float64) {
	if f := &w.feedback; w.IsWatched && len(f.noises) < maxNoises {
		f.noises = append(f.noises, sound.Noise{Effect: effect, At: at, Strength: min(strength, 1)})
	}
}

// TakeNoises returns those since the last call. They are good until the next step.
func (w *World) TakeNoises() []sound.Noise {
	noises := w.feedback.noises
	w.feedback.noises = noises[:0]
	return noises
}

// MaterialOf returns what a block sounds like.
func (w *World) MaterialOf(b hyper.Block) sound.Material {
	switch b {
	case terrain4d.Grass, terrain4d.Leaves, terrain4d.Moss, terrain4d.Straw, terrain4d.Needles, terrain4d.Blossom, terrain4d.Amber:
		return sound.Grass
	case terrain4d.Sand, terrain4d.Gravel, terrain4d.Dirt:
		return sound.Grit
	case terrain4d.Wood, terrain4d.Birch, terrain4d.Cactus, block.Planks:
		return sound.Wood
	case terrain4d.Snow:
		return sound.Snow
	}
	if b == block.Glass || b == terrain4d.Gold || w.Edits.Blocks()[b].Glow != 0 {
		return sound.Glass
	}
	return sound.Stone
}

// Chip makes the noise and the debris of a block that is broken or placed.
func (w *World) Chip(deed sound.Deed, c hyper.Cell, b hyper.Block) {
	w.Sound(sound.Effect{Deed: deed, Material: w.MaterialOf(b)}, c.Centre(), 1)
	count := 16
	if deed == sound.Place {
		count = 6
	}
	w.Scatter(c.Centre(), count, 1, w.Edits.Blocks()[b].Light)
}

// Splash makes the noise and the spray of something that meets water.
func (w *World) Splash(at hyper.Point, strength float64) {
	w.Sound(sound.Effect{Deed: sound.Splash}, at, strength)
	w.Scatter(at, int(14*min(strength, 1)), 1, 0xcfe8f4)
}

// Scatter throws debris up from a place, with some times the usual force.
func (w *World) Scatter(at hyper.Point, count int, force float64, colour block.RGB) {
	if !w.IsWatched {
		return
	}
	for range min(count, maxChips-len(w.feedback.chips)) {
		way := hyper.Vec{rand.NormFloat64(), rand.Float64(), rand.NormFloat64(), rand.NormFloat64()}.Unit()
		velocity := way.Scale(2.2).Add(hyper.Vec{hyper.Y: 2.5}).Scale(force)
		shade, seconds := colour.Towards(0, 0.3*rand.Float64()), chipSeconds*(0.6+0.4*rand.Float64())
		w.feedback.chips = append(w.feedback.chips, chip{at.Add(way.Scale(0.55)), velocity, shade, seconds})
	}
}

// stepFeedback moves the debris, and makes the noises of the bodies.
func (w *World) stepFeedback() {
	f := &w.feedback
	for i := range f.chips {
		c := &f.chips[i]
		c.velocity[hyper.Y] -= 0.7 * rigid.UsualGravity * rigid.StepSeconds
		c.position = c.position.Add(c.velocity.Scale(rigid.StepSeconds))
		c.seconds -= rigid.StepSeconds
	}
	f.chips = slices.DeleteFunc(f.chips, func(c chip) bool { return c.seconds <= 0 })
	if len(w.Toys.Bodies()) == 0 || w.ToysPaused {
		return
	}
	// These speeds are those of a sound at its full strength.
	const knock, splash = 10, 8
	for _, k := range w.Toys.System().Knocks() {
		if !k.Body.IsWalker() {
			w.Sound(sound.Effect{Deed: sound.Knock, Material: sound.Wood}, k.Body.Position(), k.Speed/knock)
		}
	}
	for _, b := range w.Toys.System().Plunges() {
		w.Splash(b.Position(), b.State().Velocity.Len()/splash)
	}
}

// addTo draws the debris where a cut passes nearest to it, or so small a thing would never be seen.
func (f *feedback) addTo(seen *scene.Toys, pose slice.Pose) {
	const side, depth = 0.14, 2
	cut := pose.Cut()
	for _, c := range f.chips {
		if off := cut.Distance(c.position); max(off, -off) < depth {
			half := side / 2 * min(3*c.seconds/chipSeconds, 1)
			solid := seen.Box(cut.Project(c.position.Sub(pose.Eye)), slice.Vec{half, half, half}, c.colour.Linear())
			seen.Solids = append(seen.Solids, solid)
		}
	}
}
