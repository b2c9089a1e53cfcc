package volume

import (
	"fmt"
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/atomicfile"
	"github.com/hypercut/hypercut/internal/base/progress"
	"github.com/hypercut/hypercut/slice"
)

// maxResampled is the most values that a cut is saved as.
const maxResampled = 1_000_000_000

// Resample writes the values at the centres of the unit cubes of a cut's own grid, as a NumPy array indexed [a, b, c]
// that just holds the volume's section. It returns the cut's coordinates of the first cube's low corner.
func (v *Volume) Resample(path string, cut *slice.Cut, smooth bool) (first hyper.Cell, err error) {
	section := cut.Solid(v.Region, hyper.Point{})
	if len(section) == 0 {
		return first, fmt.Errorf("cannot write %q: the cut misses the volume", path)
	}
	var shape [3]int
	for a := range shape {
		low, high := math.Inf(1), math.Inf(-1)
		for _, face := range section {
			for _, corner := range face {
				low, high = min(low, corner[a]), max(high, corner[a])
			}
		}
		first[a] = int64(math.Ceil(low - 0.5))
		shape[a] = max(int(math.Ceil(high-0.5))-int(first[a]), 1)
	}
	if n := shape[0] * shape[1] * shape[2]; n > maxResampled {
		return first, fmt.Errorf("cannot write %q: the section has %d values, and the limit is %d", path, n, maxResampled)
	}
	bar := progress.Start("resampling", int64(shape[0]*shape[1]))
	defer bar.Close()
	// 32 bits hold any value of 16 exactly, or of a 32-bit float, unless it was scaled.
	e := v.Array.element
	wide := e.size == 8 || e.size == 4 && e.kind != 'f' || v.Array.slope != 1 || v.Array.intercept != 0
	return first, atomicfile.Floats(path, shape, wide, func(a, b int, row []float64) {
		for c := range row {
			cube := first.Add(hyper.Cell{int64(a), int64(b), int64(c)})
			if _, row[c] = v.At(cut.CubeCell(cube)); smooth && !math.IsNaN(row[c]) {
				row[c] = v.Smooth(cut.To4D(slice.Vec{float64(cube[0]) + 0.5, float64(cube[1]) + 0.5, float64(cube[2]) + 0.5}).Sub(hyper.Point{}))
			}
		}
		bar.Add(1)
	})
}
