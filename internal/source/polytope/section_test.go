package polytope

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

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
		{5, hyper.Vec{0, 0, 0, 1}, 0, "4 faces, 6 edges, 4 corners"},
		{24, hyper.Vec{0, 0, 0, 1}, 0, "12 faces, 24 edges, 14 corners, volume 432"},
		{120, hyper.Vec{0, 0, 0, 1}, 0, "42 faces, 120 edges, 80 corners, volume 1004.11"},
		{120, hyper.Vec{1, 0.618, 1.618, 0}, 0, "42 faces, 120 edges, 80 corners, volume 1004.1"},
		{600, hyper.Vec{1, 1 / math.Phi, math.Phi, 0}, 0, "80 faces, 120 edges, 42 corners"},
		{600, hyper.Vec{0, 0, 0, 1}, 38.83 / 8, "110 faces, 180 edges, 72 corners"},
		{600, hyper.Vec{0, 0, 0, 1}, 3 * math.Phi, "20 faces, 30 edges, 12 corners"},
		// A cut that only touches shows the facet that it holds, from either side, or else nothing.
		{8, hyper.Vec{0, 0, 0, 1}, 6, "6 faces, 12 edges, 8 corners, volume 1728"},
		{8, hyper.Vec{0, 0, 0, 1}, -6, "6 faces, 12 edges, 8 corners, volume 1728"},
		{16, hyper.Vec{0, 0, 0, 1}, -6, "0 faces, 0 edges, 0 corners, volume 0"},
	} {
		p := Regular(c.facets)
		p.Fit(12, Style{})
		pose := slice.Pose{Angles: hyper.Facing(c.normal)}.Travel(hyper.ToFixed(c.depth)).Walk(slice.Vec{9, -30, 2})
		got := measure(t, p, pose).String()
		if !strings.HasPrefix(got, c.want) {
			t.Errorf("%+v: %s", c, got)
		}
	}
	rng := rand.New(rand.NewPCG(8, 8))
	p := Regular(120)
	p.Fit(64, Style{})
	for range 30 {
		normal := hyper.Vec{rng.NormFloat64(), rng.NormFloat64(), rng.NormFloat64(), rng.NormFloat64()}
		pose := slice.Pose{Angles: hyper.Facing(normal)}.Travel(hyper.ToFixed(30 * rng.Float64()))
		s := p.Section(pose.Cut())
		if s.Corners-s.Edges+s.Faces != 2 {
			t.Errorf("%v breaks Euler's formula: %v", pose, s)
		}
	}
}
