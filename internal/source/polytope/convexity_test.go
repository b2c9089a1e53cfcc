package polytope

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// shape is what a 4OFF file lists.
type shape struct {
	vertices     []hyper.Vec
	faces, cells [][]int
}

// star returns the corners of the polygon {n/step}.
func star(n, step int) (corners [][2]float64) {
	for i := range n {
		sin, cos := math.Sincos(2 * math.Pi * float64(i*step) / float64(n))
		corners = append(corners, [2]float64{cos, sin})
	}
	return corners
}

// product returns the duoprism of two polygons.
func product(a, b [][2]float64) (s shape) {
	m, n := len(a), len(b)
	at := func(i, k int) int { return i%m*n + k%n }
	s.faces = make([][]int, m*n+m+n)
	s.cells = make([][]int, m+n)
	for i := range m {
		for k := range n {
			s.vertices = append(s.vertices, hyper.Vec{a[i][0], a[i][1], b[k][0], b[k][1]})
			s.faces[at(i, k)] = []int{at(i, k), at(i+1, k), at(i+1, k+1), at(i, k+1)}
			for _, ring := range []int{i, m + k} {
				s.faces[m*n+ring] = append(s.faces[m*n+ring], at(i, k))
				s.cells[ring] = append(s.cells[ring], at(i, k))
			}
		}
		s.cells[i] = append(s.cells[i], m*n+i, m*n+(i+1)%m)
	}
	for k := range n {
		s.cells[m+k] = append(s.cells[m+k], m*n+m+k, m*n+m+(k+1)%n)
	}
	return s
}

// tegum returns the duopyramid of two polygons, whose cells are tetrahedra between a side of each.
func tegum(a, b [][2]float64) (s shape) {
	m, n := len(a), len(b)
	for _, c := range a {
		s.vertices = append(s.vertices, hyper.Vec{c[0], c[1]})
	}
	for _, c := range b {
		s.vertices = append(s.vertices, hyper.Vec{2: c[0], 3: c[1]})
	}
	at := func(i, k int) int { return 2 * (i%m*n + k%n) }
	for i := range m {
		for k := range n {
			s.faces = append(s.faces, []int{i, (i + 1) % m, m + k}, []int{i, m + k, m + (k+1)%n})
			s.cells = append(s.cells, []int{at(i, k), at(i, k+1), at(i, k) + 1, at(i+1, k) + 1})
		}
	}
	return s
}

// turned returns the shape off every axis, so that rounding bends its cells.
func (s shape) turned() shape {
	f := hyper.Facing(hyper.Vec{3, -2, 5, 7}).Frame()
	var vertices []hyper.Vec
	for _, v := range s.vertices {
		vertices = append(vertices, hyper.Vec{v.Dot(f.U), v.Dot(f.Up), v.Dot(f.V), v.Dot(f.N)})
	}
	return shape{vertices, s.faces, s.cells}
}

// twice returns the shape with a copy in the same place, which shares nothing with it.
func (s shape) twice() shape {
	both := func(lists [][]int, by int) [][]int {
		all := slices.Clone(lists)
		for _, list := range lists {
			copied := slices.Clone(list)
			for i := range copied {
				copied[i] += by
			}
			all = append(all, copied)
		}
		return all
	}
	return shape{slices.Repeat(s.vertices, 2), both(s.faces, len(s.vertices)), both(s.cells, len(s.faces))}
}

// off writes the shape with a format for its coordinates.
func (s shape) off(format string) string {
	var b strings.Builder
	fmt.Fprintln(&b, "4OFF\n", len(s.vertices), len(s.faces), 0, len(s.cells))
	for _, v := range s.vertices {
		fmt.Fprintf(&b, strings.Repeat(format+" ", 4)+"\n", v[0], v[1], v[2], v[3])
	}
	for _, lists := range [][][]int{s.faces, s.cells} {
		for _, list := range lists {
			fmt.Fprintln(&b, len(list), strings.Trim(fmt.Sprint(list), "[]"))
		}
	}
	return b.String()
}

func TestConvexityIsJudgedWithTheFilesPrecision(t *testing.T) {
	dented := func(depth float64) [][2]float64 {
		return [][2]float64{{-1, -1}, {1, -1}, {1, 1}, {0, 1 - depth}, {-1, 1}}
	}
	// Its waist is so smooth that no cell alone is more out of line with the next than rounding could make it.
	peanut := star(400, 1)
	for i, c := range peanut {
		peanut[i][1] *= 0.3 + 0.3*c[0]*c[0]
	}
	for _, c := range []struct {
		name, format string
		shape        shape
		convex       bool
	}{
		{"three decimals", "%.3f", product(star(5, 1), star(7, 1)).turned(), true},
		{"four decimals", "%.4f", product(star(5, 1), star(7, 1)).turned(), true},
		{"four digits", "%.4g", product(star(5, 1), star(7, 1)).turned(), true},
		{"exponents", "%.3E", product(star(5, 1), star(7, 1)).turned(), true},
		{"thin cells", "%.4f", product(star(400, 1), star(3, 1)).turned(), true},
		{"many cells", "%.6f", product(star(3000, 1), star(3, 1)).turned(), true},
		{"a dent in four decimals", "%.4f", product(dented(0.003), star(4, 1)).turned(), false},
		{"a dent in eight decimals", "%.8f", product(dented(0.0002), star(4, 1)).turned(), false},
		{"a dent in short numbers", "%.1f", product(dented(0.1), star(4, 1)), false},
		{"a dent in whole numbers", "%.0f", product(dented(1), star(4, 1)), false},
		{"a smooth waist", "%.4f", product(peanut, star(3, 1)).turned(), false},
		{"wound twice", "%.4f", product(star(41, 2), star(3, 1)).turned(), false},
		{"two copies", "%.8f", product(star(4, 1), star(3, 1)).twice(), false},
		{"wound twice through the same points", "%.8f", product(star(10, 2), star(3, 1)).turned(), false},
		{"small cells wound twice through the same points", "%.4f", tegum(star(120, 2), star(50, 1)).turned(), false},
		{"small cells", "%.4f", tegum(star(60, 1), star(50, 1)).turned(), true},
		{"small cells wound twice", "%.4f", tegum(star(41, 2), star(5, 1)).turned(), false},
		{"small cells with a waist", "%.4f", tegum(peanut, star(5, 1)).turned(), false},
	} {
		p := read(t, c.shape.off(c.format))
		if p.IsConvex() != c.convex {
			t.Errorf("%s: convex is %v", c.name, p.IsConvex())
		}
	}
}

func TestRoundedDuoprismsHaveTheirSections(t *testing.T) {
	for _, n := range []int{7, 40, 400} {
		if testing.Short() && n > 40 {
			continue
		}
		p := read(t, product(star(n, 1), star(n, 1)).turned().off("%.4f"))
		scale, _ := p.Fit(96, Style{})
		if !p.IsConvex() {
			t.Fatalf("%d by %d is not convex", n, n)
		}
		// Along the shape's own w, the section is a prism as high as the second polygon is wide.
		normal := shape{vertices: []hyper.Vec{{3: 1}}}.turned().vertices[0]
		pose := slice.Pose{Eye: hyper.Point{}.Add(meanOf(p.Corners)), Angles: hyper.Facing(normal)}
		s := p.Section(pose.Cut())
		checkClosed(t, pose, s)
		width := 2.0
		if n%2 == 1 {
			width = 1 + math.Cos(math.Pi/float64(n))
		}
		want := float64(n) / 2 * math.Sin(2*math.Pi/float64(n)) * width * scale * scale * scale
		if math.Abs(measure(t, p, pose).Volume/want-1) > 2e-4 {
			t.Errorf("%d by %d has %v, not %v", n, n, s, want)
		}
	}
}

func TestALooselyWrittenTesseractHasItsSection(t *testing.T) {
	square := [][2]float64{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}
	unordered := product(square, square)
	for _, face := range unordered.faces {
		face[0], face[1] = face[1], face[0]
	}
	repeated := product(square, square)
	for _, face := range repeated.faces {
		for k, vertex := range face {
			face[k] = len(repeated.vertices)
			repeated.vertices = append(repeated.vertices, repeated.vertices[vertex])
		}
	}
	split := product([][2]float64{{-1, -1}, {0.3, -1}, {1, -1}, {1, 1}, {-1, 1}}, square)
	for name, s := range map[string]shape{"unordered faces": unordered, "repeated vertices": repeated, "a split cell": split} {
		p := fitted(read(t, s.off("%v")), 12)
		pose := slice.Pose{Angles: hyper.Facing(hyper.Vec{1, 1, 1, 1})}.Travel(hyper.ToFixed(3))
		got := measure(t, p, pose).String()
		if !p.IsConvex() || got != "8 faces, 18 edges, 12 corners, volume 1656" {
			t.Errorf("with %s: %s", name, got)
		}
	}
}
