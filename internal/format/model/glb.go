package model

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"io"
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/block"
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

// writeGLB gives each block a primitive and a material. With no normals, a viewer shades each triangle flat.
func (s *Surface) writeGLB(w io.Writer, blocks *block.Palette) error {
	g := gltf{Asset: map[string]string{"version": "2.0", "generator": "hypercut"}, Scenes: []map[string][]int{{"nodes": {0}}}, Nodes: []node{{}}}
	// Far out, the place goes in the node, where it has 64 bits.
	origin := s.Origin
	if origin.Len() > 512 {
		g.Nodes[0].Translation, origin = origin, slice.Vec{}
	}
	var data []byte
	view := func(start, target int, a accessor) int {
		a.BufferView = len(g.BufferViews)
		g.BufferViews, g.Accessors = append(g.BufferViews, bufferView{0, start, len(data) - start, target}), append(g.Accessors, a)
		return a.BufferView
	}
	local := make([]uint32, len(s.Corners))
	for id, triangles := range &s.Triangles {
		if len(triangles) == 0 {
			continue
		}
		clear(local)
		start, inf := len(data), math.Inf(1)
		positions := accessor{ComponentType: float, Type: "VEC3", Min: []float64{inf, inf, inf}, Max: []float64{-inf, -inf, -inf}}
		var indices []byte
		for _, t := range triangles {
			for _, number := range t {
				if local[number] == 0 {
					positions.Count++
					corner := s.Corners[number].Add(origin)
					local[number], data = uint32(positions.Count), appendVec(data, corner)
					for a, v := range corner {
						positions.Min[a], positions.Max[a] = min(positions.Min[a], float64(float32(v))), max(positions.Max[a], float64(float32(v)))
					}
				}
				indices = binary.LittleEndian.AppendUint32(indices, local[number]-1)
			}
		}
		p := primitive{Attributes: map[string]int{"POSITION": view(start, vertexBuffer, positions)}, Material: len(g.Materials)}
		start, data = len(data), append(data, indices...)
		p.Indices = view(start, indexBuffer, accessor{ComponentType: unsignedInt, Count: 3 * len(triangles), Type: "SCALAR"})
		m, c := material{Name: blocks.Name(hyper.Block(id)), Emissive: blocks[id].Glow.Linear()}, blocks[id].Colour()
		m.PBR.Colour, m.PBR.Roughness = [4]float64{c[0], c[1], c[2], 1}, 1-0.7*blocks[id].Gloss
		g.Meshes[0].Primitives, g.Materials = append(g.Meshes[0].Primitives, p), append(g.Materials, m)
	}
	g.Buffers = []map[string]int{{"byteLength": len(data)}}
	text, err := json.Marshal(g)
	if err != nil {
		return err
	}
	text = append(text, bytes.Repeat([]byte{' '}, -len(text)&3)...)
	number := func(dst []byte, n int, then string) []byte {
		return append(binary.LittleEndian.AppendUint32(dst, uint32(n)), then...)
	}
	head := number(number([]byte("glTF\x02\x00\x00\x00"), 28+len(text)+len(data), ""), len(text), "JSON")
	if _, err = w.Write(number(append(head, text...), len(data), "BIN\x00")); err == nil {
		_, err = w.Write(data)
	}
	return err
}
