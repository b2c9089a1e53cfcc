package model

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"io"
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/internal/voxel/surface"
	"github.com/hypercut/hypercut/slice"
)

// The parts of glTF 2.0 that a surface needs.
type (
	gltf struct {
		Asset       map[string]string  `json:"asset"`
		Scene       int                `json:"scene"`
		Scenes      []map[string][]int `json:"scenes"`
		Nodes       []node             `json:"nodes"`
		Meshes      [1]mesh            `json:"meshes"`
		Materials   []material         `json:"materials"`
		Accessors   []accessor         `json:"accessors"`
		BufferViews []bufferView       `json:"bufferViews"`
		Buffers     []map[string]int   `json:"buffers"`
	}
	node struct {
		Mesh        int       `json:"mesh"`
		Translation slice.Vec `json:"translation,omitzero"`
	}
	mesh struct {
		Primitives []primitive `json:"primitives"`
	}
	primitive struct {
		Attributes map[string]int `json:"attributes"`
		Indices    int            `json:"indices"`
		Material   int            `json:"material"`
	}
	material struct {
		Name string `json:"name"`
		PBR  struct {
			Colour    [4]float64 `json:"baseColorFactor"`
			Metallic  float64    `json:"metallicFactor"`
			Roughness float32    `json:"roughnessFactor"`
		} `json:"pbrMetallicRoughness"`
		Emissive [3]float64 `json:"emissiveFactor,omitzero"`
	}
	accessor struct {
		BufferView    int       `json:"bufferView"`
		ComponentType int       `json:"componentType"`
		Count         int       `json:"count"`
		Type          string    `json:"type"`
		Min           []float64 `json:"min,omitempty"`
		Max           []float64 `json:"max,omitempty"`
	}
	bufferView struct {
		Buffer int `json:"buffer"`
		Offset int `json:"byteOffset"`
		Length int `json:"byteLength"`
		Target int `json:"target"`
	}
)

// glTF's names for these are OpenGL's numbers.
const (
	unsignedInt, float        = 5125, 5126
	vertexBuffer, indexBuffer = 34962, 34963
)

// farthestInVertices is how many cells from the origin a surface may be with its place in its vertices. Farther out, the
// place goes in the node, where it has 64 bits.
const farthestInVertices = 512

// glb is a file in the making: its description, and the binary data that the description refers to.
type glb struct {
	gltf
	data []byte
}

// writeGLB gives each block a primitive and a material. Where there are no normals, a viewer shades each triangle flat.
func writeGLB(w io.Writer, s *surface.Surface, blocks *block.Palette) error {
	g := glb{gltf: gltf{
		Asset:  map[string]string{"version": "2.0", "generator": "hypercut"},
		Scenes: []map[string][]int{{"nodes": {0}}},
		Nodes:  []node{{}},
	}}
	origin := s.Origin
	if s.Layout.OriginApart {
		g.Nodes[0].Translation = origin
		origin = slice.Vec{}
	}
	for id, triangles := range &s.Triangles {
		if len(triangles) > 0 {
			g.addPrimitive(triangles, s.Normals[id], s.Corners, origin)
			g.addMaterial(blocks, hyper.Block(id))
		}
	}
	return g.write(w)
}

// addPrimitive adds triangles, with the corners that they use, their normals if they have any, and the next material.
func (g *glb) addPrimitive(triangles [][3]uint32, normals [][3]slice.Vec, corners []slice.Vec, origin slice.Vec) {
	inf := math.Inf(1)
	positions := accessor{ComponentType: float, Type: "VEC3", Min: []float64{inf, inf, inf}, Max: []float64{-inf, -inf, -inf}}
	var places, directions, indices []byte
	table := newVertexTable(len(corners))
	for t, triangle := range triangles {
		for k, corner := range triangle {
			var normal slice.Vec
			if normals != nil {
				normal = normals[t][k]
			}
			number, isNew := table.number(corner, normal)
			indices = binary.LittleEndian.AppendUint32(indices, number)
			if !isNew {
				continue
			}
			positions.Count++
			for a, v := range corners[corner].Add(origin) {
				stored := float32(v)
				places = binary.LittleEndian.AppendUint32(places, math.Float32bits(stored))
				positions.Min[a] = min(positions.Min[a], float64(stored))
				positions.Max[a] = max(positions.Max[a], float64(stored))
				if normals != nil {
					directions = binary.LittleEndian.AppendUint32(directions, math.Float32bits(float32(normal[a])))
				}
			}
		}
	}
	p := primitive{Material: len(g.Materials)}
	p.Attributes = map[string]int{"POSITION": g.addAccessor(places, vertexBuffer, positions)}
	if normals != nil {
		described := accessor{ComponentType: float, Count: positions.Count, Type: "VEC3"}
		p.Attributes["NORMAL"] = g.addAccessor(directions, vertexBuffer, described)
	}
	p.Indices = g.addAccessor(indices, indexBuffer, accessor{ComponentType: unsignedInt, Count: 3 * len(triangles), Type: "SCALAR"})
	g.Meshes[0].Primitives = append(g.Meshes[0].Primitives, p)
}

// addAccessor appends data with a view and an accessor of its own, and returns the number that both have.
func (g *glb) addAccessor(data []byte, target int, a accessor) int {
	a.BufferView = len(g.BufferViews)
	g.BufferViews = append(g.BufferViews, bufferView{Offset: len(g.data), Length: len(data), Target: target})
	g.Accessors = append(g.Accessors, a)
	g.data = append(g.data, data...)
	return a.BufferView
}

func (g *glb) addMaterial(blocks *block.Palette, b hyper.Block) {
	m := material{Name: blocks.Name(b), Emissive: blocks[b].Glow.Linear()}
	c := blocks[b].Colour()
	m.PBR.Colour = [4]float64{c[0], c[1], c[2], 1}
	m.PBR.Roughness = 1 - 0.7*blocks[b].Gloss
	g.Materials = append(g.Materials, m)
}

// write gives the file its header, a chunk of JSON padded to a multiple of four bytes, and a chunk of data.
func (g *glb) write(w io.Writer) error {
	g.Buffers = []map[string]int{{"byteLength": len(g.data)}}
	text, err := json.Marshal(g.gltf)
	if err != nil {
		return err
	}
	text = append(text, bytes.Repeat([]byte{' '}, -len(text)&3)...)
	const headerBytes = 12 + 8 + 8 // The file's header, and each chunk's.
	head := binary.LittleEndian.AppendUint32([]byte("glTF\x02\x00\x00\x00"), uint32(headerBytes+len(text)+len(g.data)))
	head = appendChunkHeader(head, "JSON", len(text))
	head = append(head, text...)
	head = appendChunkHeader(head, "BIN\x00", len(g.data))
	if _, err := w.Write(head); err != nil {
		return err
	}
	_, err = w.Write(g.data)
	return err
}

func appendChunkHeader(dst []byte, kind string, length int) []byte {
	return append(binary.LittleEndian.AppendUint32(dst, uint32(length)), kind...)
}
