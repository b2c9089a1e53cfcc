package contour

import (
	"iter"
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
)

// Samples is a shape that is given by numbers on a grid, which are interpolated between the middles of its elements. The
// outermost elements go on for ever.
type Samples struct {
	// Number returns that of the element at an index. NaN is outside the shape, and takes no part in the interpolation.
	Number func(index int) float64
	// Elements are those that there are, and Spacing their size in the lattice. Element 0 starts at the origin.
	Elements hyper.Region
	Spacing  hyper.Vec
	// First is the index of the lowest element, and Strides what a step along each axis adds.
	First   int
	Strides [4]int
	// Solid says which numbers the shape holds. That changes only at the Ends.
	Solid func(number float64) bool
	Ends  []float64
	// Colour returns the block of a point that the shape holds, from its number and the index of the nearest solid element.
	Colour func(number float64, nearest int) hyper.Block
	// Blur is how many elements to each side a normal is taken over.
	Blur float64
}

// tie is how near an element's middle a point counts as at it. A cut that is meant to be through it is half a millionth off.
const tie = 1e-5

// along returns a coordinate in elements from the middle of the lowest, within those that there are.
func (s *Samples) along(axis int, coordinate float64) float64 {
	at := coordinate/s.Spacing[axis] - 0.5 - float64(s.Elements.Min[axis])
	if last := float64(s.Elements.Max[axis] - s.Elements.Min[axis] - 1); at > last {
		return last
	}
	if at < 0 {
		return 0
	}
	return at
}

// neighbours are the elements about a point, without those that weigh nothing.
type neighbours struct {
	count   int
	indices [16]int
	weights [16]float64
}

func (s *Samples) around(p *hyper.Vec, n *neighbours) {
	n.count, n.indices[0], n.weights[0] = 1, 0, 1
	base := s.First
	for a, coordinate := range p {
		at := s.along(a, coordinate)
		whole := int(at + tie)
		base += whole * s.Strides[a]
		share := at - float64(whole)
		if share <= tie {
			continue
		}
		for i := range n.count {
			n.indices[n.count+i] = n.indices[i] + s.Strides[a]
			n.weights[n.count+i] = n.weights[i] * share
			n.weights[i] *= 1 - share
		}
		n.count *= 2
	}
	for i := range n.count {
		n.indices[i] += base
	}
}

// at returns the number at a point, and the share of its weight that has numbers.
func (s *Samples) at(p hyper.Vec) (number, known float64) {
	var n neighbours
	s.around(&p, &n)
	for i := range n.count {
		if own := s.Number(n.indices[i]); !math.IsNaN(own) {
			number += float64(own * n.weights[i])
			known += n.weights[i]
		}
	}
	return number / known, known
}

// Holds implements [Field].
func (s *Samples) Holds(p hyper.Vec) bool {
	number, known := s.at(p)
	return known > 0.5 && s.Solid(number)
}

// Block implements [Field].
func (s *Samples) Block(p hyper.Vec) hyper.Block {
	var n neighbours
	s.around(&p, &n)
	nearest, most := 0, -1.0
	for i, weight := range n.weights[:n.count] {
		if s.Solid(s.Number(n.indices[i])) {
			weight++
		}
		if weight > most {
			nearest, most = n.indices[i], weight
		}
	}
	number, _ := s.at(p)
	return s.Colour(number, nearest)
}

// Normal implements [Field].
func (s *Samples) Normal(in, out hyper.Vec) Normal {
	inner, _ := s.at(in)
	outer, known := s.at(out)
	// outness rises towards the outside: as the numbers run out, or else as they leave the solid ones.
	outness := func(p hyper.Vec) float64 {
		number, share := s.at(p)
		switch {
		case known <= 0.5:
			return -share
		case share == 0:
			return 0
		case outer < inner:
			return inner - number
		}
		return number - inner
	}
	var slope hyper.Vec
	for a, spacing := range s.Spacing {
		var aside hyper.Vec
		aside[a] = s.Blur * spacing
		slope[a] = (outness(in.Add(aside)) - outness(in.Sub(aside))) / spacing
	}
	return Normal{slope, true}
}

// mostScanned is about as many elements as are quicker to read than a brick of the grid is to sample.
const mostScanned = 4000

// Near implements [Field].
func (s *Samples) Near(place Place) (Field, bool) {
	var r hyper.Region
	count := 1.0
	for a, centre := range place.Centre {
		r.Min[a] = int64(s.along(a, centre-place.Reach[a]) + tie)
		r.Max[a] = int64(math.Ceil(s.along(a, centre+place.Reach[a])-tie)) + 1
		count *= float64(r.Max[a] - r.Min[a])
	}
	if count > mostScanned {
		return s, true
	}
	low, high, gaps := math.Inf(1), math.Inf(-1), false
	for index := range s.indicesOf(r) {
		number := s.Number(index)
		if math.IsNaN(number) {
			gaps = true
		} else if number < low || number > high {
			low, high = min(low, number), max(high, number)
			if slices.ContainsFunc(s.Ends, func(end float64) bool { return low <= end && end <= high }) {
				return s, true
			}
		}
	}
	if low > high || !s.Solid(low) {
		return nil, false
	}
	return s, gaps
}

// indicesOf yields those of some elements, which count from the lowest.
func (s *Samples) indicesOf(r hyper.Region) iter.Seq[int] {
	return func(yield func(int) bool) {
		for w := int(r.Min[hyper.W]); w < int(r.Max[hyper.W]); w++ {
			for z := int(r.Min[hyper.Z]); z < int(r.Max[hyper.Z]); z++ {
				for x := int(r.Min[hyper.X]); x < int(r.Max[hyper.X]); x++ {
					row := s.First + w*s.Strides[hyper.W] + z*s.Strides[hyper.Z] + x*s.Strides[hyper.X]
					for y := int(r.Min[hyper.Y]); y < int(r.Max[hyper.Y]); y++ {
						if !yield(row + y*s.Strides[hyper.Y]) {
							return
						}
					}
				}
			}
		}
	}
}

// FinestFor returns the least step that is worth taking in some bounds, through samples that are some cells apart. A few
// samples get more steps, to round their outline.
func FinestFor(bounds hyper.Region, spacing float64) float64 {
	return min(spacing/2, float64(slices.Max(new(bounds.Size())[:]))/100)
}
