package model

import (
	"fmt"
	"hash/crc32"
	"io"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/internal/voxel/surface"
)

// oneWord replaces what readers of an OBJ take for something other than a name. The format has no quoting: white space
// parts names, # starts a comment, and \ joins lines. Some readers strip quotes, and a browser fetches the material file
// by a URL, where ? and % have meanings too.
func oneWord(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || !unicode.IsGraphic(r) || r == unicode.ReplacementChar || strings.ContainsRune(`#\"?%`, r) {
			return '_'
		}
		return r
	}, name)
}

// libraryName returns the name of an OBJ's material file. One that has to be changed gains a checksum of the original,
// so that "a b.obj", "a#b.obj" and "a_b.obj" each keep their own.
func libraryName(objName string) string {
	stem := strings.TrimSuffix(objName, filepath.Ext(objName))
	if oneWord(stem) == stem {
		return stem + ".mtl"
	}
	return fmt.Sprintf("%s-%08x.mtl", oneWord(stem), crc32.ChecksumIEEE([]byte(stem)))
}

// materialName returns a block's name as one word that is not yet taken, and takes it.
func materialName(blocks *block.Palette, b hyper.Block, taken map[string]bool) string {
	name := oneWord(blocks.Name(b))
	for taken[name] {
		name = fmt.Sprint(name, "-", b)
	}
	taken[name] = true
	return name
}

func writeOBJ(obj, mtl io.Writer, library string, s *surface.Surface, blocks *block.Palette) {
	fmt.Fprintf(obj, "# hypercut, %v\nmtllib %s\n", s.Layout, library)
	var line []byte
	for _, corner := range s.Corners {
		line = append(line[:0], 'v')
		// With all their digits, the numbers are the same whether they are read in 32 bits or in 64.
		for _, v := range corner.Add(s.Origin) {
			line = strconv.AppendFloat(append(line, ' '), v, 'f', -1, 64)
		}
		_, _ = obj.Write(append(line, '\n'))
	}
	table := newVertexTable(len(s.Corners))
	for id, triangles := range &s.Normals {
		for t, normals := range triangles {
			for k, n := range normals {
				if _, isNew := table.number(s.Triangles[id][t][k], n); isNew {
					fmt.Fprintf(obj, "vn %.6f %.6f %.6f\n", n[0], n[1], n[2])
				}
			}
		}
	}
	taken := map[string]bool{}
	for id, triangles := range &s.Triangles {
		if len(triangles) == 0 {
			continue
		}
		name, c := materialName(blocks, hyper.Block(id), taken), blocks[id].Colour()
		fmt.Fprintf(mtl, "newmtl %s\nKd %.4f %.4f %.4f\nKs 0 0 0\nillum 1\n\n", name, c[0], c[1], c[2])
		fmt.Fprintf(obj, "usemtl %s\n", name)
		for t, triangle := range triangles {
			line = append(line[:0], 'f')
			for k, corner := range triangle {
				line = strconv.AppendInt(append(line, ' '), int64(corner)+1, 10)
				if s.Normals[id] != nil {
					normal, _ := table.number(corner, s.Normals[id][t][k])
					line = strconv.AppendInt(append(line, "//"...), int64(normal)+1, 10)
				}
			}
			_, _ = obj.Write(append(line, '\n'))
		}
	}
}
