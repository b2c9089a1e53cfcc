package cache

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

func TestASlabIsTheStacksThatTheCutMeets(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	var s Slab
	for i := range 60 {
		pose := slice.Pose{Eye: home.Eye, Angles: hyper.Angles{ZW: hyper.Angle(rng.Uint32()), XW: hyper.Angle(rng.Uint32())}}
		if i%3 == 0 {
			pose.Angles.ZW, pose.Angles.XW = pose.Angles.ZW<<29, pose.Angles.XW<<29
		} else {
			pose = pose.Walk(slice.Vec{9 * rng.Float64(), 0, 0})
		}
		s.Set(pose, 10+30*rng.Float64(), Extent{Layers: 3})
		centre := KeyOf(s.EyeCell())
		inSlab := map[Key]int{}
		for at, e := range s.Entries {
			inSlab[e.Key] = at
		}
		checkEntries(t, &s)
		for c := range (hyper.Region{Min: hyper.Cell{-7, 0, -7, -7}, Max: hyper.Cell{8, 1, 8, 8}}).Cells() {
			key := Key{centre[0] + int32(c[0]), centre[1] + int32(c[2]), centre[2] + int32(c[3])}
			nearest := math.Inf(1)
			solid := s.Cut.Solid(key.Brick(0).Region(), pose.Eye)
			for _, face := range solid {
				for _, corner := range face {
					nearest = min(nearest, math.Hypot(corner[0], corner[2]))
				}
			}
			at, listed := inSlab[key]
			if listed && (solid == nil || float64(s.Entries[at].Distance) > nearest+1e-3) || !listed && nearest < s.Radius {
				t.Fatalf("%v: stack %v is %v away, and listed is %v", pose, key, nearest, listed)
			}
			for a := range key {
				inner := key
				inner[a] -= min(max(key[a]-centre[a], -1), 1)
				if before, ok := inSlab[inner]; ok && listed && before > at {
					t.Fatalf("%v: %v comes before %v, which may hide it", pose, key, inner)
				}
			}
		}
	}
}

func TestALooseSlabIsTheStacksThatAnyCutMeets(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	var s Slab
	for i := range 60 {
		pose := slice.Pose{Eye: hyper.Cell{-3e9, rng.Int64N(300) - 90, 5, 2e9}.Corner()}
		pose.Angles = hyper.Angles{
			ZW: hyper.Angle(rng.Uint32() << (i % 32)),
			XW: hyper.Angle(rng.Uint32()),
			YW: hyper.Angle(rng.Uint32()<<(i/2)) | hyper.QuarterTurn,
		}
		centre := KeyOf(pose.Eye.Cell())
		extent := Extent{
			Base: -1, Layers: 3, Bounded: i%2 == 0,
			First: Key{centre[0] - 2, centre[1], centre[2] - 9},
			Last:  Key{centre[0] + 9, centre[1] + 1, centre[2]},
		}
		s.Set(pose, 30, extent)
		checkEntries(t, &s)
		listed := map[Key]bool{}
		for _, e := range s.Entries {
			listed[e.Key] = true
		}
		for c := range (hyper.Region{Min: hyper.Cell{-6, 0, -6, -6}, Max: hyper.Cell{7, 1, 7, 7}}).Cells() {
			key := Key{centre[0] + int32(c[0]), centre[1] + int32(c[2]), centre[2] + int32(c[3])}
			inside := !extent.Bounded || c[0] >= -2 && c[2] >= 0 && c[2] <= 1 && c[3] <= 0
			met := s.Cut.Meets(key.Brick(-1).Region().Union(key.Brick(1).Region()))
			if want := inside && met && key.Middle(pose.Eye).Len() < 30+6.9282; listed[key] != want {
				t.Fatalf("%v: that %v is listed is not %v", pose, key, want)
			}
		}
	}
}

// checkEntries checks each entry's heights against the cut, and the way inward from it.
func checkEntries(t *testing.T, s *Slab) {
	t.Helper()
	for at, e := range s.Entries {
		for y := range int32(s.Top() - s.Bottom()) {
			layer := e.Key.Brick(s.Base).Region()
			layer.Min[hyper.Y] += int64(y)
			layer.Max[hyper.Y] = layer.Min[hyper.Y] + 1
			if s.Cut.Meets(layer) != (y >= e.Low && y < e.High) {
				t.Fatalf("%v: %+v is wrong at height %d", s.Pose, e, y)
			}
		}
		for axis, own := range e.Key {
			if own == s.Centre[axis] {
				continue
			}
			inner := e.Key
			inner[axis] -= min(max(own-s.Centre[axis], -1), 1)
			want := slices.IndexFunc(s.Entries, func(e Entry) bool { return e.Key == inner })
			if got := s.Inward(at, axis); got != want || got > at {
				t.Fatalf("%v: before entry %d along %d is %d, want %d", s.Pose, at, axis, got, want)
			}
		}
	}
}
