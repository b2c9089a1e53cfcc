package rigid

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/hypercut/hypercut/hyper"
)

func holds(s *Shape, point vec) bool {
	for normal, offset := range s.Facets() {
		if point.dot(vecOf(normal)) > offset {
			return false
		}
	}
	for axes, radius := range s.Rounds() {
		if point.times(vecOf(axes)).length() > radius {
			return false
		}
	}
	return true
}

func TestVolumesAndMomentsAreThoseOfRandomPoints(t *testing.T) {
	const points = 200_000
	random := rand.New(rand.NewPCG(5, 5))
	for _, name := range Names {
		s := shapeOf(t, name, 1)
		var low, sides hyper.Vec
		for a, axis := range unitAxes {
			low[a] = -s.reach(axis.scale(-1))
			sides[a] = s.reach(axis) - low[a]
		}
		if longest := max(sides[0], sides[1], sides[2], sides[3]); math.Abs(longest-1) > 1e-9 {
			t.Errorf("the longest side of a %s is %v", name, longest)
		}
		count, squares := 0.0, vec{}
		for range points {
			p := vecOf(low).add(vecOf(sides).times(vec{random.Float64(), random.Float64(), random.Float64(), random.Float64()}))
			if holds(&s, p) {
				count++
				squares = squares.add(p.times(p))
			}
		}
		volume, tolerance := count/points*sides[0]*sides[1]*sides[2]*sides[3], 4/math.Sqrt(count)
		if moments := squares.scale(1 / count); math.Abs(volume/s.volume-1) > tolerance ||
			moments.sub(s.moments).length() > tolerance*s.moments.length() {
			t.Errorf("a %s has %v and %v, and its points give %v and %v", name, s.volume, s.moments, volume, moments)
		}
	}
}

func randomlyPlaced(t *testing.T, random *rand.Rand, name string, spread float64) *placed {
	sizes := []float64{0.5 + random.Float64()}
	if name == Box {
		sizes = []float64{0.2 + random.Float64(), 0.2 + 2*random.Float64(), 1, 0.2 + random.Float64()}
	}
	return &placed{new(shapeOf(t, name, sizes...)), new(Turned(randomBivector(random)).matrix()), randomVec(random).scale(spread)}
}

// widestGap climbs to it from many directions, knowing nothing of the shapes but how far they reach.
func widestGap(random *rand.Rand, a, b *placed) float64 {
	normal, best := up, math.Inf(-1)
	for i := range 4000 {
		try := normal.plus(3*math.Pow(0.998, float64(i)), randomVec(random)).unit()
		if gap := gapAlong(a, b, try); gap > best {
			normal, best = try, gap
		}
	}
	return best
}

func TestNoDirectionSeparatesTwoShapesBetterThanTheOneFound(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	var p patch
	for try := range 300 {
		names := [2]string{Names[try%8], Names[try/8%8]}
		if try >= 200 {
			names = [2]string{Box, Box}
		}
		a, b := randomlyPlaced(t, random, names[0], 0), randomlyPlaced(t, random, names[1], 1)
		// They are brought together until they just overlap, as they do at rest.
		for range 30 {
			s := separate(a, b, 10)
			b.centre = b.centre.plus(-0.003-s.gap, s.normal)
		}
		found := separate(a, b, 10)
		if best := widestGap(random, a, b); best > found.gap+2*facetBias {
			t.Errorf("%v: the gap is %v, not %v", names, best, found.gap)
		}
		touches := p.find(a, b, found, margin)
		if len(touches) == 0 {
			t.Errorf("%v: they overlap by %v, and touch nowhere", names, -found.gap)
		}
		for _, touch := range touches {
			dot := &placed{&Shape{Ball, ballForm, allOf(1e-6)}, &unitAxes, touch.point}
			if toA, toB := separate(dot, a, 10).gap, separate(dot, b, 10).gap; toA > 0.01 || toB > margin+0.01 {
				t.Errorf("%v: a touch is %v from one and %v from the other", names, toA, toB)
			}
		}
	}
}

func TestRaysAndOverlapsAgreeWithPoints(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	hits := 0
	for try := range 200 {
		s := NewSystem(floor)
		b := add(t, s, shapeOf(t, Names[try%len(Names)], 2), hyper.Vec{0, 5}, turnedAtRandom(random))
		from := randomVec(random).unit().scale(3)
		way := randomVec(random).scale(0.4).sub(from).unit()
		want := math.Inf(1)
		for d := 6.0; d > 0; d -= 0.002 {
			if holds(b.Shape(), b.axes.undo(from.plus(d, way))) {
				want = d
			}
		}
		start := b.Position().Add(from.array())
		hit, ok := s.Cast(start, way.array(), 6)
		if ok && holds(b.Shape(), b.axes.undo(from.plus(hit.Distance+1e-6, way))) {
			// It may graze the body between two of the points.
			want = min(want, hit.Distance+1e-6)
		}
		if ok != (want < 6) || ok && (hit.Body != b || math.Abs(hit.Distance-want) > 0.002) {
			t.Fatalf("a ray meets a %s at %v, not %v", b.Shape().name, hit.Distance, want)
		}
		if ok {
			hits++
			if len(s.Within(start, want+0.01)) != 1 || len(s.Within(start, 2.99-b.Shape().Radius())) != 0 {
				t.Errorf("a ball about the ray's start is wrong about a %s", b.Shape().name)
			}
		}
	}
	down, ok := NewSystem(floor).Cast(origin.Corner().Add(hyper.Vec{0.2, 3}), hyper.Vec{0, -0.6, 0, 0.8}, 9)
	if hits < 100 || !ok || down.Body != nil || math.Abs(down.Distance-5) > 1e-9 {
		t.Errorf("%d rays hit, and one meets the floor at %v", hits, down)
	}
}

func TestFacingGivesACutsOwnAxes(t *testing.T) {
	angles := hyper.Angles{ZW: hyper.Radians(0.45), XW: hyper.Radians(-1.1), YW: hyper.Radians(0.3)}
	f := angles.Frame()
	for a, axis := range Facing(angles).Axes() {
		if want := [...]hyper.Vec{f.U, f.Up, f.V, f.N}[a]; axis.Sub(want).Len() > 1e-8 {
			t.Errorf("axis %d goes to %v, not %v", a, axis, want)
		}
	}
}
