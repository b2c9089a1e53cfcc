package rigid

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
)

// vec is a [hyper.Vec] for the inner loops. The compiler keeps a struct in registers, and an array in memory.
type vec struct{ x, y, z, w float64 }

var (
	up       = vec{y: 1}
	unitAxes = matrix{{x: 1}, {y: 1}, {z: 1}, {w: 1}}
)

func vecOf(v hyper.Vec) vec { return vec{v[0], v[1], v[2], v[3]} }

func allOf(k float64) vec { return vec{k, k, k, k} }

func (a vec) array() hyper.Vec    { return hyper.Vec{a.x, a.y, a.z, a.w} }
func (a vec) add(b vec) vec       { return vec{a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w} }
func (a vec) sub(b vec) vec       { return vec{a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w} }
func (a vec) times(b vec) vec     { return vec{a.x * b.x, a.y * b.y, a.z * b.z, a.w * b.w} }
func (a vec) scale(k float64) vec { return vec{a.x * k, a.y * k, a.z * k, a.w * k} }
func (a vec) dot(b vec) float64   { return a.x*b.x + a.y*b.y + (a.z*b.z + a.w*b.w) }
func (a vec) length() float64     { return math.Sqrt(a.dot(a)) }
func (a vec) abs() vec            { return vec{math.Abs(a.x), math.Abs(a.y), math.Abs(a.z), math.Abs(a.w)} }

// plus returns a + k b.
func (a vec) plus(k float64, b vec) vec {
	return vec{a.x + k*b.x, a.y + k*b.y, a.z + k*b.z, a.w + k*b.w}
}

// unit leaves a zero vector zero.
func (a vec) unit() vec { return a.scale(1 / (a.length() + 1e-300)) }

// within returns a, shortened to a length if it is longer.
func (a vec) within(length float64) vec {
	if square := a.dot(a); square > length*length {
		return a.scale(length / math.Sqrt(square))
	}
	return a
}

// basis returns a unit vector and three more at right angles to it: its products with the quaternions i, j and k.
func (a vec) basis() matrix {
	return matrix{a, {-a.y, a.x, -a.w, a.z}, {-a.z, a.w, a.x, -a.y}, {-a.w, -a.z, a.y, a.x}}
}

// flushed returns zero for what can only be rounding, so that a scene that is symmetric stays so.
func flushed(x float64) float64 {
	if math.Abs(x) < 1e-11 {
		return 0
	}
	return x
}

func (a vec) flushed() vec { return vec{flushed(a.x), flushed(a.y), flushed(a.z), flushed(a.w)} }

// matrix is four columns.
type matrix [4]vec

// apply returns the matrix times v. For a body's axes that takes v from the body's frame to the lattice's.
func (m *matrix) apply(v vec) vec {
	return m[0].scale(v.x).plus(v.y, m[1]).plus(v.z, m[2]).plus(v.w, m[3])
}

// undo returns the transpose times v.
func (m *matrix) undo(v vec) vec { return vec{m[0].dot(v), m[1].dot(v), m[2].dot(v), m[3].dot(v)} }

// inverse returns that of a symmetric matrix that is positive definite, by its Cholesky factor.
func (m *matrix) inverse() matrix {
	// These are the rows of the factor's inverse: the unit axes, made orthonormal as the matrix measures them.
	var rows, images, inverse matrix
	for i, row := range unitAxes {
		image := m[i]
		for j := range i {
			along := images[j].dot(row)
			row, image = row.plus(-along, rows[j]), image.plus(-along, images[j])
		}
		scale := 1 / math.Sqrt(max(row.dot(image), 1e-300))
		row = row.scale(scale)
		rows[i], images[i] = row, image.scale(scale)
		inverse = matrix{inverse[0].plus(row.x, row), inverse[1].plus(row.y, row), inverse[2].plus(row.z, row), inverse[3].plus(row.w, row)}
	}
	return inverse
}
