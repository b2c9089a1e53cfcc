//go:build !js

package luascene

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/parallel"
	"github.com/hypercut/hypercut/internal/voxel/block"
)

func open(t *testing.T, script string) *Scene {
	t.Helper()
	scene, err := Run(script, seed)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(scene.Close)
	return scene
}

func TestOnlyAFunctionThatChangesNothingIsPostponed(t *testing.T) {
	for body, want := range map[string]bool{
		"return x < y":                               true,
		"return helper(x) < limit":                   true,
		"return list[1] < math.abs(x) % 3":           true,
		"local p = {x, y} p[1] = 2 return p[2] > 0":  true,
		"return level(x / 9)":                        true,
		"scratch = x return scratch > 0":             false,
		"count = count + 1 return count % 2 == 0":    false,
		"return bump() % 2 == 0":                     false,
		"list[1] = x return true":                    false,
		"table.insert(list, 1) table.remove(list)":   false,
		"return x < 9 or math.random() < 0.5":        false,
		"return x < 9 or dice() < 0.5":               false,
		"if x > 99 then print(x) end":                false,
		"return x > 99 and block('new', '#102030')":  false,
		"return x > 99 and _G['pr' .. 'int'](x)":     false,
		"return x > 99 and words()":                  false,
		"return x > 99 and watched.anything == true": false,
	} {
		script := `local count, list, dice, words = 0, {1}, math.random, ("a b"):gmatch("%a")
			limit = 2
			function helper(v) return v * v end
			local function bump() count = count + 1 return count end
			local watched = setmetatable({}, {__index = function() count = count + 1 end})
			return formula(17, function(x, y, z, w) ` + body + ` end)`
		if got := len(mustRun(t, script).Shape.Grid.Runs) == 0; got != want {
			t.Errorf("%q: postponed is %v", body, got)
		}
	}
}

func TestAPostponedFormulaHasTheCellsThatItHadWhenItWasMade(t *testing.T) {
	// The second version's function sets a global, so it is worked out at once.
	const script = `local shapes, sizes = {}, {}
		for i = 1, 2 do
			radius, sizes[1] = 4 + 3 * i, i
			shapes[i] = formula(18, 19, 17, 16, function(x, y, z, w)
				%s
				if x*x + y*y + z*z + w*w < radius^2 and (x + 20) %% 3 > sizes[1] then return label(math.floor(y) %% 5 + 1) end
			end):turn("xw", 20 * i):move(9 * i - 20, 0, 0, -1)
		end
		radius, sizes[1], math.floor = 0, 0, nil
		return shapes[1] + shapes[2] + shapes[1]:move(0, 3, 0, 0)`
	var cells [2][]hyper.Block
	for i, effect := range []string{"", "scratch = 1"} {
		scene := open(t, fmt.Sprintf(script, effect))
		if (scene.workers != nil) != (i == 0) {
			t.Fatalf("version %d has workers: %v", i, scene.workers != nil)
		}
		var columns []hyper.Column
		cells[i] = make([]hyper.Block, 36*20*8*24)
		for foot := range (hyper.Region{Min: hyper.Cell{-24, -12, -10, -5}, Max: hyper.Cell{12, -11, 10, 3}}).Cells() {
			columns = append(columns, hyper.Column{Foot: foot, Cells: cells[i][24*len(columns):][:24]})
		}
		parallel.For(len(columns), func(k int) { scene.Shape.Stamp(columns[k : k+1]) })
		if err := scene.Err(); err != nil {
			t.Fatal(err)
		}
	}
	if !slices.Equal(cells[0], cells[1]) || !slices.Contains(cells[0], block.Label(3)) {
		t.Error("the cells differ, or there are none")
	}
}

func TestALargeFormulaOpensAndItsMistakeShowsWhenItsCellIsNeeded(t *testing.T) {
	scene := open(t, `return formula(128, function(x, y, z, w)
		if x == 3.5 and y == 3.5 and z == 3.5 and w == -7.5 then error("here") end
		return true end)`)
	if blockAt(scene.Shape, hyper.Cell{-60, 60, 1, 2}) == hyper.Air || scene.Err() != nil {
		t.Fatalf("a good cell is air, with %v", scene.Err())
	}
	if blockAt(scene.Shape, hyper.Cell{3, 3, 3, -8}) != hyper.Air || fmt.Sprint(scene.Err()) != "line 2: here" {
		t.Errorf("the bad cell gives %v", scene.Err())
	}
}

func TestFormulasPastTheirLimitsAreRefusedAtOnce(t *testing.T) {
	for script, want := range map[string]string{
		"return formula(132, function() end)":                       "the limit is 300000000",
		"return formula(81, function(x) r = x end)":                 "changes nothing outside itself",
		"return formula(81, function(x) return x.y end)":            "line 1: ",
		"return implicit(4, function() return true end)":            "must return a number",
		"return implicit(4, function() return -1, 'air' end)":       "gives air as a block",
		"return implicit(4, 4, function() return -1 end)":           "implicit takes one side or four",
		"return formula(20, function() for i = 1, 3e6 do end end) ": "a millisecond for a cell",
	} {
		if _, err := Run(script, seed); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s gives %v", script, err)
		}
	}
}

func TestImplicitHasItsSurfaceBetweenTheCells(t *testing.T) {
	shape := open(t, "return implicit(20, function(x, y, z, w) return x + 0.5 * y - 2.2, y > 0 and 'gold' or nil end)").Shape
	for _, y := range []float64{-3.3, 4.1} {
		at := func(beyond float64) hyper.Vec { return hyper.Vec{2.2 - 0.5*y + beyond, y, -1.7, 0.2} }
		normal := shape.Normal(at(-1e-3), at(1e-3)).Outward.Unit()
		if !shape.Holds(at(-1e-3)) || shape.Holds(at(1e-3)) || math.Abs(normal[hyper.Y]/normal[hyper.X]-0.5) > 1e-5 {
			t.Errorf("at y = %v the surface is elsewhere, or its normal is %v", y, normal)
		}
		if isPlain := shape.Block(at(-1e-3)) == block.Label(0); isPlain != (y < 0) {
			t.Errorf("at y = %v the block is %v", y, shape.Block(at(-1e-3)))
		}
	}
	if blockAt(shape, hyper.Cell{1, 0, 0, 0}) == hyper.Air || blockAt(shape, hyper.Cell{2, 0, 0, 0}) != hyper.Air {
		t.Error("the cells are not those whose values are negative")
	}
}
