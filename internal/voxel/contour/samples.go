package contour

import (
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
)

// Samples is a shape that is given by numbers on a grid, which are interpolated between the middles of its elements. The
// outermost elements go on for ever.
type Samples struct {
	// Number returns an element's. NaN is outside the shape, and takes no part in the interpolation.
	Number func(element hyper.Cell) float64
	// Elements are those that there are, and Spacing their size in the lattice. Element 0 starts at the origin.
	Elements hyper.Region
	Spacing  hyper.Vec
	// Solid says which numbers the shape holds. That changes only at the Ends.
	Solid func(number float64) bool
	Ends  []float64
	// Colour returns the block of a point that the shape holds, from its number and the nearest solid element.
	Colour func(number float64, nearest hyper.Cell) hyper.Block
	// Blur is how many elements to each side a normal is taken over.
	Blur float64
}

// around calls visit with the elements about a point, and their weights. It leaves out those that weigh nothing.
func (s *Samples) around(p hyper.Vec, visit func(element hyper.Cell, weight float64)) {
	var low hyper.Cell
	var shares hyper.Vec
	// varies has a bit for each axis along which two elements count.
	varies := 0
	for a := range p {
		at := min(max(p[a]/s.Spacing[a]-0.5, float64(s.Elements.Min[a])), float64(s.Elements.Max[a]-1))
		// A cut that is meant to be through the elements' middles is half a millionth off them.
		whole := math.Floor(at + 1e-5)
		low[a], shares[a] = int64(whole), at-whole
		if shares[a] > 1e-5 {
			varies |= 1 << a
		}
	}
	for corner := varies; ; corner = (corner - 1) & varies {
		element, weight := low, 1.0
		for a := range element {
			if corner>>a&1 != 0 {
				element[a]++
				weight *= shares[a]
			} else if varies>>a&1 != 0 {
				weight *= 1 - shares[a]
			}
		}
		visit(element, weight)
		if corner == 0 {
			return
		}
	}
}

// at returns the number at a point, and the share of its weight that has numbers.
func (s *Samples) at(p hyper.Vec) (number, known float64) {
	s.around(p, func(element hyper.Cell, weight float64) {
		if n := s.Number(element); !math.IsNaN(n) {
			number += float64(n * weight)
			known += weight
		}
	})
	return number / known, known
}

// Holds implements [Field].
func (s *Samples) Holds(p hyper.Vec) bool {
	number, known := s.at(p)
	return known > 0.5 && s.Solid(number)
}

// Block implements [Field].
func (s *Samples) Block(p hyper.Vec) hyper.Block {
	var nearest hyper.Cell
	most := -1.0
	s.around(p, func(element hyper.Cell, weight float64) {
		if s.Solid(s.Number(element)) {
			weight++
		}
		if weight > most {
			nearest, most = element, weight
		}
	})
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
		index := func(at float64) int64 { return min(max(int64(at), s.Elements.Min[a]), s.Elements.Max[a]-1) }
		r.Min[a] = index(math.Floor((centre-place.Reach[a])/s.Spacing[a] - 0.5 + 1e-5))
		r.Max[a] = index(math.Ceil((centre+place.Reach[a])/s.Spacing[a]-0.5-1e-5)) + 1
		count *= float64(r.Max[a] - r.Min[a])
	}
	if count > mostScanned {
		return s, true
	}
	low, high, gaps := math.Inf(1), math.Inf(-1), false
	for element := range r.Cells() {
		number := s.Number(element)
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
