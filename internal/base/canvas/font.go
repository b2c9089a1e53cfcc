package canvas

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// font draws glyphs into an atlas as they are first asked for. The atlas's first texel is solid, for plain shapes.
type font struct {
	size        int
	face, large xfont.Face
	atlas       *image.Alpha
	version     int
	glyphs      map[rune]glyph
	next        image.Point
	// shelf is the height of the row that next is in.
	shelf int
}

type glyph struct{ u, v, width, height, left, top, advance float32 }

// atlasEms is the atlas's side. It holds some thousand glyphs, which is most of the font in both sizes.
const atlasEms = 32

// heading is a bit that no character has, for one that is headingScale times as large.
const heading, headingScale = 1 << 24, 1.4

// cornerRadius is that of a rounded rectangle, whose corners are a disc at the atlas's left, under its first row.
func cornerRadius(size int) int { return size/3 + 1 }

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
	radius := cornerRadius(size)
	f.face, f.large = newFace(size), nil
	f.size, f.glyphs, f.next, f.shelf = size, map[rune]glyph{}, image.Pt(2*radius+1, 0), 2*radius+1
	f.atlas = image.NewAlpha(image.Rect(0, 0, atlasEms*size, atlasEms*size))
	f.atlas.Pix[0] = 255
	for i := range 4 * radius * radius {
		x, y := i%(2*radius), i/(2*radius)
		inside := float64(radius) + 0.5 - math.Hypot(float64(x-radius)+0.5, float64(y-radius)+0.5)
		f.atlas.SetAlpha(x, y+1, color.Alpha{uint8(255 * min(max(inside, 0), 1))})
	}
	f.version++
	f.glyph('?')
}

func (f *font) glyph(r rune) glyph {
	if g, ok := f.glyphs[r]; ok {
		return g
	}
	face := f.face
	if r&heading != 0 {
		if f.large == nil {
			f.large = newFace(int(headingScale * float64(f.size)))
		}
		face = f.large
	}
	bounds, mask, maskAt, advance, ok := face.Glyph(fixed.Point26_6{}, r&^heading)
	if f.next.X+bounds.Dx() > f.atlas.Rect.Dx() {
		f.next, f.shelf = image.Pt(0, f.next.Y+f.shelf+1), 0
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
	f.next.X, f.shelf = place.Max.X+1, max(f.shelf, place.Dy())
	f.glyphs[r] = g
	f.version++
	return g
}
