package polytope

import (
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
)

// Diagram is a Coxeter diagram whose four mirrors are in a row.
type Diagram struct {
	// Orders say how each mirror meets the next: at a half turn divided by that. They are a regular polytope's Schläfli
	// symbol, with 2.5 for 5/2. All other pairs meet at right angles.
	Orders [3]float64
	// Ringed are the mirrors that the first vertex is off.
	Ringed [4]bool
}

// Wythoff returns the uniform polytope that a kaleidoscope makes of one vertex. Its edges are 1 long.
func Wythoff(d Diagram) *Polytope {
	mirrors := d.mirrors()
	vertices, onVertices := reflections(d.firstVertex(mirrors), mirrors)

	var firstFaces [][]int32
	var pairs [][]int
	for i := range mirrors {
		for k := range i {
			if d.spans(k, i) {
				firstFaces = append(firstFaces, polygon(onVertices[k], onVertices[i]))
				pairs = append(pairs, []int{k, i})
			}
		}
	}
	faces, onFaces := orbit(firstFaces, onVertices)

	// A cell is what three of the mirrors make of the first faces that they have.
	var firstCells [][]int32
	for left := len(mirrors) - 1; left >= 0; left-- {
		three := slices.Delete([]int{0, 1, 2, 3}, left, left+1)
		if !d.spans(three...) {
			continue
		}
		var own []int32
		for face, pair := range pairs {
			if !slices.Contains(pair, left) {
				own = append(own, int32(face))
			}
		}
		firstCells = append(firstCells, closure(own, slices.Delete(slices.Clone(onFaces), left, left+1)))
	}
	cells, _ := orbit(firstCells, onFaces)

	p := &Polytope{Corners: vertices, facets: make([]facet, len(cells))}
	if err := p.assemble(faces, cells, 0); err != nil {
		panic("polytope: the diagram makes no polytope: " + err.Error())
	}
	return p
}

// mirrors returns their unit normals. Each brings in one more axis, so the first three leave w alone.
func (d Diagram) mirrors() []hyper.Vec {
	mirrors := []hyper.Vec{{1}, {}, {}, {}}
	for i, order := range d.Orders {
		along := -math.Cos(math.Pi/order) / mirrors[i][i]
		mirrors[i+1][i] = along
		mirrors[i+1][i+1] = math.Sqrt(1 - float64(along*along))
	}
	return mirrors
}

// firstVertex returns the point that is half an edge from each ringed mirror, and on the others.
func (d Diagram) firstVertex(mirrors []hyper.Vec) (v hyper.Vec) {
	for i, mirror := range mirrors {
		height := 0.0
		if d.Ringed[i] {
			height = 0.5
		}
		v[i] = (height - v.Dot(mirror)) / mirror[i]
	}
	return v
}

// spans reports whether some mirrors, given in rising order, make a part with as many dimensions as there are of them.
// They do if each run of joined ones has a ring.
func (d Diagram) spans(mirrors ...int) bool {
	ringed := false
	for i, mirror := range mirrors {
		ringed = ringed || d.Ringed[mirror]
		if i+1 < len(mirrors) && mirrors[i+1] == mirror+1 && d.Orders[mirror] != 2 {
			continue
		}
		if !ringed {
			return false
		}
		ringed = false
	}
	return true
}

// permutation gives each of some numbered things the number of its mirror image.
type permutation []int32

// reflections returns all the images of a point, and how each mirror permutes them.
func reflections(first hyper.Vec, mirrors []hyper.Vec) (points []hyper.Vec, moves []permutation) {
	numbers := map[hyper.Cell]int32{}
	numberOf := func(v hyper.Vec) int32 {
		// The offset keeps round coordinates off the borders between keys.
		var key hyper.Cell
		for a := range v {
			key[a] = int64(math.Floor(v[a]*1e4 + 0.37))
		}
		if _, known := numbers[key]; !known {
			numbers[key] = int32(len(points))
			points = append(points, v)
		}
		return numbers[key]
	}
	numberOf(first)
	moves = make([]permutation, len(mirrors))
	for i := 0; i < len(points); i++ {
		for k, mirror := range mirrors {
			image := points[i].Sub(mirror.Scale(2 * points[i].Dot(mirror)))
			moves[k] = append(moves[k], numberOf(image))
		}
	}
	return points, moves
}

// polygon returns the images of the first vertex in two mirrors, in their order round the face.
func polygon(a, b permutation) (face []int32) {
	here, next := int32(0), a[0]
	for len(face) == 0 || here != 0 {
		face = append(face, here, next)
		here, next = a[b[here]], a[b[next]]
	}
	// A mirror with no ring gives each vertex twice.
	face = slices.Compact(append(face, 0))
	return face[:len(face)-1]
}

// orbit returns all the images of some faces or cells, starting with those given, and how each mirror permutes them.
func orbit(first [][]int32, onMembers []permutation) (parts [][]int32, moves []permutation) {
	numbers := map[[3]int32]int32{}
	var sorted []int32
	numberOf := func(part []int32) int32 {
		sorted = append(sorted[:0], part...)
		slices.Sort(sorted)
		// No two share three members.
		key := [3]int32(sorted)
		if _, known := numbers[key]; !known {
			numbers[key] = int32(len(parts))
			parts = append(parts, slices.Clone(part))
		}
		return numbers[key]
	}
	for _, part := range first {
		numberOf(part)
	}
	moves = make([]permutation, len(onMembers))
	var image []int32
	for i := 0; i < len(parts); i++ {
		for k, move := range onMembers {
			image = image[:0]
			for _, member := range parts[i] {
				image = append(image, move[member])
			}
			moves[k] = append(moves[k], numberOf(image))
		}
	}
	return parts, moves
}

// closure returns some numbers with all that some permutations take them to.
func closure(numbers []int32, moves []permutation) []int32 {
	for i := 0; i < len(numbers); i++ {
		for _, move := range moves {
			if image := move[numbers[i]]; !slices.Contains(numbers, image) {
				numbers = append(numbers, image)
			}
		}
	}
	return numbers
}
