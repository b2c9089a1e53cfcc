package volume

import (
	"cmp"
	"context"
	"encoding/binary"
	"math"
	mathbits "math/bits"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/hypercut/hypercut/internal/base/parallel"
	"github.com/hypercut/hypercut/internal/source/dataset"
)

// Sampler reads the nearest element to each point of a grid. It goes chunk by chunk, so it reads only those that hold a point, and
// each only once however small the cache is.
type Sampler struct {
	Grid
	// Along is the axis of the grid that runs go along. It starts as that on which the elements are nearest in memory.
	Along int
	// Progress, if it is set, counts the chunks.
	Progress *Progress

	volume *Volume
	level  *Array
	indexMap
	// duals take an offset in elements to one in steps along the grid's axes, and last to one in cells along the cut's normal.
	duals [4][4]float64
}

// Progress is how far some work has come.
type Progress struct{ Done, Total atomic.Int64 }

// Run is the elements at some points that follow one another. Points outside the array are in no run.
type Run struct {
	At   [3]int
	Bits []uint64
}

// Sampler returns one for a level of the volume's pyramid.
func (v *Volume) Sampler(g Grid, level int) *Sampler {
	a := v.Array.levels()[level]
	s := &Sampler{Grid: g, volume: v, level: a, indexMap: v.indexMapOf(&g, a)}
	strides := a.strides
	if a.chunks != nil {
		strides = a.chunks.strides
	}
	var apart [3]float64
	for i, along := range v.Layout.Axes {
		s.duals[3][i] = v.cellsPer(a, i) * g.Cut.Frame().N[along]
		for axis := range apart {
			s.duals[axis][i] = v.cellsPer(a, i) * g.axis(axis)[along] / g.Step[axis]
			// Each jump to another line of the processor's cache costs about the same, however long it is.
			const line = 64
			apart[axis] += math.Abs(s.steps[axis][i].float()) * math.Log2(float64(2+strides[i]/line))
			if a.chunks != nil {
				// So does the end of a chunk, many times over.
				apart[axis] += math.Abs(s.steps[axis][i].float()) * 32 / float64(a.chunks.sides[i])
			}
		}
	}
	for axis, size := range g.Size {
		apart[axis] += 256 / float64(size)
	}
	s.Along = slices.Index(apart[:], slices.Min(apart[:]))
	return s
}

// Order returns the grid's axes from the fastest to the slowest, as its runs are read.
func (s *Sampler) Order() [3]int {
	outer, inner := s.others()
	return [3]int{s.Along, inner, outer}
}

// span is the points of a grid from low up to high.
type span struct{ low, high [3]int }

// Visit calls visit with all the runs, in no set order and from several goroutines. Their bits are good until it returns.
func (s *Sampler) Visit(ctx context.Context, visit func(Run)) error {
	return s.visitSpan(ctx, span{high: s.Size}, visit)
}

func (s *Sampler) visitSpan(ctx context.Context, points span, visit func(Run)) error {
	if c := s.level.chunks; c != nil {
		s.visitChunks(ctx, c, points, visit)
	} else {
		outer, _ := s.others()
		whole := func() strided { return strided{s.level.data, s.level.strides} }
		parallel.For(points.high[outer]-points.low[outer], func(i int) {
			sheet := points
			sheet.low[outer] += i
			sheet.high[outer] = sheet.low[outer] + 1
			s.visitBox(ctx, box{size: s.level.Shape}, sheet, whole, visit)
		})
	}
	return cmp.Or(ctx.Err(), s.volume.Array.Err())
}

// others returns the axes that runs do not go along, the longer first.
func (s *Sampler) others() (outer, inner int) {
	outer, inner = (s.Along+1)%3, (s.Along+2)%3
	if s.Size[inner] > s.Size[outer] {
		return inner, outer
	}
	return outer, inner
}

func (s *Sampler) visitChunks(ctx context.Context, c *chunks, points span, visit func(Run)) {
	// Those that are in the cache come first, before others can push them out.
	var cached, missing []int
	for number := range c.slots {
		switch _, met := s.within(c.boxOf(number), points); {
		case !met:
		case c.slots[number].Load() != nil:
			cached = append(cached, number)
		default:
			missing = append(missing, number)
		}
	}
	numbers, progress := append(cached, missing...), cmp.Or(s.Progress, new(Progress))
	progress.Total.Add(int64(len(numbers)))
	parallel.Among(c.workers, len(numbers), func(i int) {
		b := c.boxOf(numbers[i])
		near, _ := s.within(b, points)
		s.visitBox(ctx, b, near, func() strided { return c.stridedOf(c.get(numbers[i])) }, visit)
		progress.Done.Add(1)
	})
}

// within returns those of some points that may be in a box, and reports whether there are any.
func (s *Sampler) within(b box, points span) (span, bool) {
	const slack = 1e-3
	for axis, dual := range slices.Backward(s.duals[:]) {
		middle, reach := 0.0, slack
		for i, part := range dual {
			half := float64(b.size[i]) / 2
			middle += part * (float64(b.low[i]) + half - s.first[i].float())
			reach += math.Abs(part) * half
		}
		if axis == 3 {
			if math.Abs(middle) > reach {
				return points, false
			}
			continue
		}
		points.low[axis] = max(points.low[axis], int(math.Ceil(middle-reach)))
		points.high[axis] = min(points.high[axis], int(math.Floor(middle+reach))+1)
		if points.low[axis] >= points.high[axis] {
			return points, false
		}
	}
	return points, true
}

// LongestRun is short enough for a run to stay in the processor's nearest cache.
const LongestRun = 1024

var rooms = sync.Pool{New: func() any { return new([LongestRun]uint64) }}

// visitBox visits those of some points that are in a box, whose elements it only asks for if there are any.
func (s *Sampler) visitBox(ctx context.Context, b box, points span, elements func() strided, visit func(Run)) {
	defer s.volume.Array.recoverFault(debug.SetPanicOnFault(true))
	room := rooms.Get().(*[LongestRun]uint64)
	defer rooms.Put(room)
	var from strided
	var point [3]int
	outer, inner := s.others()
	step := &s.steps[s.Along]
	for point[outer] = points.low[outer]; point[outer] < points.high[outer] && ctx.Err() == nil; point[outer]++ {
		firstRow, endRow := s.rowsIn(b, points, point[outer])
		for point[inner] = firstRow; point[inner] < endRow; point[inner]++ {
			point[s.Along] = 0
			start := s.at(point)
			first, end := points.low[s.Along], points.high[s.Along]
			for i := range start {
				start[i] -= fixed(b.low[i]) * oneElement
				first, end = clip(first, end, start[i], step[i], fixed(b.size[i])*oneElement)
			}
			for ; first < end; first += LongestRun {
				if from.data == nil {
					from = elements()
				}
				point[s.Along] = first
				bits := room[:min(end-first, LongestRun)]
				from.gather(bits, s.level.element, start, step, fixed(first))
				visit(Run{point, bits})
			}
		}
	}
}

// rowsIn returns those rows of one sheet of some points that may pass through a box. A thin chunk has few of them.
func (s *Sampler) rowsIn(b box, points span, sheet int) (first, end int) {
	var point [3]int
	outer, inner := s.others()
	point[outer], point[s.Along] = sheet, points.low[s.Along]
	first, end = points.low[inner], points.high[inner]
	for i, start := range s.at(point) {
		rise := s.steps[s.Along][i] * fixed(points.high[s.Along]-1-points.low[s.Along])
		top := start - fixed(b.low[i])*oneElement + max(rise, 0)
		first, end = clip(first, end, top, s.steps[inner][i], fixed(b.size[i])*oneElement+max(rise, -rise))
	}
	return first, end
}

// clip returns those of some numbers n for which start + n step is at least 0 and below a limit.
func clip(first, end int, start, step, limit fixed) (int, int) {
	if step < 0 {
		start, step = limit-1-start, -step
	}
	switch {
	case start >= limit || start < 0 && step == 0:
		return first, first
	case step == 0:
		return first, end
	case start < 0:
		first = max(first, int((step-1-start)/step))
	}
	return first, min(end, int((limit-1-start)/step)+1)
}

// gather reads the elements at some steps from a start, the first of which is some steps on.
func (s *strided) gather(bits []uint64, t dataset.Type, start [4]fixed, step *[4]fixed, first fixed) {
	// The offsets are all found first, so that the processor can wait for many elements at once.
	clear(bits)
	constant := 0
	for axis, stride := range s.strides {
		at, by := start[axis]+first*step[axis], step[axis]
		if by == 0 || stride == 0 {
			constant += int(at>>fractionBits) * stride
			continue
		}
		for i := range bits {
			bits[i] += uint64(at>>fractionBits) * uint64(stride)
			at += by
		}
	}
	switch data := s.data[constant:]; t.Size {
	case 1:
		for i, offset := range bits {
			bits[i] = uint64(data[offset])
		}
	case 2:
		for i, offset := range bits {
			bits[i] = uint64(binary.LittleEndian.Uint16(data[offset : offset+2]))
		}
	case 4:
		for i, offset := range bits {
			bits[i] = uint64(binary.LittleEndian.Uint32(data[offset : offset+4]))
		}
	default:
		for i, offset := range bits {
			bits[i] = binary.LittleEndian.Uint64(data[offset : offset+8])
		}
	}
	if t.BigEndian {
		for i := range bits {
			bits[i] = mathbits.ReverseBytes64(bits[i]) >> (64 - 8*t.Size)
		}
	}
}

// interpolate returns the value at a point of the grid, between the middles of the sixteen elements around it.
func (s *Sampler) interpolate(point [3]int) (value float64) {
	a := s.level
	var low, share [4]float64
	for i, at := range s.at(point) {
		low[i], share[i] = math.Modf(min(max(at.float()-0.5, 0), float64(a.Shape[i]-1)))
	}
	for corner := range 16 {
		weight := 1.0
		at := 0
		for i := range low {
			step := corner >> i & 1
			weight *= math.Abs(float64(1-step) - share[i])
			at += (int(low[i]) + step) * a.strides[i]
		}
		if weight > 0 {
			value += weight * a.value(a.bits(at))
		}
	}
	return value
}

// Number returns what the bits of a run stand for.
func (v *Volume) Number(bits uint64) Number { return v.number(bits) }

// SolidEnds returns the first and the last of a run's elements that are solid. If none is, the first is past the last.
func (v *Volume) SolidEnds(run []uint64) (first, last int) {
	isAir := func(i, beside int) bool {
		return beside >= 0 && beside < len(run) && run[i] == run[beside] || !v.holds(v.number(run[i]))
	}
	for first < len(run) && isAir(first, first-1) {
		first++
	}
	last = len(run) - 1
	for last > first && isAir(last, last+1) {
		last--
	}
	return first, last
}

// IsPlainFloat32 reports whether an element's bits are those of its value as such a float.
func (v *Volume) IsPlainFloat32() bool {
	a := v.Array
	return a.element.Kind == 'f' && a.element.Size == 4 && !a.isScaled() && a.missing == nil && !v.Survey.rounds
}

// ElementBits returns how many an element has.
func (v *Volume) ElementBits() int { return 8 * v.Array.element.Size }
