package cache

import (
	"math/bits"
	"sync/atomic"
	"unsafe"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/boxfilter"
	"github.com/hypercut/hypercut/internal/voxel/detail"
	"github.com/hypercut/hypercut/internal/voxel/traits"
	"github.com/hypercut/hypercut/mesher"
)

// Style is how stacks are meshed.
type Style struct {
	Naive bool
	// Flat meshes the one layer of cells at w = 0, as cube mode needs.
	Flat bool
	// Closed gives seams to the world's own stacks too. Only a camera with no perspective can see those.
	Closed bool
}

// Builder makes stacks. Use one for each goroutine.
type Builder struct {
	Source hyper.Source
	Style  Style

	grid    hyper.Grid
	mesher  mesher.Mesher
	boxes   []hyper.Box
	packer  boxfilter.Packer
	packed  boxfilter.Packed
	ends    []meshEnd
	lamps   []lampCode
	seams   []Seam
	depths  depths
	glazing glazing
}

// meshEnd is where one of a stack's meshes ends among its boxes.
type meshEnd struct{ mesh, end int }

// lastID is the ID of the newest stack.
var lastID atomic.Uint64

// indexBytes is about what a stack costs in the cache's index and list.
const indexBytes = 80

// BuildFrom generates and meshes a stack that is known from some height above its foot. A leaning cut meets most stacks only in
// the air, and for those no cells are made.
func (b *Builder) BuildFrom(node Node, low int32) *Stack {
	source := detail.Source(b.Source, node.Level)
	extent := ExtentOf(source)
	s := newStack(node, extent.Layers)
	for i := range s.Meshes {
		s.Meshes[i].Brick = node.Brick(extent.Base + int32(i))
	}
	layers := extent.Layers
	if node.Level == 0 {
		ceiling := traits.Ceiling(source, node.Region(extent.Base, layers, b.Style.Flat))
		height := min(max(ceiling, extent.Bottom()), extent.Top()+1) - extent.Bottom()
		_, layers = LayersOf(0, min(height, extent.Top()-extent.Bottom()))
		if low > 0 && height <= int64(low) {
			s.From, layers = int32(height), 0
		}
		for i := layers; i < extent.Layers; i++ {
			s.Meshes[i].Passages = &allOpen
		}
	}
	if layers > 0 {
		b.grid.Load(source, node.Region(extent.Base, layers, b.Style.Flat))
		b.mesh(s, layers)
	}
	s.measure()
	return s
}

// mesh gives a stack the surface of the grid, which has its first few bricks.
func (b *Builder) mesh(s *Stack, layers int) {
	hasGlass := s.Level == 0 && b.glazing.takeFrom(&b.grid)
	b.packed = b.packed[:0]
	b.ends = b.ends[:0]
	b.lamps = b.lamps[:0]
	b.seams = b.seams[:0]
	for i := range layers {
		m := &s.Meshes[i]
		var panes []hyper.Box
		if hasGlass {
			panes = b.glazing.panes(&b.mesher, m.Brick)
		}
		b.boxes = b.mesher.Greedy(b.boxes[:0], &b.grid, m.Brick)
		if s.Level == 0 {
			b.addDetail(s, m)
		} else {
			b.addDepths(i)
		}
		b.boxes, m.HasGlass = append(b.boxes, panes...), len(panes) > 0
		b.pack(m, i)
		if (s.Level > 0 || b.Style.Closed) && !b.isEmpty() {
			b.addSeams(m.Brick, s.Level, len(s.Meshes))
		}
	}
	if s.Level == 0 {
		s.findDaylight()
		s.setLamps(b.lamps, s.Meshes[0].Brick.Min())
	} else {
		s.Ground = b.depths.ground()
		s.bytes += int(unsafe.Sizeof(*s.Ground))
	}
	s.setSeams(b.seams)
	s.setBoxes(b.packed, b.ends)
}

// addDetail adds what only the world's own level has to the mesh in hand.
func (b *Builder) addDetail(s *Stack, m *Mesh) {
	depth := int(min(b.grid.Region.Size()[hyper.W], hyper.BrickSide))
	// The passages come from the greedy mesher in either style.
	s.setPassages(m, passagesOf(&b.mesher, b.boxes, depth))
	if b.Style.Naive {
		b.boxes = mesher.Naive(b.boxes[:0], &b.grid, m.Brick)
	}
	blocks := traits.Blocks(b.Source)
	for _, box := range b.boxes {
		if blocks[box.Block()].Glow != 0 {
			b.addLamps(m.Brick, box)
		}
	}
}

// isEmpty reports whether the brick in hand has no opaque cell. With no surface, one cell speaks for all.
func (b *Builder) isEmpty() bool {
	opaque, _ := b.mesher.Opaque(0, 0, 0)
	return len(b.boxes) == 0 && opaque == 0
}

// pack takes the boxes in hand for a mesh, given its number in the stack.
func (b *Builder) pack(m *Mesh, number int) {
	b.packed, m.Heights = b.packer.Pack(b.packed, b.boxes)
	b.ends = append(b.ends, meshEnd{number, len(b.packed)})
}

func newStack(node Node, layers int) *Stack {
	s := &Stack{Node: node, ID: lastID.Add(1), bytes: int(unsafe.Sizeof(Stack{})) + indexBytes}
	if layers <= len(s.few) {
		s.Meshes = s.few[:layers]
	} else {
		s.Meshes = make([]Mesh, layers)
		s.bytes += layers * int(unsafe.Sizeof(Mesh{}))
	}
	return s
}

func (s *Stack) setPassages(m *Mesh, p Passages) {
	switch p {
	case allClosed:
		m.Passages = &allClosed
	case allOpen:
		m.Passages = &allOpen
	default:
		m.Passages = new(p)
		s.bytes += int(unsafe.Sizeof(p))
	}
}

// setBoxes copies all the meshes' boxes into one allocation, so that the filter reads straight on from brick to brick.
func (s *Stack) setBoxes(packed boxfilter.Packed, ends []meshEnd) {
	s.keepBoxes(append(boxfilter.Packed(nil), packed...), ends)
}

func (s *Stack) keepBoxes(boxes boxfilter.Packed, ends []meshEnd) {
	s.bytes += boxfilter.GroupBytes * cap(boxes)
	start := 0
	for _, e := range ends {
		s.Mesh(e.mesh).Boxes = boxes[start:e.end]
		start = e.end
	}
}

// measure sets what sums the meshes up.
func (s *Stack) measure() {
	s.Count = int32(len(s.Meshes) + len(s.Seams))
	for i := range s.Meshes {
		heights, foot := s.Meshes[i].Heights, i*hyper.BrickHeight
		if heights == 0 {
			continue
		}
		if s.High == 0 {
			s.Low = int32(foot + bits.TrailingZeros64(heights))
		}
		s.High = int32(foot + bits.Len64(heights))
	}
}

// overhang is how far under the lowest open sky of a stack a low sun is expected to shine: beneath crowns and ledges.
const overhang = 16

func (s *Stack) findDaylight() {
	s.Daylit = int32(len(s.Meshes) * hyper.BrickHeight)
	for part := range len(Passages{}) {
		for i := len(s.Meshes) - 1; i >= 0; i-- {
			open := bits.LeadingZeros64(^s.Meshes[i].Passages[part][hyper.Y])
			s.Daylit = min(s.Daylit, int32((i+1)*hyper.BrickHeight-open))
			if open < hyper.BrickHeight {
				break
			}
		}
	}
	s.Daylit -= overhang
}
