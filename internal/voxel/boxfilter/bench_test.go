package boxfilter

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/testenv"
	"github.com/hypercut/hypercut/slice"
)

func BenchmarkFilter(b *testing.B) {
	cut := slice.Through(hyper.Cell{2, 0, 3, 2}.Centre(), hyper.Angles{ZW: hyper.Radians(0.45), XW: hyper.Radians(0.45)})
	f := new(Filter)
	rng := rand.New(rand.NewPCG(1, 1))
	// The first fits in the processor's caches, and the second is as large as a view.
	for _, bricks := range []int{32, 5000} {
		meshes := make([]Mesh, bricks)
		boxes := make([]hyper.Box, 600)
		for i := range meshes {
			for k := range boxes {
				first := testenv.RandomBox(rng).First()
				boxes[k] = hyper.NewBox(first, first, hyper.Dir(rng.IntN(8)), 2)
			}
			meshes[i].Boxes, _ = new(Packer).Pack(nil, boxes)
		}
		for name, keep := range f.twins() {
			b.Run(fmt.Sprint(name, "/", bricks), func(b *testing.B) {
				var kept []hyper.Box
				for b.Loop() {
					kept = keep(kept[:0], &cut, meshes)
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*bricks*len(boxes)), "ns/box")
			})
		}
	}
}
