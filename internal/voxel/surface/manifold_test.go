package surface

import (
	"bytes"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/testenv/meshcheck"
	"github.com/hypercut/hypercut/slice"
)

const stone = hyper.Block(2)

// judge reads a surface back from its STL, and holds what it says of itself to what the file has.
func judge(t *testing.T, s *Surface) ([]meshcheck.Triangle, meshcheck.Solid) {
	t.Helper()
	var file bytes.Buffer
	if err := s.WriteSTL(&file); err != nil {
		t.Fatal(err)
	}
	triangles, err := meshcheck.ReadSTL(file.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	solid, err := meshcheck.Judge(triangles)
	if err != nil {
		t.Fatal(err)
	}
	if len(triangles) != s.Count || solid.Shells != s.Shells || solid.Cavities != s.Cavities {
		t.Fatalf("it counts %d triangles, %d shells and %d cavities; the file has %d and %+v",
			s.Count, s.Shells, s.Cavities, len(triangles), solid)
	}
	return triangles, solid
}

// randomCells fills a region with noise, or with a checkerboard over some of its axes.
func randomCells(rng *rand.Rand, region hyper.Region) hyper.FuncSource {
	density := []float64{0, 0, 0.2, 0.5, 0.8}[rng.IntN(5)]
	axes := 1 + rng.IntN(15)
	var grid hyper.Grid
	grid.Load(hyper.FuncSource{At: func(c hyper.Cell) hyper.Block {
		parity := int64(0)
		for a := range c {
			parity += c[a] * int64(axes>>a&1)
		}
		if rng.Float64() < density || density == 0 && parity&1 == 0 {
			return stone + hyper.Block(rng.IntN(3))
		}
		return hyper.Air
	}}, region)
	return hyper.FuncSource{Low: region.Min[hyper.Y], High: region.Max[hyper.Y], At: func(c hyper.Cell) hyper.Block {
		if region.Contains(c) {
			return grid.At(c)
		}
		return hyper.Air
	}}
}

// poseNearTies returns a cut through a lattice corner with a normal of small whole numbers, which passes many more. Both
// are often off by anything from a millionth to a hundredth.
func poseNearTies(rng *rand.Rand, at hyper.Cell) slice.Pose {
	slightly := func() float64 { return float64(rng.IntN(3)-1) * math.Pow(10, -2-4*rng.Float64()) }
	var normal, offset hyper.Vec
	for normal == (hyper.Vec{}) {
		for a := range normal {
			normal[a] = float64((rng.IntN(5) - 2) * min(rng.IntN(4), 1))
		}
	}
	tilted, moved := rng.IntN(2) == 0, rng.IntN(2) == 0
	for a := range normal {
		if tilted {
			normal[a] += slightly()
		}
		if moved {
			offset[a] = slightly()
		}
	}
	return slice.Pose{Eye: at.Corner().Add(offset), Angles: hyper.Facing(normal)}
}

func anyPose(rng *rand.Rand, at hyper.Cell) slice.Pose {
	angle := func() hyper.Angle { return hyper.Angle(rng.Uint32()) }
	eye := at.Corner().Add(hyper.Vec{rng.Float64(), rng.Float64(), rng.Float64(), rng.Float64()})
	return slice.Pose{Eye: eye, Angles: hyper.Angles{ZW: angle(), XW: angle(), YW: angle()}}
}

func around(at hyper.Cell, reach int64) hyper.Region {
	half := hyper.Cell{reach, reach, reach, reach}
	return hyper.Region{Min: at.Sub(half), Max: at.Add(half)}
}

// sections returns the volume and the area of the solid cells' sections, each taken alone.
func sections(src hyper.FuncSource, region hyper.Region, cut slice.Cut) (volume, area float64) {
	for c := range region.Cells() {
		if src.At(c).Opaque() && cut.Meets(c.Region()) {
			solid := cut.Solid(c.Region(), c.Corner())
			volume += solid.Volume()
			for _, face := range solid {
				area += face.Area()
			}
		}
	}
	return volume, area
}

func TestAFileIsAManifoldOfTheSameVolume(t *testing.T) {
	cases := 400
	if testing.Short() {
		cases = 20
	}
	for seed := range uint64(cases) {
		rng := rand.New(rand.NewPCG(11, seed))
		far := []int64{3, 900, 7000}[rng.IntN(3)]
		var at hyper.Cell
		for a := range at {
			at[a] = rng.Int64N(2*far) - far
		}
		pose := poseNearTies(rng, at)
		if rng.IntN(5) == 0 {
			pose = anyPose(rng, at)
		}
		layout := Layout{ZUp: rng.IntN(2) == 0, CellSize: []float64{1, 1, 0.7, 0.0003}[rng.IntN(4)]}
		region, cut := around(at, 3), pose.Cut()
		src := randomCells(rng, region)
		want, area := sections(src, region, cut)

		// The two halves are capped through the eye, and so through or beside lattice corners.
		eye := cut.To3D(pose.Eye)
		low, high := eye.Sub(slice.Vec{8, 8, 8}), eye.Add(slice.Vec{8, 8, 8})
		axis := rng.IntN(3)
		middleLow, middleHigh := low, high
		middleLow[axis] = eye[axis]
		middleHigh[axis] = eye[axis]
		got := 0.0
		for _, bounds := range []Bounds{Box(cut, low, middleHigh), Box(cut, middleLow, high)} {
			s, err := Build(t.Context(), src, bounds, layout, func(int64) {})
			if errors.Is(err, errEmpty) {
				continue
			}
			if err != nil {
				t.Fatalf("case %d: %v", seed, err)
			}
			_, solid := judge(t, s)
			got += solid.Volume / (layout.CellSize * layout.CellSize * layout.CellSize)
		}
		// No face moves by more than a step of a float32, or 1/16384 near the origin.
		step := max(1.0/16384, (eye.Len()+8)/(1<<23))
		if math.Abs(got-want) > area*step {
			t.Errorf("case %d: the files hold %v, and the sections %v", seed, got, want)
		}
	}
}

// pierces reports whether the segment from p to q passes through the inside of a triangle.
func pierces(p, q slice.Vec, t meshcheck.Triangle) bool {
	side := func(a, b, c, d slice.Vec) float64 { return b.Sub(a).Cross(c.Sub(a)).Dot(d.Sub(a)) }
	if slices.Contains(t[:], p) || slices.Contains(t[:], q) || side(t[0], t[1], t[2], p)*side(t[0], t[1], t[2], q) >= 0 {
		return false
	}
	a, b, c := side(p, q, t[0], t[1]), side(p, q, t[1], t[2]), side(p, q, t[2], t[0])
	return min(a, b, c) > 0 || max(a, b, c) < 0
}

func TestSheetsArePartedAndNotPushedThroughEachOther(t *testing.T) {
	cases := 60
	if testing.Short() {
		cases = 3
	}
	for seed := range uint64(cases) {
		rng := rand.New(rand.NewPCG(12, seed))
		region := around(hyper.Cell{}, 2)
		pose := slice.Pose{}
		switch seed % 3 {
		case 1:
			pose.Angles = hyper.Facing(hyper.Vec{1, 1, 1, 1})
		case 2:
			pose = anyPose(rng, hyper.Cell{})
		}
		s, err := OfRegion(t.Context(), randomCells(rng, region), region, pose.Cut())
		if err != nil {
			t.Fatal(err)
		}
		triangles, _ := judge(t, s)
		crossings := 0
		for _, a := range triangles {
			for _, b := range triangles {
				if a[0].Sub(b[0]).Len() < 4 && (pierces(a[0], a[1], b) || pierces(a[1], a[2], b) || pierces(a[2], a[0], b)) {
					crossings++
				}
			}
		}
		if crossings > 0 {
			t.Errorf("case %d: %d pairs of its %d triangles cross", seed, crossings, len(triangles))
		}
	}
}

func TestShellsAreCounted(t *testing.T) {
	for _, c := range []struct {
		name             string
		cells            []hyper.Cell
		hollow           bool // The cells are the air in a block.
		shells, cavities int
	}{
		{"cubes that share a face", []hyper.Cell{{}, {1}}, false, 1, 0},
		{"cubes that share an edge", []hyper.Cell{{}, {1, 1}}, false, 2, 0},
		{"cubes that share a corner", []hyper.Cell{{}, {1, 1, 1}}, false, 2, 0},
		{"a hollow", []hyper.Cell{{}}, true, 2, 1},
		{"hollows that share an edge", []hyper.Cell{{}, {1, 1}}, true, 2, 1},
		{"hollows that share a corner", []hyper.Cell{{}, {1, 1, 1}}, true, 3, 2},
	} {
		src := hyper.FuncSource{At: func(cell hyper.Cell) hyper.Block {
			if slices.Contains(c.cells, cell) != c.hollow {
				return stone
			}
			return hyper.Air
		}}
		s, err := OfRegion(t.Context(), src, around(hyper.Cell{}, 3), slice.Through(hyper.Point{}, hyper.Angles{}))
		if err != nil {
			t.Fatal(err)
		}
		want := float64(len(c.cells))
		if c.hollow {
			want = 216 - want
		}
		_, solid := judge(t, s)
		if solid.Shells != c.shells || solid.Cavities != c.cavities || math.Abs(solid.Volume-want) > 2e-4 {
			t.Errorf("%s: %+v", c.name, solid)
		}
	}
}

func TestASpeckGoesAndASmallSolidStays(t *testing.T) {
	everywhere := hyper.FuncSource{At: func(hyper.Cell) hyper.Block { return stone }}
	// The cut takes a tetrahedron off a cell's corner, or a slab off its side.
	for _, normal := range []hyper.Vec{{1, 1, 1, 1}, {0, 0, 1, 1}} {
		for depth, shells := range map[float64]int{0: 0, 2e-6: 0, 1e-5: 0, 1e-3: 1, 0.1: 1} {
			cut := slice.Through(hyper.Point{}.Add(normal.Unit().Scale(depth)), hyper.Facing(normal))
			s, err := OfRegion(t.Context(), everywhere, hyper.Cell{}.Region(), cut)
			if err != nil {
				t.Fatal(err)
			}
			if _, solid := judge(t, s); solid.Shells != shells {
				t.Errorf("%v deep along %v: %+v", depth, normal, solid)
			}
		}
	}
}

func TestASpeckFromTheRoundingOfTheNormalGoes(t *testing.T) {
	normal := hyper.Vec{1, 1, 1, 1}
	cut := slice.Through(hyper.Point{}.Add(normal.Unit().Scale(4e-4)), hyper.Facing(normal))
	everywhere := hyper.FuncSource{At: func(hyper.Cell) hyper.Block { return stone }}
	if s, err := OfRegion(t.Context(), everywhere, hyper.Cell{}.Region(), cut); err != nil || s.Count != 0 {
		t.Errorf("got %+v, %v", s, err)
	}
}

// With cells only a few grains across, welding crumples the surface in every way that it can.
func TestACrumpledSurfaceIsStillAManifold(t *testing.T) {
	cases := 150
	if testing.Short() {
		cases = 15
	}
	kept := 0
	for seed := range uint64(cases) {
		rng := rand.New(rand.NewPCG(14, seed))
		region := around(hyper.Cell{}, 3)
		bounds := Bounds{cut: anyPose(rng, hyper.Cell{}).Cut()}
		b := newBuilder(randomCells(rng, region), bounds, welder{grain: 1 / float64(int(4)<<rng.IntN(4))})
		s, err := b.build(t.Context(), region, func(int64) {})
		if err != nil {
			t.Fatalf("case %d: %v", seed, err)
		}
		judge(t, s)
		kept += s.Shells
	}
	if kept < cases/2 {
		t.Errorf("only %d shells were judged", kept)
	}
}

func TestAPolyhedronWithTinyFacesIsOneShell(t *testing.T) {
	for seed := range uint64(500) {
		rng := rand.New(rand.NewPCG(13, seed))
		pose := poseNearTies(rng, hyper.Cell{})
		cut := pose.Cut()
		faces := cut.Solid(around(hyper.Cell{}, []int64{1, 12, 700}[rng.IntN(3)]), pose.Eye)
		s, err := Polyhedron(faces, make([]hyper.Block, len(faces)), Layout{})
		if err != nil {
			t.Fatalf("case %d: %v", seed, err)
		}
		_, solid := judge(t, s)
		if solid.Shells != 1 || s.Count != 2*len(s.Corners)-4 || math.Abs(solid.Volume/faces.Volume()-1) > 1e-5 {
			t.Errorf("case %d: %d triangles on %d corners make %+v, not %v", seed, s.Count, len(s.Corners), solid, faces.Volume())
		}
	}
}

func TestAPolyhedronWithAHoleIsRefused(t *testing.T) {
	cut := slice.Through(hyper.Point{}, hyper.Angles{})
	faces := cut.Solid(around(hyper.Cell{}, 1), hyper.Point{})[1:]
	if _, err := Polyhedron(faces, make([]hyper.Block, len(faces)), Layout{}); !errors.Is(err, errOpen) {
		t.Errorf("got %v", err)
	}
}
