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
	// Upright is set if the cut is level and the stacks fill it. Only then are there A, C and Level, and Find.
	Upright bool
	Pose    slice.Pose
	Cut     slice.Cut
	Radius  float64
	// Entries are in an order that the pose alone decides. If it is Upright they run outward from the eye along every
	// lattice axis, so that none can hide an earlier one.
	Entries []Entry

	// The cut is a graph over the two axes along which it is least steep: at most four stacks lie over each pair.
	axes   [3]int // of a Key; the steepest last
	centre Key
	reach  int32
	index  []int32
}

// Entry is a stack's place in a cut.
type Entry struct {
	Key Key
	// Level is the cut's, from the stack's low corner.
	Level int32
	// A and C are the stack's middle along the cut's x and z, from the eye.
	A, C float32
	// Distance is the least that any of its section may be from the eye, horizontally.
	Distance float32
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
	s.centre = KeyOf(s.EyeCell())
	s.reach = int32(radius)/hyper.BrickSide + 3
	s.Upright = s.Cut.Frame().Up[hyper.Y] == 1 && s.Cut.Normal()[hyper.Y] == 0 && !extent.Bounded
	if s.Upright {
		s.setUpright()
	} else {
		s.setLoosely()
	}
}

// setUpright is Set for a level cut of an endless world.
func (s *Slab) setUpright() {
	width := int(2*s.reach + 1)
	s.index = slices.Grow(s.index[:0], 4*width*width)[:4*width*width]

	frame := s.Cut.Frame()
	normal := s.Cut.Normal()
	steepest := 0
	for i, a := range Axes {
		if math.Abs(frame.N[a]) > math.Abs(frame.N[Axes[steepest]]) {
			steepest = i
		}
	}
	s.axes = [3]int{(steepest + 1) % 3, (steepest + 2) % 3, steepest}

	// From here on all is by stacks from the eye's own, along s.axes.
	var (
		n         [3]int64
		along     [3]slice.Vec
		low, high int64
	)
	for i, k := range s.axes {
		a := Axes[k]
		n[i] = normal[a] * hyper.BrickSide
		along[i] = slice.Vec{frame.U[a], 0, frame.V[a]}.Scale(hyper.BrickSide)
		low, high = low+min(n[i], 0), high+max(n[i], 0)
	}
	corner := s.centre.Brick(0).Min()
	level := s.Cut.Level(corner)
	middle := s.Cut.Project(s.centre.Middle(s.Pose.Eye))

	for row := range 2*s.reach + 1 {
		for column := range 2*s.reach + 1 {
			i, j := outward(row, -s.reach, s.reach), outward(column, -s.reach, s.reach)
			rem := level - int64(i)*n[0] - int64(j)*n[1]
			first, last := floorDiv(rem-high, n[2])+1, floorDiv(rem-low, n[2])
			if n[2] < 0 {
				first, last = -floorDiv(rem-low, -n[2]), -floorDiv(rem-high, -n[2])-1
			}
			rowA := middle[0] + float64(float64(i)*along[0][0]) + float64(float64(j)*along[1][0])
			rowC := middle[2] + float64(float64(i)*along[0][2]) + float64(float64(j)*along[1][2])
			for layer := range int32(last - first + 1) {
				k := outward(layer, int32(first), int32(last))
				a, c := rowA+float64(float64(k)*along[2][0]), rowC+float64(float64(k)*along[2][2])
				level := rem - int64(k)*n[2]
				off := float64(level-(low+high)/2) / slice.NormalScale
				distance := math.Sqrt(float64(a*a)+float64(c*c)) - math.Sqrt(max(0, halfDiagonal2-float64(off*off)))
				if distance >= s.Radius {
					continue
				}
				key := s.centre
				key[s.axes[0]] += i
				key[s.axes[1]] += j
				key[s.axes[2]] += k
				s.index[s.slot(i, j, k)] = int32(len(s.Entries))
				entry := Entry{Key: key, Level: int32(level), A: float32(a), C: float32(c), Distance: float32(max(distance, 0))}
				s.Entries = append(s.Entries, entry)
			}
		}
	}
}

// setLoosely is Set for any cut of any world.
func (s *Slab) setLoosely() {
	// All is by stacks from the eye's own, with the steepest axis last.
	var first, last, n [3]int64
	normal := s.Cut.Normal()
	steepest := 0
	level := s.Cut.Level(s.centre.Brick(s.Base).Min())
	span := normal[hyper.Y] * (s.Top() - s.Bottom())
	low, high := min(span, 0), max(span, 0)
	for i, a := range Axes {
		first[i], last[i] = int64(-s.reach), int64(s.reach)
		if s.Bounded {
			first[i] = max(first[i], int64(s.First[i])-int64(s.centre[i]))
			last[i] = min(last[i], int64(s.Last[i])-int64(s.centre[i]))
		}
		n[i] = normal[a] * hyper.BrickSide
		low, high = low+min(n[i], 0), high+max(n[i], 0)
		if n[i]*n[i] > n[steepest]*n[steepest] {
			steepest = i
		}
	}
	a := (steepest + 1) % 3
	b := (steepest + 2) % 3
	middle := s.centre.Middle(s.Pose.Eye)
	var at [3]int64
	for at[a] = first[a]; at[a] <= last[a]; at[a]++ {
		for at[b] = first[b]; at[b] <= last[b]; at[b]++ {
			rem := level - at[a]*n[a] - at[b]*n[b]
			from := first[steepest]
			to := last[steepest]
			if step := n[steepest]; step != 0 {
				p, q := (rem-high)/step, (rem-low)/step
				from, to = max(from, min(p, q)-1), min(to, max(p, q)+1)
			}
			for k := from; k <= to; k++ {
				at[steepest] = k
				if rem-k*n[steepest] < low || rem-k*n[steepest] >= high {
					continue
				}
				offset := middle.Add(hyper.Cell{at[0], 0, at[1], at[2]}.Vec().Scale(hyper.BrickSide))
				if distance := max(offset.Len()-math.Sqrt(halfDiagonal2), 0); distance < s.Radius {
					key := Key{s.centre[0] + int32(at[0]), s.centre[1] + int32(at[1]), s.centre[2] + int32(at[2])}
					s.Entries = append(s.Entries, Entry{Key: key, Distance: float32(distance)})
				}
			}
		}
	}
}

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

func (s *Slab) slot(i, j, k int32) int32 { return ((i+s.reach)*(2*s.reach+1)+j+s.reach)*4 + k&3 }

// Find returns where a stack that is in the slab, or beside one that is, is in Entries; or -1.
func (s *Slab) Find(key Key) int {
	i, j, k := s.axes[0], s.axes[1], s.axes[2]
	// The index is never cleared, so what it says is checked.
	at := int(s.index[s.slot(key[i]-s.centre[i], key[j]-s.centre[j], key[k]-s.centre[k])])
	if at < len(s.Entries) && s.Entries[at].Key == key {
		return at
	}
	return -1
}

// outward returns the n-th of the integers from low to high, in the order that starts at the one nearest to 0, goes
// up to high, and then goes down from the start.
func outward(n, low, high int32) int32 {
	if up := max(low, 0) + n; up <= high {
		return up
	}
	return high - n
}

// floorDiv rounds down, for b > 0.
func floorDiv(a, b int64) int64 {
	if a < 0 {
		a -= b - 1
	}
	return a / b
}
