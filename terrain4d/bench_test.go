package terrain4d

import (
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/mesher"
)

var sink int64

func BenchmarkNoise(b *testing.B) {
	for i := int64(0); b.Loop(); i++ {
		sink += noise(1, i*9001, i*7013, i*12007, -i*3001)
	}
}

// benchRegion walks over a slab two bricks thick, as a view does, with the halo.
func benchRegion(i int) hyper.Region {
	i %= 2 * 48 * 48
	r := hyper.Brick{int32(i / 2 % 48), 0, int32(i / 96), int32(i % 2)}.WithHalo()
	r.Max[hyper.Y] = Height + 1
	return r
}

func perColumn(b *testing.B) {
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/512, "ns/column")
}

func BenchmarkGenerate(b *testing.B) {
	t, g := New(1), new(hyper.Grid)
	for i := 0; b.Loop(); i++ {
		g.Load(t, benchRegion(i))
	}
	perColumn(b)
}

func benchGenerateAndMesh(b *testing.B, src hyper.Source, stride int, mesh func([]hyper.Box, *hyper.Grid, hyper.Brick) []hyper.Box) {
	var (
		g     hyper.Grid
		boxes []hyper.Box
		total int
	)
	for i := 0; b.Loop(); i++ {
		g.Load(src, benchRegion(i*stride))
		for y := int64(0); y < Height; y += hyper.BrickHeight {
			boxes = mesh(boxes[:0], &g, g.Region.Min.Step(hyper.Y, y).Brick())
			total += len(boxes)
		}
	}
	perColumn(b)
	b.ReportMetric(float64(total)/float64(b.N), "boxes/op")
}

func BenchmarkGenerateAndMesh(b *testing.B) {
	b.Run("tuned", func(b *testing.B) { benchGenerateAndMesh(b, New(1), 1, new(mesher.Mesher).Greedy) })
	b.Run("plain", func(b *testing.B) { benchGenerateAndMesh(b, plain{New(1)}, 101, mesher.Naive) })
}

// plain is the usual way to make such terrain: the same densities, with their noise taken at every cell that needs
// it. It leaves out soil and features, to its own advantage.
type plain struct{ *Terrain }

func (p plain) Fill(columns []hyper.Column) {
	for _, col := range columns {
		at := spotOf(&col.Foot)
		l := landformAt(p.seed, at)
		for i := range col.Cells {
			y := col.Foot[hyper.Y] + int64(i)
			switch solid := l.solidity(p.seed, at, y) > 0; {
			case solid && l.hollowness(p.seed, at, y) <= 0:
				col.Cells[i] = Stone
			case !solid && y < SeaLevel:
				col.Cells[i] = hyper.Water
			default:
				col.Cells[i] = hyper.Air
			}
		}
	}
}
