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
	// wanted has those that were found, with the nearest to the eye first.
	found  []wantedPage
	wanted []*wantedPage
	order  []uint64
	// While groups are added, index has for each page of the table its place in found plus one, or offCut.
	index   *[tablePages]int32
	touched []int32
}

const offCut = -1

type wantedPage struct {
	key    pageKey
	groups []group
	sum    uint64 // of the groups' ids
}

func (s *survey) begin(cut *slice.Cut, eye hyper.Cell) {
	s.cut = cut
	for a := range eye {
		s.centre[a] = eye[a] >> 3
	}
	s.found = s.found[:0]
}

// add notes a group in each page that it may light.
func (s *survey) add(g group) {
	if s.index == nil {
		s.index = new([tablePages]int32)
	}
	// These are, along each axis, the pages in reach and the squares of their distances.
	var (
		first   pageKey
		room    [4][5]int64
		squares [4][]int64
	)
	for a := range first {
		first[a] = max((g.Bounds.Min[a]-Reach)>>3, s.centre[a]-TableSide/2)
		last := min((g.Bounds.Max[a]+Reach-2)>>3, s.centre[a]+TableSide/2-1)
		n := 0
		for p := first[a]; p <= last; p++ {
			d := max(p*PageSide+1-g.Bounds.Max[a], g.Bounds.Min[a]-p*PageSide-PageSide, 0)
			room[a][n] = d * d
			n++
		}
		squares[a] = room[a][:n]
	}
	for w, dw := range squares[hyper.W] {
		for z, dz := range squares[hyper.Z] {
			for y, dy := range squares[hyper.Y] {
				for x, dx := range squares[hyper.X] {
					if dx+dy+dz+dw < Reach*Reach {
						s.addTo(pageKey{first[0] + int64(x), first[1] + int64(y), first[2] + int64(z), first[3] + int64(w)}, g)
					}
				}
			}
		}
	}
}

func (s *survey) addTo(key pageKey, g group) {
	at := tableIndex(key, s.centre)
	if s.index[at] == 0 {
		s.touched = append(s.touched, int32(at))
		s.index[at] = s.enter(key)
	}
	if s.index[at] != offCut {
		p := &s.found[s.index[at]-1]
		p.groups = append(p.groups, g)
		p.sum += g.id
	}
}

// enter lists a page if the cut needs it, and returns its entry for the index.
func (s *survey) enter(key pageKey) int32 {
	// A surface is lit by the cell in front of it, which may be a little off the cut.
	if !s.cut.Meets(grow(pageRegion(key), 1)) {
		return offCut
	}
	s.found = slices.Grow(s.found, 1)[:len(s.found)+1]
	p := &s.found[len(s.found)-1]
	*p = wantedPage{key: key, groups: p.groups[:0]}
	return int32(len(s.found))
}

func (s *survey) end() {
	for _, at := range s.touched {
		s.index[at] = 0
	}
	s.touched = s.touched[:0]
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
func isInRange(g *cache.LampGroup, eye hyper.Cell, normal hyper.Vec) bool {
	half := g.Bounds.Size().Sub(hyper.Cell{1, 1, 1, 1}).Vec().Scale(0.5)
	offset := g.Bounds.Min.Sub(eye).Vec().Add(half)
	off := math.Abs(offset.Dot(normal))
	for a := range half {
		off -= float64(half[a] * math.Abs(normal[a]))
	}
	return off < Reach+1 && offset.Len()-half.Len() < Range+Reach/2
}
