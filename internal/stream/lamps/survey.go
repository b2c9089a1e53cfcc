package lamps

import (
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/stream/cache"
	"github.com/hypercut/hypercut/slice"
)

// survey lists the pages that a cut passes near and that are in reach of a lamp.
type survey struct {
	cut    *slice.Cut
	centre pageKey
	// slack is how many cells the cut and the eye may move before another is needed.
	slack int64
	// The cut passes near a page while its level there is from 0 up to span. This is its level in the centre.
	level int64
	span  uint64
	// wanted has those that were found, with the nearest to the eye first.
	found  []wantedPage
	wanted []*wantedPage
	order  []uint64
	// While groups are added, index has for each page of the table its place in found plus one.
	index *[tablePages]int32
}

type wantedPage struct {
	key    pageKey
	groups []group
	sum    uint64 // of the groups' ids
}

// covers reports whether it will do for another pose than the one that it is of.
func (s *survey) covers(surveyed, other slice.Pose) bool {
	from, to := surveyed.Cut(), other.Cut()
	turn := to.Frame().N.Sub(from.Frame().N).Len()
	return other.Eye.Sub(surveyed.Eye).Len()+Range*turn < float64(s.slack)
}

func (s *survey) begin(cut *slice.Cut, eye hyper.Cell) {
	s.cut = cut
	for a := range eye {
		s.centre[a] = eye[a] >> 3
	}
	// A surface is lit by the cell in front of it, which may be a little off the cut.
	near := grow(pageRegion(s.centre), 1+s.slack)
	s.level, s.span = cut.Level(near.Min), 0
	for a, normal := range cut.Normal() {
		s.level -= min(normal, 0) * near.Size()[a]
		s.span += uint64(max(normal, -normal) * near.Size()[a])
	}
	s.found = s.found[:0]
}

// step is a page along one axis, on the way through those that a group may light.
type step struct {
	page int64
	// square is that of its distance from the group, and level what it takes from the cut's.
	square, level int64
}

// add notes a group in each page that it may light.
func (s *survey) add(g group) {
	if s.index == nil {
		s.index = new([tablePages]int32)
	}
	var room [4][5]step
	var steps [4][]step
	for a, normal := range s.cut.Normal() {
		first := max((g.Bounds.Min[a]-Reach)>>3, s.centre[a]-TableSide/2)
		last := min((g.Bounds.Max[a]+Reach-2)>>3, s.centre[a]+TableSide/2-1)
		steps[a] = room[a][:max(last-first+1, 0)]
		for i := range steps[a] {
			p := first + int64(i)
			d := max(p*PageSide+1-g.Bounds.Max[a], g.Bounds.Min[a]-p*PageSide-PageSide, 0)
			steps[a][i] = step{p, d * d, (p - s.centre[a]) * PageSide * normal}
		}
	}
	for _, w := range steps[hyper.W] {
		for _, z := range steps[hyper.Z] {
			for _, y := range steps[hyper.Y] {
				square, level := w.square+z.square+y.square, s.level-w.level-z.level-y.level
				for _, x := range steps[hyper.X] {
					if uint64(level-x.level) < s.span && square+x.square < Reach*Reach {
						s.addTo(pageKey{x.page, y.page, z.page, w.page}, g)
					}
				}
			}
		}
	}
}

func (s *survey) addTo(key pageKey, g group) {
	at := tableIndex(key, s.centre)
	if s.index[at] == 0 {
		s.found = slices.Grow(s.found, 1)[:len(s.found)+1]
		p := &s.found[len(s.found)-1]
		*p = wantedPage{key: key, groups: p.groups[:0]}
		s.index[at] = int32(len(s.found))
	}
	p := &s.found[s.index[at]-1]
	p.groups = append(p.groups, g)
	p.sum += g.id
}

func (s *survey) end() {
	for i := range s.found {
		s.index[tableIndex(s.found[i].key, s.centre)] = 0
	}
	// Numbers sort several times faster than pages do.
	s.order = s.order[:0]
	for i := range s.found {
		s.order = append(s.order, rankOf(s.found[i].key.Sub(s.centre))<<32|uint64(i))
	}
	slices.Sort(s.order)
	s.wanted = s.wanted[:0]
	for _, ranked := range s.order {
		s.wanted = append(s.wanted, &s.found[uint32(ranked)])
	}
}

// rankOf orders pages by their distance from the eye's, and then by their keys.
func rankOf(d pageKey) uint64 {
	rank := d[0]*d[0] + d[1]*d[1] + d[2]*d[2] + d[3]*d[3]
	for _, v := range d {
		rank = rank*TableSide + v + TableSide/2
	}
	return uint64(rank)
}

// isInRange reports whether some lamps may light the part of a cut that is near the eye.
func (s *survey) isInRange(g *cache.LampGroup, eye hyper.Cell, normal hyper.Vec) bool {
	half := g.Bounds.Size().Sub(hyper.Cell{1, 1, 1, 1}).Vec().Scale(0.5)
	offset := g.Bounds.Min.Sub(eye).Vec().Add(half)
	off := math.Abs(offset.Dot(normal))
	for a := range half {
		off -= float64(half[a] * math.Abs(normal[a]))
	}
	return off < float64(Reach+1+s.slack) && offset.Len()-half.Len() < Range+Reach/2
}
