package body

import (
	"fmt"
	"math"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

const (
	stone = terrain4d.Stone
	tick  = 1.0 / 60
)

// place is where and how a test's world is cut.
type place struct {
	origin hyper.Cell
	angles hyper.Angles
	cubes  bool
}

// everywhere runs a test in sections and cubes, on plain and compound cuts, and at negative and far coordinates.
func everywhere(t *testing.T, test func(*testing.T, place)) {
	origins := []hyper.Cell{{}, {-37, -65, -1001, -8}, {2e9, 63, -3e9, 1e9}}
	cuts := []hyper.Angles{{}, {XW: hyper.Degrees(45)}, {ZW: hyper.Degrees(-31), XW: hyper.Degrees(24)}}
	for i, origin := range origins {
		for k, angles := range cuts {
			for _, cubes := range []bool{false, true} {
				t.Run(fmt.Sprintf("origin %d, cut %d, cubes %v", i, k, cubes), func(t *testing.T) { test(t, place{origin, angles, cubes}) })
			}
		}
	}
}

// world is a source that gives each cell by its offset from an origin.
type world struct {
	origin hyper.Cell
	block  func(hyper.Cell) hyper.Block
}

func (w world) at(c hyper.Cell) hyper.Block { return w.block(c.Sub(w.origin)) }

func (w world) Heights() (low, high int64) { return w.origin[hyper.Y] - 64, w.origin[hyper.Y] + 64 }

func (w world) Fill(columns []hyper.Column) {
	for _, col := range columns {
		for y := range col.Cells {
			col.Cells[y] = w.at(col.Foot.Step(hyper.Y, int64(y)))
		}
	}
}

// stoneWhere returns a world that is stone where a condition holds, and air elsewhere.
func stoneWhere(isStone func(c hyper.Cell) bool) func(hyper.Cell) hyper.Block {
	return func(c hyper.Cell) hyper.Block {
		if isStone(c) {
			return stone
		}
		return hyper.Air
	}
}

var plain = stoneWhere(func(c hyper.Cell) bool { return c[hyper.Y] < 0 })

// cliff is a plain that rises by some cells from x = 3 on.
func cliff(rise int64) func(hyper.Cell) hyper.Block {
	return stoneWhere(func(c hyper.Cell) bool { return c[hyper.Y] < 0 || c[hyper.X] >= 3 && c[hyper.Y] < rise })
}

// walker is a body in a world.
type walker struct {
	Body
	t     *testing.T
	world world
	pose  slice.Pose
	// risen is the sum of its steps up.
	risen float64
}

// stand returns a walker over the middle of the origin's cell, with its feet some way above the origin.
func (p place) stand(t *testing.T, feet float64, block func(hyper.Cell) hyper.Block) *walker {
	w := &walker{t: t, world: world{p.origin, block}}
	w.Body = Body{Space: NewSpace(w.world), Cubes: p.cubes}
	w.pose = slice.Pose{Eye: p.origin.Centre(), Angles: p.angles}
	w.pose.Eye[hyper.Y] = hyper.Fixed(p.origin[hyper.Y])*hyper.Unit + hyper.ToFixed(feet) + EyeHeight
	return w
}

// feet returns where the soles are, from the origin.
func (w *walker) feet() hyper.Vec {
	soles := w.pose.Eye
	soles[hyper.Y] -= EyeHeight
	return soles.Sub(w.world.origin.Corner())
}

// towardsX returns the way to walk in which the lattice's x rises fastest.
func (w *walker) towardsX() slice.Vec {
	cut := w.pose.Cut()
	return cut.Project(hyper.Vec{hyper.X: 1}).Unit()
}

// run takes some steps, and checks after each that the walker is still on its cut and in no solid cell.
func (w *walker) run(steps int, wish Wish) {
	w.t.Helper()
	cut := w.pose.Cut()
	for range steps {
		var rise float64
		w.pose, rise = w.Step(w.pose, wish, tick)
		w.risen += rise
		if w.pose.Cut() != cut {
			w.t.Fatalf("at %v the walker has left its cut", w.feet())
		}
		w.checkClear()
	}
}

func (w *walker) checkClear() {
	w.t.Helper()
	for c := range w.cellsWithin(0.3 - 1e-5) {
		if w.world.at(c).Opaque() {
			w.t.Fatalf("at %v the walker is in the solid cell %v", w.feet(), c.Sub(w.world.origin))
		}
	}
}

// cellsWithin returns the cells that are shown at some points of a cylinder as tall as a body. It knows nothing of prisms.
func (w *walker) cellsWithin(radius float64) map[hyper.Cell]bool {
	const points = 24
	cells := map[hyper.Cell]bool{}
	cut := w.pose.Cut()
	eye := cut.To3D(w.pose.Eye)
	soles := w.pose.Eye[hyper.Y] - EyeHeight
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * (float64(i) + 0.1) / points)
		aside := slice.Vec{radius * cos, 0, radius * sin}
		c := w.pose.Eye.Add(cut.Lift(aside)).Cell()
		if w.Cubes {
			at := eye.Add(aside)
			c = cut.CubeCell(hyper.Cell{int64(math.Floor(at[0])), 0, int64(math.Floor(at[2]))})
		}
		for _, up := range []hyper.Fixed{0, 9 * hyper.Unit / 10, 18*hyper.Unit/10 - 1} {
			c[hyper.Y], _ = (soles + up).Split()
			cells[c] = true
		}
	}
	return cells
}

// cellsAroundEye returns the true cells at some points of a level ring about the eye.
func (w *walker) cellsAroundEye(radius float64) map[hyper.Cell]bool {
	const points = 24
	cells := map[hyper.Cell]bool{}
	cut := w.pose.Cut()
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * (float64(i) + 0.1) / points)
		cells[w.pose.Eye.Add(cut.Lift(slice.Vec{radius * cos, 0, radius * sin})).Cell()] = true
	}
	return cells
}
