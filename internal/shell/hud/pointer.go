package hud

import (
	"image/color"
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/canvas"
)

// Pointer leads to a place that has a name. The zero Pointer is none.
type Pointer struct {
	Name string
	At   hyper.Point
}

// pointer stands where the cut passes nearest to the place. If that is out of view, it waits at the side that is nearer.
func (v *view) pointer(to Pointer) {
	if to.Name == "" {
		return
	}
	offset := to.At.Sub(v.camera.Pose.Eye)
	p, text := v.cut.Project(offset), v.bearingOf(to.Name, offset, 0)
	at, size, edge := v.onScreen(p), 0.5*v.Em, 1.4*v.Em
	corners := []canvas.Point{{Y: -size}, {X: size}, {Y: size}, {X: -size}}
	if p.Dot(v.forward) < 1 || at.X < edge || at.X > v.Width-v.Margin-edge {
		side := float32(math.Copysign(1, p.Dot(v.right)))
		at = canvas.Point{X: (v.Width-v.Margin)/2*(1+side) - side*edge, Y: 0.7 * v.Height}
		corners = []canvas.Point{{X: -side * size, Y: -size}, {X: side * size}, {X: -side * size, Y: size}}
	}
	at.Y = min(max(at.Y, 8*v.Em), v.Height-5*v.Em)
	for i := range corners {
		corners[i] = canvas.Point{X: at.X + corners[i].X, Y: at.Y + corners[i].Y}
	}
	v.Polygon(corners, color.NRGBA{255, 206, 60, 255})
	v.edges(corners, max(1, v.Em/12), color.NRGBA{60, 40, 0, 255})
	half := v.Measure(text)/2 + v.Em
	v.plate(min(max(at.X, half), v.Width-v.Margin-half), at.Y-size-v.LineHeight()-0.4*v.Em, text)
}
