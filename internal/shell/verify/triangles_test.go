package verify

import (
	"slices"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/internal/stream/drawlist"
	"github.com/hypercut/hypercut/internal/stream/resident"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

func TestTrianglesCatchEachKindOfFault(t *testing.T) {
	w := resident.New(terrain, setup)
	defer w.Close()
	sight, err := w.Settle(resident.Request{Pose: pose.Turn(someTurns[3]), Radius: 16})
	if err != nil {
		t.Fatal(err)
	}
	g := new(drawlist.Builder).All(sight.View)
	check := func(sight *resident.Sight, spoil func([]drawlist.Vertex) []drawlist.Vertex) *Triangles {
		result := NewTriangles(sight, g)
		for i, b := range g.Polygons {
			var vertices []drawlist.Vertex
			polygon := sight.View.Cut.Section(b.In(g.BrickOf(b, pose.Eye)), b.Dir(), pose.Eye)
			for k := 2; k < len(polygon); k++ {
				for _, p := range [...]slice.Vec{polygon[0], polygon[k-1], polygon[k]} {
					position := [3]float32{float32(p[0]), float32(p[1]), float32(p[2])}
					vertices = append(vertices, drawlist.Vertex{Position: position, Surface: int32(b.Block()) + 256*int32(b.Dir())})
				}
			}
			result.Visit(i, spoil(vertices))
		}
		return result
	}
	same := func(v []drawlist.Vertex) []drawlist.Vertex { return v }
	if good := check(sight, same); good.Bad != 0 || good.Count == 0 {
		t.Fatalf("good triangles: %+v", good.First)
	}
	for want, spoil := range map[string]func([]drawlist.Vertex) []drawlist.Vertex{
		"outside its box": func(v []drawlist.Vertex) []drawlist.Vertex { v[0].Position[1] += 70; return v },
		"faces inward":    func(v []drawlist.Vertex) []drawlist.Vertex { slices.Reverse(v); return v },
		"has area":        func(v []drawlist.Vertex) []drawlist.Vertex { return v[3:] },
		"another block":   func(v []drawlist.Vertex) []drawlist.Vertex { v[1].Surface++; return v },
	} {
		if got := check(sight, spoil); got.Bad == 0 || !strings.Contains(got.First, want) {
			t.Errorf("want %q, got %d bad: %s", want, got.Bad, got.First)
		}
	}
	other := *sight
	other.Source = terrain4d.New(12)
	if got := check(&other, same); !strings.Contains(got.First, "between blocks") {
		t.Errorf("against another world's cells: %d bad: %s", got.Bad, got.First)
	}
}
