package canvas

import (
	"image"
	"image/color"
	"image/draw"

	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// font draws glyphs into an atlas as they are first asked for. The atlas's first texel is solid, for plain shapes.
type font struct {
	size    int
	face    xfont.Face
	atlas   *image.Alpha
	version int
	glyphs  map[rune]glyph
	next    image.Point
}

type glyph struct{ u, v, width, height, left, top, advance float32 }

// atlasEms is the atlas's side. It holds some five hundred glyphs, which is most of the font.
const atlasEms = 26

func newFace(size int) (face xfont.Face) {
	parsed, err := opentype.Parse(gomedium.TTF)
	if err == nil {
		face, err = opentype.NewFace(parsed, &opentype.FaceOptions{Size: float64(size), DPI: 72, Hinting: xfont.HintingFull})
	}
	if err != nil {
		panic(err)
	}
	return face
}

// Lacks returns the first character of some text that the font cannot draw, or nothing.
func Lacks(text string) string {
	face := newFace(12)
	for _, r := range text {
		if _, has := face.GlyphAdvance(r); !has {
			return string(r)
		}
	}
	return ""
}

// CaptionSize returns the largest size at which a line fits in a strip.
func CaptionSize(strip image.Rectangle, text string) int {
	size := 7 * strip.Dy() / 10
	for size > 4 && xfont.MeasureString(newFace(size), text).Ceil() > strip.Dx() {
		size--
	}
	return size
}

// Baseline returns that of a line of some size in the middle of a strip.
func Baseline(strip image.Rectangle, size int) int { return (strip.Min.Y+strip.Max.Y)/2 + 3*size/8 }

// Paper is a picture to fill and write on.
type Paper struct{ *image.RGBA }

// Fill fills a rectangle.
func (p Paper) Fill(r image.Rectangle, colour color.NRGBA) {
	draw.Draw(p.RGBA, r, image.NewUniform(colour), image.Point{}, draw.Src)
}

// Caption writes a line of some size in the middle of a strip.
func (p Paper) Caption(strip image.Rectangle, text string, size int, ink color.NRGBA) {
	d := xfont.Drawer{Dst: p.RGBA, Src: image.NewUniform(ink), Face: newFace(size)}
	d.Dot = fixed.P((strip.Min.X+strip.Max.X-d.MeasureString(text).Round())/2, Baseline(strip, size))
	d.DrawString(text)
}

func (f *font) setSize(size int) {
	if size == f.size {
		return
	}
	f.face = newFace(size)
	f.size, f.glyphs, f.next = size, map[rune]glyph{}, image.Pt(2, 0)
	f.atlas = image.NewAlpha(image.Rect(0, 0, atlasEms*size, atlasEms*size))
	f.atlas.Pix[0] = 255
	f.version++
	f.glyph('?')
}

func (f *font) glyph(r rune) glyph {
	if g, ok := f.glyphs[r]; ok {
		return g
	}
	bounds, mask, maskAt, advance, ok := f.face.Glyph(fixed.Point26_6{}, r)
	if f.next.X+bounds.Dx() > f.atlas.Rect.Dx() {
		f.next = image.Pt(0, f.next.Y+f.size*3/2)
	}
	place := image.Rectangle{f.next, f.next.Add(bounds.Size())}
	if !ok || !place.In(f.atlas.Rect) {
		return f.glyphs['?']
	}
	draw.Draw(f.atlas, place, mask, maskAt, draw.Src)
	g := glyph{
		float32(place.Min.X), float32(place.Min.Y), float32(place.Dx()), float32(place.Dy()),
		float32(bounds.Min.X), float32(bounds.Min.Y), float32(advance) / 64,
	}
	f.next.X += place.Dx() + 1
	f.glyphs[r] = g
	f.version++
	return g
}
