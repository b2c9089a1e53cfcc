package lamps

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/terrain4d"
)

// plainLamp is one lamp's light, worked out from the definition.
type plainLamp struct {
	at    hyper.Cell
	peak  [3]float64
	cells hyper.Grid
	// steps is, for each of the cells, the length of the shortest way there through open cells in reach; or 0 for none.
	steps []int
}

func newPlainLamp(src hyper.Source, at hyper.Cell) *plainLamp {
	l := &plainLamp{at: at}
	l.cells.Load(src, around(at, Reach))
	l.peak = peakOf(block.Table[l.cells.At(at)].Glow)
	l.steps = make([]int, len(l.cells.Cells))
	const side = 2*Reach + 1
	stride := [4]int{hyper.Y: 1, hyper.X: side, hyper.Z: side * side, hyper.W: side * side * side}
	frontier := []hyper.Cell{at}
	for steps := 1; len(frontier) > 0; steps++ {
		var next []hyper.Cell
		for _, from := range frontier {
			index := l.cells.Index(from)
			for axis := range 4 {
				for _, by := range [...]int{-1, 1} {
					i := index + by*stride[axis]
					if l.steps[i] != 0 || l.cells.Cells[i].Opaque() {
						continue
					}
					if c := from.Step(axis, int64(by)); c.Sub(at).Vec().Len() < Reach {
						l.steps[i] = steps
						next = append(next, c)
					}
				}
			}
		}
		frontier = next
	}
	return l
}

func (l *plainLamp) texel(c hyper.Cell) [4]uint8 {
	if !l.cells.Region.Contains(c) {
		return [4]uint8{}
	}
	return plainTexel(l.peak, c.Sub(l.at), l.steps[l.cells.Index(c)])
}

// peakOf returns the texel values of a colour at full strength.
func peakOf(colour block.RGB) (peak [3]float64) {
	for k, v := range colour.Linear() {
		peak[k] = 255 * math.Sqrt(v)
	}
	return peak
}

// glowPeak is that of the block terrain4d.Glow.
var glowPeak = peakOf(block.Table[terrain4d.Glow].Glow)

// plainTexel returns the light at an offset from a lamp, given the steps that lead there.
func plainTexel(peak [3]float64, offset hyper.Cell, steps int) (texel [4]uint8) {
	if steps == 0 {
		return texel
	}
	distance := max(offset.Vec().Len(), float64(steps)/2)
	if distance >= Reach {
		return texel
	}
	level := (1 - distance/Reach) * (1 - distance/(2*Reach))
	for k, v := range peak {
		texel[k] = uint8(v * level)
	}
	texel[3] = 255
	return texel
}

func brighter(a, b [4]uint8) [4]uint8 {
	return [4]uint8{max(a[0], b[0]), max(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])}
}

// check compares the atlas with the light of some lamps, each of which is alone in its group. Every texel of every
// page must be right, and no lit cell that the cut meets may lack its page.
func (f *fixture) check(at ...hyper.Cell) {
	f.t.Helper()
	slots := f.slots()
	cut := f.pose.Cut()
	var lamps []*plainLamp
	for _, c := range at {
		l := newPlainLamp(f.room, c)
		lamps = append(lamps, l)
		i := 0
		for c := range l.cells.Region.Cells() {
			if l.steps[i] > 0 && cut.Meets(c.Region()) && l.texel(c)[3] != 0 {
				if _, ok := slots[pageOf(c)]; !ok {
					f.t.Fatalf("%v is lit and in the cut, but has no page", c)
				}
			}
			i++
		}
	}
	for corner, slot := range slots {
		f.checkPage(corner, slot, func(c hyper.Cell) (want [4]uint8) {
			for _, l := range lamps {
				want = brighter(want, l.texel(c))
			}
			return want
		})
	}
}

// checkPage compares a slot's texels with some light, those of the layer that it shares with the next pages too.
func (f *fixture) checkPage(corner hyper.Cell, slot int, light func(hyper.Cell) [4]uint8) {
	f.t.Helper()
	page := *f.atlas.Pages[slot]
	for i, got := range &page {
		c := corner.Add(digits(i, PageTexels))
		if want := light(c); got != want {
			f.t.Fatalf("the page at %v has %v for %v, want %v", corner, got, c, want)
		}
	}
	if page == (Page{}) {
		f.t.Fatalf("the page at %v is dark, and takes a slot", corner)
	}
}
