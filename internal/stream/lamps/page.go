package lamps

import (
	"github.com/hypercut/hypercut/hyper"
)

// pageKey is a page's lowest cell over PageSide.
type pageKey = hyper.Cell

// texel is one lit cell of a page. Its colour is the square root of the light, which is what gets interpolated.
type texel struct {
	at     uint16
	colour [3]uint8
}

// pager sorts a region's cells into pages, in the order of hyper.Region.Cells.
type pager struct {
	keys   hyper.Region
	stride [4]int64
	cells  [][]texel
}

func newPager(cells hyper.Region) *pager {
	p := new(pager)
	for a := range cells.Min {
		p.keys.Min[a], p.keys.Max[a] = cells.Min[a]>>3-1, cells.Max[a]>>3+1
	}
	n := p.keys.Size()
	p.stride = [4]int64{n[1], 1, n[1] * n[0], n[1] * n[0] * n[2]}
	p.cells = make([][]texel, n[0]*n[1]*n[2]*n[3])
	return p
}

// add puts a cell in its own page, and in those before it whose extra layer it is in.
func (p *pager) add(x, y, z, w int64, colour [3]uint8) {
	texelStride := [4]int64{1, PageTexels, PageTexels * PageTexels, PageTexels * PageTexels * PageTexels}
	var page, at, shared int64
	for a, v := range [4]int64{x, y, z, w} {
		page += (v>>3 - p.keys.Min[a]) * p.stride[a]
		at += (v & 7) * texelStride[a]
		if v&7 == 0 {
			shared |= 1 << a
		}
	}
	p.cells[page] = append(p.cells[page], texel{uint16(at), colour})
	// This runs through every subset of the shared axes.
	for before := shared; before != 0; before = (before - 1) & shared {
		otherPage, otherAt := page, at
		for a := range 4 {
			back := before >> a & 1
			otherPage -= back * p.stride[a]
			otherAt += back * PageSide * texelStride[a]
		}
		p.cells[otherPage] = append(p.cells[otherPage], texel{uint16(otherAt), colour})
	}
}

// Page is a page's texels, x fastest, then y, z and w. Alpha marks the cells that light has reached.
type Page [PageTexels * PageTexels * PageTexels * PageTexels][4]uint8
