package volume

import (
	"cmp"
	"math"

	"github.com/hypercut/hypercut/internal/source/dataset"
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

// niftiUnits are by the bits of xyzt_units for space, and by those for time. A header that names no unit of space means millimetres.
var niftiUnits = map[int]string{1: "m", 2: "mm", 3: "µm", 8: "s", 16: "ms", 24: "µs"}

// axes returns what the header says of the array's, and where its first element is.
func (h *niftiHeader) axes() (axes [4]dataset.Axis, origin slice.Vec) {
	const spaceBits, timeBits = 7, 56
	units := int(h.number(h.unitCodes, h.units, 0))
	hasMatrix := h.number(h.codes, h.sform, 0) > 0
	isPlaced := hasMatrix || h.number(h.codes, h.qform, 0) > 0
	steps, known := h.steps()
	for i, step := range steps {
		axes[i] = dataset.Axis{Role: dataset.X + dataset.Role(i), Unit: cmp.Or(niftiUnits[units&spaceBits], "mm")}
		if known[i] {
			axes[i].Step = step.Len()
		}
		if isPlaced {
			axes[i].Direction = step.Unit()
			origin[i] = h.number(h.reals, h.quaternion, 3+i)
		}
		if hasMatrix {
			origin[i] = h.number(h.reals, h.srow, 4*i+3)
		}
	}
	step, start, unit := h.number(h.reals, h.pixdim, 4), h.number(h.reals, h.timeOffset, 0), niftiUnits[units&timeBits]
	if h.number(h.dims, h.dim, 4) > 1 && unit != "" && isFinite(step+start) {
		axes[3] = dataset.Axis{Role: dataset.Time, Step: step, Start: start, Unit: unit}
	}
	return axes, origin
}
