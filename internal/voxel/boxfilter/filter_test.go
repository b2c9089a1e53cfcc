package boxfilter

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/testenv"
	"github.com/hypercut/hypercut/slice"
)

type appendFunc func([]hyper.Box, *slice.Cut, []Mesh) []hyper.Box

// twins returns both ways to filter, by name.
func (f *Filter) twins() map[string]appendFunc {
	return map[string]appendFunc{"tuned": f.Append, "scalar": f.AppendScalar}
}

func TestFiltersEqualMeets(t *testing.T) {
	var f Filter
	kept := 0
	rng := rand.New(rand.NewPCG(7, 600))
	for range 600 {
		var p slice.Pose
		p.Eye, p.Angles = testenv.RandomPose(rng)
		cut := new(p.Cut())
		meshes := make([]Mesh, rng.IntN(1<<rng.IntN(7)))
		want := []hyper.Box{1}
		counts := make([]int, len(meshes))
		for i := range meshes {
			m := &meshes[i]
			list := make([]hyper.Box, rng.IntN(1<<rng.IntN(12)))
			m.Brick = p.Eye.Cell().Brick()
			m.Kept = -1
			m.Brick[rng.IntN(4)] += []int32{0, 0, 0, 1, -1, 5000}[rng.IntN(6)]
			for k := range list {
				// Large boxes would give every group the whole brick as its bounds.
				list[k] = testenv.RandomBox(rng)
				if i%2 == 0 {
					list[k] = hyper.NewBox(list[k].First(), list[k].First(), list[k].Dir(), list[k].Block())
				}
			}
			m.Boxes, _ = new(Packer).Pack(nil, list)
			slices.Sort(list)
			if !slices.Equal(slices.Sorted(m.Boxes.All()), list) {
				t.Fatalf("packing changed %x", list)
			}
			for b := range m.Boxes.All() {
				if cut.Meets(b.In(m.Brick)) {
					want = append(want, b)
					counts[i]++
				}
			}
		}
		for name, keep := range f.twins() {
			got := keep([]hyper.Box{1}, cut, meshes)
			if !slices.Equal(got, want) || !slices.EqualFunc(meshes, counts, func(m Mesh, n int) bool { return m.Kept == n }) {
				t.Fatalf("%v: the %s filter kept %d boxes, want %d", p, name, len(got), len(want))
			}
		}
		kept += len(want) - 1
	}
	if kept < 5000 {
		t.Errorf("only %d boxes were met", kept)
	}
}
