// Package model writes a surface for other programs, as GLB, OBJ or STL.
package model

import (
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/atomicfile"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/internal/voxel/surface"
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

// Write stores a surface in the format that the path's extension names, with the colours of a table of blocks.
// A failure to write sticks to a draft, and shows when it is committed.
func Write(path string, s *surface.Surface, blocks *block.Palette) error {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".glb":
		return atomicfile.Write(path, func(w io.Writer) error { return writeGLB(w, s, blocks) })
	case ".stl":
		return atomicfile.Write(path, s.WriteSTL)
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
	writeOBJ(drafts[0], drafts[1], filepath.Base(Files(path)[1]), s, blocks)
	return atomicfile.Commit(drafts...)
}

func writeOBJ(obj, mtl io.Writer, library string, s *surface.Surface, blocks *block.Palette) {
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

// CheckPlace says whether the bounds are too far out for the format that a path names.
func CheckPlace(path string, b surface.Bounds) error {
	at := b.Centre()
	if strings.EqualFold(filepath.Ext(path), ".stl") && max(math.Abs(at[0]), math.Abs(at[1]), math.Abs(at[2])) > FarthestSTL {
		return fmt.Errorf("an STL's numbers are too coarse more than %d cells from the origin; "+
			"add --export-centred, or write a .glb or .obj", FarthestSTL)
	}
	return nil
}
