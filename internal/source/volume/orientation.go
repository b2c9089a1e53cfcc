package volume

import (
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// steps returns how far one step along each array axis goes to the right, to the front and up. A step whose
// length the header does not give is 1 long, and is not known.
func (h *niftiHeader) steps() (steps [3]slice.Vec, known [3]bool) {
	float := func(at, i int) float64 { return h.number(h.reals, at, i) }
	b, c, d := float(h.quaternion, 0), float(h.quaternion, 1), float(h.quaternion, 2)
	a := math.Sqrt(max(0, 1-b*b-c*c-d*d))
	handedness := math.Copysign(1, float(h.pixdim, 0))
	turned := [3]slice.Vec{
		{a*a + b*b - c*c - d*d, 2 * (b*c + a*d), 2 * (b*d - a*c)},
		{2 * (b*c - a*d), a*a + c*c - b*b - d*d, 2 * (c*d + a*b)},
		slice.Vec{2 * (b*d + a*c), 2 * (c*d - a*b), a*a + d*d - b*b - c*c}.Scale(handedness),
	}
	for i := range steps {
		spacing := math.Abs(float(h.pixdim, i+1))
		known[i] = spacing > 0 && isFinite(spacing)
		if !known[i] {
			spacing = 1
		}
		steps[i][i] = spacing
		stated := steps[i]
		hasMatrix := h.number(h.codes, h.sform, 0) > 0
		if hasMatrix {
			stated = slice.Vec{float(h.srow, i), float(h.srow, 4+i), float(h.srow, 8+i)}
		} else if h.number(h.codes, h.qform, 0) > 0 {
			stated = turned[i].Scale(spacing)
		}
		if stated.Len() > 0 && isFinite(stated.Len()) {
			steps[i] = stated
			known[i] = known[i] || hasMatrix
		}
	}
	return steps, known
}

// millimetres returns a voxel's size along each axis of space. A header that names no unit means millimetres.
func (h *niftiHeader) millimetres() (sizes [4]float64) {
	const spaceBits, metres, microns = 7, 1, 3
	unit := 1.0
	switch int(h.number(h.unitCodes, h.units, 0)) & spaceBits {
	case metres:
		unit = 1000
	case microns:
		unit = 0.001
	}
	steps, known := h.steps()
	for i, step := range steps {
		if known[i] {
			sizes[i] = step.Len() * unit
		}
	}
	return sizes
}

// shear returns the most degrees by which two axes of space miss a right angle, or 0 if rounding explains it.
func (h *niftiHeader) shear() float64 {
	const rounding = 0.002
	steps, _ := h.steps()
	cosine := 0.0
	for i, step := range steps {
		next := steps[(i+1)%len(steps)]
		cosine = max(cosine, math.Abs(step.Unit().Dot(next.Unit())))
	}
	if cosine <= rounding {
		return 0
	}
	return math.Asin(min(cosine, 1)) * 180 / math.Pi
}

// MillimetresPerCell returns the side of a cell. It reports false unless the file gives the sizes of the three axes
// that lie along x, y and z, they are at right angles, and the layout makes their cells one size.
func (v *Volume) MillimetresPerCell() (float64, bool) {
	// The header's own spacing is rounded to a thousandth.
	const tolerance = 1.001
	var sides [4]float64
	for i, axis := range v.Layout.Axes {
		sides[axis] = v.Array.millimetres[i] / v.Layout.Spacing[i]
	}
	inSpace := sides[:hyper.W]
	slices.Sort(inSpace)
	if v.Array.Shear > 0 || inSpace[0] == 0 || inSpace[2] > tolerance*inSpace[0] {
		return 0, false
	}
	return inSpace[1], true
}

// layout puts the subject's right along x, up along y and back along z, which mirrors nothing; and time along w.
// An oblique scan is not resampled: each of its axes goes to the nearest of the lattice's.
func (h *niftiHeader) layout() Layout {
	const right, front, up = 0, 1, 2
	latticeAxes := [3]int{right: hyper.X, front: hyper.Z, up: hyper.Y}
	steps, _ := h.steps()
	finest := min(steps[0].Len(), steps[1].Len(), steps[2].Len())
	best, bestFit := Upright, -1.0
	for _, order := range [...][3]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}} {
		tried, fit := Upright, 0.0
		for i, way := range order {
			fit += math.Abs(steps[i].Unit()[way])
			tried.Axes[i] = latticeAxes[way]
			tried.Flipped[i] = steps[i][way] < 0
			if way == front {
				tried.Flipped[i] = !tried.Flipped[i]
			}
			tried.Spacing[i] = math.Round(1000*steps[i].Len()/finest) / 1000
		}
		if fit > bestFit {
			best, bestFit = tried, fit
		}
	}
	return best
}
