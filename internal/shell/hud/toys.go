package hud

import (
	"fmt"
	"image/color"
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/sim/rigid"
	"github.com/hypercut/hypercut/internal/sim/toys"
)

// disc returns the corners of a regular polygon, with one at the top.
func disc(centre canvas.Point, radius float32, sides int) (corners []canvas.Point) {
	for i := range sides {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(sides))
		corners = append(corners, canvas.Point{X: centre.X + radius*float32(sin), Y: centre.Y - radius*float32(cos)})
	}
	return corners
}

// toyIcon draws a toy of the box, as the outline of one of its sections.
func (v *view) toyIcon(kind *toys.Kind, left, top, side float32) {
	middle, shape := canvas.Point{X: left + 0.56*side, Y: top + 0.56*side}, kind.Shape()
	colour, radius := swatch(kind.Colour, 1), 0.34*side
	bar := func(width, height float32) { v.Rect(middle.X-width/2, middle.Y-height/2, width, height, colour) }
	switch shape.Name() {
	case rigid.Tesseract:
		bar(1.6*radius, 1.6*radius)
	case "duocylinder":
		v.Polygon(disc(middle, radius, 24), colour)
		v.Polygon(disc(middle, 0.5*radius, 24), swatch(kind.Colour, 0.7))
	case "spherinder":
		bar(0.9*radius, 1.3*radius)
		v.Polygon(disc(canvas.Point{X: middle.X - 0.45*radius, Y: middle.Y}, 0.65*radius, 20), colour)
		v.Polygon(disc(canvas.Point{X: middle.X + 0.45*radius, Y: middle.Y}, 0.65*radius, 20), swatch(kind.Colour, 1.25))
	case "5-cell":
		v.Polygon(disc(canvas.Point{X: middle.X, Y: middle.Y + 0.2*radius}, 1.1*radius, 3), colour)
	case "24-cell":
		v.Polygon(disc(middle, radius, 6), colour)
	case "120-cell":
		v.Polygon(disc(middle, radius, 10), colour)
		v.Polygon(disc(middle, 0.6*radius, 5), swatch(kind.Colour, 1.25))
	default:
		if kind.Glow > 0 {
			v.Polygon(disc(middle, radius, 24), canvas.Faded(colour, 0.3))
			radius *= 0.6
		}
		v.Polygon(disc(middle, radius, 24), colour)
	}
}

// hand shows how far a throw is wound up, and what can be done with the body that is held or aimed at.
func (v *view) hand() {
	held, followed := v.player.Held()
	x, y := v.Width/2, v.Height/2
	if wound := float32(v.player.Wound()); wound > 0 {
		width, height := 7*v.Em, 0.45*v.Em
		v.Rect(x-width/2-2, y+1.6*v.Em-2, width+4, height+4, canvas.Faded(canvas.Glass, 0.8))
		v.Rect(x-width/2, y+1.6*v.Em, width*wound, height, color.NRGBA{255, uint8(235 - 150*wound), 80, 255})
	}
	var lines []string
	if followed != nil && v.hints != (Hints{}) && v.world.Lesson == nil {
		lines = append(lines, "The cut follows the "+followed.Shape().Name())
	}
	switch aimed := v.player.Aimed(v.camera.Pose); {
	case held != nil:
		lines = append(lines, v.hints.Holding)
	case v.Margin > 0 || aimed == nil || aimed.State().Fixed || v.hints == Hints{}:
	case aimed.NoGrab:
		lines = append(lines, fmt.Sprintf("The %s.  %s", aimed.Shape().Name(), v.hints.Strike))
	default:
		lines = append(lines, fmt.Sprintf("The %s.  %s  %s", aimed.Shape().Name(), v.hints.Grab, v.hints.Strike))
	}
	for i, line := range lines {
		v.plate(x, v.Height-(9.8+1.7*float32(i))*v.Em, line)
	}
}

// plate writes a line on glass, about an x.
func (v *view) plate(x, y float32, text string) {
	if text == "" {
		return
	}
	half := v.Measure(text)/2 + 0.5*v.Em
	v.Rect(x-half, y, 2*half, v.LineHeight()+2, canvas.Faded(canvas.Glass, 0.7))
	v.Label(x, y, text, canvas.Ink)
}

// mapBodies marks bodies on the side map, on which a function places what is some cells ahead and ana. It reports false off the map.
func (v *view) mapBodies(ahead hyper.Vec, cell float32, place func(ahead, ana float64) (canvas.Point, bool)) {
	// The map is a plane, and shows what is this near it on either side.
	const beside = 10
	right, normal := v.cut.Lift(v.right), v.cut.Frame().N
	for _, b := range v.world.Toys.Bodies() {
		offset := b.Position().Sub(v.camera.Pose.Eye)
		at, isOn := place(offset.Dot(ahead), offset.Dot(normal))
		if !isOn || !b.HasGhost() || math.Abs(offset.Dot(right)) > beside || math.Abs(offset[hyper.Y]) > mapDepth {
			continue
		}
		radius := cell * float32(min(max(0.7*b.Shape().Radius(), 0.45), 2))
		if !b.State().Fixed {
			// The beads of a thing that a script has built would be all outline.
			v.Polygon(disc(at, radius+1, 10), color.NRGBA{A: 220})
		}
		v.Polygon(disc(at, radius, 10), swatch(b.Colour, 1.1))
	}
}
