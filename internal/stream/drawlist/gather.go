package drawlist

import (
	"slices"

	"golang.org/x/sys/cpu"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/parallel"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/internal/voxel/boxfilter"
)

// Polygons are sorted into these, so that each draw has one number of corners.
const (
	walls = iota
	floors
	waterWalls
	waterFloors
	glassWalls
	glassFloors
	classes
)

// gatherer sorts the polygons of picks into classes. The camera has one and the light another, so that both can work at once.
type gatherer struct {
	sorted   [classes][]hyper.Box
	unglazed []hyper.Box
	// slots are those of the geometry from firstSlot on.
	slots     [][4]int32
	firstSlot int
	_         cpu.CacheLinePad
}

// begin says where its slots will be in the geometry.
func (t *gatherer) begin(firstSlot int) { t.slots, t.firstSlot = t.slots[:0], firstSlot }

// putSlots moves its slots there.
func (t *gatherer) putSlots(g *Geometry) {
	if len(t.slots) > 0 {
		g.Slots = append(slices.Grow(g.Slots, t.firstSlot)[:t.firstSlot], t.slots...)
	}
	t.begin(len(g.Slots))
}

// gather sorts the wanted polygons of a list's picks, gives each pick a slot, and empties the list. The anchor is the eye's cell
// in the cutter's lattice.
func (t *gatherer) gather(picks *[lists][]pick, list int, c *Cutter, anchor hyper.Cell) {
	var wanted [8]uint64
	for i := range picks[list] {
		p := &picks[list][i]
		boxes := c.kept(p.result)
		at := p.brick.Min().Sub(anchor)
		slot := hyper.Box(t.firstSlot+len(t.slots)) << SlotShift
		// From a billion cells up, a whole view is far less than a pixel, and would not fit in a slot.
		if len(boxes) == 0 || max(at[hyper.Y], -at[hyper.Y]) > 1<<30 {
			continue
		}
		if list == farList {
			at[hyper.X] = at[hyper.X]<<FarBits | int64(p.farBits)
		}
		t.slots = append(t.slots, [4]int32{int32(at[0]), int32(at[1]), int32(at[2]), int32(at[3])})

		if p.hasGlass {
			boxes = t.takeGlass(boxes, list == cameraList, slot)
		}
		if len(boxes) == 0 {
			continue
		}
		w, f := len(t.sorted[walls]), len(t.sorted[floors])
		ws := slices.Grow(t.sorted[walls], len(boxes)+sortSlack)
		fs := slices.Grow(t.sorted[floors], len(boxes)+sortSlack)
		p.wanted(&wanted)
		moreWalls, moreFloors, wet := sortOpaque(ws[w:cap(ws)], fs[f:cap(fs)], boxes, &wanted, slot)
		t.sorted[walls], t.sorted[floors] = ws[:w+moreWalls], fs[:f+moreFloors]
		if wet && p.water != 0 {
			t.gatherWater(boxes, p.water, slot)
		}
	}
	picks[list] = picks[list][:0]
}

// takeGlass returns some boxes without those of glass, which it adds to their classes if they are wanted.
func (t *gatherer) takeGlass(boxes []hyper.Box, wanted bool, slot hyper.Box) []hyper.Box {
	t.unglazed = t.unglazed[:0]
	for _, b := range boxes {
		if class := glassWalls + isLevel(b); b.Block() != block.Glass {
			t.unglazed = append(t.unglazed, b)
		} else if wanted {
			t.sorted[class] = append(t.sorted[class], b|slot)
		}
	}
	return t.unglazed
}

// gatherWater adds the boxes of water that touch some heights to their classes.
func (t *gatherer) gatherWater(boxes []hyper.Box, heights uint64, slot hyper.Box) {
	for _, b := range boxes {
		if b.Block() == hyper.Water && boxfilter.Heights(b)&heights != 0 {
			class := waterWalls + isLevel(b)
			t.sorted[class] = append(t.sorted[class], b|slot)
		}
	}
}

// flush moves a class of walls, and the floors that go with it, into the geometry.
func (t *gatherer) flush(g *Geometry, class int) List {
	list := t.reserve(g, class)
	t.move(g, class, list.Walls)
	t.move(g, class+1, list.Floors)
	return list
}

// flushWith is flush with a partner's help.
func (t *gatherer) flushWith(partner *parallel.Partner, g *Geometry, class int) List {
	if !partner.IsAwake() {
		return t.flush(g, class)
	}
	list := t.reserve(g, class)
	partner.Both(func() { t.move(g, class, list.Walls) }, func() { t.move(g, class+1, list.Floors) })
	return list
}

// reserve makes room for both classes.
func (t *gatherer) reserve(g *Geometry, class int) (list List) {
	list.Walls = Range{len(g.Polygons), len(t.sorted[class])}
	list.Floors = Range{list.Walls.First + list.Walls.Count, len(t.sorted[class+1])}
	g.Polygons = slices.Grow(g.Polygons, list.Count())[:len(g.Polygons)+list.Count()]
	return list
}

func (t *gatherer) move(g *Geometry, class int, room Range) {
	copy(room.of(g.Polygons), t.sorted[class])
	t.sorted[class] = t.sorted[class][:0]
}
