package passes

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/hypercut/hypercut/internal/base/testenv"
	"github.com/hypercut/hypercut/render/internal/glsl"
	"github.com/hypercut/hypercut/render/internal/gpu"
)

// variants returns sets of a program's optional features in which every pair of them occurs in all four ways.
func variants(p glsl.Program) []glsl.Features {
	if testing.Short() {
		return []glsl.Features{p.Optional}
	}
	sets := []glsl.Features{0, p.Optional}
	for rest := p.Optional; rest != 0; rest &= rest - 1 {
		lowest := rest & -rest
		sets = append(sets, lowest, p.Optional&^lowest)
	}
	slices.Sort(sets)
	return slices.Compact(sets)
}

func TestGlslangAcceptsEveryVariant(t *testing.T) {
	testenv.Need(t, "glslangValidator")
	programs := []glsl.Program{overlayPass.program}
	for _, p := range passes {
		if p.program != (glsl.Program{}) && !slices.Contains(programs, p.program) {
			programs = append(programs, p.program)
		}
	}
	dialects := map[string]gpu.Dialect{"web": gpu.Web, "desktop": gpu.Desktop}
	if testing.Short() {
		// The other is the stricter, and the pictures' tests compile this one.
		delete(dialects, "desktop")
	}
	for name, dialect := range dialects {
		for _, p := range programs {
			for _, features := range variants(p) {
				t.Run(fmt.Sprintf("%s/%s/%b", name, p.Fragment, features), func(t *testing.T) {
					t.Parallel()
					validate(t, p, dialect, features)
				})
			}
		}
	}
}

func validate(t *testing.T, p glsl.Program, dialect gpu.Dialect, features glsl.Features) {
	spec, err := p.Spec(glsl.Embedded(), dialect, features)
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	args := []string{"-l"}
	for _, source := range []gpu.Source{spec.Vertex, spec.Fragment} {
		path := filepath.Join(folder, source.Files[0])
		if err := os.WriteFile(path, []byte(source.Text), 0o600); err != nil {
			t.Fatal(err)
		}
		args = append(args, path)
	}
	if out, err := exec.Command("glslangValidator", args...).CombinedOutput(); err != nil {
		t.Errorf("%s\nvertex sources %v, fragment sources %v", out, spec.Vertex.Files, spec.Fragment.Files)
	}
}
