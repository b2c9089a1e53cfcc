package stream

import (
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// Slab lists the stacks that a level cut meets within a radius of the eye.
type Slab struct {
	Pose   slice.Pose
	Cut    slice.Cut
	Radius float64
	// Entries run outward from the eye along every lattice axis, in an order that the pose alone decides.
	// None can hide an earlier one.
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

// Set lists the stacks for a pose, whose YW angle must be 0.
func (s *Slab) Set(pose slice.Pose, radius float64) {
	if pose.Angles.YW != 0 {
		panic("stream: the cut is not level")
	}
	s.Pose, s.Cut, s.Radius, s.Entries = pose, pose.Cut(), radius, s.Entries[:0]
	s.centre, s.reach = KeyOf(pose.Eye.Cell()), int32(radius)/hyper.BrickSide+3
	width := int(2*s.reach + 1)
	s.index = slices.Grow(s.index[:0], 4*width*width)[:4*width*width]

	frame, normal := s.Cut.Frame(), s.Cut.Normal()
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
		n[i], along[i] = normal[a]*hyper.BrickSide, slice.Vec{frame.U[a], 0, frame.V[a]}.Scale(hyper.BrickSide)
		low, high = low+min(n[i], 0), high+max(n[i], 0)
	}
	corner := s.centre.Brick(0).Min()
	const half = hyper.BrickSide / 2
	level, middle := s.Cut.Level(corner), s.Cut.Project(corner.Add(hyper.Cell{half, 0, half, half}).Corner().Sub(pose.Eye))

	for row := range 2*s.reach + 1 {
		for column := range 2*s.reach + 1 {
			i, j := Outward(row, -s.reach, s.reach), Outward(column, -s.reach, s.reach)
			rem := level - int64(i)*n[0] - int64(j)*n[1]
			first, last := floorDiv(rem-high, n[2])+1, floorDiv(rem-low, n[2])
			if n[2] < 0 {
				first, last = -floorDiv(rem-low, -n[2]), -floorDiv(rem-high, -n[2])-1
			}
			rowA := middle[0] + float64(float64(i)*along[0][0]) + float64(float64(j)*along[1][0])
			rowC := middle[2] + float64(float64(i)*along[0][2]) + float64(float64(j)*along[1][2])
			for layer := range int32(last - first + 1) {
				k := Outward(layer, int32(first), int32(last))
				a, c := rowA+float64(float64(k)*along[2][0]), rowC+float64(float64(k)*along[2][2])
				level := rem - int64(k)*n[2]
				off := float64(level-(low+high)/2) / slice.NormalScale
				distance := math.Sqrt(float64(a*a)+float64(c*c)) - math.Sqrt(max(0, halfDiagonal2-float64(off*off)))
				if distance >= radius {
					continue
				}
				key := s.centre
				key[s.axes[0]] += i
				key[s.axes[1]] += j
				key[s.axes[2]] += k
				s.index[s.slot(i, j, k)] = int32(len(s.Entries))
				s.Entries = append(s.Entries, Entry{key, int32(level), float32(a), float32(c), float32(max(distance, 0))})
			}
		}
	}
}

// EyeCell returns the cell in which the cut passes nearest the eye. It is the eye's own, unless the eye is within a
// millionth of a cell of its wall.
func (s *Slab) EyeCell() hyper.Cell {
	return s.Pose.Eye.Add(s.Cut.Frame().N.Scale(-s.Cut.Distance(s.Pose.Eye))).Cell()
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

// Outward returns the n-th of the integers from low to high, in the order that starts at the one nearest to 0, goes
// up to high, and then goes down from the start.
func Outward(n, low, high int32) int32 {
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
