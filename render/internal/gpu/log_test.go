package gpu

import (
	"bytes"
	"fmt"
	"log/slog"
	"strings"
	"testing"
)

var (
	vertexSource   = Source{Name: "a.vert", Origins: []Origin{{"a.vert", 1}, {"wind.glsl", 7}, {"a.vert", 2}}}
	fragmentSource = Source{Name: "b.frag", Origins: []Origin{{"b.frag", 1}, {"common.glsl", 40}, {"b.frag", 2}}}
)

func captureLog(t *testing.T) *bytes.Buffer {
	var logged bytes.Buffer
	before := slog.Default()
	slog.SetDefault(slog.New(slog.NewTextHandler(&logged, nil)))
	t.Cleanup(func() { slog.SetDefault(before) })
	return &logged
}

func TestACompilersFirstComplaintIsFoundAndPlaced(t *testing.T) {
	for _, c := range []struct{ driver, log, want string }{
		{
			"Mesa", "0:1(9): warning: `x' used uninitialized\n0:2(14): error: `y' undeclared\n0:3(1): error: type mismatch\n",
			"common.glsl:40: error: `y' undeclared",
		},
		{"Mesa at the end", "0:4(1): error: unexpected end of file\n", "b.frag:2: error: unexpected end of file"},
		{
			"NVIDIA", "0(1) : warning C7050: \"x\" might be used before being initialized\n0(2) : error C1503: undefined variable \"y\"\n",
			`common.glsl:40: error C1503: undefined variable "y"`,
		},
		{
			"AMD", "Fragment shader failed to compile with the following errors:\r\nERROR: 0:2: error(#143) Undeclared identifier: y\r\n" +
				"ERROR: error(#273) 1 compilation errors.  No code generated\r\n\r\n",
			"common.glsl:40: ERROR: error(#143) Undeclared identifier: y",
		},
		{
			"Apple", "WARNING: 0:1: Overflow in implicit constant conversion\nERROR: 0:3: Use of undeclared identifier 'y'\n",
			"b.frag:2: ERROR: Use of undeclared identifier 'y'",
		},
		{"unknown", "\nout of registers\n", "out of registers"},
		{"only a heading", "Fragment shader(s) failed to link.\n", "Fragment shader(s) failed to link."},
		{"silent", "", "the driver gives no reason"},
	} {
		captureLog(t)
		if got := CompileError(fragmentSource, c.log).Error(); got != "b.frag does not compile: "+c.want {
			t.Errorf("%s: %s", c.driver, got)
		}
	}
}

func TestALinkersFirstComplaintIsFoundAndPlaced(t *testing.T) {
	const undefined = `error C3002: call to undefined function "f"`
	for _, c := range []struct{ driver, log, want string }{
		{"Mesa", "error: unresolved reference to function `f'\n", "error: unresolved reference to function `f'"},
		{"NVIDIA's vertex", "Vertex info\n-----------\n0(2) : " + undefined + "\n", "wind.glsl:7: " + undefined},
		{
			"NVIDIA's fragment",
			"Vertex info\n-----------\n0(1) : warning C7050: x\n\nFragment info\n-------------\n0(2) : " + undefined + "\n",
			"common.glsl:40: " + undefined,
		},
		{"NVIDIA with no line", "Fragment info\n-------------\n(0) : error C5145: no main\n", "(0) : error C5145: no main"},
		{
			"AMD", "Vertex shader(s) linked, fragment shader(s) failed to link.\nFragment link error: INVALID_OPERATION.\n",
			"Fragment link error: INVALID_OPERATION.",
		},
		{
			"Apple", "WARNING: Output of vertex shader 'u' not read by fragment shader\nERROR: Input of fragment shader 'v' not written\n",
			"ERROR: Input of fragment shader 'v' not written",
		},
	} {
		captureLog(t)
		got := LinkError(&ProgramSpec{Vertex: vertexSource, Fragment: fragmentSource}, c.log).Error()
		if got != "a.vert and b.frag do not link: "+c.want {
			t.Errorf("%s: %s", c.driver, got)
		}
	}
}

func TestAllOfALongLogIsShown(t *testing.T) {
	var log strings.Builder
	for i := range 500 {
		fmt.Fprintf(&log, "0(2) : error C1503: number %d;\n", i)
	}
	logged := captureLog(t)
	err := CompileError(fragmentSource, log.String())
	if strings.Contains(err.Error(), "\n") {
		t.Errorf("the error has more than one line: %v", err)
	}
	for i := range 500 {
		if !strings.Contains(logged.String(), fmt.Sprintf("common.glsl:40: error C1503: number %d;", i)) {
			t.Fatalf("line %d is missing", i)
		}
	}
}
