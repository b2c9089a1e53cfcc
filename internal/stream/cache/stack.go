package cache

import (
	"sync/atomic"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/boxfilter"
	"github.com/hypercut/hypercut/internal/voxel/detail"
)

// Key names a stack by its bricks' x, z and w.
type Key [3]int32

// Axes are the lattice axes of a Key's elements.
var Axes = [3]int{hyper.X, hyper.Z, hyper.W}

// KeyOf returns the stack that a cell is in, above or below.
func KeyOf(c hyper.Cell) Key {
	b := c.Brick()
	return Key{b[hyper.X], b[hyper.Z], b[hyper.W]}
}

// Brick returns the stack's brick at that height.
func (k Key) Brick(y int32) hyper.Brick { return hyper.Brick{k[0], y, k[1], k[2]} }

// Region returns the cells that decide the surface of some layers of the stack. A flat one has only its first w.
func (k Key) Region(base int32, layers int, flat bool) hyper.Region {
	r := k.Brick(base).WithHalo()
	r.Max[hyper.Y] += int64(layers-1) * hyper.BrickHeight
	if flat {
		r.Max[hyper.W] = r.Min[hyper.W] + 1
	}
	return r
}

// Middle returns the offset along the ground from a point to the stack's axis.
func (k Key) Middle(from hyper.Point) hyper.Vec {
	return hyper.Vec{middleOf(k[0], from[hyper.X]), 0, middleOf(k[1], from[hyper.Z]), middleOf(k[2], from[hyper.W])}
}

func middleOf(key int32, from hyper.Fixed) float64 {
	return ((hyper.Fixed(key)*hyper.BrickSide+hyper.BrickSide/2)*hyper.Unit - from).Float()
}

// Node names a stack of any level of detail. Its key is in that level's lattice.
type Node struct {
	Key
	Level detail.Level
}

// NodeOf returns the stack of a level that holds one of the world's own.
func NodeOf(key Key, level detail.Level) Node {
	return Node{Key{key[0] >> level, key[1] >> level, key[2] >> level}, level}
}

// Stack is the bricks that stand on one another through all the world's heights. They are made together because
// they share most of their noise, and a level cut meets all of them or none.
//
// Its exported fields never change once it is built, so any number of goroutines may read them.
type Stack struct {
	// A new cut reads the fields up to few of every stack, so they share a line of the processor's cache.

	// ID is never 0, and no other stack of any stream has the same. Unlike a pointer, it does not keep the stack alive.
	ID     uint64
	Meshes []Mesh // from the bottom up
	// Its bricks' boxes are all from Low up to High, above its foot.
	Low, High int32
	// Daylit is a height above its foot below which no sunlight need be looked for. It is at the world's own level alone.
	Daylit int32
	// From is the height above its foot from which it is known. That is 0, unless it only stands for the air over the land.
	From int32
	// Count is how many meshes it has, with those of its seams.
	Count int32
	// dropped is set once its cells have changed.
	dropped atomic.Bool
	// few holds Meshes when they fit, which spares each frame a cache miss for every stack.
	few [3]Mesh

	Node
	// Seams close it where the stack beside it is of another level.
	Seams []Seam
	// Ground is at a coarse level alone.
	Ground *Ground
	// Lamps are the glowing cells that have a surface, at the world's own level.
	Lamps []LampGroup
	bytes int
}

// Outline is what tells whether a stack is worth reading. Its heights are the stack's, and all count from its foot.
type Outline struct {
	From, Daylit, High int32
	HasLamps           bool
}

// outline returns the stack's. The stack may be nil.
func (s *Stack) outline() Outline {
	if s == nil {
		return Outline{}
	}
	return Outline{s.From, s.Daylit, s.High, len(s.Lamps) > 0}
}

// Warm reads the start of some stacks, and returns a number that means nothing. Their misses of the processor's cache overlap
// here, as they cannot in a loop that branches on what it reads.
//
//go:noinline
func Warm(stacks []*Stack) (sum uint64) {
	for _, s := range stacks {
		sum += s.ID + s.few[0].Heights + s.few[1].Heights
	}
	return sum
}

// serving returns the stack if it is known from some height up, and otherwise nil. It may be nil itself.
func (s *Stack) serving(low int32) *Stack {
	if s == nil || s.From > low {
		return nil
	}
	return s
}

// Mesh is the surface of one brick.
type Mesh struct {
	Brick   hyper.Brick
	Boxes   boxfilter.Packed
	Heights uint64 // a bit for each y that a box touches
	// Passages is nil at a coarse level.
	Passages *Passages
	// HasGlass is set if some of its boxes are to be seen through.
	HasGlass bool
}

// Mesh returns one of the stack's meshes, counting on from its bricks' through its seams'.
func (s *Stack) Mesh(i int) *Mesh {
	if i < len(s.Meshes) {
		return &s.Meshes[i]
	}
	return &s.Seams[i-len(s.Meshes)].Mesh
}
