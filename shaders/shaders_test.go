package shaders

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hypercut/hypercut/internal/base/testenv"
)

// variants returns sets of a program's optional features in which every pair of them occurs in all four ways.
func variants(p Program) []Features {
	sets := []Features{0, p.Optional}
	for rest := p.Optional; rest != 0; rest &= rest - 1 {
		sets = append(sets, rest&-rest, p.Optional&^(rest&-rest))
	}
	slices.Sort(sets)
	return slices.Compact(sets)
}

func TestGlslangAcceptsEveryVariant(t *testing.T) {
	testenv.Need(t, "glslangValidator")
	for _, p := range Programs {
		for _, features := range variants(p) {
			t.Run(fmt.Sprintf("%s/%b", p.Fragment, features), func(t *testing.T) {
				t.Parallel()
				vertex, fragment, err := p.Sources(Embedded(), features)
				if err != nil {
					t.Fatal(err)
				}
				args, dir := []string{"-l"}, t.TempDir()
				for _, s := range []Source{vertex, fragment} {
					args = append(args, filepath.Join(dir, s.Files[0]))
					if err := os.WriteFile(args[len(args)-1], []byte(s.Text), 0o600); err != nil {
						t.Fatal(err)
					}
				}
				if out, err := exec.Command("glslangValidator", args...).CombinedOutput(); err != nil {
					t.Errorf("%s\nvertex sources %v, fragment sources %v", out, vertex.Files, fragment.Files)
				}
			})
		}
	}
}

// Mesa gives both a meaning, so no picture here would show the fault.
func TestNoShaderLeansOnWhatGLSLLeavesUndefined(t *testing.T) {
	doubtful := regexp.MustCompile(`smoothstep\(|pow\(dot\(`)
	for name, text := range Embedded() {
		if found := doubtful.FindString(text); found != "" {
			t.Errorf("%s has %s: ramp takes its edges in either order, and pow no negative number", name, found)
		}
	}
}

func TestFrameIsLaidOutAsStd140(t *testing.T) {
	frame := reflect.TypeFor[Frame]()
	for field := range frame.Fields() {
		if field.Name != "_" && field.Type.Size() > 4 && (field.Offset%16 != 0 || field.Type.Size()%16 != 0) {
			t.Errorf("%s is not aligned to 16 bytes", field.Name)
		}
	}
	if frame.Size()%16 != 0 {
		t.Errorf("the block's %d bytes are not whole vectors", frame.Size())
	}
}

func TestIncludesExpandOnceAndNameWhatIsMissing(t *testing.T) {
	files, err := Read(fstest.MapFS{
		"a.frag":   {Data: []byte("\ufeff#include \"b.glsl\"\r\n#include \"b.glsl\"\r\nA")},
		"b.glsl":   {Data: []byte("#include \"a.frag\"\nonce")},
		"bad.frag": {Data: []byte("\n#include \"gone\"")},
	})
	if err != nil {
		t.Fatal(err)
	}
	if s, err := assemble(files, "a.frag", 0); err != nil || strings.Count(s.Text, "once") != 1 || strings.Contains(s.Text, "#include") {
		t.Errorf("got %q, %v", s.Text, err)
	}
	if _, err := assemble(files, "bad.frag", 0); err == nil || !strings.Contains(err.Error(), "bad.frag:2") || !strings.Contains(err.Error(), "gone") {
		t.Errorf("got %v", err)
	}
}
