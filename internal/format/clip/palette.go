package clip

import (
	"cmp"
	"image"
	"slices"
)

type rgb [3]int32

// weights are how much the eye minds an error in each channel.
var weights = rgb{3, 4, 2}

func (c rgb) distance(o rgb) (d int32) {
	for i := range c {
		d += weights[i] * (c[i] - o[i]) * (c[i] - o[i])
	}
	return d
}

// bin is the pixels of about one colour.
type bin struct {
	colour rgb
	weight float64
}

// palette is at most 255 colours.
type palette struct {
	colours []rgb
	// nearest is one more than the index for each colour of six bits a channel, once it has been asked for.
	nearest [1 << 18]uint8
}

func keyOf(c rgb) int32 { return c[0]>>2<<12 | c[1]>>2<<6 | c[2]>>2 }

// colourAt returns a pixel without its alpha, and whether it is opaque enough to show.
func colourAt(pixel []uint8) (rgb, bool) {
	alpha := max(int32(pixel[3]), 1)
	return rgb{min(int32(pixel[0])*255/alpha, 255), min(int32(pixel[1])*255/alpha, 255), min(int32(pixel[2])*255/alpha, 255)}, alpha >= 128
}

// newPalette splits the samples' colours where that removes the most error, and then lets each settle among its own.
func newPalette(samples []*image.RGBA) *palette {
	sums := make([][4]int64, len(palette{}.nearest))
	for _, img := range samples {
		for pixel := range slices.Chunk(img.Pix, 4) {
			if c, shows := colourAt(pixel); shows {
				s := &sums[keyOf(c)]
				*s = [4]int64{s[0] + int64(c[0]), s[1] + int64(c[1]), s[2] + int64(c[2]), s[3] + 1}
			}
		}
	}
	// Black is there so that there is always a colour.
	bins := []bin{{weight: 1}}
	for _, s := range sums {
		if n := s[3]; n > 0 {
			bins = append(bins, bin{rgb{int32(s[0] / n), int32(s[1] / n), int32(s[2] / n)}, float64(n)})
		}
	}
	boxes := []box{newBox(bins)}
	for len(boxes) < 255 {
		slices.SortStableFunc(boxes, func(a, b box) int { return cmp.Compare(b.spread, a.spread) })
		if boxes[0].spread == 0 {
			break
		}
		low, high := boxes[0].split()
		boxes = append(boxes[1:], low, high)
	}
	p := new(palette)
	for _, b := range boxes {
		p.colours = append(p.colours, b.mean)
	}
	for range 3 {
		own := make([][]bin, len(p.colours))
		for _, b := range bins {
			i := p.search(b.colour)
			own[i] = append(own[i], b)
		}
		for i := range own {
			if len(own[i]) > 0 {
				p.colours[i] = newBox(own[i]).mean
			}
		}
	}
	return p
}

// box is some bins, with their mean, and their error along the channel in which that is largest.
type box struct {
	bins    []bin
	mean    rgb
	channel int
	spread  float64
}

func newBox(bins []bin) box {
	b := box{bins: bins}
	for k := range b.mean {
		var total, sum, squares float64
		for _, one := range bins {
			v := float64(one.colour[k])
			total, sum, squares = total+one.weight, sum+one.weight*v, squares+one.weight*v*v
		}
		b.mean[k] = int32(sum/total + 0.5)
		if spread := float64(weights[k]) * (squares - sum*sum/total); len(bins) > 1 && spread > b.spread {
			b.channel, b.spread = k, spread
		}
	}
	return b
}

func (b *box) split() (low, high box) {
	slices.SortStableFunc(b.bins, func(p, q bin) int { return int(p.colour[b.channel] - q.colour[b.channel]) })
	at, _ := slices.BinarySearchFunc(b.bins, b.mean[b.channel], func(p bin, mean int32) int { return int(p.colour[b.channel] - mean) })
	at = min(max(at, 1), len(b.bins)-1)
	return newBox(b.bins[:at]), newBox(b.bins[at:])
}

func (p *palette) search(c rgb) (best int) {
	least := c.distance(p.colours[0])
	for i, colour := range p.colours {
		if d := c.distance(colour); d < least {
			best, least = i, d
		}
	}
	return best
}

// index returns the colour for a pixel. Its dither depends on its place alone, so what stands still does not flicker.
func (p *palette) index(c rgb, x, y int) uint8 {
	a := x ^ y
	nudge := (int32(a&1<<3|y&1<<2|a&2|y&2>>1) - 7) * 2 / 3
	for i := range c {
		c[i] = min(max(c[i]+nudge, 0), 255)&^3 | 2
	}
	known := &p.nearest[keyOf(c)]
	if *known == 0 {
		*known = uint8(p.search(c) + 1)
	}
	return *known - 1
}
