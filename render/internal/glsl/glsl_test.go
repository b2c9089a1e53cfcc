package glsl

import (
	"reflect"
	"regexp"
	"slices"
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

// Derivatives are undefined where neighbouring pixels have gone different ways, which no probe can see.
func TestDerivativesAreTakenBeforeAnyBranch(t *testing.T) {
	derivative := regexp.MustCompile(`\b(dFdx|dFdy|fwidth|texture|textureOffset|textureProj)\(`)
	for name, text := range Embedded() {
		lines := strings.Split(text, "\n")
		for i, line := range lines {
			if derivative.MatchString(line) && (lines[i-1] != "void main() {" || strings.ContainsAny(line, "?&|")) {
				t.Errorf("%s:%d takes a derivative after the first line of main: use textureLod", name, i+1)
			}
		}
	}
}

func TestAProbeWrapsWholeOperands(t *testing.T) {
	sites := regexp.MustCompile(`checked_(\w+)\(\d+, `)
	for text, want := range map[string]string{
		"x = a + b * c / d.e[f] * g;":           "x = a + dividend(b * c) / divisor(d.e[f]) * g;",
		"return -a / -f(b, c) / 2e-3;":          "return dividend(dividend(-a) / divisor(-f(b, c))) / 2e-3;",
		"x = (a) - 1.0 / (b - c); // d / e":     "x = (a) - 1.0 / divisor((b - c)); // d / e",
		"x = a >> b % c + 1 & 3;":               "x = a >> shift(dividend(b) % divisor(c) + 1) & 3;",
		"x /= a + b;":                           "x /= divisor(a + b);",
		"const int A[2] = b / c; x = A[i / 2];": "const int A[2] = b / c; x = A[index(A.length(), dividend(i) / 2)];",
	} {
		checked := textOf(new(Probe).instrument(linesOf("a.frag", text)))
		if got := sites.ReplaceAllString(checked, "$1("); got != want+"\n" {
			t.Errorf("%s becomes %s", text, got)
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
	lines, err := assemble(files, "a.frag", 0)
	s := sourceOf("a.frag", gpu.Web, lines)
	at := slices.Index(strings.Split(s.Text, "\n"), "once")
	if got := s.Origins[at].String() + " " + s.Origins[at+1].String(); got != "b.glsl:2 a.frag:3" {
		t.Errorf("the last lines come from %s", got)
	}
	if err != nil || strings.Count(s.Text, "once") != 1 || strings.Contains(s.Text, "#include") {
		t.Errorf("got %q, %v", s.Text, err)
	}
	_, err = assemble(files, "bad.frag", 0)
	if err == nil || !strings.Contains(err.Error(), "bad.frag:2") || !strings.Contains(err.Error(), "gone") {
		t.Errorf("got %v", err)
	}
}
