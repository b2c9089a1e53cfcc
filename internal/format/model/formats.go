package model

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/atomicfile"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/slice"
)

// Extensions are those of the formats.
var Extensions = []string{".glb", ".obj", ".stl"}

// Files returns all that an export to a path writes.
func Files(path string) []string {
	if !strings.EqualFold(filepath.Ext(path), ".obj") {
		return []string{path}
	}
	return []string{path, strings.TrimSuffix(path, filepath.Ext(path)) + ".mtl"}
}

// Write stores the surface in the format that the path's extension names, with the colours of a table of blocks.
// A failure to write sticks to a draft, and shows when it is committed.
func (s *Surface) Write(path string, blocks *block.Palette) error {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".glb":
		return atomicfile.Write(path, func(w io.Writer) error { return s.writeGLB(w, blocks) })
	case ".stl":
		return atomicfile.Write(path, s.writeSTL)
	}
	var drafts []*atomicfile.Draft
	for _, name := range Files(path) {
		d, err := atomicfile.Begin(name)
		if err != nil {
			return err
		}
		defer d.Discard()
		drafts = append(drafts, d)
	}
	s.writeOBJ(drafts[0], drafts[1], filepath.Base(Files(path)[1]), blocks)
	return atomicfile.Commit(drafts...)
}

func (s *Surface) writeOBJ(obj, mtl io.Writer, library string, blocks *block.Palette) {
	fmt.Fprintf(obj, "# hypercut\nmtllib %s\n", strings.NewReplacer("\n", " ", "\r", " ").Replace(library))
	var line []byte
	for _, corner := range s.Corners {
		line = append(line[:0], 'v')
		for _, v := range corner.Add(s.Origin) {
			line = strconv.AppendFloat(append(line, ' '), math.Round(v*1e6)/1e6+0, 'f', -1, 64)
		}
		_, _ = obj.Write(append(line, '\n'))
	}
	for id, triangles := range &s.Triangles {
		if len(triangles) == 0 {
			continue
		}
		c := blocks[id].Colour()
		fmt.Fprintf(mtl, "newmtl %s\nKd %.4f %.4f %.4f\nKs 0 0 0\nillum 1\n\n", blocks.Name(hyper.Block(id)), c[0], c[1], c[2])
		fmt.Fprintf(obj, "usemtl %s\n", blocks.Name(hyper.Block(id)))
		for _, t := range triangles {
			line = append(line[:0], 'f')
			for _, number := range t {
				line = strconv.AppendInt(append(line, ' '), int64(number)+1, 10)
			}
			_, _ = obj.Write(append(line, '\n'))
		}
	}
}

// FarthestSTL is how far from the cut's origin an STL may be. Past it, 32 bits are too coarse for the corners.
const FarthestSTL = 1 << 14

// CheckPlace says whether the bounds are too far out for the format.
func (b *Bounds) CheckPlace(path string) error {
	at := b.cut.To3D(b.anchor.Corner())
	if strings.EqualFold(filepath.Ext(path), ".stl") && max(math.Abs(at[0]), math.Abs(at[1]), math.Abs(at[2])) > FarthestSTL {
		return fmt.Errorf("an STL's numbers are too coarse more than %d cells from the origin; add --export-centred, or write a .glb or .obj", FarthestSTL)
	}
	return nil
}

func appendVec(dst []byte, v slice.Vec) []byte {
	for _, x := range v {
		dst = binary.LittleEndian.AppendUint32(dst, math.Float32bits(float32(x)))
	}
	return dst
}

func (s *Surface) writeSTL(w io.Writer) error {
	// What a reader sees is the corners in 32 bits, where a few more may coincide.
	each := func(visit func(slice.Polygon)) {
		p := make(slice.Polygon, 3)
		for _, triangles := range &s.Triangles {
			for _, t := range triangles {
				for i, number := range t {
					v := s.Corners[number].Add(s.Origin)
					p[i] = slice.Vec{float64(float32(v[0])), float64(float32(v[1])), float64(float32(v[2]))}
				}
				if p[0] != p[1] && p[1] != p[2] && p[2] != p[0] {
					visit(p)
				}
			}
		}
	}
	count := uint32(0)
	each(func(slice.Polygon) { count++ })
	record := binary.LittleEndian.AppendUint32(fmt.Appendf(nil, "%-80s", "hypercut, in cells, with y up"), count)
	_, err := w.Write(record)
	each(func(p slice.Polygon) {
		normal := p.Normal()
		if normal.Len() > 0 {
			normal = normal.Unit()
		}
		record = append(appendVec(appendVec(appendVec(appendVec(record[:0], normal), p[0]), p[1]), p[2]), 0, 0)
		_, err = w.Write(record)
	})
	return err
}
