package volume

import (
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/source/dataset"
	"github.com/hypercut/hypercut/slice"
)

// shearOf returns the most degrees by which two axes of space miss a right angle, or 0 if rounding explains it.
func shearOf(steps [3]slice.Vec) float64 {
	const rounding = 0.002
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

// scanLayout puts the subject's right along x, up along y and back along z, which mirrors nothing; and time along w.
// An oblique scan is not resampled: each of its axes goes to the nearest of the lattice's.
func scanLayout(steps [3]slice.Vec) Layout {
	const right, front, up = 0, 1, 2
	latticeAxes := [3]int{right: hyper.X, front: hyper.Z, up: hyper.Y}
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
			tried.Spacing[i] = spacingOf(steps[i].Len(), finest)
		}
		if fit > bestFit {
			best, bestFit = tried, fit
		}
	}
	best.Leftward = true
	return best
}

// spacingOf returns the cells to an element of some size, to a thousandth, where the finest is one cell.
func spacingOf(size, finest float64) float64 { return math.Round(1000*size/finest) / 1000 }

// stand sets the layout that the array's axes call for.
func (a *Array) stand() {
	var inScan []int
	for i, axis := range a.axes {
		if axis.Direction != (slice.Vec{}) {
			inScan = append(inScan, i)
		}
	}
	if len(inScan) == 3 {
		a.standAsScan([3]int(inScan))
		return
	}
	a.standAsImage()
	a.stretch()
}

func (a *Array) standAsScan(inSpace [3]int) {
	var steps [3]slice.Vec
	for k, i := range inSpace {
		steps[k] = a.axes[i].Direction.Scale(a.axes[i].Step)
	}
	scan := scanLayout(steps)
	a.Shear = shearOf(steps)
	a.Layout = Layout{Axes: [4]int{hyper.W, hyper.W, hyper.W, hyper.W}, Spacing: Upright.Spacing, Leftward: true}
	for k, i := range inSpace {
		a.Layout.Axes[i], a.Layout.Flipped[i], a.Layout.Spacing[i] = scan.Axes[k], scan.Flipped[k], scan.Spacing[k]
	}
}

// standAsImage turns a stack so that the first view sees its first page in front, the right way up and not mirrored.
// Axes that have no role take the lattice's others: in order if no axis of space has one, and otherwise the slowest is time.
func (a *Array) standAsImage() {
	l := Upright
	free := []int{hyper.X, hyper.Y, hyper.Z, hyper.W}
	var unnamed []int
	for i, axis := range a.axes[:a.Rank] {
		along := hyper.X + int(axis.Role) - int(dataset.X)
		if !slices.Contains(free, along) {
			unnamed = append(unnamed, i)
			continue
		}
		free = slices.DeleteFunc(free, func(other int) bool { return other == along })
		l.Axes[i] = along
		l.Flipped[i] = along == hyper.X || along == hyper.Y && !axis.Upward
		if axis.Step < 0 && along != hyper.W {
			l.Flipped[i] = !l.Flipped[i]
		}
		l.Leftward = l.Leftward || along == hyper.X
	}
	if l.Leftward {
		slices.Reverse(unnamed)
	}
	for k, i := range append(unnamed, 3)[:len(free)] {
		l.Axes[i] = free[k]
	}
	a.Layout = l
}

// stretch makes the finest step in space one cell. An axis whose step cannot be compared with those along x has one cell too.
func (a *Array) stretch() {
	unit := a.axes[slices.Index(a.Layout.Axes[:], hyper.X)].Unit
	sizes, finest := map[int]float64{}, math.Inf(1)
	for i, axis := range a.axes {
		size, ok := dataset.Convert(math.Abs(axis.Step), axis.Unit, unit)
		if ok && size > 0 && isFinite(size) && a.Layout.Axes[i] != hyper.W && a.Shape[i] > 1 {
			sizes[i], finest = size, min(finest, size)
		}
	}
	for i, size := range sizes {
		a.Layout.Spacing[i] = spacingOf(size, finest)
	}
}

// LooksLikeTZYX reports whether nothing is known of the array's axes, and its shape is that of a microscope's series.
func (a *Array) LooksLikeTZYX() bool {
	const leastSide = 16
	isBare := a.Rank == 4 && a.axes == [4]dataset.Axis{} && a.values != config.Blocks
	frames, pages, side := a.Shape[0], a.Shape[1], min(a.Shape[2], a.Shape[3])
	return isBare && side >= leastSide && pages < side && (frames < side || a.Shape[2] == a.Shape[3] && frames != pages)
}
