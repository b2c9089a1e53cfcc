package surface

import (
	"math"

	"github.com/hypercut/hypercut/slice"
)

// point is a place in whole grains.
type point [3]int32

func nearestPoint(v slice.Vec) point {
	return point{int32(math.Round(v[0])), int32(math.Round(v[1])), int32(math.Round(v[2]))}
}

func (p point) vec() slice.Vec { return slice.Vec{float64(p[0]), float64(p[1]), float64(p[2])} }

func (p point) add(q point) point { return point{p[0] + q[0], p[1] + q[1], p[2] + q[2]} }

// within reports whether two points differ by no more than a distance along each axis.
func (p point) within(distance int32, q point) bool {
	return max(p[0]-q[0], q[0]-p[0], p[1]-q[1], q[1]-p[1], p[2]-q[2], q[2]-p[2]) <= distance
}

// bucket returns the cube of 64 grains a side that a point is in. Whole cells fall in the middle of theirs, so that a
// search about one looks in a single bucket.
func (p point) bucket() point { return point{(p[0] + 32) >> 6, (p[1] + 32) >> 6, (p[2] + 32) >> 6} }

// none stands for no point, or no half-edge.
const none = math.MaxUint32

// pointSet numbers points in the order that they come, and finds them by place. It is a hash table of buckets with
// chains, which takes a quarter of the memory of a map.
type pointSet struct {
	at    []point
	next  []uint32 // For each point, the one before it in its chain.
	heads []uint32
}

func (s *pointSet) chain(bucket point) *uint32 {
	hash := uint64(bucket[0])
	hash = hash*0x9e3779b97f4a7c15 + uint64(bucket[1])
	hash = (hash^hash>>29)*0xbf58476d1ce4e5b9 + uint64(bucket[2])
	hash = (hash ^ hash>>32) * 0x94d049bb133111eb
	return &s.heads[int(hash>>33)&(len(s.heads)-1)]
}

// add returns a new number for a point.
func (s *pointSet) add(p point) uint32 {
	if len(s.at) == len(s.heads) {
		s.grow()
	}
	number := uint32(len(s.at))
	s.at = append(s.at, p)
	s.next = append(s.next, none)
	s.link(number)
	return number
}

func (s *pointSet) link(number uint32) {
	head := s.chain(s.at[number].bucket())
	s.next[number] = *head
	*head = number
}

func (s *pointSet) grow() {
	s.heads = make([]uint32, max(2*len(s.heads), 64))
	for i := range s.heads {
		s.heads[i] = none
	}
	for number := range s.at {
		s.link(uint32(number))
	}
}

// find returns the lowest number of a point within a distance of p, or none. As it is the lowest, later points never
// change the answer.
func (s *pointSet) find(p point, distance int32) uint32 {
	found := uint32(none)
	if len(s.at) == 0 {
		return found
	}
	low := p.add(point{-distance, -distance, -distance}).bucket()
	high := p.add(point{distance, distance, distance}).bucket()
	for x := low[0]; x <= high[0]; x++ {
		for y := low[1]; y <= high[1]; y++ {
			for z := low[2]; z <= high[2]; z++ {
				for number := *s.chain(point{x, y, z}); number != none; number = s.next[number] {
					if p.within(distance, s.at[number]) {
						found = min(found, number)
					}
				}
			}
		}
	}
	return found
}
