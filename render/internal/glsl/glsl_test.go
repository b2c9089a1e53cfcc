package glsl

import (
	"reflect"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hypercut/hypercut/render/internal/gpu"
)

// Mesa gives both a meaning, so no picture here would show the fault.
func TestNoShaderLeansOnWhatGLSLLeavesUndefined(t *testing.T) {
	doubtful := regexp.MustCompile(`smoothstep\(|pow\(dot\(`)
	for name, text := range Embedded() {
		if found := doubtful.FindString(text); found != "" {
			t.Errorf("%s has %s: ramp takes its edges in either order, and pow no negative number", name, found)
		}
	}
}

func TestUniformsAreLaidOutAsStd140(t *testing.T) {
	frame := reflect.TypeFor[Uniforms]()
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
	s, err := assemble(files, "a.frag", gpu.Desktop, 0)
	if err != nil || strings.Count(s.Text, "once") != 1 || strings.Contains(s.Text, "#include") {
		t.Errorf("got %q, %v", s.Text, err)
	}
	_, err = assemble(files, "bad.frag", gpu.Desktop, 0)
	if err == nil || !strings.Contains(err.Error(), "bad.frag:2") || !strings.Contains(err.Error(), "gone") {
		t.Errorf("got %v", err)
	}
}
