package cache

import (
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// Slab lists the stacks that a cut meets within a radius of the eye, measured along the ground.
type Slab struct {
	Extent
	// Upright is set if the cut is level and the stacks fill it.
	Upright bool
	Pose    slice.Pose
	Cut     slice.Cut
	Radius  float64
	// Entries are in an order that the pose alone decides. They run outward from the eye along every lattice axis, so that
	// none can hide an earlier one.
	Entries []Entry
	// Centre is the stack in which lines of sight start.
	Centre Key

	// The cut is a graph over the two axes along which it is least steep: a row of stacks lies over each pair.
	axes  [3]int // of a Key; the steepest last
	reach int32
	rows  []row
}

// row is the entries from start on, whose keys run from first to last along the steepest axis, counted from the centre.
type row struct{ start, first, last int32 }

// Entry is a stack's place in a cut.
type Entry struct {
	Key Key
	// Distance is the least that any of its section may be from the eye, horizontally.
	Distance float32
	// The cut meets its cells from Low up to High, above its foot.
	Low, High int32
}

// needs returns the height from which its stack must be known.
func (e *Entry) needs(whole bool) int32 {
	if whole {
		return 0
	}
	return e.Low
}

// halfDiagonal2 is the squared distance from a stack's axis to its farthest corner.
const halfDiagonal2 = 3 * hyper.BrickSide * hyper.BrickSide / 4

// HalfDiagonal is that distance, rounded up.
const HalfDiagonal = 7

// Set lists the stacks for a pose.
func (s *Slab) Set(pose slice.Pose, radius float64, extent Extent) {
	s.Pose = pose
	s.Cut = pose.Cut()
	s.Radius = radius
	s.Extent = extent
	s.Entries = s.Entries[:0]
	// Lines of sight start in this cell, which on a stack's wall may not be the eye's own.
	s.Centre = KeyOf(s.EyeCell())
	s.reach = int32(radius)/hyper.BrickSide + 3
	s.Upright = s.Cut.Frame().Up[hyper.Y] == 1 && s.Cut.Normal()[hyper.Y] == 0 && !extent.Bounded
	width := int(2*s.reach + 1)
	s.rows = slices.Grow(s.rows[:0], width*width)[:width*width]

	w := s.startWalk()
	for row := range w.last[0] - w.first[0] + 1 {
		for column := range w.last[1] - w.first[1] + 1 {
			s.addRow(&w, outward(row, w.first[0], w.last[0]), outward(column, w.first[1], w.last[1]))
		}
	}
}

// walk is what all of a slab's rows share. Everything is by stacks from the centre, along the slab's axes.
type walk struct {
	first, last [3]int32
	// level is the cut's from the centre's low corner, and steps what a stack takes from it. One is met while its level is from
	// low up to high.
	level, low, high int64
	steps            [3]int64
	// middle is the offset of the centre's axis from the eye.
	middle [3]float64
	rise   Rise
	// perStep is the inverse of the last step. offPerLevel is 0 unless the slab is upright, and middleLevel is the level
	// through a stack's axis.
	perStep, offPerLevel, middleLevel float64
}

func (s *Slab) startWalk() (w walk) {
	normal := s.Cut.Normal()
	steepest := 0
	for i, a := range Axes {
		if normal[a]*normal[a] > normal[Axes[steepest]]*normal[Axes[steepest]] {
			steepest = i
		}
	}
	s.axes = [3]int{(steepest + 1) % 3, (steepest + 2) % 3, steepest}
	w.rise = RiseOf(normal, hyper.BrickSide)
	w.level = s.Cut.Level(s.Centre.Brick(s.Base).Min())
	span := normal[hyper.Y] * (s.Top() - s.Bottom())
	w.low, w.high = w.rise.low+min(span, 0), w.rise.high+max(span, 0)
	middle := s.Centre.Middle(s.Pose.Eye)
	for i, k := range s.axes {
		w.steps[i] = normal[Axes[k]] * hyper.BrickSide
		w.middle[i] = middle[Axes[k]]
		w.first[i], w.last[i] = -s.reach, s.reach
		if s.Bounded {
			reach, centre := int64(s.reach), int64(s.Centre[k])
			w.first[i] = int32(min(max(-reach, int64(s.First[k])-centre), reach+1))
			w.last[i] = int32(max(min(reach, int64(s.Last[k])-centre), int64(w.first[i])-1))
		}
	}
	w.perStep = 1 / float64(w.steps[2])
	if s.Upright {
		w.offPerLevel, w.middleLevel = 1.0/slice.NormalScale, float64(w.low+w.high)/2
	}
	if s.Bounded {
		for i := range s.rows {
			s.rows[i] = row{first: 1}
		}
	}
	return w
}

// met returns the first and last stacks of a row that the cut meets, given its level at the row's 0.
func (w *walk) met(level int64) (first, last int32) {
	from, to := int64(w.first[2]), int64(w.last[2])
	if w.steps[2] != 0 {
		// The halves keep these off whole numbers by far more than their rounding.
		p, q := (float64(level-w.high)+0.5)*w.perStep, (float64(level-w.low)+0.5)*w.perStep
		if w.perStep < 0 {
			p, q = q, p
		}
		from, to = max(from, int64(math.Ceil(p))), min(to, int64(math.Floor(q)))
	} else if level < w.low || level >= w.high {
		return 1, 0
	}
	if from > to {
		return 1, 0
	}
	return int32(from), int32(to)
}

func (s *Slab) addRow(w *walk, i, j int32) {
	r := s.rowAt(i, j)
	*r = row{start: int32(len(s.Entries)), first: 1}
	p, q := w.middle[0]+float64(i*hyper.BrickSide), w.middle[1]+float64(j*hyper.BrickSide)
	aside := float64(p*p) + float64(q*q)
	if outer := s.Radius + 2*HalfDiagonal; aside > outer*outer {
		return
	}
	level := w.level - int64(i)*w.steps[0] - int64(j)*w.steps[1]
	first, last := w.met(level)
	s.Entries = slices.Grow(s.Entries, int(last-first+1))
	height := s.Top() - s.Bottom()
	// The distance is convex along a row, so those within the radius have no gap between them.
	r.first, r.last = last+1, first-1
	for n := range last - first + 1 {
		k := outward(n, first, last)
		own := level - int64(k)*w.steps[2]
		along := w.middle[2] + float64(k*hyper.BrickSide)
		distance := w.distance(aside+float64(along*along), own)
		if distance >= s.Radius {
			continue
		}
		r.first, r.last = min(r.first, k), max(r.last, k)
		// The fields are written in place: copying an array just after writing its elements stalls the processor.
		s.Entries = s.Entries[:len(s.Entries)+1]
		e := &s.Entries[len(s.Entries)-1]
		e.Key[s.axes[0]] = s.Centre[s.axes[0]] + i
		e.Key[s.axes[1]] = s.Centre[s.axes[1]] + j
		e.Key[s.axes[2]] = s.Centre[s.axes[2]] + k
		e.Distance = float32(positive(distance))
		low, high := w.rise.Heights(own)
		e.Low, e.High = int32(max(low, 0)), int32(min(high, height))
	}
}

// distance returns the least that a stack may be from the eye, given the square of its axis's distance and the cut's level
// from it. It may be negative.
func (w *walk) distance(square float64, level int64) float64 {
	// In a level cut, the farther its axis is from the cut, the smaller its section.
	off := (float64(level) - w.middleLevel) * w.offPerLevel
	off = float64(off * off)
	return math.Sqrt(math.Abs(square-off)) - math.Sqrt(math.Abs(halfDiagonal2-off))
}

// positive is max(v, 0), without the cost of caring for NaN.
func positive(v float64) float64 { return (v + math.Abs(v)) / 2 }

// EyeCell returns the cell in which the cut passes nearest the eye. It is the eye's own, unless the eye is within a
// millionth of a cell of its wall.
func EyeCell(eye hyper.Point, cut *slice.Cut) hyper.Cell {
	return eye.Add(cut.Frame().N.Scale(-cut.Distance(eye))).Cell()
}

// EyeCell returns that of the slab's pose.
func (s *Slab) EyeCell() hyper.Cell { return EyeCell(s.Pose.Eye, &s.Cut) }

// EyeHeight returns how far the eye is above the stacks' feet.
func (s *Slab) EyeHeight() float64 {
	return (s.Pose.Eye[hyper.Y] - hyper.Fixed(s.Bottom())*hyper.Unit).Float()
}

func (s *Slab) rowAt(i, j int32) *row { return &s.rows[(i+s.reach)*(2*s.reach+1)+j+s.reach] }

// Inward returns where the stack before one of the entries is in Entries, on the way from the centre along an axis of its
// key; or -1. The entry must not be level with the centre along that axis.
func (s *Slab) Inward(entry, axis int) int {
	key := &s.Entries[entry].Key
	var at [3]int32
	for i, a := range &s.axes {
		at[i] = key[a] - s.Centre[a]
		if a == axis {
			at[i] -= at[i]>>31 | 1
		}
	}
	r, k := s.rowAt(at[0], at[1]), at[2]
	switch {
	case k < r.first || k > r.last:
		return -1
	case k >= 0:
		return int(r.start + k - max(r.first, 0))
	}
	return int(r.start + r.last - k)
}

// outward returns the n-th of the integers from low to high, in the order that starts at the one nearest to 0, goes
// up to high, and then goes down from the start.
func outward(n, low, high int32) int32 {
	if up := max(low, 0) + n; up <= high {
		return up
	}
	return high - n
}
