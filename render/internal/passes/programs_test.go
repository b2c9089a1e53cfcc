package passes

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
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

func allPrograms() []glsl.Program {
	programs := []glsl.Program{overlayPass.program}
	for _, p := range passes {
		if p.program != (glsl.Program{}) && !slices.Contains(programs, p.program) {
			programs = append(programs, p.program)
		}
	}
	return programs
}

func TestGlslangAcceptsEveryVariant(t *testing.T) {
	testenv.Need(t, "glslangValidator")
	dialects := map[string]gpu.Dialect{"web": gpu.Web, "desktop": gpu.Desktop}
	if testing.Short() {
		// The other is the stricter, and the pictures' tests compile this one.
		delete(dialects, "desktop")
	}
	for name, dialect := range dialects {
		for _, p := range allPrograms() {
			for _, features := range variants(p) {
				t.Run(fmt.Sprintf("%s/%s/%b", name, p.Fragment, features), func(t *testing.T) {
					t.Parallel()
					spec, err := p.Spec(glsl.Embedded(), dialect, features)
					if err != nil {
						t.Fatal(err)
					}
					validate(t, spec)
				})
			}
		}
	}
}

func TestGlslangAcceptsTheProbes(t *testing.T) {
	testenv.Need(t, "glslangValidator")
	for _, p := range []glsl.Program{waterProgram, tuftsProgram} {
		for _, dialect := range []gpu.Dialect{gpu.Web, gpu.Desktop} {
			probe, err := p.Probe(glsl.Embedded(), dialect, p.Optional&^glsl.Studio)
			if err != nil {
				t.Fatal(err)
			}
			validate(t, probe.Spec)
		}
	}
}

// A channel that the shader does not write is undefined, and may be NaN.
func TestEveryPassWritesAllOfItsTargetsChannels(t *testing.T) {
	types := map[gpu.Format]string{
		gpu.R16F: "float", gpu.R32F: "float", gpu.RG16F: "vec2", gpu.RG32F: "vec2",
		gpu.RGBA8: "vec4", gpu.RGBA16F: "vec4", gpu.RGBA32F: "vec4",
	}
	files := glsl.Embedded()
	for _, s := range passes {
		if s.program == (glsl.Program{}) || s.drawsOnlyDepth() {
			continue
		}
		want := types[resources[s.writes[0]].format]
		if !strings.Contains(files[s.program.Fragment], "\nout "+want+" ") {
			t.Errorf("%s does not write a %s", s.program.Fragment, want)
		}
	}
}

func validate(t *testing.T, spec gpu.ProgramSpec) {
	folder := t.TempDir()
	args := []string{"-l"}
	for _, source := range []gpu.Source{spec.Vertex, spec.Fragment} {
		path := filepath.Join(folder, source.Name)
		if err := os.WriteFile(path, []byte(source.Text), 0o600); err != nil {
			t.Fatal(err)
		}
		args = append(args, path)
	}
	if out, err := exec.Command("glslangValidator", args...).CombinedOutput(); err != nil {
		t.Errorf("%s", out)
	}
}
