package polytope

import (
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hypercut/hypercut/hyper"
)

// Width returns the longest side of the bounding box.
func (p *Polytope) Width() float64 {
	low, high := boundsOf(p.Corners)
	return slices.Max(new(high.Sub(low))[:])
}

// Facets yields each one's outward normal, and its distance from the origin along that.
func (p *Polytope) Facets() iter.Seq2[hyper.Vec, float64] {
	return func(yield func(hyper.Vec, float64) bool) {
		for _, f := range p.facets {
			if !yield(f.normal, f.offset) {
				return
			}
		}
	}
}

// Moments returns the volume of a convex polytope that holds the origin, and the means of x², y², z² and w² over it.
func (p *Polytope) Moments() (volume float64, moments hyper.Vec) {
	for cell, faces := range p.cells {
		centre := p.centreOf(p.verticesOf(int32(cell)))
		for _, face := range faces {
			around := p.faces[face]
			for k := 2; k < len(around); k++ {
				// These make a simplex with the origin.
				corners := [4]hyper.Vec{centre, p.Corners[around[0]], p.Corners[around[k-1]], p.Corners[around[k]]}
				part := spanned(corners) / 24
				volume += part
				for a := range moments {
					sum, squares := 0.0, 0.0
					for _, c := range corners {
						sum += c[a]
						squares += c[a] * c[a]
					}
					moments[a] += part * (sum*sum + squares) / 30
				}
			}
		}
	}
	return volume, moments.Scale(1 / volume)
}

// spanned returns the volume of the parallelotope on four vectors.
func spanned(v [4]hyper.Vec) float64 {
	return math.Abs(mgl64.Mat4FromCols(mgl64.Vec4(v[0]), mgl64.Vec4(v[1]), mgl64.Vec4(v[2]), mgl64.Vec4(v[3])).Det())
}
