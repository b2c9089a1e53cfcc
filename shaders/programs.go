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
	Windy
	Misty
	Raining
	Rainbow
	Soaked
	Auroral
	Clear
	Studio
	// These only choose passes.
	Wet
	Outlined
	Antialiased
	Snowing
	Grassy
	Dusty
	Shedding
	Fluttering
	Flocking
	Inhabited
	Haunted
)

var featureNames = [...]string{
	"LINES", "FROM_SUN", "FROM_ABOVE", "BEYOND", "LIT", "SHADOWS", "FINE", "AO", "BLOOM", "GODRAYS", "CLOUDS", "UNDERWATER",
	"SMOOTHED", "WIND", "MIST", "RAIN", "RAINBOW", "SOAKED", "AURORA", "CLEAR", "STUDIO",
}

// If returns the features, or none.
func (f Features) If(on bool) Features {
	if on {
		return f
	}
	return 0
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
	Ambience  = Program{Vertex: "screen.vert", Fragment: "ambience.frag", Optional: Studio}
	Geometry  = Program{Vertex: "section.vert", Fragment: "geometry.frag"}
	Occlusion = onScreen("occlusion.frag")
	Shafts    = onScreen("shafts.frag")
	Smooth    = onScreen("smooth.frag")
	Shade     = Program{Vertex: "screen.vert", Fragment: "shade.frag", Always: Lit, Optional: outdoors | AO | Smoothed | Windy | Soaked | Studio}
	Water     = Program{Vertex: "section.vert", Fragment: "water.frag", Always: Lit, Optional: outdoors | Fine | Raining | Auroral | Studio}
	Sky       = Program{Vertex: "screen.vert", Fragment: "sky.frag", Always: Beyond | Lit, Optional: Clouds | Underwater | Rainbow | Auroral | Studio}
	Wireframe = Program{Vertex: "section.vert", Fragment: "wireframe.frag", Always: Lines}
	BloomDown = Program{Vertex: "screen.vert", Fragment: "bloom_down.frag", Always: Lit}
	BloomUp   = onScreen("bloom_up.frag")
	Tonemap   = Program{Vertex: "screen.vert", Fragment: "tonemap.frag", Always: Lit, Optional: Bloom | Godrays | Clear | Studio}
	Antialias = onScreen("antialias.frag")
	Overlay   = Program{Vertex: "overlay.vert", Fragment: "overlay.frag"}

	Deck           = Program{Vertex: "screen.vert", Fragment: "deck.frag", Optional: Fine}
	Aurora         = onScreen("aurora.frag")
	Swaying        = Program{Vertex: "section.vert", Fragment: "geometry.frag", Always: Windy}
	SwayingShadow  = Program{Vertex: "section.vert", Fragment: "shadow.frag", Always: Windy | FromSun}
	Creature       = Program{Vertex: "creature.vert", Fragment: "creature.frag", Always: Lit, Optional: outdoors}
	CreatureShadow = Program{Vertex: "creature.vert", Fragment: "shadow.frag", Always: FromSun}
	Ghost          = Program{Vertex: "creature.vert", Fragment: "ghost.frag", Always: Lit}
	Tufts          = Program{Vertex: "tufts.vert", Fragment: "solid.frag", Optional: outdoors}
	Leaves         = Program{Vertex: "leaves.vert", Fragment: "solid.frag", Optional: outdoors}
	Butterflies    = Program{Vertex: "butterflies.vert", Fragment: "solid.frag", Optional: outdoors}
	Birds          = Program{Vertex: "birds.vert", Fragment: "solid.frag"}
	Motes          = Program{Vertex: "motes.vert", Fragment: "soft.frag", Optional: Shadows}
	Fall           = Program{Vertex: "fall.vert", Fragment: "soft.frag"}
)

// outdoors is what changes the light on anything, or the air before it.
const outdoors = Shadows | Clouds | Misty | Underwater

// Programs lists them all.
var Programs = []Program{
	Shadow, Heights, Cover, Scatter, Ambience, Geometry, Occlusion, Shafts, Smooth, Shade, Water, Sky, Wireframe,
	BloomDown, BloomUp, Tonemap, Antialias, Overlay,
	Deck, Aurora, Swaying, SwayingShadow, Creature, CreatureShadow, Ghost, Tufts, Leaves, Butterflies, Birds, Motes, Fall,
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
