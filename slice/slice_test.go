package slice

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/testenv"
)

func forRandomPoses(n int, f func(*rand.Rand, Pose, *Cut)) {
	rng := rand.New(rand.NewPCG(7, uint64(n)))
	for range n {
		var p Pose
		p.Eye, p.Angles = testenv.RandomPose(rng)
		cut := p.Cut()
		f(rng, p, &cut)
	}
}

func TestNoTies(t *testing.T) {
	forRandomPoses(2000, func(_ *rand.Rand, p Pose, cut *Cut) {
		if d := cut.Distance(p.Eye.Cell().Corner()); math.Abs(d) < 4e-7 {
			t.Fatalf("%v: a corner is %g from the cut", p, d)
		}
		if d := cut.Distance(p.Eye); math.Abs(d) > 5.1e-7 {
			t.Fatalf("%v: the eye is %g from its cut", p, d)
		}
	})
}

func TestOneLayer(t *testing.T) {
	at := hyper.Cell{-5, 2, 3e9, 3}
	for i := range 64 {
		q := func(k int) hyper.Angle { return hyper.Angle(k&3) * hyper.QuarterTurn }
		cut := Through(at.Corner(), hyper.Angles{ZW: q(i), XW: q(i >> 2), YW: q(i >> 4)})
		axis := cut.steepestAxis()
		if !cut.Meets(at.Region()) || cut.Meets(at.Step(axis, -1).Region()) || cut.Meets(at.Step(axis, 1).Region()) {
			t.Errorf("normal %v does not show the high layer alone", cut.normal)
		}
	}
}

func TestTurningPivotsAndReverses(t *testing.T) {
	forRandomPoses(1000, func(rng *rand.Rand, p Pose, _ *Cut) {
		p = p.Walk(Vec{rng.NormFloat64() * 50, 1, rng.NormFloat64()})
		_, by := testenv.RandomPose(rng)
		turned := p.Turn(by)
		if turned.Eye != p.Eye || turned.Turn(hyper.Angles{}.Sub(by)).Cut() != p.Cut() {
			t.Fatalf("%v turned by %v", p, by)
		}
	})
}

func TestTravelReverses(t *testing.T) {
	forRandomPoses(1000, func(rng *rand.Rand, p Pose, cut *Cut) {
		d := hyper.Fixed(rng.Int64N(2e12) - 1e12)
		a, b := d/TravelStep*TravelStep, hyper.Fixed(rng.IntN(999))*TravelStep
		if p.Travel(d).Travel(-d) != p || p.Travel(a).Travel(b).Travel(-a-b) != p {
			t.Fatalf("%v does not come back from %v", p, d)
		}
		if got := cut.Distance(p.Travel(d).Eye); math.Abs(got-d.Float()) > 1e-6*(1+math.Abs(got)) {
			t.Fatalf("%v travelled %v, not %v", p, got, d)
		}
	})
}

func TestWalkingKeepsTheCut(t *testing.T) {
	forRandomPoses(500, func(rng *rand.Rand, p Pose, cut *Cut) {
		for range 20 {
			by := Vec{rng.NormFloat64(), rng.NormFloat64(), rng.NormFloat64()}.Scale(math.Pow(10, float64(rng.IntN(8)-3)))
			next := p.Walk(by)
			if next.Cut() != *cut || cut.Project(next.Eye.Sub(p.Eye)).Sub(by).Len() > 2e-6 {
				t.Fatalf("%v walked %v to %v", p, by, next)
			}
			p = next
		}
	})
}

func TestTo4DInvertsTo3D(t *testing.T) {
	forRandomPoses(1000, func(_ *rand.Rand, p Pose, cut *Cut) {
		if miss := cut.To4D(cut.To3D(p.Eye)).Sub(p.Eye).Len(); miss > 1e-5 {
			t.Fatalf("%v comes back %g away", p, miss)
		}
	})
}

func TestSectionsLieInTheirBoxAndFaceOutward(t *testing.T) {
	corners := map[int]int{}
	forRandomPoses(20_000, func(rng *rand.Rand, p Pose, cut *Cut) {
		box := testenv.RandomBox(rng)
		face := box.In(p.Eye.Cell().Brick())
		polygon := cut.Section(face, box.Dir(), p.Eye)
		corners[len(polygon)]++
		for _, corner := range polygon {
			at := p.Eye.Sub(face.Min.Corner()).Add(cut.Lift(corner))
			for a, size := range face.Size() {
				if at[a] < -1e-6 || at[a] > float64(size)+1e-6 {
					t.Fatalf("%v: corner %v is outside %v", p, at, face)
				}
			}
		}
		var out hyper.Vec
		out[box.Dir().Axis()] = 1
		if box.Dir().Negative() {
			out = out.Scale(-1)
		}
		if polygon.Area() > 1e-4 && polygon.Normal().Unit().Dot(cut.Project(out).Unit()) < 0.999 {
			t.Fatalf("%v: direction %d faces %v", p, box.Dir(), polygon.Normal())
		}
	})
	for n := 3; n <= 6; n++ {
		if corners[n] == 0 {
			t.Errorf("no section had %d corners", n)
		}
	}
}

func TestRayStaysInItsCells(t *testing.T) {
	forRandomPoses(500, func(rng *rand.Rand, p Pose, cut *Cut) {
		dir := Vec{rng.NormFloat64(), rng.NormFloat64(), rng.NormFloat64()}.Unit()
		var before *Crossing
		for at := range cut.Ray(p.Eye, dir) {
			if before != nil {
				if back := at.Cell.Step(at.Face.Axis(), 1-2*int64(at.Face>>2)); back != before.Cell {
					t.Fatalf("%v: %v does not follow %v", p, at, before)
				}
				middle := p.Eye.Sub(before.Cell.Centre()).Add(cut.Lift(dir.Scale((at.Distance + before.Distance) / 2)))
				if max(slices.Max(middle[:]), -slices.Min(middle[:])) > 0.5+1e-6 {
					t.Fatalf("%v: the ray is not in %v", p, before)
				}
			}
			before = &at
			if at.Distance > 30 {
				break
			}
		}
	})
}

func TestCubesShowTheCellAtEachCentre(t *testing.T) {
	src := hyper.FuncSource{At: func(c hyper.Cell) hyper.Block { return hyper.Block(c[0] + 3*c[1] + 17*c[2] + 59*c[3]) }}
	forRandomPoses(200, func(_ *rand.Rand, p Pose, _ *Cut) {
		p.Eye = p.Eye.Add(hyper.Vec{0.013, 0, 0.027, 0.031})
		p.Angles.YW = 0
		cut := p.Cut()
		at := cut.To3D(p.Eye)
		low := hyper.Cell{int64(at[0]), -2, int64(at[2]), 0}
		var g hyper.Grid
		g.Load(cut.Cubes(src), hyper.Region{Min: low, Max: low.Add(hyper.Cell{13, 3, 13, 1})})
		for c := range g.Region.Cells() {
			if want := src.At(cut.To4D(Vec{float64(c[0]) + 0.5, float64(c[1]) + 0.5, float64(c[2]) + 0.5}).Cell()); g.At(c) != want {
				t.Fatalf("%v: cube %v shows %d, want %d", p, c, g.At(c), want)
			}
		}
	})
}
