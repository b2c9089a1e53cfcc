package main

import (
	"fmt"
	"image/color"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/testenv"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/render"
)

// needEGL skips a test where render.Picture has no context to draw in.
func needEGL(t *testing.T) {
	empty := hyper.FuncSource{At: func(hyper.Cell) hyper.Block { return hyper.Air }}
	if _, err := render.Picture(t.Context(), empty, render.Options{Width: 1, Height: 1, Bounds: hyper.Cell{}.Region()}); err != nil {
		testenv.Lacks(t, err)
	}
}

func TestTheManualsGoProgramDrawsAndMeshesOutsideTheModule(t *testing.T) {
	slow(t)
	testenv.Need(t, "admesh")
	needEGL(t)
	root, err := filepath.Abs("../..")
	check(t, err)
	_, source, _ := strings.Cut(string(read(t, root, "docs/go-api.md")), "```go\n")
	source, _, _ = strings.Cut(source, "```")
	if lines := strings.Count(source, "\n"); lines > 30 {
		t.Errorf("the program has %d lines", lines)
	}
	dir := t.TempDir()
	write(t, dir, "main.go", source)
	// The module's own requirements stand in for go mod tidy, which would need the network.
	const module = "github.com/hypercut/hypercut"
	requirements := strings.Replace(string(read(t, root, "go.mod")), "module "+module, "module shape", 1)
	write(t, dir, "go.mod", fmt.Sprintf("%s\nrequire %s v0.0.0\nreplace %s => %q\n", requirements, module, module, root))
	write(t, dir, "go.sum", string(read(t, root, "go.sum")))
	tool(t, dir, "env", "DISPLAY=", "go", "run", ".")

	// The shape is gold and clay, and the backdrop a bluish grey.
	img, warm := pixels(t, dir, "shape.png"), 0
	for i := range 640 * 360 {
		if r, _, b, _ := img.At(i%640, i/640).RGBA(); r > 2*b {
			warm++
		}
	}
	if warm < 10000 {
		t.Errorf("%d pixels show the shape", warm)
	}
	report := tool(t, dir, "admesh", "shape.stl")
	if !regexp.MustCompile(`(?s)Total disconnected facets +: +0 .*Volume +: +4\d{4}\..*Backwards edges +: +0\n`).MatchString(report) {
		t.Errorf("admesh says:\n%s", report)
	}
}

func TestTheCommandLineAndTheGoAPIDrawTheSamePixels(t *testing.T) {
	needEGL(t)
	dir := t.TempDir()
	run(t, dir, "--world menger --resolution 27 --slice-tilt 0.4 --slice-tilt-xw -1 --slice-w 3 --size 160x90 --shot-file a.png")
	src, err := catalog.Open(config.Resolution.With(config.World.With(config.Values{}, "menger"), 27))
	check(t, err)
	img, err := render.Picture(t.Context(), src, render.Options{
		Width: 160, Height: 90, Bounds: src.(catalog.Object).Subject().Bounds,
		Angles: hyper.Angles{ZW: hyper.Radians(0.4), XW: hyper.Radians(-1)}, Offset: 3,
	})
	check(t, err)
	want, different := pixels(t, dir, "a.png"), 0
	for i := range 160 * 90 {
		if color.RGBAModel.Convert(want.At(i%160, i/160)) != img.At(i%160, i/160) {
			different++
		}
	}
	if different > 0 {
		t.Errorf("%d pixels differ", different)
	}
}
