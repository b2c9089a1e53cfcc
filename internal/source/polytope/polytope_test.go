package polytope

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/testenv"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/slice"
)

// fill returns a polytope's cells, and the 4-volume that they give it.
func fill(t testing.TB, p *Polytope, resolution int) (cells []hyper.Block, volume float64) {
	scale, r, err := p.Fit(resolution)
	if err != nil {
		t.Fatal(err)
	}
	var g hyper.Grid
	g.Load(painted{p}, r)
	for _, b := range g.Cells {
		if b != hyper.Air {
			volume += 1 / (scale * scale * scale * scale)
		}
	}
	return g.Cells, volume
}

type painted struct{ *Polytope }

func (p painted) Fill(columns []hyper.Column) { p.Paint(columns) }
func (painted) Heights() (low, high int64)    { return 0, 0 }

func TestRegularPolytopesHaveTheirVolumes(t *testing.T) {
	for facets, want := range map[int]struct {
		volume         float64
		corners, edges int
	}{5: {math.Sqrt(5) / 96, 5, 10}, 8: {1, 16, 32}, 16: {1.0 / 6, 8, 24}, 24: {2, 24, 96}, 120: {787.856981, 600, 1200}, 600: {26.475425, 120, 720}} {
		p := Regular(facets)
		_, volume := fill(t, p, 64)
		t.Logf("%d facets: off by %.2f%%", facets, 100*(volume/want.volume-1))
		if math.Abs(volume/want.volume-1) > 0.02 || len(p.facets) != facets || len(p.Corners) != want.corners || len(p.Edges) != want.edges {
			t.Errorf("%d facets, %d corners and %d edges hold %v", len(p.facets), len(p.Corners), len(p.Edges), volume)
		}
	}
	if _, volume := fill(t, Regular(8), 7); math.Abs(volume-1) > 1e-9 {
		t.Errorf("at an odd resolution a tesseract holds %v", volume)
	}
}

func TestAFewColumnsGetTheCellsThatEveryFacetGives(t *testing.T) {
	rng, solid := rand.New(rand.NewPCG(4, 4)), 0
	for _, facets := range []int{5, 8, 24, 120, 600} {
		p := Regular(facets)
		if _, _, err := p.Fit(41); err != nil {
			t.Fatal(err)
		}
		for range 150 {
			var g hyper.Grid
			low := hyper.Cell{rng.Int64N(50) - 26, rng.Int64N(30) - 26, rng.Int64N(50) - 26, rng.Int64N(50) - 26}
			g.Load(painted{p}, hyper.Region{Min: low, Max: low.Add(hyper.Cell{1 + rng.Int64N(3), 1 + rng.Int64N(50), 1 + rng.Int64N(3), 2})})
			for c := range g.Region.Cells() {
				best, want := -1.0, core
				for _, f := range p.facets {
					if h := f.normal.Dot(c.Vec().Add(probe)) - f.offset; h > best {
						best, want = h, f.block
					}
				}
				if best > 0 {
					want = hyper.Air
				} else {
					solid++
				}
				if g.At(c) != want {
					t.Fatalf("with %d facets, %v is %v and not %v", facets, c, g.At(c), want)
				}
			}
		}
	}
	if solid < 10000 {
		t.Errorf("only %d cells were inside", solid)
	}
}

func TestTheSampleFilesHaveTheirVolumesByBothRules(t *testing.T) {
	for name, want := range map[string]float64{
		"5cell-nocomments": math.Sqrt(5) / 96, "tesseract": 1, "16cell": 1.0 / 6, "24cell": 2, "120cell": 787.856981, "tetrakis-16cell-miratope0415": 0.367871,
	} {
		file := testenv.Sample(t, "off/"+name+".off")
		for _, evenOdd := range []bool{false, true} {
			p, err := ReadOFF(bytes.NewReader(file))
			if err != nil {
				t.Fatal(err)
			}
			p.convex = p.convex && !evenOdd
			_, volume := fill(t, p, 64)
			if t.Logf("%s, convex %v: off by %.2f%%", name, p.convex, 100*(volume/want-1)); math.Abs(volume/want-1) > 0.02 {
				t.Errorf("%s holds %v", name, volume)
			}
		}
	}
}

// duoprism writes the product of a star polygon {n/step} in xy and a square in zw.
func duoprism(n, step int) string {
	var b strings.Builder
	corner, line := func(i, k int) int { return i%n*4 + k%4 }, func(format string, args ...any) { fmt.Fprintf(&b, format+"\n", args...) }
	line("4OFF\n%d %d 0 %d", 4*n, 5*n+4, n+4)
	for i := range 4 * n {
		sin, cos := math.Sincos(2 * math.Pi * float64(i/4*step) / float64(n))
		line("%v %v %v %v", cos, sin, []float64{-0.5, 0.5, 0.5, -0.5}[i%4], []float64{-0.5, -0.5, 0.5, 0.5}[i%4])
	}
	for i := range 4 * n {
		line("4 %d %d %d %d", corner(i/4, i), corner(i/4+1, i), corner(i/4+1, i+1), corner(i/4, i+1))
	}
	for i := range n {
		line("4 %d %d %d %d", 4*i, 4*i+1, 4*i+2, 4*i+3)
	}
	each := func(first, stride int) (words string) {
		for i := range n {
			words += fmt.Sprint(" ", first+stride*i)
		}
		return words
	}
	for k := range 4 {
		line("%d%s", n, each(k, 4))
	}
	for i := range n {
		line("6 %d %d %d %d %d %d", 4*i, 4*i+1, 4*i+2, 4*i+3, 4*n+i, 4*n+(i+1)%n)
	}
	for k := range 4 {
		line("%d%s %d %d 255 0 %d", n+2, each(k, 4), 5*n+k, 5*n+(k+1)%4, 40*k)
	}
	return b.String()
}

func read(t *testing.T, text string) *Polytope {
	t.Helper()
	p, err := ReadOFF(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestAStarIsFilledByTheEvenOddRule(t *testing.T) {
	// A pentagram's points, without the pentagon that it winds round twice.
	inner := 1 / (math.Phi * math.Phi)
	points := 5*inner*math.Sin(math.Pi/5) - 2.5*inner*inner*math.Sin(2*math.Pi/5)
	p := read(t, duoprism(5, 2))
	cells, volume := fill(t, p, 57)
	if p.IsConvex() || math.Abs(volume/points-1) > 0.02 {
		t.Errorf("it holds %v, not %v", volume, points)
	}
	if len(p.Own) != 4 || p.Own[1].Light != 0xff0028 || !strings.Contains(string(cells), string([]byte{block.FirstOwn + 3})) {
		t.Errorf("its colours are %v", p.Own)
	}
}

func TestAFileAsPeopleSaveItReadsTheSame(t *testing.T) {
	clean := duoprism(6, 1)
	want := read(t, clean)
	for name, text := range map[string]string{
		"BOM and CRLF": "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"tabs":         strings.ReplaceAll(clean, " ", " \t"),
		"comments":     "# first\n\n" + strings.ReplaceAll(clean, "\n", "# é\n\n  "),
		"header":       strings.Replace(strings.TrimSpace(clean), "4OFF\n", "4off ", 1),
		"edges":        strings.Replace(clean, " 0 10\n", " 999 10\n", 1),
	} {
		if !want.IsConvex() || text == clean || !reflect.DeepEqual(read(t, text), want) {
			t.Errorf("with %s it differs", name)
		}
	}
}

func TestABadFileIsRefusedForItsCause(t *testing.T) {
	clean := duoprism(3, 1)
	for want, text := range map[string]string{
		"3D OFF":       "OFF\n4 4 6\n",
		"Geomview":     "4OFF\n5 10 10\n",
		"not a 4OFF":   "ply\n",
		"dimensions":   "5OFF\n6 20 15 15 6\n",
		"1000000":      "4OFF\n2000000000 1 1 1\n",
		"truncated":    clean[:len(clean)/2],
		"ends before":  strings.Replace(clean, " 0 7\n", " 0 900000\n", 1),
		"line 15: the": strings.Replace(clean, "\n4 0 4 5 1\n", "\n4 0 4 12 1\n", 1),
		"not a number": strings.Replace(clean, "\n1 0 ", "\nNaN 0 ", 1),
		"not closed":   strings.Replace(clean, " 0 7\n", " 0 6\n", 1),
		"flat":         strings.ReplaceAll(clean, "-0.5\n", "0.5\n"),
	} {
		if _, err := ReadOFF(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestExactSections(t *testing.T) {
	for _, c := range []struct {
		facets int
		normal hyper.Vec
		depth  float64
		want   string
	}{
		{8, hyper.Vec{1, 1, 1, 1}, 0, "8 faces, 12 edges, 6 corners, volume 2304"},
		{8, hyper.Vec{1, 1, 1, 1}, -6, "4 faces, 6 edges, 4 corners, volume 576"},
		{8, hyper.Vec{1, 1, 1, 1}, 3, "8 faces, 18 edges, 12 corners, volume 1656"},
		{8, hyper.Vec{1, 0, 1, 1}, 0, "8 faces, 18 edges, 12 corners, volume 2244.74"},
		{8, hyper.Vec{0, 0, 0, 1}, 7, "0 faces, 0 edges, 0 corners, volume 0"},
		{16, hyper.Vec{0, 0, 0, 1}, 0, "8 faces, 12 edges, 6 corners, volume 288"},
		{24, hyper.Vec{0, 0, 1, 1}, 0, "14 faces, 24 edges, 12 corners, volume 509.117"},
		{600, hyper.Vec{0, 0, 0, 1}, 0, "80 faces, 120 edges, 42 corners"},
	} {
		p := Regular(c.facets)
		_, _, _ = p.Fit(12)
		if got := p.Section(slice.Pose{Angles: hyper.Facing(c.normal)}.Travel(hyper.ToFixed(c.depth)).Walk(slice.Vec{9, -30, 2})).String(); !strings.HasPrefix(got, c.want) {
			t.Errorf("%+v: %s", c, got)
		}
	}
	rng, p := rand.New(rand.NewPCG(8, 8)), Regular(120)
	_, _, _ = p.Fit(64)
	for range 30 {
		pose := slice.Pose{Angles: hyper.Facing(hyper.Vec{rng.NormFloat64(), rng.NormFloat64(), rng.NormFloat64(), rng.NormFloat64()})}.Travel(hyper.ToFixed(30 * rng.Float64()))
		if s := p.Section(pose); s.Corners-s.Edges+len(s.Faces) != 2 {
			t.Errorf("%v breaks Euler's formula: %v", pose, s)
		}
	}
}

func FuzzReadOFF(f *testing.F) {
	f.Add(duoprism(3, 1))
	f.Add(duoprism(5, 2))
	f.Fuzz(func(t *testing.T, text string) {
		if p, err := ReadOFF(strings.NewReader(text)); err == nil {
			if _, volume := fill(t, p, 6); math.IsNaN(volume) {
				t.Error("its volume is NaN")
			}
		}
	})
}
