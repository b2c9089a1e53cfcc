// Package gpu is the renderer's one way to the graphics driver. It offers only what both OpenGL 4.1 and WebGL 2 with
// EXT_color_buffer_float can do.
//
// Whoever makes a texture, buffer, program or target owns it, and frees it before the device is closed. A device is
// used on the thread where its context is current, and only one draws at a time.
package gpu

import "image"

// Device makes the GPU's objects and draws with them.
type Device interface {
	Info() Info

	NewTexture(TextureSpec) Texture
	NewBuffer(BufferSpec) Buffer
	NewProgram(ProgramSpec) (Program, error)
	// NewTarget joins two textures of one size, of which either may be nil. It does not own them.
	NewTarget(colour, depth Texture) (Target, error)
	// Screen returns the window's own target, which the device owns.
	Screen(size image.Point) Target

	// Begin sets up the draws that follow.
	Begin(Pass)
	Draw(Call)
	// Capture draws nothing, but fills a slice with the outputs that the program captures, one vertex after another.
	// The call must be of points, without indices.
	Capture(c Call, into []byte)
	// Copy fills one target's colour from another's of the same format, filtered if their sizes differ.
	Copy(from, to Target)

	// EndFrame returns the first failure since it was last called.
	EndFrame() error
	// Finish waits until all that was drawn is done.
	Finish()
	// CountObjects asks the driver how many programs it holds, and how many objects of other kinds.
	CountObjects() (objects, programs int)
	Close()
}

// Info describes a device.
type Info struct {
	Name string
	// MaxSize is the most texels along a side of a 2D texture.
	MaxSize int
	Dialect Dialect
	// Llvmpipe is set for Mesa's software renderer, which reads uniforms anew for each pixel and runs both sides of a branch.
	Llvmpipe bool
}

// Dialect is a version of GLSL, as the lines with which a shader begins.
type Dialect string

// The dialects.
const (
	Desktop Dialect = "#version 410 core\n"
	Web     Dialect = `#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler3D;
precision highp sampler2DShadow;
precision highp isampler2D;
precision highp usampler2D;
`
)

// Pass is what some draws share.
type Pass struct {
	Target  Target
	Program Program
	// Textures are for the program's samplers, in their order. One that is nil reads as black. None may be part of
	// the target.
	Textures []Texture
	// Uniforms is the program's uniform block.
	Uniforms Buffer
	State    State
	// Clear first sets the colour to zero and, if the pass writes depth, the depth to the farthest.
	Clear bool
}

// State is the fixed-function state of a pass. What lies outside the range of depths is always clipped.
type State struct {
	DepthTest  Comparison
	DepthWrite bool
	// Cull drops triangles that face away.
	Cull  bool
	Blend Blend
}

// Comparison says when a new depth passes against the target's.
type Comparison uint8

// The comparisons.
const (
	NoTest Comparison = iota
	Less
	LessOrEqual
	Greater
)

// Blend is how a new colour joins the target's.
type Blend uint8

// The blends.
const (
	Replace Blend = iota
	// Over lays it over the target's by its alpha, and Premultiplied does so with a colour that has its alpha in it.
	Over
	Premultiplied
	// Under shows it where the target is transparent.
	Under
	// Add sums the colours, and the alphas too.
	Add
)

// Primitive is what vertices are joined into.
type Primitive uint8

// The primitives.
const (
	Triangles Primitive = iota
	Lines
	Points
)

// Call is one draw.
type Call struct {
	Primitive Primitive
	// Count is how many vertices or indices there are. Instances, if it is above 1, repeats them.
	Count, Instances int
	// At most one of these is set. Without vertices, the shader goes by a vertex's number alone.
	Indices, Vertices Buffer
	// Ints are the values of the program's integer uniforms.
	Ints [Ints]int32
	// Viewport is the part of the target that is drawn to, or empty for all of it.
	Viewport image.Rectangle
}
