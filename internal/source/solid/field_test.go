package solid

import (
	"math/rand/v2"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/contour"
)

func TestTheFieldOfAShapeHasItsFormulaAndPrunesNothingThatMatters(t *testing.T) {
	rng := rand.New(rand.NewPCG(17, 2))
	within := func(reach float64) (v hyper.Vec) {
		for a := range v {
			v[a] = reach * (2*rng.Float64() - 1)
		}
		return v
	}
	var inside, pruned, crossings int
	for i := range 400 {
		s := randomShape(rng, 1+i%5)
		for range 40 {
			reach := 2 * rng.Float64() * rng.Float64()
			place := contour.Place{Centre: within(3), Reach: hyper.Vec{reach, reach, reach, reach}, Radius: 2 * reach}
			near, crosses := s.node.Near(place)
			if !crosses {
				pruned++
			}
			for range 8 {
				p, way := place.Centre.Add(within(reach)), within(1).Unit()
				holds := s.node.Holds(p)
				if holds != (near != nil && near.Holds(p)) || !crosses && holds != (near != nil) {
					t.Fatalf("shape %d, pruned for %v, differs at %v", i, place, p)
				}
				// A grid's cells are interpolated, so its formula no longer holds.
				if s.node.FinestGrid() == 0 && holds != (s.at(p) != untouched) {
					t.Fatalf("shape %d holds %v: %v", i, p, holds)
				}
				if !holds {
					continue
				}
				inside++
				b := s.node.Block(p)
				if near.Block(p) != b || s.node.FinestGrid() == 0 && b != s.at(p) || p.Dot(way) > s.node.Reach(way) {
					t.Fatalf("shape %d has the wrong block at %v, or reaches farther than it says", i, p)
				}
				if out := p.Add(way); s.node.FinestGrid() == 0 && !s.node.Holds(out) {
					crossings++
					checkNormal(t, s.node, p, out)
				}
			}
		}
	}
	if min(inside, pruned, crossings) < 1000 {
		t.Errorf("only %d points are inside, %d places pruned and %d normals tried", inside, pruned, crossings)
	}
}

// checkNormal holds the normal between a point inside and one outside to leading out of the shape.
func checkNormal(t *testing.T, n *Node, in, out hyper.Vec) {
	t.Helper()
	for range 22 {
		if middle := in.Add(out).Scale(0.5); n.Holds(middle) {
			in = middle
		} else {
			out = middle
		}
	}
	step := n.Normal(in, out).Outward.Unit().Scale(1e-6)
	if !n.Holds(in.Sub(step)) || n.Holds(in.Add(step)) {
		t.Fatalf("the normal at %v does not lead out", in)
	}
}
