package passes

import (
	"math"
	"math/bits"
	"math/rand/v2"
)

const noiseSize = 512

// noiseTexels makes the tiling noise that clouds and the moon are drawn from: a broad one and a billowy one. Both
// run from -0.5 to 0.5, where 16-bit floats are finest.
func noiseTexels() []float32 {
	var sums [2][]float32
	rng := rand.New(rand.NewPCG(3, 3))
	for channel := range sums {
		sums[channel] = make([]float32, noiseSize*noiseSize)
		strength := float32(0.5)
		for cells := 8; cells <= noiseSize/4; cells *= 2 {
			addOctave(sums[channel], rng, cells, strength, channel == 1)
			strength *= 0.53
		}
	}
	texels := make([]float32, 0, 2*noiseSize*noiseSize)
	for i := range noiseSize * noiseSize {
		texels = append(texels, min(max(sums[0][i], -0.5), 0.5), min(max(sums[1][i], -0.5), 0.5))
	}
	return texels
}

// addOctave adds gradient noise with that many cells a side.
func addOctave(sum []float32, rng *rand.Rand, cells int, strength float32, billowy bool) {
	gradients := make([][2]float32, cells*cells)
	for i := range gradients {
		sin, cos := math.Sincos(2 * math.Pi * rng.Float64())
		gradients[i] = [2]float32{float32(cos), float32(sin)}
	}
	side := noiseSize / cells
	shift := bits.TrailingZeros(uint(side))
	for i := range sum {
		x, y := i%noiseSize, i/noiseSize
		cx, cy := x>>shift, y>>shift
		fx, fy := (float32(x-cx*side)+0.5)/float32(side), (float32(y-cy*side)+0.5)/float32(side)
		ramp := func(dx, dy int) float32 {
			g := gradients[(cy+dy)&(cells-1)*cells+(cx+dx)&(cells-1)]
			return g[0]*(fx-float32(dx)) + g[1]*(fy-float32(dy))
		}
		u, v := fx*fx*(3-2*fx), fy*fy*(3-2*fy)
		value := (ramp(0, 0)*(1-u)+ramp(1, 0)*u)*(1-v) + (ramp(0, 1)*(1-u)+ramp(1, 1)*u)*v
		if billowy {
			value = 2*max(value, -value) - 0.4
		}
		sum[i] += strength * value
	}
}
