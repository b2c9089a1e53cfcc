package polytope

import (
	"math"
	"slices"
	"testing"

	"github.com/hypercut/hypercut/hyper"
)

func TestTheSweepGivesTheCellsThatTetrahedraGive(t *testing.T) {
	for name, text := range map[string]string{
		"upright": product(star(5, 2), star(7, 3)).off("%v"),
		"turned":  product(star(7, 2), star(8, 3)).turned().off("%v"),
		"rounded": product(star(7, 2), star(8, 3)).turned().off("%.5f"),
	} {
		p := read(t, text)
		_, r := p.Fit(70, Style{})
		// The part is longer than a row.
		part := r
		part.Min[hyper.W], part.Max[hyper.W] = -5, -3
		var want, got hyper.Grid
		want.Load(painted{p}, part)
		p.grid.sweep = newSweep(p, r)
		got.Load(painted{p}, part)
		if !slices.Equal(got.Cells, want.Cells) || !slices.Contains(got.Cells, core) {
			t.Errorf("%s: the cells differ", name)
		}
	}
}

// isInside applies the even-odd rule to a polygon.
func isInside(polygon [][2]float64, x, y float64) (inside bool) {
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		if (a[1] > y) != (b[1] > y) && x < a[0]+(b[0]-a[0])*(y-a[1])/(b[1]-a[1]) {
			inside = !inside
		}
	}
	return inside
}

func TestAnIntricateStarOpensAndIsTheProductOfItsPolygons(t *testing.T) {
	polygon := star(101, 41)
	s := product(polygon, polygon).turned()
	p := read(t, s.off("%v"))
	scale, _ := p.Fit(128, Style{})
	if err := p.prepare(); err != nil || p.grid.sweep == nil {
		t.Fatalf("it is not swept: %v", err)
	}
	axes := shape{vertices: []hyper.Vec{{1}, {1: 1}, {2: 1}, {3: 1}}}.turned().vertices
	middle := meanOf(p.Corners)
	var g hyper.Grid
	g.Load(painted{p}, hyper.Region{Min: hyper.Cell{-20, -40, -3, -9}, Max: hyper.Cell{20, 40, 2, -7}})
	solid := 0
	for c := range g.Region.Cells() {
		v := c.Vec().Add(probe).Sub(middle).Scale(1 / scale)
		want := isInside(polygon, v.Dot(axes[0]), v.Dot(axes[1])) && isInside(polygon, v.Dot(axes[2]), v.Dot(axes[3]))
		if want != (g.At(c) != hyper.Air) {
			t.Fatalf("%v is %v", c, g.At(c))
		}
		if want {
			solid++
		}
	}
	if share := float64(solid) / float64(len(g.Cells)); math.Abs(share-0.5) > 0.45 {
		t.Errorf("%v of the cells are solid", share)
	}
}
