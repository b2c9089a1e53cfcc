package scene

import (
	"image"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/colormap"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/slice"
)

// FieldLook is how a volume's values are drawn.
type FieldLook struct {
	Mode    config.VolumeMode
	Opacity float64
	// Mask leaves out what is not solid.
	Mask      bool
	Crosshair config.Index
	// NoCrosshair leaves out its lines.
	NoCrosshair bool
	// Explained is set if the picture has a legend, even if that is in another tile of it.
	Explained bool
}

// usualOpacity is that of a blend.
const usualOpacity = 0.5

func fieldLookOf(settings config.Values) FieldLook {
	opacity, given := config.Opacity.Lookup(settings)
	if !given {
		opacity = usualOpacity
	}
	return FieldLook{
		Mode: config.Volume.Get(settings), Opacity: opacity, Mask: config.Mask.Get(settings),
		Crosshair: config.Crosshair.Get(settings), NoCrosshair: config.NoCaption.Get(settings), Explained: config.Legend.Get(settings),
	}
}

// Field is a volume's values in a cut, which are drawn in place of its cells.
type Field struct {
	Texels *Texels
	// Colours are those of the texels from Low to High. The square of a colour's alpha, times Density, is how many times a cell of it
	// halves the light from behind.
	Colours   colormap.Table
	Low, High float32
	Density   float64
	Shown     Window

	// A blend or a projection is of a Box, whose low corner is from the eye. A texel of it is Step long.
	Box          Array
	Corner, Step slice.Vec
	// HoleLow and HoleHigh are the corners of a cutaway, from the eye and in the lattice.
	HoleLow, HoleHigh hyper.Vec
	// Panes are drawn instead, if the mode is that of slices.
	Panes [3]Pane
}

// Texels are the values of a field, scaled to suit 32 bits. They do not change while they are drawn.
type Texels struct{ Values []float32 }

// Nothing is the texel where there is no value, and Farthest the size of the greatest that there is.
const Nothing, Farthest = -3e38, 1e38

// Window says which texels are drawn: those above Low and at most High, or with BySize those that are so far from Zero.
type Window struct {
	Low, High, Zero float32
	BySize          bool
}

// Holds reports whether a texel is drawn.
func (w Window) Holds(texel float32) bool {
	if w.BySize {
		texel = max(texel-w.Zero, w.Zero-texel)
	}
	return texel > w.Low && texel <= w.High
}

// Array is some of a field's texels, from the First on.
type Array struct {
	First         int
	Size, Strides [3]int
}

// At returns the place among the texels of one of the array's.
func (a *Array) At(at [3]int) int {
	return a.First + at[0]*a.Strides[0] + at[1]*a.Strides[1] + at[2]*a.Strides[2]
}

// Pane is an array whose first axis runs across a rectangle of the picture, and whose second runs down it.
type Pane struct {
	Array
	Place image.Rectangle
}
