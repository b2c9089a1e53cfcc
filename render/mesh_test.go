package render_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/testenv"
	"github.com/hypercut/hypercut/internal/base/testenv/meshcheck"
	"github.com/hypercut/hypercut/render"
	"github.com/hypercut/hypercut/slice"
)

func ExampleMesh() {
	const stone = hyper.Block(2)
	everywhere := hyper.FuncSource{At: func(hyper.Cell) hyper.Block { return stone }}
	tesseract := hyper.Region{Min: hyper.Cell{-3, -3, -3, -3}, Max: hyper.Cell{3, 3, 3, 3}}
	cut := slice.Through(hyper.Point{}, hyper.Facing(hyper.Vec{1, 1, 1, 1}))
	octahedron, err := render.Mesh(context.Background(), everywhere, tesseract, cut)
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Printf("%.1f\n", octahedron.Volume())
	// Output: 288.0
}

// meshGrain is what a model's corners are rounded to.
const meshGrain = 1.0 / 16384

// meshCase is a shape in a region, and a cut through it.
type meshCase struct {
	cells hyper.Grid
	cut   slice.Cut
}

// randomMeshCase is anything from dust to a full region. Its cut is often on lattice planes and corners, or far out.
func randomMeshCase(rng *rand.Rand) *meshCase {
	eye, angles := testenv.RandomPose(rng)
	if rng.IntN(4) == 0 {
		// A normal of small whole numbers passes many lattice corners at once.
		var normal hyper.Vec
		for normal == (hyper.Vec{}) {
			for a := range normal {
				normal[a] = float64(rng.IntN(5) - 2)
			}
		}
		eye = eye.Cell().Corner()
		angles = hyper.Facing(normal)
	}
	region := eye.Cell().Region()
	for a := range region.Min {
		region.Min[a] -= rng.Int64N(4)
		region.Max[a] += rng.Int64N(4)
	}
	if rng.IntN(4) == 0 {
		region.Min[rng.IntN(4)] -= 17
	}
	density := []float64{0.1, 0.5, 0.9, 1}[rng.IntN(4)]
	c := &meshCase{cut: slice.Through(eye, angles)}
	c.cells.Load(hyper.FuncSource{At: func(hyper.Cell) hyper.Block {
		if rng.Float64() < density {
			return hyper.Block(2 + rng.IntN(3))
		}
		return hyper.Block(rng.IntN(2))
	}}, region)
	return c
}

// mesh meshes the case from a source whose heights are wrong, and which knows only the region.
func (c *meshCase) mesh(t *testing.T) *render.Model {
	t.Helper()
	src := hyper.FuncSource{At: func(cell hyper.Cell) hyper.Block {
		if !c.cells.Region.Contains(cell) {
			t.Fatalf("%v is outside %v, and was asked for", cell, c.cells.Region)
		}
		return c.cells.At(cell)
	}}
	m, err := render.Mesh(t.Context(), src, c.cells.Region, c.cut)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// sections returns the volume and the area of the solid cells' sections, each taken alone.
func (c *meshCase) sections() (volume, area float64) {
	for cell := range c.cells.Region.Cells() {
		if c.cells.At(cell).Opaque() && c.cut.Meets(cell.Region()) {
			solid := c.cut.Solid(cell.Region(), cell.Corner())
			volume += solid.Volume()
			for _, face := range solid {
				area += face.Area()
			}
		}
	}
	return volume, area
}

// blockAt returns the block at a point in a model's coordinates.
func (c *meshCase) blockAt(p slice.Vec) hyper.Block {
	low := c.cells.Region.Min.Corner()
	toCut := c.cut.Frame().N.Scale(-c.cut.Distance(low))
	cell := low.Add(toCut.Add(c.cut.Lift(p))).Cell()
	if !c.cells.Region.Contains(cell) {
		return hyper.Air
	}
	return c.cells.At(cell)
}

// checkClosedAndWelded returns what is wrong with a model's topology, if anything is.
func checkClosedAndWelded(m *render.Model) error {
	used := map[slice.Vec]bool{}
	var triangles []meshcheck.Triangle
	for _, t := range m.Triangles {
		triangles = append(triangles, meshcheck.Triangle{m.Corners[t[0]], m.Corners[t[1]], m.Corners[t[2]]})
		for _, number := range t {
			used[m.Corners[number]] = true
		}
	}
	if _, err := meshcheck.Judge(triangles); err != nil {
		return err
	}
	if len(used) != len(m.Corners) || len(m.Blocks) != len(m.Triangles) {
		return fmt.Errorf("%d points are used of %d corners, and %d triangles have %d blocks",
			len(used), len(m.Corners), len(m.Triangles), len(m.Blocks))
	}
	return nil
}

func TestMeshIsClosedAndHoldsItsCellsSections(t *testing.T) {
	cases := 1500
	if testing.Short() {
		cases = 200
	}
	filled, probed, misplaced := 0, 0, 0
	for seed := range cases {
		c := randomMeshCase(rand.New(rand.NewPCG(5, uint64(seed))))
		m := c.mesh(t)
		if err := checkClosedAndWelded(m); err != nil {
			t.Fatalf("case %d: %v", seed, err)
		}
		// Rounding moves no face by as much as a grain.
		want, area := c.sections()
		if got := m.Volume(); math.Abs(got-want) > area*meshGrain+1e-9 {
			t.Fatalf("case %d: the model holds %v, and the sections %v", seed, got, want)
		}
		if want > 1 {
			filled++
		}
		for i, corners := range m.Triangles {
			triangle := slice.Polygon{m.Corners[corners[0]], m.Corners[corners[1]], m.Corners[corners[2]]}
			if triangle.Area() < 0.1 {
				continue
			}
			middle := triangle[0].Add(triangle[1]).Add(triangle[2]).Scale(1.0 / 3)
			out := triangle.Normal().Unit().Scale(0.001)
			probed++
			if c.blockAt(middle.Sub(out)) != m.Blocks[i] || c.blockAt(middle.Add(out)).Opaque() {
				misplaced++
			}
		}
	}
	// A probe can pass right through a section that is thinner than its step.
	if filled < cases*3/4 || probed < 20*cases || misplaced > probed/50 {
		t.Errorf("%d cases are not empty; %d of %d triangles are not between their block and the open", filled, misplaced, probed)
	}
}

func TestMeshIsTheSameFarFromTheOrigin(t *testing.T) {
	angles := hyper.Angles{ZW: hyper.Degrees(31), XW: hyper.Degrees(-58), YW: hyper.Degrees(17)}
	var files [2]bytes.Buffer
	for i, centre := range []hyper.Cell{{}, {-3999999000, 3e9, 8, 3999999000}} {
		ball := hyper.FuncSource{At: func(c hyper.Cell) hyper.Block {
			if c.Sub(centre).Vec().Len() < 5 {
				return 2
			}
			return hyper.Air
		}}
		region := hyper.Region{Min: centre.Sub(hyper.Cell{4, 6, 6, 6}), Max: centre.Add(hyper.Cell{6, 6, 6, 3})}
		m, err := render.Mesh(t.Context(), ball, region, slice.Through(centre.Centre(), angles))
		if err != nil {
			t.Fatal(err)
		}
		if err := m.WriteSTL(&files[i]); err != nil {
			t.Fatal(err)
		}
	}
	if files[0].Len() < 10_000 || !bytes.Equal(files[0].Bytes(), files[1].Bytes()) {
		t.Errorf("the files, of %d and %d bytes, differ", files[0].Len(), files[1].Len())
	}
}

func TestMeshOfALongRegionIsAManifoldInAnSTL(t *testing.T) {
	region := hyper.Region{Max: hyper.Cell{8000, 2, 2, 1}}
	farEnd := hyper.FuncSource{At: func(c hyper.Cell) hyper.Block {
		if c[hyper.X] >= 7996 && (c[hyper.X]+c[hyper.Y]+c[hyper.Z])%2 == 0 {
			return 2
		}
		return hyper.Air
	}}
	m, err := render.Mesh(t.Context(), farEnd, region, slice.Through(hyper.Point{}, hyper.Angles{}))
	if err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	if err := m.WriteSTL(&file); err != nil {
		t.Fatal(err)
	}
	triangles, err := meshcheck.ReadSTL(file.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	solid, err := meshcheck.Judge(triangles)
	if err != nil || solid.Shells != 8 || math.Abs(solid.Volume-8) > 0.02 {
		t.Errorf("eight cubes make %+v: %v", solid, err)
	}
}

var solidEverywhere = hyper.FuncSource{At: func(hyper.Cell) hyper.Block { return 2 }}

func TestMeshOfACutThatMissesIsEmpty(t *testing.T) {
	region := hyper.Region{Min: hyper.Cell{-2, -2, -2, -2}, Max: hyper.Cell{2, 2, 2, 2}}
	// A cut on a wall belongs to the cells above it.
	for w, want := range map[hyper.Fixed]float64{-2*hyper.Unit - 1: 0, -2 * hyper.Unit: 64, 2*hyper.Unit - 1: 64, 2 * hyper.Unit: 0} {
		m, err := render.Mesh(t.Context(), solidEverywhere, region, slice.Through(hyper.Point{hyper.W: w}, hyper.Angles{}))
		if err != nil {
			t.Fatal(err)
		}
		var file bytes.Buffer
		if err := m.WriteSTL(&file); err != nil {
			t.Fatal(err)
		}
		if m.Volume() != want || (len(m.Corners) == 0) != (want == 0) || file.Len() != 84+50*len(m.Triangles) {
			t.Errorf("at w = %v it holds %v, in %d corners and %d bytes", w, m.Volume(), len(m.Corners), file.Len())
		}
	}
}

func TestMeshRefusesBadInput(t *testing.T) {
	flat := slice.Through(hyper.Point{}, hyper.Angles{})
	one := hyper.Cell{}.Region()
	for _, c := range []struct {
		src    hyper.Source
		region hyper.Region
		cut    slice.Cut
		want   string
	}{
		{nil, one, flat, "no source"},
		{hyper.FuncSource{}, one, flat, "the source panicked"},
		{solidEverywhere, one, slice.Cut{}, "slice.Through"},
		{solidEverywhere, hyper.Region{Max: hyper.Cell{4, 4, 4, 0}}, flat, "no cells: along w"},
		{solidEverywhere, hyper.Region{Min: one.Max}, flat, "no cells: along x"},
		{solidEverywhere, hyper.Cell{hyper.Z: hyper.MaxCoord}.Region(), flat, "lattice ends"},
		{solidEverywhere, hyper.Region{Min: hyper.Cell{math.MinInt64}, Max: hyper.Cell{math.MaxInt64, 1, 1, 1}}, flat, "lattice ends"},
		{solidEverywhere, hyper.Region{Max: hyper.Cell{1, 8201, 1, 1}}, flat, "too large"},
		{solidEverywhere, hyper.Region{Max: hyper.Cell{600, 1, 600, 600}}, flat, "too large"},
	} {
		m, err := render.Mesh(t.Context(), c.src, c.region, c.cut)
		if m != nil || err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v: want %q, got %v", c.region, c.want, err)
		}
	}
}

func TestMeshStopsWhenItsContextEnds(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	asked := 0
	src := hyper.FuncSource{At: func(hyper.Cell) hyper.Block {
		cancel()
		asked++
		return 2
	}}
	// It is one cell thick in w, so that all of it is in one slab of bricks.
	region := hyper.Region{Max: hyper.Cell{100, 100, 100, 1}}
	m, err := render.Mesh(ctx, src, region, slice.Through(hyper.Point{}, hyper.Angles{}))
	if m != nil || !errors.Is(err, context.Canceled) || asked > 20_000 {
		t.Errorf("it asked for %d cells of a million, and gave %v", asked, err)
	}
}

func TestMeshSTLReportsAFailureToWrite(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "a.stl"))
	if err != nil {
		t.Fatal(err)
	}
	if err := file.Close(); err != nil {
		t.Fatal(err)
	}
	if err := new(render.Model).WriteSTL(file); !errors.Is(err, os.ErrClosed) {
		t.Errorf("got %v", err)
	}
}

func TestMeshSTLHasNoOpenEdgeForAdmesh(t *testing.T) {
	testenv.Need(t, "admesh")
	path := filepath.Join(t.TempDir(), "a.stl")
	checked := 0
	for seed := range uint64(30) {
		m := randomMeshCase(rand.New(rand.NewPCG(6, seed))).mesh(t)
		if m.Volume() < 1 {
			continue
		}
		checked++
		var file bytes.Buffer
		if err := errors.Join(m.WriteSTL(&file), os.WriteFile(path, file.Bytes(), 0o600)); err != nil {
			t.Fatal(err)
		}
		report, err := exec.CommandContext(t.Context(), "admesh", "--exact", path).CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %s", err, report)
		}
		figure := func(name string) float64 {
			found := regexp.MustCompile(name + `\s*:\s*([\d.]+)`).FindSubmatch(report)
			if found == nil {
				t.Fatalf("no %q in %s", name, report)
			}
			v, err := strconv.ParseFloat(string(found[1]), 64)
			if err != nil {
				t.Fatal(err)
			}
			return v
		}
		whole := figure("Total disconnected facets") == 0 && figure("Degenerate facets") == 0
		if !whole || figure("Number of facets") != float64(len(m.Triangles)) || math.Abs(figure("Volume")/m.Volume()-1) > 1e-3 {
			t.Errorf("case %d has %d triangles and holds %v: %s", seed, len(m.Triangles), m.Volume(), report)
		}
	}
	if checked < 20 {
		t.Errorf("only %d models were checked", checked)
	}
}
