package scene

import (
	"image/color"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/slice"
)

// Figure is an object's true section, which is drawn in place of its cells.
type Figure struct {
	Solid *Solid
	// Panels are side by side, and share the picture's width equally. The camera is the same in each.
	Panels []Panel
}

// FigureLook is how a figure is drawn.
type FigureLook struct {
	// Caption asks for a polytope's counts and volume.
	Caption, Projection bool
	Opacity             float64
	// EdgeWidth is in pixels, unless EdgesSuit leaves it to the picture's size. An EdgeColour of zero suits the background.
	EdgeWidth   float64
	EdgesSuit   bool
	EdgeColour  color.NRGBA
	HiddenEdges config.HiddenStyle
}

func figureLookOf(settings config.Values) FigureLook {
	exact := config.Exact.Get(settings)
	width, hasWidth := config.EdgeWidth.Lookup(settings)
	return FigureLook{
		Caption: exact && !config.NoCaption.Get(settings), Projection: config.Projection.Get(settings),
		Opacity:   config.Opacity.Get(settings),
		EdgeWidth: width, EdgesSuit: !hasWidth && (exact || settings.HasAny(config.EdgeColour, config.HiddenEdges)),
		EdgeColour: config.EdgeColour.Get(settings), HiddenEdges: config.HiddenEdges.Get(settings),
	}
}

// Panel is one showing of a figure's solid, with some lines.
type Panel struct {
	// A point p of the solid is drawn at Offset + Scale p from the eye.
	Offset slice.Vec
	Scale  float64
	Lines  []Line
}

// Place returns where a point of the solid is drawn, from the eye.
func (p *Panel) Place(point slice.Vec) slice.Vec { return p.Offset.Add(point.Scale(p.Scale)) }

// Line is drawn with round ends, so one of no length is a dot.
type Line struct {
	// From and To are from the eye.
	From, To slice.Vec
	Colour   color.NRGBA
	// Width is in pixels.
	Width float64
	// Hidden is the share of its opacity that it keeps behind the solid. Dashed breaks it into dashes there.
	Hidden float64
	Dashed bool
}

// Dash is the length of a dash and its gap together, in widths of the line, and DashInk the dash's share of that.
const Dash, DashInk = 7.0, 0.56

// Solid is a true section, in the cut's axes and from the subject's centre. It never changes once it is made.
type Solid struct {
	// Vertices has three for each triangle. A curved solid's are counter-clockwise from outside.
	Vertices []Vertex
	// A polytope has its faces too, as they were before they were made into triangles, and its edges. Dots are the vertices
	// that a cut holds if it only touches.
	Faces []Face
	Edges [][2]slice.Vec
	Dots  []slice.Vec
}

// IsEmpty reports whether the cut has missed the shape.
func (s *Solid) IsEmpty() bool { return len(s.Vertices) == 0 && len(s.Dots) == 0 }

// Face is a convex piece of a polytope's section. It may face either way.
type Face struct {
	Corners slice.Polygon
	Block   hyper.Block
}

// AddFace adds a face, and its triangles.
func (s *Solid) AddFace(f Face) {
	if f.Corners.Area() == 0 {
		return
	}
	s.Faces = append(s.Faces, f)
	normal := f.Corners.Normal().Unit()
	for i := 2; i < len(f.Corners); i++ {
		for _, k := range [...]int{0, i - 1, i} {
			s.Vertices = append(s.Vertices, NewVertex(f.Corners[k], normal, f.Block))
		}
	}
}

// Vertex is a corner of a triangle, laid out as the GPU takes it.
type Vertex struct {
	at     [3]float32
	block  float32
	normal [3]float32
	_      float32
}

// NewVertex returns one with a unit normal.
func NewVertex(at, normal slice.Vec, block hyper.Block) Vertex {
	narrow := func(v slice.Vec) [3]float32 { return [3]float32{float32(v[0]), float32(v[1]), float32(v[2])} }
	return Vertex{at: narrow(at), block: float32(block), normal: narrow(normal)}
}

// At returns where the vertex is.
func (v *Vertex) At() slice.Vec { return widen(v.at) }

// Normal returns that of the true surface there.
func (v *Vertex) Normal() slice.Vec { return widen(v.normal) }

// Block returns its triangle's.
func (v *Vertex) Block() hyper.Block { return hyper.Block(v.block) }

func widen(v [3]float32) slice.Vec { return slice.Vec{float64(v[0]), float64(v[1]), float64(v[2])} }
