// Package meshcheck reads triangles for tests as a slicer would, and says whether they bound a solid.
package meshcheck

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/hypercut/hypercut/slice"
)

// Triangle is three places, as a file gives them.
type Triangle [3]slice.Vec

// Solid is what a reader makes of some triangles.
type Solid struct {
	Volume           float64
	Shells, Cavities int
	Low, High        slice.Vec
}

// ReadSTL returns the triangles of a binary STL.
func ReadSTL(data []byte) ([]Triangle, error) {
	const header, record = 84, 50
	if len(data) < header || len(data) != header+record*int(binary.LittleEndian.Uint32(data[80:])) {
		return nil, errors.New("the STL is not as long as its header says")
	}
	triangles := make([]Triangle, (len(data)-header)/record)
	for t := range triangles {
		for i := range 9 {
			bits := binary.LittleEndian.Uint32(data[header+record*t+12+4*i:])
			triangles[t][i/3][i%3] = float64(math.Float32frombits(bits))
		}
	}
	return triangles, nil
}

// Judge welds triangles by position, as a slicer does. It is an error unless they make a closed, oriented 2-manifold
// in which every triangle has area and every shell has volume. It shares no code with what makes the meshes.
func Judge(triangles []Triangle) (Solid, error) {
	numbers := map[slice.Vec]int{}
	number := func(p slice.Vec) int {
		if _, known := numbers[p]; !known {
			numbers[p] = len(numbers)
		}
		return numbers[p]
	}
	// Each directed edge leads to the triangle on its left, and to that triangle's third corner.
	type left struct{ triangle, corner int }
	lefts := make(map[[2]int]left, 3*len(triangles))
	welded := make([][3]int, len(triangles))
	for t, p := range triangles {
		if p[1].Sub(p[0]).Cross(p[2].Sub(p[0])) == (slice.Vec{}) {
			return Solid{}, fmt.Errorf("the triangle %v has no area", p)
		}
		welded[t] = [3]int{number(p[0]), number(p[1]), number(p[2])}
		for i, from := range welded[t] {
			edge := [2]int{from, welded[t][(i+1)%3]}
			if _, twice := lefts[edge]; twice {
				return Solid{}, fmt.Errorf("two triangles run the edge from %v to %v", p[i], p[(i+1)%3])
			}
			lefts[edge] = left{t, welded[t][(i+2)%3]}
		}
	}
	degrees := make([]int, len(numbers))
	neighbours := make([]int, len(numbers))
	across := make([][]int, len(triangles))
	for edge, here := range lefts {
		there, closed := lefts[[2]int{edge[1], edge[0]}]
		if !closed {
			return Solid{}, fmt.Errorf("the triangle %v has an open edge", triangles[here.triangle])
		}
		across[here.triangle] = append(across[here.triangle], there.triangle)
		degrees[edge[0]]++
		neighbours[edge[0]] = edge[1]
	}
	for p, corner := range numbers {
		round := 1
		for at := lefts[[2]int{corner, neighbours[corner]}].corner; at != neighbours[corner]; round++ {
			at = lefts[[2]int{corner, at}].corner
		}
		if round != degrees[corner] {
			return Solid{}, fmt.Errorf("the corner %v has more than one fan", p)
		}
	}
	return measureShells(triangles, across)
}

// measureShells follows each triangle to those across its edges.
func measureShells(triangles []Triangle, across [][]int) (Solid, error) {
	inf := math.Inf(1)
	s := Solid{Low: slice.Vec{inf, inf, inf}, High: slice.Vec{-inf, -inf, -inf}}
	seen := make([]bool, len(triangles))
	for first := range triangles {
		if seen[first] {
			continue
		}
		apex, volume := triangles[first][0], 0.0
		for waiting := []int{first}; len(waiting) > 0; waiting = waiting[1:] {
			t := waiting[0]
			if seen[t] {
				continue
			}
			seen[t] = true
			waiting = append(waiting, across[t]...)
			p := triangles[t]
			volume += p[0].Sub(apex).Dot(p[1].Sub(apex).Cross(p[2].Sub(apex))) / 6
			for a := range s.Low {
				s.Low[a] = min(s.Low[a], p[0][a], p[1][a], p[2][a])
				s.High[a] = max(s.High[a], p[0][a], p[1][a], p[2][a])
			}
		}
		if volume == 0 {
			return s, fmt.Errorf("the shell at %v has no volume", apex)
		}
		s.Volume += volume
		s.Shells++
		if volume < 0 {
			s.Cavities++
		}
	}
	return s, nil
}
