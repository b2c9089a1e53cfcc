package glsl

// Features are the switches of a frame. They choose its passes, and are compiled into its programs rather than
// branched on, because a software renderer pays for both sides of a branch.
type Features uint64

// These are the features that GLSL tests with #if.
const (
	// Lines, FromSun, FromAbove and Near say how polygons are placed.
	Lines Features = 1 << iota
	FromSun
	FromAbove
	Near
	// Far draws the polygons of one level of the far view.
	Far
	// Lamps keeps a pass at half size to where they may give light, and adds that.
	Lamps
	// FromScene makes the first level of the bloom.
	FromScene
	// Lit hands the light of the hour to the fragment shader.
	Lit
	Shadows
	HighQuality
	AO
	Bloom
	Antialias
	Godrays
	Clouds
	Underwater
	SmoothLamps
	Wind
	Mist
	Rain
	Rainbow
	WetGround
	Aurora
	Transparent
	Studio
	// Horizon is set if the land goes on past the radius.
	Horizon
	// NearShadows stands in for Shadows, with one small cascade.
	NearShadows
	// Stars is set if they or the moon may show.
	Stars
	// Courses is set if bricks or boards may.
	Courses
	// Swaying is set if the wind moves any leaves that may.
	Swaying
	// Ortho is set if the camera has no perspective.
	Ortho
	// Smooth is set if a true section is drawn in place of cells, and HiddenLayers draws what its nearest surface covers.
	Smooth
	HiddenLayers
	// Maximum and Slices say how a volume's values are drawn, if that is not as a cloud.
	Maximum
	Slices
	// Bodies is set if the cut meets any, and PointLights if any reach it.
	Bodies
	PointLights

	// Relay hands uniforms to the fragment shader as inputs, for a driver that reads them slowly there.
	Relay

	// The rest only choose passes.
	Snow
	DropsLeaves
	ShowWater
	ShowWireframe
	ShowGrass
	ShowMotes
	ShowButterflies
	ShowBirds
	ShowCreatures
	ShowGhosts
	ShowBodyGhosts
	ShowGlass
	ShowLamplight
	Translucent
	// Enlarge is set if the scene is smaller than the picture.
	Enlarge
	// NearOpaque and NearWater are set if such a surface may be nearer than the near plane.
	NearOpaque
	NearWater
	// FarOpaque and FarWater are set if the far view has such a surface.
	FarOpaque
	FarWater
	// Field is set if a volume's values are drawn, which takes the place of all the other passes.
	Field
)

var macros = [...]struct {
	feature Features
	name    string
}{
	{Lines, "LINES"}, {FromSun, "FROM_SUN"}, {FromAbove, "FROM_ABOVE"}, {Near, "NEAR"}, {Lamps, "LAMPS"}, {Lit, "LIT"},
	{Shadows, "SHADOWS"}, {HighQuality, "HIGH_QUALITY"}, {AO, "AO"}, {Bloom, "BLOOM"}, {Godrays, "GODRAYS"},
	{Clouds, "CLOUDS"}, {Underwater, "UNDERWATER"}, {SmoothLamps, "SMOOTH_LAMPS"}, {Wind, "WIND"}, {Mist, "MIST"},
	{Rain, "RAIN"}, {Rainbow, "RAINBOW"}, {WetGround, "WET_GROUND"}, {Aurora, "AURORA"}, {Transparent, "TRANSPARENT"},
	{Studio, "STUDIO"}, {Far, "FAR"}, {Horizon, "HORIZON"}, {NearShadows, "NEAR_SHADOWS"}, {Stars, "STARS"}, {Ortho, "ORTHO"},
	{Smooth, "SMOOTH"}, {HiddenLayers, "HIDDEN_LAYERS"}, {Maximum, "MAXIMUM"}, {Slices, "SLICES"}, {Bodies, "BODIES"},
	{PointLights, "POINT_LIGHTS"}, {Courses, "COURSES"}, {Antialias, "ANTIALIAS"}, {FromScene, "FROM_SCENE"},
	{Swaying, "SWAYING"},
}

// If returns the features, or none.
func (f Features) If(on bool) Features {
	if on {
		return f
	}
	return 0
}
