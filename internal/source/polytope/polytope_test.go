package polytope

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/hypercut/hypercut/hyper"
)

// fill returns a polytope's cells, and the 4-volume that they give it.
func fill(t testing.TB, p *Polytope, resolution int) (cells []hyper.Block, volume float64) {
	scale, r := p.Fit(resolution, Style{})
	var g hyper.Grid
	g.Load(painted{p}, r)
	if err := p.Err(); err != nil {
		t.Fatal(err)
	}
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
	}{
		5:   {math.Sqrt(5) / 96, 5, 10},
		8:   {1, 16, 32},
		16:  {1.0 / 6, 8, 24},
		24:  {2, 24, 96},
		120: {787.856981, 600, 1200},
		600: {26.475425, 120, 720},
	} {
		if testing.Short() && facets > 16 {
			continue
		}
		p := Regular(facets)
		_, volume := fill(t, p, 64)
		t.Logf("%d facets: off by %.2f%%", facets, 100*(volume/want.volume-1))
		countsAgree := len(p.facets) == facets && len(p.Corners) == want.corners && len(p.Edges) == want.edges
		if math.Abs(volume/want.volume-1) > 0.02 || !countsAgree {
			t.Errorf("%d facets, %d corners and %d edges hold %v", len(p.facets), len(p.Corners), len(p.Edges), volume)
		}
	}
	_, volume := fill(t, Regular(8), 7)
	if math.Abs(volume-1) > 1e-9 {
		t.Errorf("at an odd resolution a tesseract holds %v", volume)
	}
}

func TestAFewColumnsGetTheCellsThatEveryFacetGives(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	solid := 0
	for _, facets := range []int{5, 8, 24, 120, 600} {
		p := fitted(Regular(facets), 41)
		for range 150 {
			var g hyper.Grid
			low := hyper.Cell{rng.Int64N(50) - 26, rng.Int64N(30) - 26, rng.Int64N(50) - 26, rng.Int64N(50) - 26}
			size := hyper.Cell{1 + rng.Int64N(3), 1 + rng.Int64N(50), 1 + rng.Int64N(3), 2}
			g.Load(painted{p}, hyper.Region{Min: low, Max: low.Add(size)})
			for c := range g.Region.Cells() {
				best, want := -1.0, core
				for _, f := range p.facets {
					h := f.normal.Dot(c.Vec().Add(probe)) - f.offset
					if h > best {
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
