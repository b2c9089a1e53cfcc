package model

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/progress"
	"github.com/hypercut/hypercut/internal/voxel/traits"
	"github.com/hypercut/hypercut/slice"
)

// The limits of an export: the cells of the cut that it may have to look at, and the triangles that it may have.
const MaxCells, MaxTriangles = 200_000_000, 20_000_000

// grain is what corners are rounded to. It welds shut the slivers that a cut leaves where it passes a millionth of a
// cell from a lattice corner, which would not survive in 32 bits.
const grain = 1.0 / (1 << 14)

// Surface is closed and faces outward. Every edge is a whole side of the triangles at it.
type Surface struct {
	// Corners are from Origin, which is a whole point of the cut's coordinates.
	Origin  slice.Vec
	Corners []slice.Vec
	// Triangles are by block, counter-clockwise from outside.
	Triangles [256][][3]uint32
	Count     int

	shift   slice.Vec // from the bounds' anchor to Origin
	numbers map[slice.Vec]uint32
}

// Check says at once whether the bounds hold too much of a world.
func (b *Bounds) Check(src hyper.Source) error {
	size, region := b.high.Sub(b.low), b.cells(src.Heights()).Size()
	if b.cut.Frame().N[hyper.Y] == 0 {
		size[1] = float64(max(region[hyper.Y], 1))
	}
	if cells := size[0] * size[1] * size[2]; cells > MaxCells || max(size[0], size[1], size[2]) > 8200 {
		return fmt.Errorf("an export spans at most %d cells, and 8200 a side, and this is %.0f by %.0f by %.0f; use a smaller --radius or --export-box",
			MaxCells, size[0], size[1], size[2])
	}
	return nil
}

// Build returns the surface of a world's opaque cells within some bounds. What is outside its heights counts as air.
func Build(src hyper.Source, b Bounds) (*Surface, error) {
	if err := b.Check(src); err != nil {
		return nil, err
	}
	s := &Surface{numbers: map[slice.Vec]uint32{}}
	for a, v := range b.cut.To3D(b.anchor.Corner()) {
		s.Origin[a] = math.Round(v)
		s.shift[a] = v - s.Origin[a]
	}
	bottom, top := src.Heights()
	region := b.cells(bottom, top)
	if own, ok := traits.Bounds(src); ok {
		for a := range own.Min {
			region.Min[a], region.Max[a] = max(region.Min[a], own.Min[a]), min(region.Max[a], own.Max[a])
		}
	}
	if region.Min[hyper.Y] >= region.Max[hyper.Y] {
		return nil, errEmpty
	}
	const side = hyper.BrickSide
	var grid hyper.Grid
	bar := progress.Start("export", region.Size()[hyper.W]/side+1)
	defer bar.Close()
	for w := region.Min[hyper.W] &^ (side - 1); w < region.Max[hyper.W]; w += side {
		for z := region.Min[hyper.Z] &^ (side - 1); z < region.Max[hyper.Z]; z += side {
			for x := region.Min[hyper.X] &^ (side - 1); x < region.Max[hyper.X]; x += side {
				stack := hyper.Region{Min: hyper.Cell{x, region.Min[hyper.Y], z, w}, Max: hyper.Cell{x + side, region.Max[hyper.Y], z + side, w + side}}
				if b.cut.Meets(stack) {
					s.addStack(&grid, src, &b, stack, bottom, top)
				}
			}
		}
		if bar.Add(1); s.Count > MaxTriangles {
			return nil, fmt.Errorf("an export has at most %d triangles; use a smaller --radius or --export-box", MaxTriangles)
		}
	}
	if s.numbers = nil; s.Count == 0 {
		return nil, errEmpty
	}
	return s, nil
}

// Polyhedron returns the surface of a solid whose corners are from a point of the cut, with a block for each face.
func Polyhedron(faces slice.Solid, blocks []hyper.Block, from slice.Vec) (*Surface, error) {
	s := &Surface{numbers: map[slice.Vec]uint32{}, shift: from}
	for i, face := range faces {
		s.addPolygon(face, blocks[i])
	}
	if s.Count == 0 {
		return nil, errEmpty
	}
	return s, nil
}

var errEmpty = errors.New("there is nothing to export: the cut meets no opaque cell there")

func (s *Surface) addStack(grid *hyper.Grid, src hyper.Source, b *Bounds, stack hyper.Region, bottom, top int64) {
	one, loaded := hyper.Cell{1, 1, 1, 1}, false
	var inPart, inCell []plane
	// In cubes of 8 cells, whose corners are within 8 of their middles.
	for part := stack; part.Min[hyper.Y] < stack.Max[hyper.Y]; part.Min[hyper.Y] += 8 {
		part.Max[hyper.Y] = min(part.Min[hyper.Y]+8, stack.Max[hyper.Y])
		var inside bool
		if inPart, inside = b.near(inPart[:0], b.planes, b.cut.Project(part.Min.Sub(b.anchor).Vec().Add(hyper.Vec{4, 4, 4, 4})), 8.01); !inside || !b.cut.Meets(part) {
			continue
		}
		if !loaded {
			grid.Load(src, hyper.Region{Min: stack.Min.Sub(one), Max: stack.Max.Add(one)})
			loaded = true
		}
		size := grid.Region.Size()
		strides := [4]int{int(size[hyper.Y]), 1, int(size[hyper.Y] * size[hyper.X]), int(size[hyper.Y] * size[hyper.X] * size[hyper.Z])}
		feet := hyper.Region{Min: part.Min, Max: part.Max}
		feet.Max[hyper.Y] = feet.Min[hyper.Y] + 1
		for foot := range feet.Cells() {
			if !b.cut.Meets(hyper.Region{Min: foot, Max: foot.Add(hyper.Cell{1, 8, 1, 1})}) {
				continue
			}
			for c, at := foot, grid.Index(foot); c[hyper.Y] < part.Max[hyper.Y]; c[hyper.Y], at = c[hyper.Y]+1, at+1 {
				if !grid.Cells[at].Opaque() {
					continue
				}
				var hidden [8]bool
				for a, stride := range strides {
					hidden[a], hidden[a+4] = grid.Cells[at+stride].Opaque(), grid.Cells[at-stride].Opaque()
				}
				hidden[hyper.Y], hidden[hyper.Y+4] = hidden[hyper.Y] && c[hyper.Y]+1 < top, hidden[hyper.Y+4] && c[hyper.Y] > bottom
				if inCell, inside = inCell[:0], true; len(inPart) > 0 {
					inCell, inside = b.near(inCell, inPart, b.cut.Project(c.Sub(b.anchor).Vec().Add(hyper.Vec{0.5, 0.5, 0.5, 0.5})), 1.01)
				}
				if inside && (len(inCell) > 0 || slices.Contains(hidden[:], false)) {
					s.addCell(b, c, grid.Cells[at], &hidden, inCell)
				}
			}
		}
	}
}

// addCell adds the sides of a cell's section that show. They are unit hyperfaces, so their corners are on lattice edges,
// and neighbours work out the very same ones.
func (s *Surface) addCell(b *Bounds, c hyper.Cell, block hyper.Block, hidden *[8]bool, planes []plane) {
	var (
		room  [8][6]slice.Vec
		faces [8]face
	)
	solid := faces[:0]
	for dir := range hyper.Dir(8) {
		if side := c.Region().Side(dir); (len(planes) > 0 || !hidden[dir]) && b.cut.Meets(side) {
			solid = append(solid, face{b.cut.SectionInto(&room[dir], side, dir, b.anchor.Corner()), hidden[dir]})
		}
	}
	for i := range planes {
		solid = planes[i].clip(solid)
	}
	for _, f := range solid {
		if !f.hidden {
			s.addPolygon(f.corners, block)
		}
	}
}

func (s *Surface) addPolygon(p slice.Polygon, block hyper.Block) {
	numbers := make([]uint32, 0, 16)
	for _, corner := range p {
		for a := range corner {
			corner[a] = math.Round((corner[a]+s.shift[a])/grain)*grain + 0
		}
		number, known := s.numbers[corner]
		if !known {
			number = uint32(len(s.Corners))
			s.numbers[corner], s.Corners = number, append(s.Corners, corner)
		}
		numbers = append(numbers, number)
	}
	for i := 2; i < len(numbers); i++ {
		if t := [3]uint32{numbers[0], numbers[i-1], numbers[i]}; t[0] != t[1] && t[1] != t[2] && t[2] != t[0] {
			s.Triangles[block] = append(s.Triangles[block], t)
			s.Count++
		}
	}
}

// Volume returns what the surface encloses.
func (s *Surface) Volume() (v float64) {
	for _, triangles := range &s.Triangles {
		for _, t := range triangles {
			v += s.Corners[t[0]].Dot(s.Corners[t[1]].Cross(s.Corners[t[2]])) / 6
		}
	}
	return v
}
