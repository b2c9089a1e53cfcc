package luascene

import (
	"fmt"
	"math"
	"math/cmplx"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/source/solid"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/terrain4d"
)

const seed = 7

// try runs a script in the test's own process, which is quicker than Run.
func try(t *testing.T, script string) reply {
	return evaluate(t.Context(), request{Script: script, Seed: seed}, new(atomic.Int64)).reply
}

func mustRun(t *testing.T, script string) reply {
	t.Helper()
	r := try(t, script)
	if r.Failure != "" {
		t.Fatalf("%q fails: %s", script, r.Failure)
	}
	return r
}

func blockAt(shape *solid.Node, c hyper.Cell) hyper.Block {
	column := []hyper.Column{{Foot: c, Cells: make([]hyper.Block, 1)}}
	shape.Stamp(column)
	return column[0].Cells[0]
}

func square(v float64) float64 { return v * v }

// within reports whether a point is in a box about the origin that has those half sides.
func within(p, half hyper.Vec) bool {
	return math.Abs(p[0]) < half[0] && math.Abs(p[1]) < half[1] && math.Abs(p[2]) < half[2] && math.Abs(p[3]) < half[3]
}

func TestShapesHaveTheirFormulas(t *testing.T) {
	const prelude = "local a, b, c = ball(4.2), box(2, 10, 4, 6), box(4) "
	a := func(p hyper.Vec) bool { return p.Len() < 4.2 }
	b := func(p hyper.Vec) bool { return within(p, hyper.Vec{1, 5, 2, 3}) }
	c := func(p hyper.Vec) bool { return within(p, hyper.Vec{2, 2, 2, 2}) }
	xy := func(p hyper.Vec) float64 { return math.Hypot(p[0], p[1]) }
	zw := func(p hyper.Vec) float64 { return math.Hypot(p[2], p[3]) }
	for expression, holds := range map[string]func(hyper.Vec) bool{
		"a":                     a,
		"b":                     b,
		"c":                     c,
		"duocylinder(4, 2)":     func(p hyper.Vec) bool { return xy(p) < 4 && zw(p) < 2 },
		"tiger(2, 4, 1.3)":      func(p hyper.Vec) bool { return math.Hypot(xy(p)-2, zw(p)-4) < 1.3 },
		"spherinder(3, 4)":      func(p hyper.Vec) bool { return math.Hypot(xy(p), p[2]) < 3 && math.Abs(p[3]) < 2 },
		"torus(3, 1.8)":         func(p hyper.Vec) bool { return square(math.Hypot(p[0], p[2])-3)+p[1]*p[1]+p[3]*p[3] < square(1.8) },
		"a + b":                 func(p hyper.Vec) bool { return a(p) || b(p) },
		"a * b":                 func(p hyper.Vec) bool { return a(p) && b(p) },
		"a - b":                 func(p hyper.Vec) bool { return a(p) && !b(p) },
		"union{b, c}":           func(p hyper.Vec) bool { return b(p) || c(p) },
		"intersection(a, b, c)": func(p hyper.Vec) bool { return a(p) && b(p) && c(p) },
		"difference{a, b, c}":   func(p hyper.Vec) bool { return a(p) && !b(p) && !c(p) },
		"c:move(1, -2, 3, -4)":  func(p hyper.Vec) bool { return c(p.Sub(hyper.Vec{1, -2, 3, -4})) },
		"a:scale(0.5)":          func(p hyper.Vec) bool { return p.Len() < 2.1 },

		"c:move(3, 0, 0, 0):turn('XW', 90)":                         func(p hyper.Vec) bool { return c(p.Sub(hyper.Vec{hyper.W: 3})) },
		"formula(4, function() return true end)":                    c,
		"formula(2, 10, 4, 6, function(x) return x > 0 or nil end)": func(p hyper.Vec) bool { return b(p) && p[0] > 0 },
		"formula(4, function(x, y, z, w) return x < y + 2*z - w end)": func(p hyper.Vec) bool {
			return c(p) && p[0] < p[1]+2*p[2]-p[3]
		},
	} {
		shape := mustRun(t, prelude+"return "+expression).Shape
		for cell := range (hyper.Region{Min: hyper.Cell{-6, -6, -6, -6}, Max: hyper.Cell{6, 6, 6, 6}}).Cells() {
			want := holds(cell.Centre().Sub(hyper.Point{}))
			if (blockAt(shape, cell) != hyper.Air) != want {
				t.Fatalf("in %s, %v should be solid: %v", expression, cell, want)
			}
		}
	}
}

func TestEveryNameIsListed(t *testing.T) {
	want := strings.Fields(`:move :paint :scale :turn ball block box difference duocylinder formula ground implicit intersection label
		lesson level place require spherinder tiger torus union world world.after`)
	got := slices.Sorted(slices.Values(Names()))[:len(want)]
	if !slices.Equal(got, want) {
		t.Errorf("the names are %v", got)
	}
}

func TestBlocksAreGivenByNameOrNumber(t *testing.T) {
	for expression, want := range map[string]string{
		`"GOLD"`:                   "gold",
		fmt.Sprint(terrain4d.Moss): "moss",
		"label(3)":                 "label-3",
		"label(101)":               "label-1",
		"label(0)":                 "label-100",
		"level(-5)":                "level-1",
		"level(0.5)":               "level-33",
		"level(1)":                 "level-64",
		`block("jade", "#30a070")`: "jade",
	} {
		for _, script := range []string{"local b = %s return box(2):paint(b)", "local b = %s return formula(2, function() return b end)"} {
			r := mustRun(t, fmt.Sprintf(script, expression))
			got := block.With(r.Own).Name(blockAt(r.Shape, hyper.Cell{}))
			if got != want {
				t.Errorf("%s is %s, not %s", expression, got, want)
			}
		}
	}
}

func TestAnOwnBlockKeepsItsColoursAndItsNumber(t *testing.T) {
	const ember = `block("ember", "#ff8000", "200001") return box(2):paint("Ember")`
	r := mustRun(t, ember)
	b := blockAt(r.Shape, hyper.Cell{})
	info := block.With(r.Own)[b]
	if info.Name != "ember" || info.Light != 0xff8000 || info.Glow != 0x200001 {
		t.Errorf("the block is %+v", info)
	}
	if blockAt(mustRun(t, `block("ash", "#101010") `+ember).Shape, hyper.Cell{}) != b {
		t.Error("after another block it has another number")
	}
	full := mustRun(t, `for i = 1, 43 do block("b" .. i, "#101010") end return box(2)`)
	if slices.ContainsFunc(full.Own, func(info block.Info) bool { return info.Name == "" }) {
		t.Error("two of 43 blocks share a number")
	}
}

func TestPlacePutsShapesInTheTerrain(t *testing.T) {
	r := mustRun(t, `place(box(2):paint("gold"), -999999, 5, 7, -9) place(box(2):paint("clay"), -999998, 5, 7, -9)`)
	first := hyper.Region{Min: hyper.Cell{-1e6, 4, 6, -10}, Max: hyper.Cell{-999998, 6, 8, -8}}
	if !r.InTerrain || r.First.Region() != first {
		t.Errorf("the first shape is in %v", r.First.Region())
	}
	for x, want := range []hyper.Block{terrain4d.Gold, terrain4d.Clay, terrain4d.Clay, hyper.Air} {
		got := blockAt(r.Shape, first.Min.Step(hyper.X, int64(x)))
		if got != want {
			t.Errorf("%d cells along is block %d, not %d", x, got, want)
		}
	}
	if mustRun(t, "return box(2)").InTerrain {
		t.Error("a shape that is returned is in the terrain")
	}
}

func TestGroundIsTheHeightOfTheSeedsTerrain(t *testing.T) {
	r := mustRun(t, "for i = -20, 20 do print(ground(i * 37 - 0.5, i * 50000, 3.9)) end return box(2)")
	terrain := terrain4d.New(seed)
	for i := int64(-20); i <= 20; i++ {
		want, _ := terrain.Survey(i*37-1, i*50000, 3)
		if r.Printed[i+20] != fmt.Sprint(want) {
			t.Errorf("at step %d the ground is %s, not %d", i, r.Printed[i+20], want)
		}
	}
}

func TestPrintPassesOnAFewShortLines(t *testing.T) {
	r := try(t, `print(1, nil, "a\n\27b") print(("x"):rep(999)) for i = 1, 99 do print(i) end error("late")`)
	if len(r.Printed) != 50 || r.Printed[0] != "1 nil a b" || len(r.Printed[1]) != 300 {
		t.Errorf("it printed %q", r.Printed)
	}
}

func TestRandomNumbersDependOnTheScriptsSeedAlone(t *testing.T) {
	const draw = " print(math.random(), math.random(1000000)) return box(2)"
	drawn := func(start string) string { return mustRun(t, start+draw).Printed[0] }
	first := drawn("")
	if drawn("") != first || drawn("math.randomseed(5)") == first {
		t.Error("the numbers differ between runs, or are the same for another seed")
	}
	if drawn("math.randomseed(5)") != drawn("math.random() math.randomseed(5)") {
		t.Error("a seed does not start the numbers again")
	}
	for call, want := range map[string]string{"math.random(3)": "1 2 3", "math.random(-2, 0)": "-1 -2 0"} {
		got := mustRun(t, "for i = 1, 50 do print("+call+") end return box(2)").Printed
		slices.Sort(got)
		if strings.Join(slices.Compact(got), " ") != want {
			t.Errorf("%s gives %v", call, got)
		}
	}
}

func TestAFormulaCanIterateWithMultipleAssignment(t *testing.T) {
	shape := mustRun(t, `return formula(30, 30, 1, 1, function(x, y)
		x, y = x / 10, y / 10
		for _ = 1, 12 do x, y = x*x - y*y - 0.4, 2*x*y + 0.6 end
		return x*x + y*y < 4
	end)`).Shape
	for cell := range (hyper.Region{Min: hyper.Cell{-15, -15}, Max: hyper.Cell{15, 15, 1, 1}}).Cells() {
		z := complex(float64(cell[0])+0.5, float64(cell[1])+0.5) / 10
		for range 12 {
			z = z*z + complex(-0.4, 0.6)
		}
		if want := cmplx.Abs(z) < 2; (blockAt(shape, cell) != hyper.Air) != want {
			t.Errorf("%v should be in the Julia set: %v", cell, want)
		}
	}
}

func TestAnOddSidedFormulaIsHalfACellOffCentre(t *testing.T) {
	got := mustRun(t, "return formula(5, 1, 1, 1.9, function(x) print(x) return true end)").Printed
	if strings.Join(got, " ") != "-1.5 -0.5 0.5 1.5 2.5" {
		t.Errorf("x takes %v", got)
	}
}

func TestPrintWritesNumbersAsLuaDoes(t *testing.T) {
	got := mustRun(t, "print(0.1 + 0.2, 1e15, -math.huge) return box(1)").Printed[0]
	if got != "0.3 1e+15 -inf" {
		t.Errorf("it printed %q", got)
	}
}

// Scenes that people have stored depend on these numbers, which are the first release's.
func TestRandomNumbersNeverChange(t *testing.T) {
	got := mustRun(t, `print(math.floor(math.random() * 1e9), math.random(1000))
		math.randomseed(5.5) print(math.random(-9, 1e6)) return box(1)`)
	if strings.Join(got.Printed, " ") != "340285978 103 783776" {
		t.Errorf("they are %v", got.Printed)
	}
}
