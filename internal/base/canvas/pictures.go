package canvas

import (
	"image"
	"image/color"
	"image/draw"
)

// album is the atlas of the pictures on a canvas. A vertex points into it with a U below 0.
type album struct {
	atlas   *image.NRGBA
	version int
	places  map[*image.NRGBA]image.Point
	// next is where the next goes, on a shelf that is so high.
	next   image.Point
	height int
	// isFull has it emptied before the next drawing, which then puts in only what it shows.
	isFull bool
}

// albumEms is the atlas's side, which holds a screenful.
const albumEms = 64

// Album returns the pictures that the vertices point into, or nil, and a number that changes when they do. Vertices hold good
// for as long as it is the same atlas.
func (c *Canvas) Album() (*image.NRGBA, int) { return c.album.atlas, c.album.version }

func (a *album) begin(em int) {
	if a.atlas != nil && (a.isFull || a.atlas.Rect.Dx() != albumEms*em) {
		*a = album{version: a.version}
	}
}

// Picture draws one pixel for pixel, with its top left at (x, y). It must not change afterwards.
func (c *Canvas) Picture(x, y float32, picture *image.NRGBA) {
	a, size := &c.album, picture.Rect.Size()
	if a.atlas == nil {
		side := albumEms * int(c.Em)
		a.atlas, a.places = image.NewNRGBA(image.Rect(0, 0, side, side)), map[*image.NRGBA]image.Point{}
	}
	at, isIn := a.places[picture]
	if !isIn {
		if a.next.X+size.X > a.atlas.Rect.Dx() {
			a.next, a.height = image.Pt(0, a.next.Y+a.height), 0
		}
		at = a.next
		place := image.Rectangle{at, at.Add(size)}
		if !place.In(a.atlas.Rect) {
			a.isFull = true
			return
		}
		draw.Draw(a.atlas, place, picture, picture.Rect.Min, draw.Src)
		a.places[picture], a.next.X, a.height = at, place.Max.X, max(a.height, size.Y)
		a.version++
	}
	x, y = round(x), round(y)
	u, v, width, height := -1-float32(at.X), float32(at.Y), float32(size.X), float32(size.Y)
	c.quad(x, y, x+width, y+height, u, v, u-width, v+height, color.NRGBA{255, 255, 255, 255})
}
