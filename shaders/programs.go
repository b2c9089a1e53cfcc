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
	Shadows
	Fine
	AO
	Bloom
	Godrays
	Clouds
	Underwater
	// These only choose passes.
	Wet
	Outlined
	Smoothed
	LastFeature = Smoothed
)

var featureNames = [...]string{
	"LINES", "FROM_SUN", "FROM_ABOVE", "BEYOND", "SHADOWS", "FINE", "AO", "BLOOM", "GODRAYS", "CLOUDS", "UNDERWATER",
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
	Cover     = onScreen("cover.frag", 0)
	Scatter   = onScreen("scatter.frag", 0)
	Ambience  = onScreen("ambience.frag", 0)
	Geometry  = Program{Vertex: "section.vert", Fragment: "geometry.frag"}
	Occlusion = onScreen("occlusion.frag", 0)
	Shafts    = onScreen("shafts.frag", 0)
	Smooth    = onScreen("smooth.frag", 0)
	Shade     = onScreen("shade.frag", Shadows|Fine|AO|Underwater)
	Water     = Program{Vertex: "section.vert", Fragment: "water.frag", Optional: Shadows | Fine | Clouds | Underwater}
	Sky       = Program{Vertex: "screen.vert", Fragment: "sky.frag", Always: Beyond, Optional: Fine | Clouds | Underwater}
	Wireframe = Program{Vertex: "section.vert", Fragment: "wireframe.frag", Always: Lines}
	BloomDown = onScreen("bloom_down.frag", 0)
	BloomUp   = onScreen("bloom_up.frag", 0)
	Tonemap   = onScreen("tonemap.frag", Bloom|Godrays)
	Antialias = onScreen("antialias.frag", 0)
	Overlay   = Program{Vertex: "overlay.vert", Fragment: "overlay.frag"}
)

// Programs lists them all.
var Programs = []Program{
	Shadow, Heights, Cover, Scatter, Ambience, Geometry, Occlusion, Shafts, Smooth, Shade, Water, Sky, Wireframe,
	BloomDown, BloomUp, Tonemap, Antialias, Overlay,
}

func onScreen(fragment string, optional Features) Program {
	return Program{Vertex: "screen.vert", Fragment: fragment, Optional: optional}
}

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
