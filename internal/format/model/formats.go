// Package model writes a surface for other programs, as GLB, OBJ or STL.
package model

import (
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strings"

	"github.com/hypercut/hypercut/internal/base/atomicfile"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/internal/voxel/surface"
)

// Extensions are those of the formats.
var Extensions = []string{".glb", ".obj", ".stl"}

func hasExtension(path, extension string) bool {
	return strings.EqualFold(filepath.Ext(path), extension)
}

// Files returns all that an export to a path writes.
func Files(path string) []string {
	if !hasExtension(path, ".obj") {
		return []string{path}
	}
	folder, name := filepath.Split(path)
	return []string{path, folder + libraryName(name)}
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

// Options are what a user may choose of an export's coordinates.
type Options struct {
	// MillimetresPerCell is 0 for an export in cells.
	MillimetresPerCell float64
	ZUp, Centred       bool
}

// LayoutOf returns the layout that the format of a path needs for a surface, or says why the options do not suit it.
func LayoutOf(path string, o Options) (surface.Layout, error) {
	layout := surface.Layout{ZUp: o.ZUp, Centred: o.Centred}
	if o.MillimetresPerCell != 0 {
		layout.CellSize = o.MillimetresPerCell
		layout.Unit = "mm"
	}
	if !hasExtension(path, ".glb") {
		return layout, nil
	}
	if o.ZUp {
		return layout, errors.New("glTF always has y up, and programs with z up turn it as they read it; " +
			"leave out --export-up z, or write an .stl or .obj")
	}
	if o.MillimetresPerCell != 0 {
		layout.CellSize = o.MillimetresPerCell / 1000
		layout.Unit = "metres"
	}
	return layout, nil
}

// farthestSTL is how many cells from the cut's origin an STL may be. Past it, 32 bits are too coarse for the corners.
const farthestSTL = 1 << 14

// Place fits a layout to where the bounds are, or says that they are too far out for the format of a path.
func Place(path string, layout surface.Layout, b surface.Bounds) (surface.Layout, error) {
	at := b.Centre()
	far := !layout.Centred && max(math.Abs(at[0]), math.Abs(at[1]), math.Abs(at[2])) > farthestSTL
	if far && hasExtension(path, ".stl") {
		return layout, fmt.Errorf("an STL's numbers are too coarse more than %d cells from the origin; "+
			"add --export-centred, or write a .glb or .obj", farthestSTL)
	}
	// Most programs read an OBJ in 32 bits, so it is made to suit them for as far out as an STL is.
	layout.OriginApart = far || hasExtension(path, ".glb") && at.Len() > farthestInVertices
	return layout, nil
}
