package lamps

import "github.com/hypercut/hypercut/hyper"

const (
	// TableSide is how many pages the table spans along each axis, around the eye.
	TableSide = 16
	// Range is how far from the eye light is drawn. Lamps beyond it shine, but light nothing.
	Range = (TableSide/2 - 1) * PageSide
	// Slots is how many pages the GPU holds. If more are lit, the nearest are kept.
	Slots = 1024

	tablePages = TableSide * TableSide * TableSide * TableSide
)

// Atlas says which pages a cut needs, and where the GPU keeps them.
type Atlas struct {
	// Origin is the table's lowest cell.
	Origin hyper.Cell
	// Table has for each page, x fastest, its slot plus one, or 0 if it is dark.
	Table *[tablePages]uint16
	// Pages has the page in each slot. A page is never written to.
	Pages [Slots]*Page
	// Contents changes for a slot when its page does, and is 0 while it is free.
	Contents [Slots]uint64
	// Version changes whenever anything above does.
	Version uint64

	slotOf map[pageKey]int
	serial uint64 // the newest of Contents
}

// IsDark reports whether it has no page.
func (a *Atlas) IsDark() bool { return len(a.slotOf) == 0 }

// tableIndex returns a page's place in the table around another.
func tableIndex(key, centre pageKey) int64 {
	const half = TableSide / 2
	x, y, z, w := key[0]-centre[0]+half, key[1]-centre[1]+half, key[2]-centre[2]+half, key[3]-centre[3]+half
	return ((w*TableSide+z)*TableSide+y)*TableSide + x
}

// place gives a slot to each of some pages, which are no more than fit. A page keeps the slot that it has.
func (a *Atlas) place(pages map[pageKey]*Page, centre pageKey) {
	if a.Table == nil {
		a.Table = new([tablePages]uint16)
		a.slotOf = map[pageKey]int{}
	}
	for i := range centre {
		a.Origin[i] = (centre[i] - TableSide/2) * PageSide
	}
	for key, slot := range a.slotOf {
		if pages[key] == nil {
			delete(a.slotOf, key)
			a.Pages[slot] = nil
			a.Contents[slot] = 0
		}
	}
	clear(a.Table[:])
	free := 0
	for key, page := range pages {
		slot, kept := a.slotOf[key]
		if !kept {
			for a.Pages[free] != nil {
				free++
			}
			slot = free
			a.slotOf[key] = free
		}
		if a.Pages[slot] != page {
			a.serial++
			a.Pages[slot] = page
			a.Contents[slot] = a.serial
		}
		a.Table[tableIndex(key, centre)] = uint16(slot + 1)
	}
	a.Version++
}
