package hud

import (
	"fmt"
	"image/color"
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/slice"
)

// Dial shows a turn of the cut while it is made. It draws the cut as a sheet, with ana above it, that tips on a hinge from where it was.
// The zero Dial is ready.
type Dial struct {
	from, last hyper.Angles
	// left is the seconds for which it still shows.
	left    float64
	isReady bool
}

// Follow takes the cut's angles after some seconds, and returns how fast they turn, in radians a second.
func (d *Dial) Follow(angles hyper.Angles, seconds float64) float64 {
	const lingers = 1.6
	turn := angles.Sub(d.last).Size()
	if !d.isReady {
		turn, d.isReady = 0, true
	}
	if turn > 0 && d.left <= 0 {
		d.from = d.last
	}
	d.last, d.left = angles, d.left-seconds
	if turn == 0 {
		return 0
	}
	d.left = lingers
	return turn / max(seconds, 1e-3)
}

// Draw draws it for a player's view, if they have just turned the cut.
func (d *Dial) Draw(c *canvas.Canvas, v camera.Viewpoint) {
	if d.left <= 0 {
		return
	}
	opacity := float32(3 * d.left)
	faded := func(colour color.NRGBA, share float32) color.NRGBA {
		return canvas.Faded(colour, share*min(opacity, 1))
	}
	width, height := float32(int(16.5*c.Em)), float32(int(10.4*c.Em))
	left, top := float32(int((c.Width-c.Margin-width)/2+3*c.Em)), float32(int(0.6*c.Em))
	c.Rounded(left, top, width, height, faded(canvas.Glass, 0.85))

	tip, ends := d.tipFor(v)
	middle, size := canvas.Point{X: left + width/2, Y: top + 3.9*c.Em}, 3.1*float64(c.Em)
	// The hinge leads into the picture, which looks down on it a little.
	at := func(along, out, tip float64) canvas.Point {
		scale := size / (1 + 0.16*along)
		return canvas.Point{
			X: middle.X + float32(scale*(1.15*out*math.Cos(tip)+0.12*along)),
			Y: middle.Y - float32(scale*(0.3*along+0.72*out*math.Sin(tip))),
		}
	}
	sheet := func(from, to, tip float64, colour color.NRGBA, fill float32) {
		corners := []canvas.Point{at(-1, from, tip), at(1, from, tip), at(1, to, tip), at(-1, to, tip)}
		c.Polygon(corners, faded(colour, fill))
		for i, corner := range corners {
			c.Line(corner, corners[(i+1)%len(corners)], max(1, c.Em/14), faded(colour, 0.9))
		}
	}
	rising := math.Copysign(1, tip)
	sheet(0, -rising, tip, canvas.Kata, 0.55)
	sheet(-1, 1, 0, canvas.Faint, 0.14)
	sheet(0, rising, tip, canvas.Ana, 0.55)
	c.Line(at(-1.2, 0, 0), at(1.3, 0, 0), max(2, c.Em/7), faded(canvas.Ink, 1))
	c.Disc(middle, 0.3*c.Em, faded(canvas.Ink, 1))
	for i, end := range ends {
		c.Label(middle.X+float32(2*i-1)*(width/2-2*c.Em), middle.Y-c.LineHeight()/2, end, faded(canvas.Faint, 1))
	}
	for i, line := range d.words(math.Abs(tip)) {
		c.Label(middle.X, top+height-float32(2-i)*c.LineHeight()-0.35*c.Em, line, faded([...]color.NRGBA{canvas.Ink, canvas.Faint}[i], 1))
	}
}

// tipFor names the two ends of the cut that swing the most, as a player has them, and returns how far the second has gone ana.
func (d *Dial) tipFor(v camera.Viewpoint) (radians float64, ends [2]string) {
	before, normal := d.from.Frame(), d.last.Frame().N
	// The side that the new normal leans away from is the one that has gone ana.
	rising := slice.Vec{-normal.Dot(before.U), -normal.Dot(before.Up), -normal.Dot(before.V)}
	v.Pitch = 0
	ahead, right, up := v.Axes()
	most, ends := rising.Dot(ahead), [2]string{"behind", "ahead"}
	if share := rising.Dot(right); math.Abs(share) > math.Abs(most) {
		most, ends = share, [2]string{"left", "right"}
	}
	if share := rising.Dot(up); math.Abs(share) > math.Abs(most) {
		most, ends = share, [2]string{"below", "above"}
	}
	return math.Copysign(math.Acos(min(max(normal.Dot(before.N), -1), 1)), most), ends
}

// words names the plane that has turned the most, and the one that it turns about.
func (d *Dial) words(tip float64) [2]string {
	turn := d.last.Sub(d.from)
	axis, hinge, most := "z", "x and y", math.Abs(turn.ZW.Radians())
	if xw := math.Abs(turn.XW.Radians()); xw > most {
		axis, hinge, most = "x", "y and z", xw
	}
	if math.Abs(turn.YW.Radians()) > most {
		axis, hinge = "y", "x and z"
	}
	return [2]string{fmt.Sprintf("This turn has tipped the cut %.0f°", tip*180/math.Pi), fmt.Sprintf("%s and w turn; %s stay", axis, hinge)}
}
