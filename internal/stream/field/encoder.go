package field

import (
	"math"

	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/source/volume"
)

// labelling says which labels have their own colours. The zero labelling is for values, which go through the colour map.
type labelling struct {
	on        bool
	threshold volume.Threshold
	// picked is the only one that has, if isPicked is set.
	picked   volume.Number
	isPicked bool
}

// labellingOf returns a volume's. A projection is of numbers, whatever they stand for.
func labellingOf(v *volume.Volume, mode config.VolumeMode) (l labelling) {
	if v.Survey.Values == config.Continuous || mode == config.Maximum && v.Picked == nil {
		return l
	}
	l = labelling{on: true, threshold: v.Solid(), isPicked: v.Picked != nil}
	if l.isPicked {
		l.picked = *v.Picked
	}
	return l
}

// unpicked is the texel of the labels that are not the one that is picked. It is below all the others, which are blocks.
const unpicked = 0

// encoder makes texels of elements: a value less origin and times scale, or a label's block.
type encoder struct {
	volume        *volume.Volume
	labels        labelling
	origin, scale float64
	// table is by an element's bits, if it has 16 or fewer.
	table []float32
}

// encoders keeps the last one that was made.
type encoders struct{ last *encoder }

func (all *encoders) of(v *volume.Volume, labels labelling) *encoder {
	if all.last == nil || all.last.labels != labels {
		all.last = newEncoder(v, labels)
	}
	return all.last
}

func newEncoder(v *volume.Volume, labels labelling) *encoder {
	e := &encoder{volume: v, labels: labels, scale: 1}
	// Values of 64 bits may be too large or too small for 32, or differ only in their last digits.
	if low, width := v.Survey.Low, v.Survey.High-v.Survey.Low; v.Array.Needs64Bits() && width > 0 && !math.IsInf(width, 0) {
		_, exponent := math.Frexp(width)
		e.scale = math.Ldexp(1, min(-exponent, 1000))
		if math.Abs(low) > 16*width {
			e.origin = low
		}
	}
	if v.ElementBits() <= 16 {
		e.table = make([]float32, 1<<v.ElementBits())
		for bits := range e.table {
			e.table[bits] = e.ofBits(uint64(bits))
		}
	}
	return e
}

func (e *encoder) ofBits(bits uint64) float32 {
	switch n := e.volume.Number(bits); {
	case !e.labels.on:
		return e.ofValue(n.Value)
	case !e.labels.threshold.Holds(n.Value):
		return scene.Nothing
	case e.labels.isPicked && n != e.labels.picked:
		return unpicked
	default:
		return float32(e.volume.Colour(n))
	}
}

func (e *encoder) ofValue(value float64) float32 { return narrow((value - e.origin) * e.scale) }

func (e *encoder) valueOf(texel float32) float64 { return float64(texel)/e.scale + e.origin }

func narrow(v float64) float32 {
	switch {
	case math.Abs(v) < scene.Farthest:
		return float32(v)
	case math.IsNaN(v):
		return scene.Nothing
	}
	return float32(math.Copysign(scene.Farthest, v))
}

func (e *encoder) encode(texels []float32, run []uint64) {
	texels = texels[:len(run)]
	switch {
	case e.table != nil:
		for i, bits := range run {
			texels[i] = e.table[bits]
		}
	case !e.labels.on && e.volume.IsPlainFloat32():
		// Without its sign, a float's bits rise as it does.
		farthest := math.Float32bits(scene.Farthest) << 1
		for i, bits := range run {
			texel := math.Float32frombits(uint32(bits))
			if uint32(bits)<<1 >= farthest {
				texel = narrow(float64(texel))
			}
			texels[i] = texel
		}
	default:
		// Labels and backgrounds come in runs, which are decoded once.
		for i, bits := range run {
			if i > 0 && bits == run[i-1] {
				texels[i] = texels[i-1]
			} else {
				texels[i] = e.ofBits(bits)
			}
		}
	}
}

// window returns the one that shows what a threshold holds.
func (e *encoder) window(t volume.Threshold) scene.Window {
	if t.Abs {
		return scene.Window{Low: narrow(t.Low * e.scale), High: narrow(t.High * e.scale), Zero: e.ofValue(0), BySize: true}
	}
	return scene.Window{Low: e.ofValue(t.Low), High: e.ofValue(t.High)}
}

// everything is the window that shows all values.
var everything = scene.Window{Low: -2 * scene.Farthest, High: scene.Farthest}
