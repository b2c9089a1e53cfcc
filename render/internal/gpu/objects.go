package gpu

import (
	"fmt"
	"unsafe"
)

// Texture is a 2D or 3D array of texels. Its first row is the bottom one.
type Texture interface {
	// Write replaces a box of texels with rows that have no padding.
	Write(at Box, texels []byte)
	Free()
}

// TextureSpec describes a texture, whose texels are undefined until they are written.
type TextureSpec struct {
	Format        Format
	Width, Height int
	// Depth is 0 for a 2D texture.
	Depth int
	// Smooth filters it, and Repeat tiles it. A smooth texture of depths is a shadow map.
	Smooth, Repeat bool
}

// Box is part of a texture. Z and Depth mean nothing in a 2D one.
type Box struct{ X, Y, Z, Width, Height, Depth int }

// Format is what a texel holds. Those with 16-bit floats are written as 32-bit ones.
type Format uint8

// The formats.
const (
	R8 Format = iota
	RGBA8
	R16F
	RG16F
	RGBA16F
	R32F
	RG32F
	RGBA32F
	R16UI
	RG32UI
	RGBA32I
	Depth16
	Depth32F
)

// Blends reports whether a colour format can be filtered and blended. Integers and 32-bit floats cannot.
func (f Format) Blends() bool { return f <= RGBA16F }

// IsDepth reports whether a format is for depths, and not colours.
func (f Format) IsDepth() bool { return f >= Depth16 }

// HasHalfFloats reports whether a format's numbers are 16-bit floats.
func (f Format) HasHalfFloats() bool { return f >= R16F && f <= RGBA16F }

// Target is what a pass draws to.
type Target interface {
	// Read fills a slice with whole rows of colour, from row y upward. A pixel is always red, green, blue and alpha:
	// bytes if the format is RGBA8, and otherwise 32-bit floats.
	Read(y, rows int, into []byte)
	Free()
}

// Buffer is memory that draws read.
type Buffer interface {
	// Write replaces all of it, without waiting for the draws that still read it.
	Write(data []byte)
	Free()
}

// BufferSpec describes a buffer.
type BufferSpec struct {
	Use BufferUse
	// Attributes are the parts of a vertex, which follow each other with no gaps.
	Attributes []Attribute
}

// BufferUse is what a buffer holds.
type BufferUse uint8

// The uses. Indices have 16 bits, and none may be the greatest.
const (
	Uniforms BufferUse = iota
	Indices
	Vertices
)

// Attribute is how a vertex stores four numbers.
type Attribute uint8

// The attributes. A shader sees bytes as running from 0 to 1.
const (
	FourFloats Attribute = iota
	FourBytes
)

// Program is a vertex and a fragment shader, linked.
type Program interface {
	// Samplers returns the names of those that it uses.
	Samplers() []string
	Free()
}

const (
	// Ints is how many integer uniforms a program may have outside its block.
	Ints = 4
	// MaxSamplers is how many textures a program may read.
	MaxSamplers = 16
)

// ProgramSpec describes a program. It has no uniforms but one block, some integers and its samplers.
type ProgramSpec struct {
	Vertex, Fragment Source
	Block            string
	Ints             [Ints]string
	// Captures are the outputs of the vertex shader that [Device.Capture] reads back.
	Captures []string
}

// Source is the text of one shader.
type Source struct {
	// Name is that of the file that includes the others.
	Name, Text string
	// Origins has one for each line of the text. Drivers differ in what they make of #line, so it has none.
	Origins []Origin
}

// Origin is a line of a shader file.
type Origin struct {
	File string
	Line int
}

func (o Origin) String() string { return fmt.Sprintf("%s:%d", o.File, o.Line) }

// Bytes returns the memory of a slice whose elements hold no pointers.
func Bytes[T any](s []T) []byte {
	var element T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), len(s)*int(unsafe.Sizeof(element)))
}
