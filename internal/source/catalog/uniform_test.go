package catalog

import (
	"fmt"
	"maps"
	"math"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/source/polytope"
)

func polytopeNamed(t testing.TB, name string) *polytope.Polytope {
	t.Helper()
	src, err := Open(config.World.With(config.Values{}, name))
	if err != nil {
		t.Fatal(err)
	}
	return src.(Polyhedral).Polytope()
}

// These are the counts of vertices, edges, faces and cells in Coxeter's Regular Polytopes (table I), and in the tables of
// the uniform polytopes.
var published = map[string][4]int{
	"icosahedral-120-cell": {120, 720, 1200, 120}, "small-stellated-120-cell": {120, 1200, 720, 120},
	"great-120-cell": {120, 720, 720, 120}, "grand-120-cell": {120, 720, 720, 120},
	"great-stellated-120-cell": {120, 720, 720, 120}, "grand-stellated-120-cell": {120, 720, 720, 120},
	"great-grand-120-cell": {120, 1200, 720, 120}, "great-icosahedral-120-cell": {120, 720, 1200, 120},
	"grand-600-cell": {120, 720, 1200, 600}, "great-grand-stellated-120-cell": {600, 1200, 720, 120},

	"rectified-5-cell": {10, 30, 30, 10}, "truncated-5-cell": {20, 40, 30, 10},
	"cantellated-5-cell": {30, 90, 80, 20}, "runcinated-5-cell": {20, 60, 70, 30},
	"bitruncated-5-cell": {30, 60, 40, 10}, "cantitruncated-5-cell": {60, 120, 80, 20},
	"runcitruncated-5-cell": {60, 150, 120, 30}, "omnitruncated-5-cell": {120, 240, 150, 30},

	"rectified-tesseract": {32, 96, 88, 24}, "truncated-tesseract": {64, 128, 88, 24},
	"cantellated-tesseract": {96, 288, 248, 56}, "runcinated-tesseract": {64, 192, 208, 80},
	"bitruncated-tesseract": {96, 192, 120, 24}, "cantitruncated-tesseract": {192, 384, 248, 56},
	"runcitruncated-tesseract": {192, 480, 368, 80}, "omnitruncated-tesseract": {384, 768, 464, 80},

	"rectified-16-cell": {24, 96, 96, 24}, "truncated-16-cell": {48, 120, 96, 24},
	"cantellated-16-cell": {96, 288, 240, 48}, "runcinated-16-cell": {64, 192, 208, 80},
	"bitruncated-16-cell": {96, 192, 120, 24}, "cantitruncated-16-cell": {192, 384, 240, 48},
	"runcitruncated-16-cell": {192, 480, 368, 80}, "omnitruncated-16-cell": {384, 768, 464, 80},

	"rectified-24-cell": {96, 288, 240, 48}, "truncated-24-cell": {192, 384, 240, 48},
	"cantellated-24-cell": {288, 864, 720, 144}, "runcinated-24-cell": {144, 576, 672, 240},
	"bitruncated-24-cell": {288, 576, 336, 48}, "cantitruncated-24-cell": {576, 1152, 720, 144},
	"runcitruncated-24-cell": {576, 1440, 1104, 240}, "omnitruncated-24-cell": {1152, 2304, 1392, 240},

	"rectified-120-cell": {1200, 3600, 3120, 720}, "truncated-120-cell": {2400, 4800, 3120, 720},
	"cantellated-120-cell": {3600, 10800, 9120, 1920}, "runcinated-120-cell": {2400, 7200, 7440, 2640},
	"bitruncated-120-cell": {3600, 7200, 4320, 720}, "cantitruncated-120-cell": {7200, 14400, 9120, 1920},
	"runcitruncated-120-cell": {7200, 18000, 13440, 2640}, "omnitruncated-120-cell": {14400, 28800, 17040, 2640},

	"rectified-600-cell": {720, 3600, 3600, 720}, "truncated-600-cell": {1440, 4320, 3600, 720},
	"cantellated-600-cell": {3600, 10800, 8640, 1440}, "runcinated-600-cell": {2400, 7200, 7440, 2640},
	"bitruncated-600-cell": {3600, 7200, 4320, 720}, "cantitruncated-600-cell": {7200, 14400, 8640, 1440},
	"runcitruncated-600-cell": {7200, 18000, 13440, 2640}, "omnitruncated-600-cell": {14400, 28800, 17040, 2640},

	"3-4-duoprism": {12, 24, 19, 7}, "100-7-DUOPRISM": {700, 1400, 807, 107},
}

func TestStarsAndUniformPolytopesHaveTheirPublishedCounts(t *testing.T) {
	for _, b := range BuiltIns[len(classics):] {
		if _, listed := published[b.Name]; !listed {
			t.Errorf("%s has no published counts", b.Name)
		}
	}
	for name, want := range published {
		if testing.Short() && want[0] > 1000 {
			continue
		}
		p := polytopeNamed(t, name)
		if p.Counts() != want {
			t.Errorf("%s has %v, not %v", name, p.Counts(), want)
		}
		if isStar := strings.HasPrefix(builtInOf(name).Shows, "the regular star"); p.IsConvex() == isStar {
			t.Errorf("%s: convex is %v", name, p.IsConvex())
		}
		length := func(edge [2]int32) float64 { return p.Corners[edge[0]].Sub(p.Corners[edge[1]]).Len() }
		for _, edge := range p.Edges {
			if math.Abs(length(edge)/length(p.Edges[0])-1) > 1e-9 {
				t.Fatalf("%s has edges of %v and %v", name, length(edge), length(p.Edges[0]))
			}
		}
	}
}

func TestFacetsAreOfTheirPublishedKinds(t *testing.T) {
	for name, want := range map[string]map[string]int{
		"24-cell":                        {"octahedron": 24},
		"great-120-cell":                 {"great dodecahedron": 120},
		"grand-120-cell":                 {"dodecahedron": 120},
		"grand-stellated-120-cell":       {"small stellated dodecahedron": 120},
		"great-icosahedral-120-cell":     {"great icosahedron": 120},
		"great-grand-stellated-120-cell": {"great stellated dodecahedron": 120},
		"4-12-duoprism":                  {"cube": 12, "12-sided prism": 4},
		"truncated-600-cell":             {"icosahedron": 120, "truncated tetrahedron": 600},
		"runcitruncated-tesseract":       {"truncated cube": 8, "cuboctahedron": 16, "octagonal prism": 24, "triangular prism": 32},
		"runcitruncated-16-cell":         {"rhombicuboctahedron": 8, "truncated tetrahedron": 16, "cube": 24, "hexagonal prism": 32},
		"omnitruncated-120-cell": {
			"truncated icosidodecahedron": 120, "truncated octahedron": 600, "decagonal prism": 720, "hexagonal prism": 1200,
		},
	} {
		p, got := polytopeNamed(t, name), map[string]int{}
		for cell := range int32(p.Counts()[3]) {
			got[p.Kind(cell)]++
		}
		if !maps.Equal(got, want) {
			t.Errorf("%s has %v", name, got)
		}
	}
}

// The counts of layers are those of Coxeter's table V.
func TestANamedCutMeetsThatPartFirstAndThenThePublishedLayers(t *testing.T) {
	for _, c := range []struct {
		name          string
		part          config.Part
		first, layers int
	}{
		{"tesseract", config.Vertex, 1, 5}, {"tesseract", config.Edge, 2, 4}, {"tesseract", config.Face, 4, 3},
		{"tesseract", config.Cell, 8, 2}, {"5-cell", config.Vertex, 1, 2}, {"5-cell", config.Edge, 2, 2},
		{"5-cell", config.Face, 3, 2}, {"5-cell", config.Cell, 4, 2}, {"24-cell", config.Vertex, 1, 5},
		{"24-cell", config.Cell, 6, 3}, {"600-cell", config.Vertex, 1, 9}, {"600-cell", config.Cell, 4, 15},
		{"120-cell", config.Cell, 20, 15}, {"120-cell", config.Vertex, 1, 31}, {"grand-600-cell", config.Vertex, 1, 9},
		{"truncated-tesseract", config.Cell, 24, 4},
	} {
		p := polytopeNamed(t, c.name)
		normal := p.Approach(c.part)
		layers, first := p.Layers(normal), 0
		for _, v := range p.Corners {
			if v.Dot(normal) < layers[0]+1e-6 {
				first++
			}
		}
		if first != c.first || len(layers) != c.layers {
			t.Errorf("%+v: %d vertices come first, of %d layers", c, first, len(layers))
		}
	}
	if normal := polytopeNamed(t, "tesseract").Approach(config.Vertex); normal != (hyper.Vec{0.5, 0.5, 0.5, 0.5}) {
		t.Errorf("a tesseract is met corner first along %v", normal)
	}
}

func TestADuoprismPastTheLimitsIsRefused(t *testing.T) {
	for _, name := range []string{"2-5-duoprism", "5-101-duoprism", "0-0-duoprism"} {
		if _, err := Open(config.World.With(config.Values{}, name)); !strings.Contains(fmt.Sprint(err), "from 3 to 100 sides") {
			t.Errorf("%s gives %v", name, err)
		}
	}
}
