package terrain4d

import (
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/mesher"
)

func BenchmarkNoise(b *testing.B) {
	var batch noiseBatch
	crags.place(&batch, 0, lanes, 1, spot{5, 6, 7}, 0)
	for name, run := range map[string]func(int){"tuned": batch.run, "portable": batch.runPortable} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				run(lanes)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/lanes, "ns/point")
		})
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
	t := New(1)
	g := new(hyper.Grid)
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

// plain is the usual way to make such terrain: the same densities, with their noise taken at every cell.
// It leaves out soil and features, to its own advantage.
type plain struct{ *Terrain }

func (p plain) Fill(columns []hyper.Column) {
	var b noiseBatch
	for _, col := range columns {
		here := spotOf(&col.Foot)
		l := landformAt(&b, p.seed, here)
		for i := range col.Cells {
			y := col.Foot[hyper.Y] + int64(i)
			at := func(f *field) int64 {
				f.place(&b, 0, 1, p.seed, here, y)
				b.runPortable(1)
				return int64(b.value[0])
			}
			solid := l.solidity(y, at(&crags)) > 0
			mayBeCave := solid && y >= caveFloor && y <= l.caveCeiling()
			cave := mayBeCave && l.hollowness(y, at(&tunnelsA), at(&tunnelsB), at(&caverns)) > 0
			switch {
			case solid && !cave:
				col.Cells[i] = Stone
			case !solid && y < SeaLevel:
				col.Cells[i] = hyper.Water
			default:
				col.Cells[i] = hyper.Air
			}
		}
	}
}
