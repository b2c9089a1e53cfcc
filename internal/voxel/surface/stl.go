package surface

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"iter"
	"math"

	"github.com/hypercut/hypercut/slice"
)

// WriteSTL writes the surface as a binary STL, with a header that names its unit and its upward axis.
func (s *Surface) WriteSTL(w io.Writer) error {
	return WriteSTL(w, s.Layout, s.Origin, s.Corners, s.All())
}

// WriteSTL writes triangles, whose corners are offsets from an origin, as a binary STL. The other formats are package
// model's; this one is here because package render offers it too.
func WriteSTL(w io.Writer, layout Layout, origin slice.Vec, corners []slice.Vec, triangles iter.Seq[[3]uint32]) error {
	count := uint32(0)
	for range facets(origin, corners, triangles) {
		count++
	}
	// The buffer keeps the first failure to write, and Flush returns it.
	out := bufio.NewWriter(w)
	record := fmt.Appendf(nil, "%-80s", "hypercut, "+layout.String())
	_, _ = out.Write(binary.LittleEndian.AppendUint32(record, count))
	for p := range facets(origin, corners, triangles) {
		normal := p.Normal()
		if normal.Len() > 0 {
			normal = normal.Unit()
		}
		record = appendVec(record[:0], normal)
		for _, corner := range p {
			record = appendVec(record, corner)
		}
		_, _ = out.Write(append(record, 0, 0))
	}
	return out.Flush()
}

// facets yields the triangles as a reader sees them: in 32 bits, where corners may coincide if a caller has moved
// them. Each is good until the next.
func facets(origin slice.Vec, corners []slice.Vec, triangles iter.Seq[[3]uint32]) iter.Seq[slice.Polygon] {
	return func(yield func(slice.Polygon) bool) {
		p := make(slice.Polygon, 3)
		for t := range triangles {
			for i, number := range t {
				v := corners[number].Add(origin)
				p[i] = slice.Vec{float64(float32(v[0])), float64(float32(v[1])), float64(float32(v[2]))}
			}
			if p[0] != p[1] && p[1] != p[2] && p[2] != p[0] && !yield(p) {
				return
			}
		}
	}
}

func appendVec(dst []byte, v slice.Vec) []byte {
	for _, x := range v {
		dst = binary.LittleEndian.AppendUint32(dst, math.Float32bits(float32(x)))
	}
	return dst
}
