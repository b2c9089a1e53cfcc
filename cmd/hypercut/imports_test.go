package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// layers lists the folders from the bottom up. A package may import from its own folder and from any lower layer,
// but not from another folder of its own layer.
var layers = [][]string{
	{"hyper"},
	{"slice", "mesher", "terrain4d"},
	{"internal/base"},
	{"internal/voxel"},
	{"internal/source"},
	{"internal/sim", "internal/stream", "shaders"},
	{"render", "internal/net"},
	{"bench", "internal/format"},
	{"internal/shell"},
	{"cmd", "scripts", "examples"},
}

// importedOnlyBy names the packages that alone may import a library.
var importedOnlyBy = map[string][]string{
	"github.com/go-gl/gl/v4.1-core/gl": {"render/internal/gpu"},
	"github.com/go-gl/glfw/v3.3/glfw":  {"internal/shell/window"},
	"github.com/ebitengine/oto/v3":     {"internal/shell/speaker"},
	"github.com/coder/websocket":       {"internal/net/server", "internal/net/client"},
	"modernc.org/sqlite":               {"internal/format/save"},
}

// unknownToRender is what the renderer must not import, although it is in a lower layer: it draws plain data.
var unknownToRender = []string{"terrain4d", "internal/sim", "internal/source"}

func isWithin(pkg, folder string) bool { return pkg == folder || strings.HasPrefix(pkg, folder+"/") }

// placeOf returns the layer and the folder of one of our packages, or -1.
func placeOf(pkg string) (layer int, folder string) {
	for layer, folders := range layers {
		for _, folder := range folders {
			if isWithin(pkg, folder) {
				return layer, folder
			}
		}
	}
	return -1, ""
}

// mayImport reports whether one of our packages may import another.
func mayImport(from, to string) bool {
	fromLayer, fromFolder := placeOf(from)
	toLayer, toFolder := placeOf(to)
	if fromFolder == "render" && slices.Contains(unknownToRender, toFolder) {
		return false
	}
	return toFolder == fromFolder || toLayer < fromLayer
}

func TestImportsRunOneWay(t *testing.T) {
	const module = "github.com/hypercut/hypercut/"
	out, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	seen := map[string]bool{}
	for line := range strings.Lines(string(out)) {
		paths := strings.Fields(line)
		from := strings.TrimPrefix(paths[0], module)
		if layer, _ := placeOf(from); layer < 0 {
			t.Errorf("%s is in no layer", from)
		}
		for _, path := range paths[1:] {
			to, ours := strings.CutPrefix(path, module)
			only, guarded := importedOnlyBy[path]
			if ours && !mayImport(from, to) || guarded && !slices.Contains(only, from) {
				t.Errorf("%s imports %s", from, to)
			}
			seen[path] = true
		}
	}
	for library := range importedOnlyBy {
		if !seen[library] {
			t.Errorf("nothing imports %s, so its rule checks nothing", library)
		}
	}
}

func TestTheImportRuleRefusesUpwardAndSidewaysImports(t *testing.T) {
	for _, pair := range [][2]string{
		{"internal/sim/player", "internal/stream/cache"},
		{"internal/stream/cache", "internal/sim/player"},
		{"internal/format/clip", "internal/shell/hud"},
		{"render/internal/passes", "terrain4d"},
		{"mesher", "internal/base/parse"},
	} {
		if mayImport(pair[0], pair[1]) {
			t.Errorf("%s may import %s", pair[0], pair[1])
		}
	}
}
