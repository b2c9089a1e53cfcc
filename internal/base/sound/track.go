package sound

import (
	"math"
	"math/rand/v2"
)

// track is one channel that parts are added to.
type track struct {
	samples []float32
	random  *rand.Rand
}

// about returns a value that is up to a tenth off another.
func (t *track) about(value float64) float64 { return value * (0.9 + 0.2*t.random.Float64()) }

// add adds a wave that starts after some seconds and falls to 1/e in some more. It rises from nothing and ends in nothing, so it
// does not click. The wave is asked for each sample in turn, with the share of its length that has gone.
func (t *track) add(start, level, decay float64, wave func(share float64) float64) {
	const rise, decays = 0.004 * Rate, 6
	first, count := int(start*Rate), int(decays*decay*Rate)
	t.samples = append(t.samples, make([]float32, max(first+count-len(t.samples), 0))...)
	fall := math.Exp(-1 / (decay * Rate))
	for i := range count {
		share, risen := float64(i)/float64(count), min(float64(i)/rise, 1)
		t.samples[first+i] += float32(level * risen * risen * (3 - 2*risen) * (1 - share*share) * wave(share))
		level *= fall
	}
}

// tone adds a sine whose pitch glides to some times what it began as.
func (t *track) tone(start, pitch, glide, level, decay float64) {
	phase := 0.0
	t.add(start, level, decay, func(share float64) float64 {
		phase += 2 * math.Pi / Rate * pitch * (1 + (glide-1)*math.Sqrt(share))
		return math.Sin(phase)
	})
}

func (t *track) hiss(start, pitch, level, decay float64) {
	var noise band
	t.add(start, level, decay, func(float64) float64 { return noise.next(t.random, pitch) })
}

// band is noise through a state-variable filter.
type band struct{ low, middle float64 }

// next returns a sample of noise about a pitch. It is as loud at any.
func (b *band) next(random *rand.Rand, pitch float64) float64 {
	const damping = 0.9
	step := 2 * math.Pi * pitch / Rate
	b.low += step * b.middle
	b.middle += step * (random.Float64() - 0.5 - b.low - damping*b.middle)
	return b.middle * 1.4 / math.Sqrt(step)
}
