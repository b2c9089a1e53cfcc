package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/format/picture"
	"github.com/hypercut/hypercut/internal/sim/places"
	"github.com/hypercut/hypercut/internal/sim/player"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/source/luascene"
	"github.com/hypercut/hypercut/internal/voxel/block"
)

var promise = flag.Bool("promise", false, "add what is new to testdata/promised.txt")

// takesInternal reports whether a name's type has an internal one in it, which puts it out of other programs' reach.
func takesInternal(o types.Object) bool { return strings.Contains(o.Type().String(), "/internal/") }

// exported lists a package's names with their types, and its constants with their values.
func exported(t *testing.T, imports types.Importer, name string) (lines []string) {
	pkg, err := imports.Import("github.com/hypercut/hypercut/" + name)
	if err != nil {
		t.Fatal(err)
	}
	short := func(p *types.Package) string { return p.Name() }
	// The names of parameters are no part of the promise.
	describe := func(typ types.Type) string {
		signature, ok := typ.(*types.Signature)
		if !ok {
			return types.TypeString(typ, short)
		}
		var lists [2][]string
		for i, tuple := range [...]*types.Tuple{signature.Params(), signature.Results()} {
			for v := range tuple.Variables() {
				lists[i] = append(lists[i], types.TypeString(v.Type(), short))
			}
		}
		return fmt.Sprintf("func(%s) (%s)", strings.Join(lists[0], ", "), strings.Join(lists[1], ", "))
	}
	add := func(owner string, o types.Object, what string) {
		if o.Exported() && !takesInternal(o) {
			lines = append(lines, "go "+owner+"."+o.Name()+" "+what)
		}
	}
	for _, own := range slices.DeleteFunc(pkg.Scope().Names(), func(s string) bool { return !token.IsExported(s) }) {
		// Only a function that takes an internal type can make one of these.
		if name+"."+own == "render.Renderer" {
			continue
		}
		switch o := pkg.Scope().Lookup(own).(type) {
		case *types.Const:
			add(name, o, describe(o.Type())+" = "+o.Val().String())
		case *types.TypeName:
			if fields, ok := o.Type().Underlying().(*types.Struct); ok {
				add(name, o, "struct")
				for f := range fields.Fields() {
					add(name+"."+own, f, describe(f.Type()))
				}
			} else {
				add(name, o, describe(o.Type().Underlying()))
			}
			for m := range types.NewMethodSet(types.NewPointer(o.Type())).Methods() {
				add(name+"."+own, m.Obj(), describe(m.Type()))
			}
		default:
			add(name, o, describe(o.Type()))
		}
	}
	return lines
}

func TestNothingThatWasPromisedHasVanished(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs every benchmark")
	}
	var now []string
	list := func(kind string, names ...string) {
		for _, name := range names {
			now = append(now, kind+" "+name)
		}
	}
	imports := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(strings.TrimSpace(tool(t, ".", "go", "list", "-export", "-f", "{{.Export}}", path)))
	})
	for _, name := range []string{"hyper", "slice", "mesher", "terrain4d", "render", "shaders", "bench"} {
		now = append(now, exported(t, imports, name)...)
	}
	list("flag", config.Names(config.CommandLine)...)
	list("setting", config.Names(config.SettingsFile)...)
	list("action", action.Names()...)
	list("view", places.Names()...)
	list("lua", luascene.Names()...)
	for _, c := range player.Commands {
		list("command", c.Name())
	}
	list("world", catalog.Names()...)
	for id, info := range block.Table {
		if info.Name != "" && !strings.Contains(info.Name, "-") || strings.HasSuffix(info.Name, "-1") {
			list("block", fmt.Sprint(id, " ", info.Name))
		}
	}
	for _, report := range []string{
		"list-blocks", "list-views", "list-worlds", "verify-4d", "validate", "bench", "bench-4d", "bench-frame --frames 1", "bench-soak 1",
	} {
		keys := runJSON[map[string]json.RawMessage](t, "--world flat --radius 1 --size 32x18 --quality low --"+report)
		list("json "+strings.Fields(report)[0], slices.Collect(maps.Keys(keys))...)
	}

	const path = "testdata/promised.txt"
	text, _ := os.ReadFile(path)
	promised := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
	if *promise {
		promised = slices.Compact(slices.Sorted(slices.Values(slices.Concat(promised, now))))
		if err := os.WriteFile(path, []byte(strings.Join(promised, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for _, line := range promised {
		if !slices.Contains(now, line) {
			t.Errorf("this was promised, and has gone or changed: %s", line)
		}
	}
	for _, line := range now {
		if !slices.Contains(promised, line) {
			t.Errorf("this is new; if it is to be kept for ever, run this test with -promise: %s", line)
		}
	}
}

// The fixtures here were written by the first release, and are never made again.
func TestWhatTheFirstReleaseStoredStillOpens(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/release-1")); err != nil {
		t.Fatal(err)
	}
	write(t, dir, "s.txt", "where\nmarks\nget 178,68,110,2")
	if got, want := run(t, dir, "--save terrain.hypercut --script s.txt"), string(read(t, dir, "terrain.txt")); got != want {
		t.Errorf("the save holds %q, not %q", got, want)
	}
	run(t, dir, quick+"--config settings.toml --shot-file set.png")
	r, err := picture.Read(filepath.Join(dir, "set.png"))
	if err != nil || config.Fov.Get(r.Settings) != 80 || config.Quality.Get(r.Settings) != config.Medium {
		t.Errorf("the settings give %+v, %v", r, err)
	}
	for _, name := range []string{"terrain.png", "scene.png"} {
		o := finish(t, program(t, dir, "--from", name, "--shot-file", "again.png", "--log-level", "warn"))
		if strings.Contains(o.stderr, "OpenGL 4.1") {
			run(t, dir, "--validate")
		} else if o != (outcome{}) {
			t.Fatalf("%s: %+v", name, o)
		}
		old, _ := picture.Read(filepath.Join(dir, name))
		again, _ := picture.Read(filepath.Join(dir, "again.png"))
		// Another driver, or better light, may change the pixels a little, but not what they show.
		a, b, off := pixels(t, dir, name), pixels(t, dir, "again.png"), 0.0
		size := a.Bounds().Size()
		for i := range size.X * size.Y {
			_, was, _, _ := a.At(i%size.X, i/size.X).RGBA()
			_, is, _, _ := b.At(i%size.X, i/size.X).RGBA()
			off += math.Abs(float64(was)-float64(is)) / 257 / float64(size.X*size.Y)
		}
		if off > 4 || config.Changed(old.Settings, again.Settings) != nil {
			t.Errorf("%s is off by %.1f, with the flags %v", name, off, again.Settings.Args())
		}
	}
}
