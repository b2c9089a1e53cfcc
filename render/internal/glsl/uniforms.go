package glsl

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/hypercut/hypercut/internal/stream/drawlist"
	"github.com/hypercut/hypercut/internal/voxel/detail"
)

// Uniforms is the uniform block that every shader shares. GLSL gets its declaration from this one, with a "u" before
// each name. Its fields are ordered so that Go's layout is std140's.
//
// Positions are offsets from the eye, either in the cut (three components) or in the lattice (four). The lattice is
// the one that is drawn, which in cube mode is the cut's own grid.
type Uniforms struct {
	// ViewProjection takes the cut to clip space.
	ViewProjection mgl32.Mat4
	// Axes are the cut's own x, y and z in the lattice.
	Axes mgl32.Mat4x3
	// Normal is the cut's integer normal.
	Normal [4]int32
	// Anchor is the eye's cell, modulo the textures' period along x, z and w.
	Anchor [4]int32
	// EyeInCell is the eye, from the corner of its cell.
	EyeInCell mgl32.Vec4
	// Forward, Right and Up span the picture: Forward + x Right + y Up, for x and y from -1 to 1. Right and Up have
	// the inverses of their lengths last.
	Forward, Right, Up mgl32.Vec4
	// LatticeView has the unit vectors along Right, Up and Forward in the lattice.
	LatticeView mgl32.Mat4x3
	// Size is the scene's width and height in pixels, and their inverses. Picture is the inverses of the picture's,
	// and then how far the sample is from its pixel's middle, where the picture runs from -1 to 1.
	Size, Picture mgl32.Vec4

	// Sun is the unit vector towards it, and Light that towards whichever of sun and moon casts shadows.
	Sun, Light mgl32.Vec4
	// LatticeLight is Light in the lattice.
	LatticeLight mgl32.Vec4
	// SunAxis is what the sky turns about.
	SunAxis mgl32.Vec4
	// LightAxes are x and y of light space, whose z is Light.
	LightAxes [2]mgl32.Vec4
	// Cascades are the shadow maps' centres in light space, and the inverses of their radii.
	Cascades [drawlist.Cascades]mgl32.Vec4
	// CoverMap is the centre of the height map along the cut's x and z, and the inverse of its half side.
	CoverMap mgl32.Vec4
	// WorldAxes are Axes in the world's own lattice. Eye is the eye there, modulo Period along x, z and w, and LampEye
	// the same from the page table's corner.
	WorldAxes    mgl32.Mat4x3
	Eye, LampEye mgl32.Vec4
	// Meteor is the directions of its head and its tail, with its brightness after the first.
	Meteor [2]mgl32.Vec4
	// These are Normal and EyeInCell in the lattice of each level of the far view, and the size of its cells. FarLevel has
	// the cut's Level first.
	FarNormal, FarLevel [detail.Levels][4]int32
	FarEye, FarSize     [detail.Levels]mgl32.Vec4
	// Rings is the binary logarithm of the radius of the relief's first ring, how many rings there are to a doubling, and
	// the eye's height as the relief counts heights.
	Rings mgl32.Vec4
	// Panels are where a true section stands in each, with its scale last.
	Panels [2]mgl32.Vec4
	// Background is what shows where a transparent picture has nothing, as the screen's colour and an opacity.
	Background mgl32.Vec4
	// These are a field's. Each of its arrays has a size, with its first texel last, and strides. A pane is its top left corner and
	// the inverses of its sides, where the picture runs from 0 to 1 across and down.
	FieldSizes, FieldStrides [3][4]int32
	FieldPanes               [3]mgl32.Vec4
	// FieldBox is the low corner of its box, with the density last, and the size of a texel, with how many rays go across a
	// pixel last. FieldHole is the corners of its cutaway.
	FieldBox, FieldHole [2]mgl32.Vec4
	// FieldWindow is the ends of the texels that show, and then their zero and 1 if they go by their size. FieldRange is the texel
	// that has the first colour, and how many colours a unit passes.
	FieldWindow, FieldRange mgl32.Vec4

	// Level is the cut's, from the eye's cell.
	Level int32
	// Medium is the block that the eye is in.
	Medium int32
	// Pixel is a pixel's size at distance 1, and Growth how much of one a polygon grows by to close cracks.
	Pixel, Growth float32
	// Fog is the horizontal distance past which only sky shows.
	Fog float32
	// Clock is in seconds, modulo Period.
	Clock float32
	// ShadowSize is the side of a cascade in texels.
	ShadowSize float32
	// These are the effects' scales.
	ShadowScale, BloomScale, AOScale, GodrayScale, CloudScale float32
	WindScale, GrassScale, AuroraScale                        float32
	// Seed is the world's.
	Seed int32
	// These are shares, from 0 to 1. Mist has its scale in it.
	Night, Rain, Snow, Wet, Overcast, Mist float32
	// Floor, on which mist lies, and Deck, where the clouds are, are heights from the eye.
	Floor, Deck float32
	// Ortho is 1 if there is no perspective, and depths then count from that far Behind the eye.
	Ortho, Behind float32
	// Cubes is not 0 if the lattice that is drawn is the cut's own grid.
	Cubes int32
	// Near is the depth of the near plane.
	Near float32
	// Radius is how far the world's own cells reach when all have arrived, and Far the coarse ones.
	Radius, Far float32
	// Sample is which of a pixel's samples this is.
	Sample int32
	// These are a true section's: how many panels it has, how much it hides, and how far its object reaches from its centre.
	PanelCount, Opacity, Reach float32
	_, _                       float32
}

const blockName = "Frame"

func declareUniforms() string {
	var b strings.Builder
	b.WriteString("layout(std140) uniform " + blockName + " {\n")
	for field := range reflect.TypeFor[Uniforms]().Fields() {
		if field.Name != "_" {
			fmt.Fprintf(&b, "\t%s u%s;\n", glslType(field.Type), field.Name)
		}
	}
	return b.String() + "};\n"
}

func glslType(t reflect.Type) string {
	switch t {
	case reflect.TypeFor[mgl32.Mat4]():
		return "mat4"
	case reflect.TypeFor[mgl32.Mat4x3]():
		// GLSL names the columns first.
		return "mat3x4"
	case reflect.TypeFor[mgl32.Vec4]():
		return "vec4"
	case reflect.TypeFor[[4]int32]():
		return "ivec4"
	case reflect.TypeFor[int32]():
		return "int"
	case reflect.TypeFor[float32]():
		return "float"
	}
	return fmt.Sprintf("%s[%d]", glslType(t.Elem()), t.Len())
}
