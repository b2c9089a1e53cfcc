package ui

import (
	"math"

	"github.com/hypercut/hypercut/internal/base/canvas"
)

// Rect is in pixels from the top left. A layout cuts its parts off one.
type Rect struct{ X, Y, W, H float32 }

func whole(v float32) float32 { return float32(math.Round(float64(v))) }

// Contains reports whether a point is in it.
func (r Rect) Contains(p canvas.Point) bool {
	return p.X >= r.X && p.X < r.X+r.W && p.Y >= r.Y && p.Y < r.Y+r.H
}

// Middle returns its centre.
func (r Rect) Middle() canvas.Point { return canvas.Point{X: r.X + r.W/2, Y: r.Y + r.H/2} }

// Inset returns it less a margin at the sides, and another at the top and the bottom.
func (r Rect) Inset(x, y float32) Rect {
	x, y = whole(x), whole(y)
	return Rect{r.X + x, r.Y + y, r.W - 2*x, r.H - 2*y}
}

// Top cuts some pixels off that side, and returns them. So do the next three.
func (r *Rect) Top(h float32) Rect {
	h = whole(h)
	r.Y, r.H = r.Y+h, r.H-h
	return Rect{r.X, r.Y - h, r.W, h}
}

// Bottom is as Top.
func (r *Rect) Bottom(h float32) Rect {
	h = whole(h)
	r.H -= h
	return Rect{r.X, r.Y + r.H, r.W, h}
}

// Left is as Top.
func (r *Rect) Left(w float32) Rect {
	w = whole(w)
	r.X, r.W = r.X+w, r.W-w
	return Rect{r.X - w, r.Y, w, r.H}
}

// Right is as Top.
func (r *Rect) Right(w float32) Rect {
	w = whole(w)
	r.W -= w
	return Rect{r.X + r.W, r.Y, w, r.H}
}

// Columns returns equal parts of it from left to right, with gaps between.
func (r Rect) Columns(n int, gap float32) (parts []Rect) {
	pitch := (r.W + gap) / float32(n)
	for i := range n {
		left := whole(r.X + pitch*float32(i))
		parts = append(parts, Rect{left, r.Y, whole(r.X+pitch*float32(i+1)-gap) - left, r.H})
	}
	return parts
}
