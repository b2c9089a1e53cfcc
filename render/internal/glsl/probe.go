package glsl

import (
	_ "embed"
	"fmt"
	"regexp"
	"strings"

	"github.com/hypercut/hypercut/render/internal/gpu"
)

// Probe is the debugging build of a program. It draws only where a shader has done something that GLSL leaves
// undefined, or has met NaN or infinity, even if the result went unused. There it draws the number of the site, in
// red and green of 8 bits each.
type Probe struct {
	Spec gpu.ProgramSpec
	// sites say where and what each check is. They count from 1.
	sites []string
}

// These are the values of the uniform at [Probing].
const (
	// ProbePixels looks at the fragment shader, and ProbeHalfFloats also holds its output to what they can store.
	ProbePixels = iota
	ProbeHalfFloats
	// ProbeVertices looks at the vertex shader, in a draw of points: a bad triangle might cover no pixel.
	ProbeVertices
)

// Probe returns the debugging build of the program that [Program.Spec] describes.
func (p Program) Probe(files Files, dialect gpu.Dialect, features Features) (*Probe, error) {
	vertex, fragment, err := p.assemble(files, features&^Relay)
	if err != nil {
		return nil, err
	}
	probe := new(Probe)
	position := fmt.Sprint(probe.addSite(p.Vertex, "gl_Position is unset, "+notFinite))
	vertex = probe.build(vertex, strings.Replace(vertexMain, "$site", position, 1), "$1")
	// The shader's own output becomes a plain variable.
	fragment = probe.build(fragment, fragmentMain, "")
	probe.Spec = p.specOf(dialect, vertex, fragment)
	return probe, nil
}

// Fault returns what a pixel that the probe drew stands for.
func (p *Probe) Fault(red, green uint8) string { return p.sites[(int(red)|int(green)<<8)-1] }

func (p *Probe) addSite(where, fault string) int {
	p.sites = append(p.sites, where+": "+fault)
	return len(p.sites)
}

const vertexMain = `#undef main
#define HALVED false
flat out int vFault;
void main() {
	unset(gl_Position);
$unset
	shaderMain();
	need($site, isFinite(gl_Position));
$check
	vFault = fault;
	if (uProbing == PROBE_VERTICES) {
		gl_Position = vec4(fault == 0 ? 2.0 : 0.0, 0.0, 0.0, 1.0);
		gl_PointSize = 1.0;
	}
}`

const fragmentMain = `#undef main
#define HALVED (uProbing == PROBE_HALF_FLOATS)
flat in int vFault;
out vec4 oFault;
void main() {
	if (uProbing == PROBE_VERTICES) {
		fault = vFault;
	} else {
$unset
		shaderMain();
$check
	}
	if (fault == 0) discard;
	oFault = vec4(fault & 255, fault >> 8, 0, 255) / 255.0;
}`

var outputPattern = regexp.MustCompile(`^((?:flat )?out )(\w+ (\w+);)`)

// build checks a shader's operations and its outputs, whose qualifiers it replaces, and gives it a new main function.
func (p *Probe) build(shader []line, main, qualifiers string) []line {
	lines := append(checks(), linesOf("probe", "#define main shaderMain")...)
	var unset, check strings.Builder
	for _, l := range p.instrument(shader) {
		if output := outputPattern.FindStringSubmatch(l.text); output != nil {
			name := output[3]
			site := p.addSite(l.origin.String(), name+" is unset, too large for its target, "+notFinite)
			// Its declaration may be under an #if.
			lines = append(lines, line{"#define HAS_" + name, l.origin})
			fmt.Fprintf(&unset, "#ifdef HAS_%s\nunset(%[1]s);\n#endif\n", name)
			fmt.Fprintf(&check, "#ifdef HAS_%s\ncheckOutput(%d, %[1]s, HALVED);\n#endif\n", name, site)
			l.text = outputPattern.ReplaceAllString(l.text, qualifiers+"$2")
		}
		lines = append(lines, l)
	}
	main = strings.NewReplacer("$unset", unset.String(), "$check", check.String()).Replace(main)
	return append(lines, linesOf("probe", main)...)
}

//go:embed checks.glsl
var checksTemplate string

// families has the types that each name in checks.glsl stands for, by their number of components.
var families = map[string][4]string{
	"genType":  {"float", "vec2", "vec3", "vec4"},
	"genIType": {"int", "ivec2", "ivec3", "ivec4"},
	"genUType": {"uint", "uvec2", "uvec3", "uvec4"},
	"vecType":  {1: "vec2", "vec3", "vec4"},
	"ivecType": {1: "ivec2", "ivec3", "ivec4"},
}

var familyPattern = regexp.MustCompile(`\b(gen[IU]?|i?vec)Type\b`)

// checks returns checks.glsl with its families of types spelt out.
func checks() []line {
	text := fmt.Sprintf("const int PROBE_HALF_FLOATS = %d, PROBE_VERTICES = %d;\n", ProbeHalfFloats, ProbeVertices)
	for paragraph := range strings.SplitSeq(checksTemplate, "\n\n") {
		family := familyPattern.FindString(paragraph)
		if family == "" {
			text += paragraph + "\n"
			continue
		}
		for size, member := range families[family] {
			if member != "" {
				text += familyPattern.ReplaceAllStringFunc(paragraph, func(name string) string { return families[name][size] }) + "\n"
			}
		}
	}
	return linesOf("checks", text)
}
