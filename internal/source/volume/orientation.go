package volume

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// steps returns how far one step along each array axis goes to the right, to the front and up.
func (h *niftiHeader) steps() (steps [3]slice.Vec) {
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
		if spacing == 0 || !isFinite(spacing) {
			spacing = 1
		}
		steps[i][i] = spacing
		stated := steps[i]
		if h.number(h.codes, h.sform, 0) > 0 {
			stated = slice.Vec{float(h.srow, i), float(h.srow, 4+i), float(h.srow, 8+i)}
		} else if h.number(h.codes, h.qform, 0) > 0 {
			stated = turned[i].Scale(spacing)
		}
		if stated.Len() > 0 && isFinite(stated.Len()) {
			steps[i] = stated
		}
	}
	return steps
}

// layout puts the subject's right along x, up along y and back along z, which mirrors nothing; and time along w.
// An oblique scan is not resampled: each of its axes goes to the nearest of the lattice's.
func (h *niftiHeader) layout() Layout {
	const right, front, up = 0, 1, 2
	latticeAxes := [3]int{right: hyper.X, front: hyper.Z, up: hyper.Y}
	steps := h.steps()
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
