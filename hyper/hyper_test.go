package hyper

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestSincosAgreesWithMath(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 20_000 {
		a := Angle(rng.Uint32())
		sin, cos := a.Sincos()
		wantSin, wantCos := math.Sincos(a.Radians())
		if math.Abs(sin-wantSin) > 1e-15 || math.Abs(cos-wantCos) > 1e-15 {
			t.Fatalf("angle %d: got %v %v, want %v %v", a, sin, cos, wantSin, wantCos)
		}
	}
}

func TestFrameBitsArePinned(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	sum := uint64(0)
	for range 1000 {
		f := Angles{Angle(rng.Uint32()), Angle(rng.Uint32()), Angle(rng.Uint32())}.Frame()
		for _, v := range []Vec{f.U, f.Up, f.V, f.N} {
			for _, x := range v {
				sum = sum*1099511628211 + math.Float64bits(x)
			}
		}
	}
	if sum != 0xda56942fae7053fe {
		t.Errorf("the frames hash to %#x", sum)
	}
}

func TestQuarterTurnsAreExact(t *testing.T) {
	for degrees, want := range map[float64][2]float64{0: {0, 1}, 90: {1, 0}, 180: {0, -1}, -90: {-1, 0}, 450: {1, 0}} {
		if sin, cos := Degrees(degrees).Sincos(); [2]float64{sin, cos} != want {
			t.Errorf("%v degrees: got %v %v", degrees, sin, cos)
		}
	}
	if Radians(math.Pi/2) != QuarterTurn || Radians(-0.45) != -Radians(0.45) {
		t.Error("radians do not round to the nearest step, alike on both sides")
	}
}

func TestFrameFollowsTheFormula(t *testing.T) {
	sinT, cosT := math.Sincos(0.45)
	sinF, cosF := math.Sincos(-2.1)
	f := Angles{ZW: Radians(0.45), XW: Radians(-2.1)}.Frame()
	for i, pair := range [][2]Vec{
		{f.U, {cosF, 0, 0, sinF}},
		{f.Up, {0, 1, 0, 0}},
		{f.V, {-sinT * sinF, 0, cosT, sinT * cosF}},
		{f.N, {-cosT * sinF, 0, -sinT, cosT * cosF}},
	} {
		if pair[0].Sub(pair[1]).Len() > 2e-9 {
			t.Errorf("axis %d is %v, want %v", i, pair[0], pair[1])
		}
	}
}

func TestFixed(t *testing.T) {
	for _, c := range []struct {
		value Fixed
		text  string
		cell  int64
	}{
		{0, "0", 0}, {10 * Unit, "10", 10}, {-1, "-0.000000001", -1}, {-3 * Unit, "-3", -3},
		{ToFixed(-2.5), "-2.5", -3}, {MaxCoord*Unit - 1, "3999999999.999999999", MaxCoord - 1},
	} {
		cell, frac := c.value.Split()
		if c.value.String() != c.text || cell != c.cell || Fixed(cell)*Unit+frac != c.value {
			t.Errorf("%d: text %s, cell %d, fraction %d", c.value, c.value, cell, frac)
		}
	}
}

func TestBoxKeepsItsFields(t *testing.T) {
	first, last := Cell{1, 62, 7, 0}, Cell{5, 63, 7, 6}
	b := NewBox(first, last, NewDir(Z, true), 255)
	if b.First() != first || b.Last() != last || b.Dir().Axis() != Z || !b.Dir().Negative() || b.Block() != 255 {
		t.Errorf("got %v %v %v %v", b.First(), b.Last(), b.Dir(), b.Block())
	}
	if got, want := b.In(Brick{-1, 0, 0, 1}), (Region{Cell{-7, 62, 8, 8}, Cell{-2, 64, 8, 15}}); got != want {
		t.Errorf("lies at %v, want %v", got, want)
	}
}

func TestGridHoldsItsSource(t *testing.T) {
	src := FuncSource{At: func(c Cell) Block { return Block(c[0] + 3*c[1] + 17*c[2] + 59*c[3]) }}
	var g Grid
	for _, r := range []Region{{Cell{-3, -2, 5, -1}, Cell{1, 3, 7, 2}}, Cell{9, 9, 9, -9}.Region()} {
		g.Load(src, r)
		for c := range r.Cells() {
			if g.At(c) != src.At(c) || BlockAt(src, c) != src.At(c) || !c.Brick().Region().Contains(c) {
				t.Fatalf("cell %v is wrong", c)
			}
		}
	}
}
