package volume

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/source/dataset"
	"github.com/hypercut/hypercut/slice"
)

// MillimetresPerCell returns the side of a cell. It reports false unless the file gives the sizes of the three axes
// that lie along x, y and z, they are at right angles, and the layout makes their cells one size.
func (v *Volume) MillimetresPerCell() (float64, bool) {
	// The header's own spacing is rounded to a thousandth.
	const tolerance = 1.001
	var sides [4]float64
	for i, axis := range v.Layout.Axes {
		if size, isLength := dataset.Convert(math.Abs(v.Array.axes[i].Step), v.Array.axes[i].Unit, "mm"); isLength {
			sides[axis] = size / v.Layout.Spacing[i]
		}
	}
	inSpace := sides[:hyper.W]
	slices.Sort(inSpace)
	if v.Array.Shear > 0 || inSpace[0] == 0 || inSpace[2] > tolerance*inSpace[0] {
		return 0, false
	}
	return inSpace[1], true
}

// Length is one in a file's own unit, which may have no name, or else in elements.
type Length struct {
	Size       float64
	Unit       string
	InElements bool
}

// negligible is the most of a unit vector that is taken to be rounding.
const negligible = 1e-5

// Length returns how far through space a step of one cell in some direction goes. What it has of time does not count.
func (v *Volume) Length(direction hyper.Vec) Length {
	var physical, elements Length
	elements.InElements = true
	for along, part := range direction {
		i := slices.Index(v.Layout.Axes[:], along)
		axis, passed := v.Array.axes[i], part/v.Layout.Spacing[i]
		if i == v.timeAxis() || math.Abs(part) < negligible {
			continue
		}
		if elements.Size == 0 {
			physical.Unit = dataset.Symbol(axis.Unit)
		}
		step, ok := dataset.Convert(axis.Step, axis.Unit, physical.Unit)
		physical.InElements = physical.InElements || !ok || step == 0
		physical.Size = math.Hypot(physical.Size, passed*step)
		elements.Size = math.Hypot(elements.Size, passed)
	}
	if physical.InElements {
		return elements
	}
	return physical
}

// timeAxis returns the array's axis that the file says is time, or else the last of a scan's, or else the one along w.
func (v *Volume) timeAxis() int {
	if i := slices.IndexFunc(v.Array.axes[:], func(a dataset.Axis) bool { return a.Role == dataset.Time }); i >= 0 {
		return i
	}
	if v.Array.Layout.Leftward {
		return slices.Index(v.Array.Layout.Axes[:], hyper.W)
	}
	return v.axisAlongW()
}

func (v *Volume) axisAlongW() int { return slices.Index(v.Layout.Axes[:], hyper.W) }

// When says which time a cut shows, or which times if it leans. It is empty if there is only one, or if the cut misses.
func (v *Volume) When(cut *slice.Cut) string {
	i := v.timeAxis()
	first, last := math.Inf(1), math.Inf(-1)
	for _, face := range cut.Solid(v.Region, hyper.Point{}) {
		for _, corner := range face {
			index := v.IndexOf(cut.To4D(corner).Sub(hyper.Point{}))[i]
			layer := min(max(math.Floor(index+0.5), 0), float64(v.Array.Shape[i]-1))
			first, last = min(first, layer), max(last, layer)
		}
	}
	if v.Array.Shape[i] == 1 || first > last {
		return ""
	}
	return describeLayers(v.Array.axes[i], first, last)
}

// Span says what all the layers along w are.
func (v *Volume) Span() string {
	return describeLayers(v.Array.axes[v.axisAlongW()], 0, float64(v.Layers()-1))
}

// describeLayers names those of an axis from one to another.
func describeLayers(axis dataset.Axis, first, last float64) string {
	name, unit := "t =", dataset.Symbol(axis.Unit)
	switch {
	case axis.Role != dataset.Time:
		name, unit, axis = "layer", "", dataset.Axis{Step: 1}
	case axis.Step == 0 && axis.Places == nil:
		name, unit, axis = "frame", "", dataset.Axis{Step: 1}
	}
	timeOf := func(layer float64) string {
		if axis.Places != nil && int(layer) < len(*axis.Places) {
			return fmt.Sprintf("%.7g", (*axis.Places)[int(layer)])
		}
		return fmt.Sprintf("%.12g", Round(axis.Start+layer*axis.Step, math.Abs(axis.Step)/10)+0)
	}
	times := timeOf(first)
	if last != first {
		times += " to " + timeOf(last)
	}
	return strings.TrimSpace(fmt.Sprintf("%s %s %.40s", name, times, unit))
}

// Letters names a direction in a scan by its larger parts, the largest first: R or L, A or P, and S or I. It is empty for any
// other volume, and for a direction that is nearly all time.
func (v *Volume) Letters(direction hyper.Vec) (letters string) {
	const leastShare, leastInSpace = 0.45, 0.1
	var way slice.Vec
	for i, axis := range v.Array.axes {
		way = way.Add(axis.Direction.Scale(direction[v.Layout.Axes[i]] * math.Copysign(1, v.cellsPer(v.Array, i))))
	}
	parts := []int{0, 1, 2}
	slices.SortStableFunc(parts, func(one, other int) int { return cmp.Compare(math.Abs(way[other]), math.Abs(way[one])) })
	for _, part := range parts {
		switch {
		case way.Len() < leastInSpace || math.Abs(way[part]) < leastShare*way.Len():
		case way[part] > 0:
			letters += "RAS"[part : part+1]
		default:
			letters += "LPI"[part : part+1]
		}
	}
	return letters
}

// AxisAlong names the lattice's axis that a direction goes most along, if the array's index rises that way, and is otherwise empty.
func (v *Volume) AxisAlong(direction hyper.Vec) string {
	most := 0
	for axis, part := range direction {
		if math.Abs(part) > math.Abs(direction[most]) {
			most = axis
		}
	}
	if direction[most]*v.cellsPer(v.Array, slices.Index(v.Layout.Axes[:], most)) < 0 {
		return ""
	}
	return "xyzw"[most : most+1]
}
