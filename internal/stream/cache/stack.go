// Package cache meshes the world near a cut on worker goroutines, and caches the boxes. It never touches GL.
package cache

import (
	"math/bits"
	"slices"
	"sync/atomic"
	"unsafe"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/mesh"
	"github.com/hypercut/hypercut/internal/voxel/boxfilter"
	"github.com/hypercut/hypercut/internal/voxel/traits"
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

// Stack is the bricks that stand on one another through all the world's heights. They are made together because
// they share most of their noise, and a level cut meets all of them or none.
type Stack struct {
	Key    Key
	Meshes []Mesh // from the bottom up
	// Daylit is a height below which no sunlight need be looked for.
	Daylit int64
	// Lamps are the glowing cells that have a surface.
	Lamps []hyper.Cell
	bytes int
	// dropped is set once its cells have changed.
	dropped atomic.Bool
	// few holds Meshes when they fit, which spares each frame a cache miss for every stack.
	few [3]Mesh
}

// Mesh is the surface of one brick.
type Mesh struct {
	Brick    hyper.Brick
	Boxes    boxfilter.Packed
	Heights  uint64 // a bit for each y that a box touches
	Passages *mesh.Passages
	// Memo belongs to the goroutine that draws. Everything else is read-only.
	Memo Memo
}

// Memo says where the boxes that a cut keeps of a mesh were put.
type Memo struct {
	Stamp        uint64
	Start, Count int32
	Shard        int32
}

// Style is how stacks are meshed.
type Style struct {
	Naive bool
	// Flat meshes the one layer of cells at w = 0, as cube mode needs.
	Flat bool
}

// Builder makes stacks. Use one for each goroutine.
type Builder struct {
	Source hyper.Source
	Style  Style

	grid   hyper.Grid
	mesher mesh.Mesher
	boxes  []hyper.Box
	packed boxfilter.Packed
	ends   []int
}

// Bricks without a surface share their passages.
var (
	closed  mesh.Passages
	allOpen = func() (p mesh.Passages) {
		for part := range p {
			p[part] = [4]uint64{^uint64(0), ^uint64(0), ^uint64(0), ^uint64(0)}
		}
		return p
	}()
)

// Build generates and meshes a stack.
func (b *Builder) Build(key Key) *Stack {
	extent, blocks := ExtentOf(b.Source), traits.Blocks(b.Source)
	base, count := extent.Base, extent.Layers
	b.grid.Load(b.Source, key.Region(base, count, b.Style.Flat))

	s := &Stack{Key: key, bytes: int(unsafe.Sizeof(Stack{})) + indexBytes}
	if s.Meshes = s.few[:min(count, len(s.few))]; count > len(s.few) {
		s.Meshes = make([]Mesh, count)
		s.bytes += count * int(unsafe.Sizeof(Mesh{}))
	}
	b.packed, b.ends = b.packed[:0], b.ends[:0]
	for i := range s.Meshes {
		m := &s.Meshes[i]
		m.Brick = key.Brick(base + int32(i))
		b.boxes = b.mesher.Greedy(b.boxes[:0], &b.grid, m.Brick)
		if b.Style.Naive {
			b.boxes = mesh.Naive(b.boxes[:0], &b.grid, m.Brick)
		}
		b.packed = boxfilter.Pack(b.packed, b.boxes)
		b.ends = append(b.ends, len(b.packed))
		for _, box := range b.boxes {
			if m.Heights |= Heights(box); blocks[box.Block()].Glow != 0 {
				s.addLamps(m.Brick, box)
			}
		}
		s.setPassages(m, b.mesher.Passages())
	}

	s.findDaylight()
	slices.SortFunc(s.Lamps, func(a, b hyper.Cell) int { return slices.Compare(a[:], b[:]) })
	s.Lamps = slices.Clone(slices.Compact(s.Lamps))
	s.bytes += cap(s.Lamps) * int(unsafe.Sizeof(hyper.Cell{}))

	// One allocation, so that the filter reads straight on from brick to brick.
	boxes, start := append(boxfilter.Packed(nil), b.packed...), 0
	s.bytes += boxfilter.GroupBytes * cap(boxes)
	for i, end := range b.ends {
		s.Meshes[i].Boxes, start = boxes[start:end], end
	}
	return s
}

func (s *Stack) addLamps(brick hyper.Brick, box hyper.Box) {
	axis := box.Dir().Axis()
	for face := range box.In(brick).Hyperfaces(axis) {
		if box.Dir().Negative() {
			s.Lamps = append(s.Lamps, face.Min)
		} else {
			s.Lamps = append(s.Lamps, face.Min.Step(axis, -1))
		}
	}
}

// overhang is how far under the lowest open sky of a stack a low sun is expected to shine: beneath crowns and ledges.
const overhang = 16

func (s *Stack) findDaylight() {
	s.Daylit = s.Meshes[len(s.Meshes)-1].Brick.Region().Max[hyper.Y]
	for part := range len(mesh.Passages{}) {
		for i := len(s.Meshes) - 1; i >= 0; i-- {
			open := bits.LeadingZeros64(^s.Meshes[i].Passages[part][hyper.Y])
			if s.Daylit = min(s.Daylit, s.Meshes[i].Brick.Region().Max[hyper.Y]-int64(open)); open < hyper.BrickHeight {
				break
			}
		}
	}
	s.Daylit -= overhang
}

// indexBytes is about what a stack costs in the cache's map and list.
const indexBytes = 48

func (s *Stack) setPassages(m *Mesh, p mesh.Passages) {
	switch p {
	case closed:
		m.Passages = &closed
	case allOpen:
		m.Passages = &allOpen
	default:
		m.Passages = new(mesh.Passages)
		*m.Passages = p
		s.bytes += int(unsafe.Sizeof(p))
	}
}

// Heights returns a bit for each y from a box's first cell to its last.
func Heights(b hyper.Box) uint64 { return 2<<(b>>24&63) - 1<<(b>>9&63) }
