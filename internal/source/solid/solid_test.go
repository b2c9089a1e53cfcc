package solid

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/hypercut/hypercut/hyper"
)

// untouched is in the cells before a shape is stamped. No shape here is made of it.
const untouched hyper.Block = 200

type stamped struct{ *Node }

func (stamped) Heights() (low, high int64) { return 0, 0 }

func (s stamped) Fill(columns []hyper.Column) {
	for _, col := range columns {
		for y := range col.Cells {
			col.Cells[y] = untouched
		}
	}
	s.Stamp(columns)
}

// shape is a node, and a plain formula for the block that it should have at a point.
type shape struct {
	node *Node
	at   func(p hyper.Vec) hyper.Block
}

// check compares each cell of a region with the formula at its centre, and returns how many the shape has.
func (s shape) check(t *testing.T, r hyper.Region) (count int) {
	t.Helper()
	var g hyper.Grid
	g.Load(stamped{s.node}, r)
	bounds := s.node.Region()
	for c := range r.Cells() {
		want := s.at(c.Vec().Add(probe))
		if g.At(c) != want {
			t.Fatalf("%v is block %d, not %d", c, g.At(c), want)
		}
		if want == untouched {
			continue
		}
		count++
		if !bounds.Contains(c) {
			t.Fatalf("%v is outside the bounds %v", c, bounds)
		}
	}
	return count
}

func around(c hyper.Cell, reach int64) hyper.Region {
	corner := hyper.Cell{reach, reach, reach, reach}
	return hyper.Region{Min: c.Sub(corner), Max: c.Add(corner)}
}

func square(v float64) float64 { return v * v }

// primitives has the formula and the 4-volume of each kind, at one size.
var primitives = []struct {
	name   string
	kind   Kind
	size   hyper.Vec
	holds  func(x, y, z, w float64) bool
	volume float64
}{
	{"ball", Ball, hyper.Vec{4.3}, func(x, y, z, w float64) bool {
		return x*x+y*y+z*z+w*w < square(4.3)
	}, square(math.Pi) / 2 * math.Pow(4.3, 4)},
	{"box", Box, hyper.Vec{1, 4, 2, 3}, func(x, y, z, w float64) bool {
		return math.Abs(x) < 1 && math.Abs(y) < 4 && math.Abs(z) < 2 && math.Abs(w) < 3
	}, 2 * 8 * 4 * 6},
	{"duocylinder", Duocylinder, hyper.Vec{4.2, 2.7}, func(x, y, z, w float64) bool {
		return x*x+y*y < square(4.2) && z*z+w*w < square(2.7)
	}, square(math.Pi * 4.2 * 2.7)},
	{"tiger", Tiger, hyper.Vec{2.2, 3.1, 1.4}, func(x, y, z, w float64) bool {
		return square(math.Hypot(x, y)-2.2)+square(math.Hypot(z, w)-3.1) < square(1.4)
	}, 4 * cube(math.Pi) * 2.2 * 3.1 * square(1.4)},
	{"spherinder", Spherinder, hyper.Vec{4.1, 2}, func(x, y, z, w float64) bool {
		return x*x+y*y+z*z < square(4.1) && math.Abs(w) < 2
	}, 4.0 / 3 * math.Pi * cube(4.1) * 4},
	{"torus", Torus, hyper.Vec{3.2, 1.7}, func(x, y, z, w float64) bool {
		return square(math.Hypot(x, z)-3.2)+y*y+w*w < square(1.7)
	}, 2 * math.Pi * 3.2 * 4 / 3 * math.Pi * cube(1.7)},
}

func primitive(i int, b hyper.Block) shape {
	c := &primitives[i]
	return shape{Primitive(c.kind, c.size, b), func(p hyper.Vec) hyper.Block {
		if c.holds(p[0], p[1], p[2], p[3]) {
			return b
		}
		return untouched
	}}
}

func (s shape) moved(by hyper.Vec) shape {
	return shape{s.node.Place(Identity, 1, by), func(p hyper.Vec) hyper.Block { return s.at(p.Sub(by)) }}
}

func (s shape) scaled(k float64) shape {
	return shape{s.node.Place(Identity, k, hyper.Vec{}), func(p hyper.Vec) hyper.Block { return s.at(p.Scale(1 / k)) }}
}

func (s shape) turned(from, to int, angle hyper.Angle) shape {
	sin, cos := math.Sincos(angle.Radians())
	return shape{s.node.Place(Rotation(from, to, angle), 1, hyper.Vec{}), func(p hyper.Vec) hyper.Block {
		p[from], p[to] = cos*p[from]+sin*p[to], cos*p[to]-sin*p[from]
		return s.at(p)
	}}
}

func (s shape) painted(b hyper.Block) shape {
	return shape{s.node.Paint(b), func(p hyper.Vec) hyper.Block {
		if s.at(p) == untouched {
			return untouched
		}
		return b
	}}
}

func combined(kind Kind, a, b shape) shape {
	return shape{Combine(kind, a.node, b.node), func(p hyper.Vec) hyper.Block {
		other := b.at(p)
		inOther := other != untouched
		switch {
		case kind == Union && inOther:
			return other
		case kind == Intersection && !inOther, kind == Difference && inOther:
			return untouched
		}
		return a.at(p)
	}}
}

func randomGrid(rng *rand.Rand) shape {
	grid := &Grid{Region: hyper.Region{Min: hyper.Cell{-3, -2, -1, -2}, Max: hyper.Cell{2, 4, 3, 1}}}
	grid.Runs = make([]Run, grid.RunCount())
	blocks := map[hyper.Cell]hyper.Block{}
	for c := range grid.Region.Cells() {
		blocks[c] = hyper.Block(rng.IntN(3) * 7)
		run := &grid.Runs[(len(blocks)-1)/RunLength]
		run.Blocks = append(run.Blocks, blocks[c])
	}
	return shape{FromGrid(grid), func(p hyper.Vec) hyper.Block {
		var c hyper.Cell
		for a := range c {
			c[a] = int64(math.Floor(p[a]))
		}
		if blocks[c] == hyper.Air {
			return untouched
		}
		return blocks[c]
	}}
}

func randomShape(rng *rand.Rand, depth int) shape {
	if depth == 0 {
		if rng.IntN(7) == 0 {
			return randomGrid(rng)
		}
		return primitive(rng.IntN(len(primitives)), hyper.Block(rng.IntN(100)))
	}
	s := randomShape(rng, depth-1)
	switch rng.IntN(9) {
	case 0, 1:
		return s.moved(hyper.Vec{rng.NormFloat64(), rng.NormFloat64(), rng.NormFloat64(), rng.NormFloat64()})
	case 2:
		return s.scaled(0.5 + rng.Float64())
	case 3, 4:
		axes := rng.Perm(4)
		return s.turned(axes[0], axes[1], hyper.Angle(rng.Uint32()))
	case 5:
		return s.painted(hyper.Block(rng.IntN(100)))
	}
	kind := []Kind{Union, Intersection, Difference}[rng.IntN(3)]
	return combined(kind, s, randomShape(rng, rng.IntN(depth)))
}

func TestPrimitivesHaveTheirFormulasAndVolumes(t *testing.T) {
	const scale = 4
	for i, c := range primitives {
		t.Run(c.name, func(t *testing.T) {
			s := primitive(i, 9)
			s.check(t, around(hyper.Cell{}, 6))
			// At a slant to the lattice, the errors of counting cells mostly cancel.
			large := s.turned(hyper.X, hyper.W, hyper.Degrees(20)).turned(hyper.Y, hyper.Z, hyper.Degrees(10)).scaled(scale).node
			var g hyper.Grid
			g.Load(stamped{large}, large.Region())
			volume := 0.0
			for _, b := range g.Cells {
				if b != untouched {
					volume += 1.0 / (scale * scale * scale * scale)
				}
			}
			if math.Abs(volume/c.volume-1) > 0.005 {
				t.Errorf("its volume is %v, not %v", volume, c.volume)
			}
		})
	}
}

func TestComposedShapesHaveTheirFormulas(t *testing.T) {
	shapes := 600
	if testing.Short() {
		shapes = 100
	}
	rng := rand.New(rand.NewPCG(3, 3))
	total := 0
	for i := range shapes {
		middle := []hyper.Cell{{}, {-41, -70, -9, -100}, {1e6, -1e6, -1e6, 1e6}}[i%3]
		s := randomShape(rng, 1+i%5)
		if middle != (hyper.Cell{}) {
			s = s.moved(middle.Vec())
		}
		total += s.check(t, around(middle, 7))
	}
	if total < 300*shapes {
		t.Errorf("the shapes have only %d cells", total)
	}
}

func TestChainsOfOneOperatorKeepTheirMeaning(t *testing.T) {
	a := primitive(0, 1)
	b := primitive(2, 2).moved(hyper.Vec{2, 1, 0, 0})
	c := primitive(1, 3).moved(hyper.Vec{1, 0, 1, 0})
	for _, kind := range []Kind{Union, Intersection, Difference} {
		for _, s := range []shape{combined(kind, combined(kind, a, b), c), combined(kind, a, combined(kind, b, c))} {
			if s.check(t, around(hyper.Cell{}, 7)) == 0 {
				t.Errorf("a chain of kind %d is empty", kind)
			}
		}
	}
}

func TestABoxWithItsSidesThroughCentresIsHalfOpen(t *testing.T) {
	box := Primitive(Box, hyper.Vec{1.5, 0.5, 2.5, 0.5}, 9)
	want := hyper.Region{Min: hyper.Cell{-2, -1, -3, -1}, Max: hyper.Cell{1, 0, 2, 0}}
	var g hyper.Grid
	g.Load(stamped{box}, around(hyper.Cell{}, 4))
	for c := range g.Region.Cells() {
		if (g.At(c) == 9) != want.Contains(c) {
			t.Fatalf("%v is block %d", c, g.At(c))
		}
	}
}

func TestBoundsAndWeights(t *testing.T) {
	box := Primitive(Box, hyper.Vec{1, 2, 3, 4}, 9)
	ball := Primitive(Ball, hyper.Vec{2}, 9)
	quarterTurn := Rotation(hyper.X, hyper.W, hyper.Degrees(90))
	for name, c := range map[string]struct {
		node      *Node
		low, high hyper.Cell
		weight    int
	}{
		"a box placed twice": {
			box.Place(Identity, 1, hyper.Vec{10}).Place(quarterTurn, 2, hyper.Vec{0, -5}),
			hyper.Cell{-8, -9, -6, 18}, hyper.Cell{8, -1, 6, 22}, 2,
		},
		"a turned ball": {
			ball.Place(Rotation(hyper.Y, hyper.Z, hyper.Degrees(45)), 1, hyper.Vec{}),
			hyper.Cell{-2, -2, -2, -2}, hyper.Cell{2, 2, 2, 2}, 2,
		},
		"a union":         {Combine(Union, Combine(Union, box, ball), ball), hyper.Cell{-2, -2, -3, -4}, hyper.Cell{2, 2, 3, 4}, 4},
		"an intersection": {Combine(Intersection, box, ball), hyper.Cell{-1, -2, -2, -2}, hyper.Cell{1, 2, 2, 2}, 3},
		"a difference":    {Combine(Difference, box, ball).Paint(3), hyper.Cell{-1, -2, -3, -4}, hyper.Cell{1, 2, 3, 4}, 4},
	} {
		if c.node.Region() != (hyper.Region{Min: c.low, Max: c.high}) || c.node.Weight != c.weight {
			t.Errorf("%s is in %v, and weighs %d", name, c.node.Region(), c.node.Weight)
		}
	}
}

func cube(x float64) float64 { return x * x * x }
