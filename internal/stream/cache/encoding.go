package cache

import (
	"unsafe"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/boxfilter"
)

// A stack goes between two instances of one program as the memory of its parts, so this is no format to store.

// stackHead and meshHead are the parts of a stack and a mesh that hold no pointers, and how many of the others follow.
type stackHead struct {
	Node
	low, high, from, daylit int32
	meshes, seams, groups   int
	hasGround               bool
}

type meshHead struct {
	brick                 hyper.Brick
	heights               uint64
	boxes                 int
	dir                   hyper.Dir
	hasPassages, hasGlass bool
}

type lampHead struct {
	block   hyper.Block
	corner  hyper.Cell
	bounds  hyper.Region
	columns int
}

func memoryOf[T any](values []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(values[0])))
}

// Put appends the memory of some values that hold no pointers.
func Put[T any](data []byte, values ...T) []byte { return append(data, memoryOf(values)...) }

// Take reads as many as were put.
func Take[T any](data *[]byte, count int) []T {
	values := make([]T, count)
	*data = (*data)[copy(memoryOf(values), *data):]
	return values
}

// Append appends a stack, for [Decode].
func (s *Stack) Append(data []byte) []byte {
	data = Put(data, stackHead{s.Node, s.Low, s.High, s.From, s.Daylit, len(s.Meshes), len(s.Seams), len(s.Lamps), s.Ground != nil})
	for i := range int(s.Count) {
		m := s.Mesh(i)
		head := meshHead{brick: m.Brick, heights: m.Heights, boxes: len(m.Boxes), hasPassages: m.Passages != nil, hasGlass: m.HasGlass}
		if i >= len(s.Meshes) {
			head.dir = s.Seams[i-len(s.Meshes)].Dir
		}
		if data = Put(data, head); head.hasPassages {
			data = Put(data, *m.Passages)
		}
	}
	if s.Ground != nil {
		data = Put(data, *s.Ground)
	}
	for _, g := range s.Lamps {
		data = Put(Put(data, lampHead{g.Block, g.Corner, g.Bounds, len(g.Columns)}), g.Columns...)
	}
	for i := range int(s.Count) {
		data = Put(data, s.Mesh(i).Boxes...)
	}
	return data
}

// Decode returns the stack that was appended.
func Decode(data []byte) *Stack {
	head := Take[stackHead](&data, 1)[0]
	s := newStack(head.Node, head.meshes)
	s.setSeams(make([]Seam, head.seams))
	s.Low, s.High, s.From, s.Daylit, s.Count = head.low, head.high, head.from, head.daylit, int32(head.meshes+head.seams)
	ends, total := make([]meshEnd, s.Count), 0
	for i := range ends {
		h, m := Take[meshHead](&data, 1)[0], s.Mesh(i)
		m.Brick, m.Heights, m.HasGlass = h.brick, h.heights, h.hasGlass
		if i >= head.meshes {
			s.Seams[i-head.meshes].Dir = h.dir
		}
		if h.hasPassages {
			s.setPassages(m, Take[Passages](&data, 1)[0])
		}
		total += h.boxes
		ends[i] = meshEnd{i, total}
	}
	if head.hasGround {
		s.Ground = &Take[Ground](&data, 1)[0]
		s.bytes += int(unsafe.Sizeof(*s.Ground))
	}
	for range head.groups {
		h := Take[lampHead](&data, 1)[0]
		s.Lamps = append(s.Lamps, LampGroup{h.block, h.corner, h.bounds, Take[LampColumn](&data, h.columns)})
	}
	s.countLamps()
	boxes := make(boxfilter.Packed, total)
	copy(memoryOf(boxes), data)
	s.keepBoxes(boxes, ends)
	return s
}
