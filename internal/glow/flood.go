// Package glow floods lamps' light through the lattice in all four axes, and keeps it in sparse 4D pages.
// Like a mesh, light is worked out once and serves every cut: the shader looks it up by lattice position.
package glow

import (
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/block"
)

const (
	// Reach is how many cells a lamp's light carries.
	Reach = 12
	// PageSide is a page's cells along each axis. It also holds the next layer, so that it can be interpolated alone.
	PageSide = 8
	// PageTexels is its side with that layer.
	PageTexels = PageSide + 1
	// detour is how far a step counts for at least. Light falls off with the straight distance, which makes round
	// pools, unless the way round a wall is longer by this measure. No straight line is.
	detour = 0.5
)

// pageKey is a page's lowest cell over PageSide.
type pageKey = hyper.Cell

// lit is one cell of a page. Its colour is the square root of the light, which is what gets interpolated.
type lit struct {
	at     uint16
	colour [3]uint8
}

// patch is the light of one stack's lamps.
type patch map[pageKey][]lit

// newPatch floods from lamps that lie within a brick's side of each other along x, z and w.
func newPatch(src hyper.Source, lamps []hyper.Cell) patch {
	p := patch{}
	lamps = slices.SortedStableFunc(slices.Values(lamps), func(a, b hyper.Cell) int { return int(a[hyper.Y] - b[hyper.Y]) })
	for len(lamps) > 0 {
		n := 1
		for n < len(lamps) && lamps[n][hyper.Y] < lamps[0][hyper.Y]+Reach {
			n++
		}
		p.flood(src, lamps[:n])
		lamps = lamps[n:]
	}
	return p
}

// surroundings returns the cells within reach of some lamps. The rest of its region is left opaque.
func surroundings(src hyper.Source, lamps []hyper.Cell) *hyper.Grid {
	bounds := lamps[0].Region()
	for _, c := range lamps {
		for a := range c {
			bounds.Min[a], bounds.Max[a] = min(bounds.Min[a], c[a]), max(bounds.Max[a], c[a]+1)
		}
	}
	margin := hyper.Cell{Reach, Reach, Reach, Reach}
	g := &hyper.Grid{Region: hyper.Region{Min: bounds.Min.Sub(margin), Max: bounds.Max.Add(margin)}}
	size := g.Region.Size()
	g.Cells = slices.Repeat([]hyper.Block{hyper.Water + 1}, int(size[0]*size[1]*size[2]*size[3]))

	var columns []hyper.Column
	feet := g.Region
	feet.Max[hyper.Y] = feet.Min[hyper.Y] + 1
	for foot := range feet.Cells() {
		var dd int64
		for _, a := range [...]int{hyper.X, hyper.Z, hyper.W} {
			d := max(bounds.Min[a]-foot[a], foot[a]+1-bounds.Max[a], 0)
			dd += d * d
		}
		if dd < Reach*Reach {
			foot[hyper.Y]++
			columns = append(columns, hyper.Column{Foot: foot, Cells: g.Cells[g.Index(foot):][:size[hyper.Y]-2]})
		}
	}
	// Sources are quickest a brick at a time.
	slices.SortStableFunc(columns, func(a, b hyper.Column) int {
		p, q := a.Foot.Brick(), b.Foot.Brick()
		return slices.Compare(p[:], q[:])
	})
	src.Fill(columns)
	return g
}

// front is a cell that the light has reached.
type front struct {
	index  int32
	lamp   int32
	offset [4]int8 // from its lamp
	steps  int8
}

func (p patch) flood(src hyper.Source, lamps []hyper.Cell) {
	g := surroundings(src, lamps)
	size := g.Region.Size()
	stride := [4]int32{int32(size[1]), 1, int32(size[1] * size[0]), int32(size[1] * size[0] * size[2])}
	queue, colours := make([]front, 0, 1<<14), make([][3]float64, len(lamps))
	for i, c := range lamps {
		queue = append(queue, front{index: int32(g.Index(c)), lamp: int32(i)})
		for k, v := range block.Table[g.At(c)].Glow.Linear() {
			colours[i][k] = 255 * math.Sqrt(v)
		}
	}
	for head := 0; head < len(queue); head++ {
		from := queue[head]
		for dir := range hyper.Dir(8) {
			to, a, step := from, dir.Axis(), 1-2*int8(dir>>2)
			if to.index += stride[a] * int32(step); g.Cells[to.index].Opaque() {
				continue
			}
			to.offset[a] += step
			to.steps++
			offset := hyper.Cell{int64(to.offset[0]), int64(to.offset[1]), int64(to.offset[2]), int64(to.offset[3])}
			distance := max(offset.Vec().Len(), detour*float64(to.steps))
			if distance >= Reach {
				continue
			}
			// A cell that is lit is closed to what comes later, from farther.
			g.Cells[to.index], queue = hyper.Water+1, append(queue, to)
			c, level := &colours[to.lamp], (1-distance/Reach)*(1-distance/(2*Reach))
			p.add(lamps[to.lamp].Add(offset), [3]uint8{uint8(c[0] * level), uint8(c[1] * level), uint8(c[2] * level)})
		}
	}
}

// add puts a cell in its own page, and in those before it whose extra layer it is in.
func (p patch) add(c hyper.Cell, colour [3]uint8) {
	var shared uint
	for a := range c {
		if c[a]%PageSide == 0 {
			shared |= 1 << a
		}
	}
	for before := shared; ; before = (before - 1) & shared {
		var key pageKey
		at := int64(0)
		for a := 3; a >= 0; a-- {
			key[a] = c[a]>>3 - int64(before>>a&1)
			at = at*PageTexels + c[a] - key[a]*PageSide
		}
		if p[key] = append(p[key], lit{uint16(at), colour}); before == 0 {
			return
		}
	}
}
