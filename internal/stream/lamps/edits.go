package lamps

import (
	"maps"

	"github.com/hypercut/hypercut/hyper"
)

// Invalidate forgets the light that changes in those bricks may alter.
func (l *Lights) Invalidate(bricks []hyper.Brick) {
	l.following.Wait()
	l.stop()
	changed := map[hyper.Brick]bool{}
	for _, b := range bricks {
		changed[b] = true
		if !l.hasEdits {
			l.edited = b.Region()
			l.hasEdits = true
		}
		l.edited = l.edited.Union(b.Region())
		if l.workers[0] != nil {
			for corner := range tilesOf(b.Region()) {
				l.tiles.forget(corner)
			}
		}
	}
	for _, s := range l.stacks {
		for i, g := range s.groups {
			if l.reaches(g, changed) {
				l.floods.forget(g.id)
				s.groups[i] = newGroup(g.LampGroup)
			}
		}
	}
	// Pages that the cut does not need now must not show their old light when it does.
	maps.DeleteFunc(l.pages, func(key pageKey, p *litPage) bool { return p.used != l.surveys && l.isNearEdit(key) })
	// The next Update must survey again.
	clear(l.versions[:])
}

// reaches reports whether a group's light may get to any of some edited bricks.
func (l *Lights) reaches(g group, bricks map[hyper.Brick]bool) bool {
	if d := gaps(g.Bounds, l.edited); max(d[0], d[1], d[2], d[3]) >= Reach {
		return false
	}
	reach := grow(g.Bounds, Reach-1)
	first, last := reach.Min.Brick(), reach.Max.Sub(hyper.Cell{1, 1, 1, 1}).Brick()
	var numbers hyper.Region
	for a := range first {
		numbers.Min[a] = int64(first[a])
		numbers.Max[a] = int64(last[a]) + 1
	}
	for n := range numbers.Cells() {
		b := hyper.Brick{int32(n[0]), int32(n[1]), int32(n[2]), int32(n[3])}
		if bricks[b] && gapSquared(b.Region(), g.Bounds) < Reach*Reach {
			return true
		}
	}
	return false
}

// isNearEdit reports whether light can get from the edited cells to a page.
func (l *Lights) isNearEdit(key pageKey) bool {
	d := gaps(pageRegion(key), l.edited)
	return d[0]+d[1]+d[2]+d[3] <= maxSteps
}
