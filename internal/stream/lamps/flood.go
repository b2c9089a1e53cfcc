// Package lamps floods lamps' light through the lattice in all four axes, and keeps it in sparse 4D pages.
// Like a mesh, light is worked out once and serves every cut: the shader looks it up by lattice position.
package lamps

import (
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/traits"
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

	// Sources are quickest a few neighbouring columns at a time.
	columns := make([]hyper.Column, 0, size[0]*size[2]*size[3])
	const tile = 8
	tiles := hyper.Cell{(size[0] + tile - 1) / tile, 1, (size[2] + tile - 1) / tile, (size[3] + tile - 1) / tile}
	for t := range (hyper.Region{Max: tiles}).Cells() {
		for i := range int64(tile * tile * tile) {
			x, z, w := t[0]*tile+i%tile, t[2]*tile+i/tile%tile, t[3]*tile+i/(tile*tile)
			outside := func(v, size int64) int64 { return max(Reach-v, v+1+Reach-size, 0) }
			dx, dz, dw := outside(x, size[0]), outside(z, size[2]), outside(w, size[3])
			if dx*dx+dz*dz+dw*dw < Reach*Reach {
				at := ((w*size[2]+z)*size[0] + x) * size[1]
				columns = append(columns, hyper.Column{Foot: g.Region.Min.Add(hyper.Cell{x, 1, z, w}), Cells: g.Cells[at+1 : at+size[1]-1]})
			}
		}
	}
	src.Fill(columns)
	return g
}

// front is a cell that the light has reached.
type front struct {
	index  int32
	lamp   int32
	offset [4]int8 // from its lamp
	square int16   // the offset's length, squared
	steps  int8
}

func (p patch) flood(src hyper.Source, lamps []hyper.Cell) {
	g := surroundings(src, lamps)
	size := g.Region.Size()
	stride := [4]int32{int32(size[1]), 1, int32(size[1] * size[0]), int32(size[1] * size[0] * size[2])}
	queue, colours := make([]front, 0, 1<<15), make([][3]float64, len(lamps))
	for i, c := range lamps {
		queue = append(queue, front{index: int32(g.Index(c)), lamp: int32(i)})
		for k, v := range traits.Blocks(src)[g.At(c)].Glow.Linear() {
			colours[i][k] = 255 * math.Sqrt(v)
		}
	}
	for head := 0; head < len(queue); head++ {
		from := queue[head]
		if detour*float64(from.steps+1) >= Reach {
			break
		}
		for dir := range 8 {
			a, step := dir&3, 1-2*int8(dir>>2)
			index, square := from.index+stride[a]*int32(step), from.square+int16(2*step*from.offset[a])+1
			if square >= Reach*Reach || g.Cells[index].Opaque() {
				continue
			}
			// A cell that is lit is closed to what comes later, from farther.
			g.Cells[index], queue = hyper.Water+1, append(queue, from)
			to := &queue[len(queue)-1]
			to.index, to.square, to.steps, to.offset[a] = index, square, from.steps+1, from.offset[a]+step
		}
	}

	pages := newPager(g.Region)
	for i := len(lamps); i < len(queue); i++ {
		f := &queue[i]
		distance := max(math.Sqrt(float64(f.square)), detour*float64(f.steps))
		c, level, lamp := &colours[f.lamp], (1-distance/Reach)*(1-distance/(2*Reach)), &lamps[f.lamp]
		pages.add(lamp[0]+int64(f.offset[0]), lamp[1]+int64(f.offset[1]), lamp[2]+int64(f.offset[2]), lamp[3]+int64(f.offset[3]),
			[3]uint8{uint8(c[0] * level), uint8(c[1] * level), uint8(c[2] * level)})
	}
	i := 0
	for key := range pages.keys.Cells() {
		if i++; len(pages.cells[i-1]) > 0 {
			p[key] = append(p[key], pages.cells[i-1]...)
		}
	}
}

// pager sorts a region's cells into pages, in the order of hyper.Region.Cells.
type pager struct {
	keys   hyper.Region
	stride [4]int64
	cells  [][]lit
}

func newPager(cells hyper.Region) *pager {
	p := new(pager)
	for a := range cells.Min {
		p.keys.Min[a], p.keys.Max[a] = cells.Min[a]>>3-1, cells.Max[a]>>3+1
	}
	n := p.keys.Size()
	p.stride, p.cells = [4]int64{n[1], 1, n[1] * n[0], n[1] * n[0] * n[2]}, make([][]lit, n[0]*n[1]*n[2]*n[3])
	return p
}

// add puts a cell in its own page, and in those before it whose extra layer it is in.
func (p *pager) add(x, y, z, w int64, colour [3]uint8) {
	texelStride := [4]int64{1, PageTexels, PageTexels * PageTexels, PageTexels * PageTexels * PageTexels}
	var page, at, shared int64
	for a, v := range [4]int64{x, y, z, w} {
		page, at = page+(v>>3-p.keys.Min[a])*p.stride[a], at+v&7*texelStride[a]
		if v&7 == 0 {
			shared |= 1 << a
		}
	}
	p.cells[page] = append(p.cells[page], lit{uint16(at), colour})
	for before := shared; before != 0; before = (before - 1) & shared {
		page, at := page, at
		for a := range 4 {
			page, at = page-before>>a&1*p.stride[a], at+before>>a&1*PageSide*texelStride[a]
		}
		p.cells[page] = append(p.cells[page], lit{uint16(at), colour})
	}
}
