package catalog

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/internal/voxel/edit"
	"github.com/hypercut/hypercut/internal/voxel/traits"
	"github.com/hypercut/hypercut/terrain4d"
)

func scene(t *testing.T, name, script string) (Source, error) {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(script), 0o600); err != nil {
		t.Fatal(err)
	}
	return Open(config.Seed.With(config.World.With(config.Values{}, path), 0))
}

// cellsOf returns an object's, with a layer around them, and the bounds and the count of those that are not air.
func cellsOf(w Source) (g hyper.Grid, tight hyper.Region, count int) {
	one := hyper.Cell{1, 1, 1, 1}
	bounds := w.(Object).Subject().Bounds
	g.Load(w, hyper.Region{Min: bounds.Min.Sub(one), Max: bounds.Max.Add(one)})
	i := 0
	for c := range g.Region.Cells() {
		i++
		if g.Cells[i-1] != hyper.Air {
			count++
			if count == 1 {
				tight = c.Region()
			}
			tight = tight.Union(c.Region())
		}
	}
	return g, tight, count
}

func TestEveryShapeIsCentredAndFillsItsResolution(t *testing.T) {
	volumes := map[string]float64{
		"ball": math.Pi * math.Pi / 2, "duocylinder": math.Pi * math.Pi,
		"tiger": 4 * math.Pi * math.Pi * math.Pi * 0.72 * 0.72 * 0.28 * 0.28, "menger": 16 * 8 * 8 / 81.0,
	}
	for i, b := range classics[2:] {
		if testing.Short() && i%3 > 0 {
			continue
		}
		w, err := Open(config.Resolution.With(config.World.With(config.Values{}, strings.ToUpper(b.Name)), 36))
		if err != nil {
			t.Fatal(err)
		}
		object := w.(Object)
		g, tight, count := cellsOf(w)
		size, middle := tight.Size(), tight.Min.Add(tight.Max).Vec().Scale(0.5)
		// A sharp corner holds no cell's centre.
		if longest := slices.Max(size[:]); longest > 36 || longest < 32 || middle.Len() > 2 || len(object.Specks()) < 20 {
			t.Errorf("%s spans %v", b.Name, tight)
		}
		if want := volumes[b.Name]; want > 0 && math.Abs(float64(count)/math.Pow(18, 4)/want-1) > 0.02 {
			t.Errorf("%s has %d cells", b.Name, count)
		}
		for c := range tight.Cells() {
			if c.Centre().Sub(object.Subject().Centre).Len() > object.Subject().Radius+0.01 && g.At(c) != hyper.Air {
				t.Fatalf("%s reaches past its radius at %v", b.Name, c)
			}
		}
		cut, _ := object.With(config.Cutaway.With(w.Origin().Settings, 0.5))
		if _, _, left := cellsOf(cut); left >= count || hyper.BlockAt(cut, hyper.Cell{-3, 3, -3, 0}) != hyper.Air {
			t.Errorf("a cutaway leaves %d of %s's %d cells", left, b.Name, count)
		}
	}
}

func TestScenesHaveTheCellsThatTheirFormulasDo(t *testing.T) {
	for _, c := range [][2]string{
		{
			`ball(7.2) - box(20, 4, 4, 6):move(0, 1, 0, 0)`,
			`x^2+y^2+z^2+w^2 < 7.2^2 and not (math.abs(y-1) < 2 and math.abs(z) < 2 and math.abs(w) < 3)`,
		},
		{
			`box(12, 2, 4, 6):turn("xw", 30):turn("YZ", 90)`,
			`math.abs(x*c+w*0.5) < 6 and math.abs(z) < 1 and math.abs(y) < 2 and math.abs(w*c-x*0.5) < 3`,
		},
		{
			`union{duocylinder(6, 3), spherinder(2, 14)} * box(10)`,
			`(x^2+y^2 < 36 and z^2+w^2 < 9 or x^2+y^2+z^2 < 4) and math.max(math.abs(x), math.abs(y), math.abs(w)) < 5`,
		},
		{
			`torus(2.5, 1):scale(2):move(0, 0, 1, -2)`,
			`(math.sqrt(x^2+(z-1)^2)-5)^2 + y^2 + (w+2)^2 < 4`,
		},
	} {
		shape, formula := c[0], c[1]
		a, err := scene(t, "a.lua", "return ("+shape+"):paint('gold')")
		b, err2 := scene(t, "b.LUA", "\ufeff\r\n\tlocal c = math.cos(math.pi / 6)\r\n\r\n"+
			"return formula(18, function(x, y, z, w) return "+formula+" and 'GOLD' end)")
		if err != nil || err2 != nil {
			t.Fatal(err, err2)
		}
		want, _, count := cellsOf(b)
		var got hyper.Grid
		got.Load(a, want.Region)
		if count < 100 || !slices.Equal(got.Cells, want.Cells) {
			t.Errorf("%s differs from its formula's %d cells", shape, count)
		}
	}
}

func TestASceneInTheTerrainHasItsOwnBlocks(t *testing.T) {
	w, err := scene(t, "a.lua",
		`place(ball(6):paint(block("ember", "#ff8000", "#ff0000")) + ball(3):paint("air"), 50, ground(50, -9, 7) - 20, -9, 7)`)
	if err != nil {
		t.Fatal(err)
	}
	ground, _ := w.(Landscape).Survey(50, -9, 7)
	at := func(x int64) hyper.Block { return hyper.BlockAt(w, hyper.Cell{50 + x, ground - 20, -9, 7}) }
	own := at(4)
	untouched := hyper.BlockAt(terrain4d.New(0), hyper.Cell{59, ground - 20, -9, 7})
	if at(0) != hyper.Air || own < block.FirstOwn || traits.Blocks(w)[own].Glow != 0xff0000 || at(9) != untouched {
		t.Errorf("its blocks are %v, %v and %v", at(0), at(4), at(9))
	}
	w, err = scene(t, "a.lua", `block("ash", "#101010") return ball(3):paint(block("Ember", "#ff8000"))`)
	if err != nil || hyper.BlockAt(w, hyper.Cell{}) != own {
		t.Errorf("in another script the block has another number: %v", err)
	}
}

func TestTheExamplesOpen(t *testing.T) {
	if testing.Short() {
		t.Skip("their formulas take seconds")
	}
	examples, _ := filepath.Glob("../../../examples/*.lua")
	for _, path := range examples {
		if _, err := Open(config.Seed.With(config.World.With(config.Values{}, path), 0)); err != nil || len(examples) < 3 {
			t.Error(err)
		}
	}
}

func TestABadSceneIsRefusedWithItsLine(t *testing.T) {
	for script, want := range map[string]string{
		"\n\nreturn ball(":                                      "end of the script",
		"\n\nx = = 1":                                           "line 3",
		"\r\nreturn ball(-1)":                                   "line 2: bad argument #1",
		"return ball(3):paint('gould')":                         "the nearest is gold",
		"return ball(3):turn('xx', 1)":                          "a plane is",
		"return ball(3) + 1":                                    "a shape is expected",
		"\nreturn bal(3)":                                       `line 2: there is no function "bal"; the nearest is ball`,
		"return ball(3):rotate('xw', 1)":                        `there is no method "rotate"`,
		"a = unset\nb = 3\nb()":                                 "line 3: attempt to call",
		"x = 1":                                                 "shows nothing",
		"\nio.open('a', 'w')":                                   "line 2: io is not available",
		"os.execute('true')":                                    "os is not available",
		"dofile('a.lua')":                                       "dofile is not available",
		"setmetatable(_G, nil); require('io')":                  "line 1",
		"return formula(2000, print)":                           "the limit is 20000000",
		"return ball(2000)":                                     "the limit is 1024",
		"s = ball(1) while 1 do s = s - s end":                  "at most 20000 parts",
		"local function f() return 1 + f() end f()":             "stack overflow",
		"s = 'x' while 1 do s = s .. s .. s end":                "memory",
		"s = ('x'):rep(2^33)":                                   "memory",
		"\nwhile 1 do pcall(function() while 1 do end end) end": "time limit",
		"\n\nreturn formula(4, function() while 1 do end end)":  "line 3: the script is still running",
		"('a'):rep(99):find(('a*'):rep(40) .. 'b')":             "time limit",
	} {
		t.Run(want, func(t *testing.T) {
			if testing.Short() && (strings.Contains(script, "while 1") || want == "time limit" || want == "memory") {
				t.Skip("it runs until a limit stops it")
			}
			t.Parallel()
			_, err := scene(t, "a.lua", script)
			if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
				t.Errorf("%q gives %v", script, err)
			}
		})
	}
}

// abilities names the interfaces that a source implements.
func abilities(src Source) string {
	var names []string
	add := func(name string, can bool) {
		if can {
			names = append(names, name)
		}
	}
	add("landscape", is[Landscape](src))
	add("generated", is[Generated](src))
	add("focused", is[Focused](src))
	add("object", is[Object](src))
	add("polyhedral", is[Polyhedral](src))
	add("sampled", is[Sampled](src))
	return strings.Join(names, " ")
}

func is[T any](src Source) bool {
	_, ok := src.(T)
	return ok
}

func TestASourceSaysWhatItCanDoAndKeepsOnlyItsOwnSettings(t *testing.T) {
	t.Chdir(t.TempDir())
	header := "{'descr': '|u1', 'fortran_order': False, 'shape': (2, 2, 2), }\n"
	for name, text := range map[string]string{
		"alone.lua":  "return ball(4)",
		"placed.lua": "place(ball(4), 0, 80, 0, 0)",
		"a.npy":      "\x93NUMPY\x01\x00" + string(rune(len(header))) + "\x00" + header + "\x00\x01\x02\x01\x00\x00\x02\x01",
	} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for name, want := range map[string][2]string{
		"terrain":    {"landscape generated", "--seed 3 --world=terrain"},
		"FLAT":       {"landscape focused", "--seed 3 --world=flat"},
		"tiger":      {"object", "--seed 3 --world=tiger --resolution=8"},
		"5-cell":     {"object polyhedral", "--seed 3 --world=5-cell --resolution=8"},
		"alone.lua":  {"object", "--seed 3 --world=alone.lua --resolution=8"},
		"placed.lua": {"landscape generated focused", "--seed 3 --world=placed.lua --resolution=8"},
		"a.npy":      {"object sampled", "--seed 3 --world=a.npy --axes=zyx --threshold=0 --values=labels"},
	} {
		flags, _ := config.ReadFlags(strings.Fields("--seed 3 --resolution 8 --axes zyx --array k --fov 30 --world "+name), config.Pictures)
		src, err := Open(flags.Values)
		if err != nil {
			t.Fatal(err)
		}
		if got := [2]string{abilities(src), strings.Join(src.Origin().Settings.Args(), " ")}; got != want {
			t.Errorf("%s gives %q", name, got)
		}
		if cut, err := NextCutaway(src); (err == nil) != is[Object](src) || err == nil && abilities(cut) != want[0] {
			t.Errorf("with a cutaway %s gives %v", name, err)
		}
	}
}

func TestALandscapesCeilingIsAboveWhatIsPlacedAndBuilt(t *testing.T) {
	w, err := scene(t, "a.lua", `place(ball(6), -50, 170, -9, 7)`)
	if err != nil {
		t.Fatal(err)
	}
	layer := edit.New(w, nil)
	built := hyper.Cell{-90, 300, -9, 7}
	if _, err := layer.Apply(edit.Fill{Region: built.Region(), Block: terrain4d.Stone}); err != nil {
		t.Fatal(err)
	}
	var highest int64
	for x := int64(-100); x < -30; x++ {
		column := hyper.Column{Foot: hyper.Cell{x, 0, -9, 7}, Cells: make([]hyper.Block, 320)}
		layer.Fill([]hyper.Column{column})
		ceiling := traits.Ceiling(layer, column.Foot.Region())
		if slices.Max(column.Cells[min(ceiling, 319):]) != hyper.Air || x == -31 && ceiling > 150 {
			t.Errorf("at x = %d the ceiling is %d", x, ceiling)
		}
		highest = max(highest, ceiling)
	}
	if highest <= built[hyper.Y] {
		t.Errorf("the highest ceiling is %d", highest)
	}
}
