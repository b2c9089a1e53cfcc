package polytope

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/testenv/meshcheck"
	"github.com/hypercut/hypercut/internal/voxel/surface"
	"github.com/hypercut/hypercut/slice"
)

var solidStyle = Style{Fill: config.SolidFill}

func regularStar(p, q, r float64) *Polytope {
	return Wythoff(Diagram{Orders: [3]float64{p, q, r}, Ringed: [4]bool{true}})
}

// with returns the compound of two shapes.
func (s shape) with(other shape) shape {
	shifted := func(lists [][]int, by int) (moved [][]int) {
		for _, list := range lists {
			var numbers []int
			for _, number := range list {
				numbers = append(numbers, number+by)
			}
			moved = append(moved, numbers)
		}
		return moved
	}
	s.cells = append(s.cells, shifted(other.cells, len(s.faces))...)
	s.faces = append(s.faces, shifted(other.faces, len(s.vertices))...)
	s.vertices = append(s.vertices, other.vertices...)
	return s
}

func box(low, high hyper.Vec) shape {
	rectangle := func(a, b int) [][2]float64 {
		return [][2]float64{{low[a], low[b]}, {high[a], low[b]}, {high[a], high[b]}, {low[a], high[b]}}
	}
	return product(rectangle(0, 1), rectangle(2, 3))
}

// walls returns boxes that overlap at their rims and close a hollow from -1 to 1, but for the one at high w if it is open.
func walls(open bool) (s shape) {
	for side := range 8 {
		// Each is a little larger than the last, so that no two have facets in one hyperplane.
		reach := 1.5 + 0.03*float64(side)
		low, high := hyper.Vec{-reach, -reach, -reach, -reach}, hyper.Vec{reach, reach, reach, reach}
		if axis := side / 2; side%2 == 0 {
			low[axis], high[axis] = -2, -1
		} else {
			low[axis], high[axis] = 1, 2
		}
		if side < 7 || !open {
			s = s.with(box(low, high))
		}
	}
	return s
}

func TestSectionsOfStarsAndCompoundsHaveTheirVolumesByBothFills(t *testing.T) {
	// A pentagram of radius 1 has these areas, with its middle and without.
	inner := 1 / (math.Phi * math.Phi)
	whole := 5 * inner * math.Sin(math.Pi/5)
	points := whole - 2.5*inner*inner*math.Sin(2*math.Pi/5)
	square := [][2]float64{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}
	centred := func(x, y, z, w float64) shape { return box(hyper.Vec{-x, -y, -z, -w}, hyper.Vec{x, y, z, w}) }
	for name, c := range map[string]struct {
		shape      shape
		odd, solid float64
	}{
		"a star prism":       {product(star(5, 2), square), 2 * points, 2 * whole},
		"crossing boxes":     {centred(2, 1, 1, 1).with(centred(1, 2, 2, 2)), 32, 40},
		"with shared planes": {centred(2, 1, 1, 1).with(centred(1, 2, 1, 1)), 16, 24},
		"a box in a box":     {centred(2, 2, 2, 2).with(centred(1, 1, 1, 1)), 56, 64},
	} {
		for style, want := range map[Style]float64{{}: c.odd, solidStyle: c.solid} {
			p := read(t, c.shape.turned().off("%v"))
			p.Fit(96, style)
			normal := shape{vertices: []hyper.Vec{{3: 1}}}.turned().vertices[0]
			pose := slice.Pose{Eye: hyper.Point{}.Add(meanOf(p.Corners)), Angles: hyper.Facing(normal)}
			if got := measure(t, p, pose).UnitVolume; math.Abs(got/want-1) > 2e-5 {
				t.Errorf("%s with %+v holds %v, not %v", name, style, got, want)
			}
		}
	}
}

func TestASolidFillTakesAHollowButNotTheInsideOfACup(t *testing.T) {
	volumes := map[bool]float64{}
	for _, open := range []bool{false, true} {
		p := read(t, walls(open).off("%v"))
		_, r := p.Fit(24, solidStyle)
		var g hyper.Grid
		g.Load(painted{p}, r)
		if isAir := g.At(hyper.Cell{1, -2, 0, -1}) == hyper.Air; isAir != open {
			t.Errorf("open %v: the middle is air: %v", open, isAir)
		}
		// A column that starts partway up gets the same.
		if b := hyper.BlockAt(painted{p}, hyper.Cell{1, -2, 0, -1}); b != g.At(hyper.Cell{1, -2, 0, -1}) {
			t.Errorf("open %v: the middle alone is %v", open, b)
		}
		volumes[open] = measure(t, p, slice.Pose{Eye: hyper.Point{}.Add(meanOf(p.Corners))}).UnitVolume
	}
	if hollow := volumes[false] - volumes[true]; math.Abs(hollow-8) > 1e-4 {
		t.Errorf("the hollow's section holds %v", hollow)
	}
}

// cellVolume returns that of a section by counting lattice cells in the layer at w = 0, which other code makes.
func cellVolume(p *Polytope, r hyper.Region) (count float64) {
	r.Min[hyper.W], r.Max[hyper.W] = 3, 4
	var g hyper.Grid
	g.Load(painted{p}, r)
	for _, b := range g.Cells {
		if b != hyper.Air {
			count++
		}
	}
	return count
}

func TestAStarsSectionHoldsAsMuchAsItsLatticeCells(t *testing.T) {
	for _, symbol := range [][3]float64{{2.5, 5, 3}, {3, 5, 2.5}, {5, 2.5, 5}, {2.5, 3, 5}} {
		for _, style := range []Style{{}, solidStyle} {
			if testing.Short() && (symbol[0] != 2.5 || style == solidStyle) {
				continue
			}
			p := regularStar(symbol[0], symbol[1], symbol[2])
			_, r := p.Fit(50, style)
			got := measure(t, p, slice.Pose{Eye: hyper.Point{}.Add(hyper.Vec{3: 3 + probe[hyper.W]})}).Volume
			if want := cellVolume(p, r); math.Abs(got/want-1) > 0.03 {
				t.Errorf("%v with %+v holds %v, and %v cells", symbol, style, got, want)
			}
		}
	}
}

func TestAStarsBoundaryMakesAClosedSolidAtAndBesideTies(t *testing.T) {
	cuts := *cutCount / 25
	if testing.Short() {
		cuts = 2
	}
	for name, open := range map[string]func() *Polytope{
		"{5/2,5,3}": func() *Polytope { return regularStar(2.5, 5, 3) },
		"{5,5/2,5}": func() *Polytope { return regularStar(5, 2.5, 5) },
		"duoprism":  func() *Polytope { return read(t, product(star(7, 3), star(5, 2)).turned().off("%v")) },
		"rounded":   func() *Polytope { return read(t, product(star(7, 2), star(8, 3)).turned().off("%.5f")) },
	} {
		for _, style := range []Style{{}, solidStyle} {
			p, rng := open(), rand.New(rand.NewPCG(17, 4))
			p.Fit(96, style)
			for i := range cuts {
				pose := randomCut(rng, p, i)
				pieces, err := p.Section(pose.Cut()).Boundary(t.Context())
				want := measure(t, p, pose).Volume
				if err != nil {
					t.Fatal(err)
				}
				// A wafer is thinner than the grain.
				if want < 20 {
					continue
				}
				faces := make(slice.Solid, len(pieces))
				for k, piece := range pieces {
					faces[k] = piece.Corners
				}
				s, err := surface.Patchwork(faces, make([]hyper.Block, len(faces)), surface.Layout{})
				if err != nil {
					t.Fatalf("%s with %+v at %v: %v", name, style, pose, err)
				}
				var triangles []meshcheck.Triangle
				for corners := range s.All() {
					triangles = append(triangles, meshcheck.Triangle{s.Corners[corners[0]], s.Corners[corners[1]], s.Corners[corners[2]]})
				}
				solid, err := meshcheck.Judge(triangles)
				if err != nil || math.Abs(solid.Volume-want) > 2e-4*want+3 {
					t.Errorf("%s with %+v at %v: %v, and it holds %v for %v", name, style, pose, err, solid.Volume, want)
				}
			}
		}
	}
}

func TestACutThatOnlyTouchesHoldsWhatItTouches(t *testing.T) {
	p := fitted(Regular(8), 12)
	for part, want := range map[config.Part][3]int{config.Vertex: {1, 0, 0}, config.Edge: {2, 1, 0}, config.Face: {4, 4, 1}} {
		normal := p.Approach(part)
		for _, end := range []float64{-1, 1} {
			s := p.Section(slice.Pose{Angles: hyper.Facing(normal)}.Travel(hyper.ToFixed(end * p.Layers(normal)[0])).Cut())
			if got := [3]int{len(s.TouchedVertices), len(s.Lines), len(s.TouchedFaces)}; got != want || s.Faces != 0 {
				t.Errorf("part %d at end %v: %v, with %v", part, end, got, s.Counts)
			}
		}
	}
}

func TestASectionMakesNoLatticeCells(t *testing.T) {
	p := regularStar(3, 3, 2.5)
	p.Fit(512, solidStyle)
	if s := p.Section(slice.Pose{Angles: hyper.Facing(hyper.Vec{1, -2, 3, 4})}.Cut()); len(s.Pieces) == 0 || p.prepared.Load() {
		t.Errorf("there are %d pieces, and the grid is made: %v", len(s.Pieces), p.prepared.Load())
	}
	if hyper.BlockAt(painted{p}, hyper.Cell{}) != hyper.Air || p.Err() == nil {
		t.Error("cells past the limit of a solid fill are not refused")
	}
}

func BenchmarkSection(b *testing.B) {
	for name, p := range map[string]*Polytope{
		"120-cell":               Regular(120),
		"omnitruncated-120-cell": Wythoff(Diagram{[3]float64{5, 3, 3}, [4]bool{true, true, true, true}}),
		"grand-600-cell":         regularStar(3, 3, 2.5),
	} {
		p.Fit(96, Style{})
		for kind, first := range map[string]int{"anywhere": 0, "at vertices": 1} {
			b.Run(name+"/"+kind, func(b *testing.B) {
				rng := rand.New(rand.NewPCG(1, 2))
				for b.Loop() {
					p.Section(randomCut(rng, p, first).Cut())
				}
			})
		}
	}
}
