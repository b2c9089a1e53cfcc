package lamps

import (
	"cmp"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

const (
	// TableSide is how many pages the table spans along each axis, around the eye.
	TableSide = 16
	// Range is how far from the eye light is drawn. Lamps beyond it shine, but light nothing.
	Range = (TableSide/2 - 1) * PageSide
	// Slots is how many pages the GPU holds. If more are lit, the nearest are kept.
	Slots = 1024
)

// Atlas says which pages a cut needs, and where the GPU keeps them.
type Atlas struct {
	// Origin is the table's lowest cell.
	Origin hyper.Cell
	// Table has for each page, x fastest, its slot plus one, or 0 if it is dark.
	Table *[TableSide * TableSide * TableSide * TableSide]uint16
	// Contents changes for a slot when its page does, and is 0 while it is free.
	Contents [Slots]uint64
	// Version changes whenever anything above does.
	Version uint64

	lights []*stackLight  // those in use
	keys   [Slots]pageKey // the page in each slot
	slotOf map[pageKey]int
	wanted map[pageKey]uint64 // for each page that is needed, the sum of the ids of its lights
	order  []pageKey
	serial uint64        // the newest of Contents
	sums   [Slots]uint64 // what wanted had for each slot when its Contents last changed
}

// Fill writes the page in a slot. Where lamps overlap the brighter wins, so their order does not matter.
func (a *Atlas) Fill(page *Page, slot int) {
	clear(page[:])
	for _, s := range a.lights {
		for _, c := range s.patch[a.keys[slot]] {
			t := &page[c.at]
			*t = [4]uint8{max(t[0], c.colour[0]), max(t[1], c.colour[1]), max(t[2], c.colour[2]), 255}
		}
	}
}

// place gives a slot to each page of a.lights that the cut passes near.
func (a *Atlas) place(cut *slice.Cut, eye hyper.Cell) {
	if a.Table == nil {
		a.Table = new([TableSide * TableSide * TableSide * TableSide]uint16)
		a.slotOf = map[pageKey]int{}
		a.wanted = map[pageKey]uint64{}
	}
	var centre pageKey
	for i := range eye {
		centre[i] = eye[i] >> 3
		a.Origin[i] = (centre[i] - TableSide/2) * PageSide
	}
	a.findWanted(cut, centre)

	for key, slot := range a.slotOf {
		if _, ok := a.wanted[key]; !ok {
			delete(a.slotOf, key)
			a.Contents[slot] = 0
		}
	}
	clear(a.Table[:])
	free := 0
	for key, sum := range a.wanted {
		slot, kept := a.slotOf[key]
		if !kept {
			for a.Contents[free] != 0 {
				free++
			}
			slot = free
			a.slotOf[key] = free
			a.keys[free] = key
		}
		if !kept || a.sums[slot] != sum {
			a.serial++
			a.Contents[slot] = a.serial
			a.sums[slot] = sum
		}
		at := int64(0)
		for i := 3; i >= 0; i-- {
			at = at*TableSide + key[i] - centre[i] + TableSide/2
		}
		a.Table[at] = uint16(slot + 1)
	}
	a.Version++
}

// findWanted notes each page that is needed, with a sum that tells which patches light it.
func (a *Atlas) findWanted(cut *slice.Cut, centre pageKey) {
	clear(a.wanted)
	for _, s := range a.lights {
		for _, key := range s.pages {
			d := key.Sub(centre)
			low := hyper.Cell{key[0]*PageSide - 1, key[1]*PageSide - 1, key[2]*PageSide - 1, key[3]*PageSide - 1}
			// A surface is lit by the cell in front of it, which may be a little off the cut.
			const side = PageTexels + 2
			inTable := min(d[0], d[1], d[2], d[3]) >= -TableSide/2 && max(d[0], d[1], d[2], d[3]) < TableSide/2
			if inTable && cut.Meets(hyper.Region{Min: low, Max: low.Add(hyper.Cell{side, side, side, side})}) {
				a.wanted[key] += s.id
			}
		}
	}
	if len(a.wanted) > Slots {
		a.dropFarthest(centre)
	}
}

// dropFarthest leaves as many wanted pages as there are slots.
func (a *Atlas) dropFarthest(centre pageKey) {
	a.order = a.order[:0]
	for key := range a.wanted {
		a.order = append(a.order, key)
	}
	slices.SortFunc(a.order, func(p, q pageKey) int {
		return cmp.Or(cmp.Compare(p.Sub(centre).Vec().Len(), q.Sub(centre).Vec().Len()), slices.Compare(p[:], q[:]))
	})
	for _, key := range a.order[Slots:] {
		delete(a.wanted, key)
	}
}
