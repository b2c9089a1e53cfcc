package shaders

// Features are the switches that a program can be compiled with. They are compiled in, not branched on, because a
// software renderer pays for both sides of a branch.
type Features uint

// The features, which GLSL tests with #if.
const (
	Lines Features = 1 << iota
	FromSun
	FromAbove
	Beyond
	Lit
	Shadows
	Fine
	AO
	Bloom
	Godrays
	Clouds
	Underwater
	Smoothed
	// These only choose passes.
	Wet
	Outlined
	LastFeature = Outlined
)

var featureNames = [...]string{
	"LINES", "FROM_SUN", "FROM_ABOVE", "BEYOND", "LIT", "SHADOWS", "FINE", "AO", "BLOOM", "GODRAYS", "CLOUDS", "UNDERWATER",
	"SMOOTHED",
}

// Program is a vertex and a fragment shader.
type Program struct {
	Vertex, Fragment string
	// Always are the features that it is always built with, and Optional those that it may be.
	Always, Optional Features
}

// The programs.
var (
	Shadow    = Program{Vertex: "section.vert", Fragment: "shadow.frag", Always: FromSun}
	Heights   = Program{Vertex: "section.vert", Fragment: "heights.frag", Always: FromAbove}
	Cover     = onScreen("cover.frag")
	Scatter   = onScreen("scatter.frag")
	Ambience  = onScreen("ambience.frag")
	Geometry  = Program{Vertex: "section.vert", Fragment: "geometry.frag"}
	Occlusion = onScreen("occlusion.frag")
	Shafts    = onScreen("shafts.frag")
	Smooth    = onScreen("smooth.frag")
	Shade     = Program{Vertex: "screen.vert", Fragment: "shade.frag", Always: Lit, Optional: Shadows | AO | Underwater | Smoothed}
	Water     = Program{Vertex: "section.vert", Fragment: "water.frag", Always: Lit, Optional: Shadows | Fine | Clouds | Underwater}
	Sky       = Program{Vertex: "screen.vert", Fragment: "sky.frag", Always: Beyond | Lit, Optional: Fine | Clouds | Underwater}
	Wireframe = Program{Vertex: "section.vert", Fragment: "wireframe.frag", Always: Lines}
	BloomDown = Program{Vertex: "screen.vert", Fragment: "bloom_down.frag", Always: Lit}
	BloomUp   = onScreen("bloom_up.frag")
	Tonemap   = Program{Vertex: "screen.vert", Fragment: "tonemap.frag", Always: Lit, Optional: Bloom | Godrays}
	Antialias = onScreen("antialias.frag")
	Overlay   = Program{Vertex: "overlay.vert", Fragment: "overlay.frag"}
)

// Programs lists them all.
var Programs = []Program{
	Shadow, Heights, Cover, Scatter, Ambience, Geometry, Occlusion, Shafts, Smooth, Shade, Water, Sky, Wireframe,
	BloomDown, BloomUp, Tonemap, Antialias, Overlay,
}

func onScreen(fragment string) Program { return Program{Vertex: "screen.vert", Fragment: fragment} }

// Sources returns both stages, with those of the features that the program knows.
func (p Program) Sources(files Files, features Features) (vertex, fragment Source, err error) {
	features = features&p.Optional | p.Always
	if vertex, err = assemble(files, p.Vertex, features); err == nil {
		fragment, err = assemble(files, p.Fragment, features)
	}
	return vertex, fragment, err
}

// Variants returns every set of its optional features.
func (p Program) Variants() []Features {
	variants := []Features{0}
	for set := p.Optional; set != 0; set = (set - 1) & p.Optional {
		variants = append(variants, set)
	}
	return variants
}
