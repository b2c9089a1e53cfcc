package hud

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/sim/world"
	"github.com/hypercut/hypercut/internal/source/catalog"
)

// mostNamed is how many of the nearest players have their names shown, and mostPointed how many of those that are out of view.
const mostNamed, mostPointed = 24, 3

// tag is a player's name where it is shown.
type tag struct {
	at    canvas.Point
	width float32
}

// people names the other players. One who is off the cut is named where it passes nearest to them, and one who is out of view at the
// side that is nearer.
func (v *view) people(ago float64) {
	type other struct {
		*world.Person
		offset hyper.Vec
	}
	if _, isLandscape := v.world.Source.(catalog.Landscape); isLandscape {
		v.beacons()
	}
	var others []other
	for _, p := range v.world.Company.People {
		if p != v.player.Self {
			others = append(others, other{p, p.Ago(ago).Pose.Eye.Sub(v.camera.Pose.Eye)})
		}
	}
	slices.SortStableFunc(others, func(a, b other) int { return cmp.Compare(a.offset.Len(), b.offset.Len()) })
	var (
		tags    []tag
		pointed int
	)
	for _, o := range others[:min(len(others), mostNamed)] {
		const overHead = 0.42
		p, off := v.cut.Project(o.offset.Add(hyper.Vec{hyper.Y: overHead})), o.offset.Dot(v.cut.Frame().N)
		at, edge := v.onScreen(p), 1.2*v.Em
		isInView := p.Dot(v.forward) > 0.5 && at.X > edge && at.X < v.Width-v.Margin-edge
		text := tagText(o.Label(), o.offset.Len(), off)
		t := tag{at, v.Measure(text) + 1.9*v.Em}
		t.at.Y = min(max(at.Y, 2.4*v.Em), v.Height-5*v.Em)
		overlaps := func(earlier tag) bool {
			return 2*abs(earlier.at.X-t.at.X) < earlier.width+t.width && abs(earlier.at.Y-t.at.Y) < v.LineHeight()+2
		}
		switch {
		case !isInView && pointed < mostPointed:
			v.pointTo(o.Person, text, off, float32(math.Copysign(1, p.Dot(v.right))), pointed)
			pointed++
		case isInView && !slices.ContainsFunc(tags, overlaps):
			tags = append(tags, t)
			v.tag(t, o.Person, text, off)
			tip := 0.3 * v.Em
			v.Polygon([]canvas.Point{{X: at.X - tip, Y: t.at.Y - tip}, {X: at.X + tip, Y: t.at.Y - tip}, t.at}, tagColour(off))
		}
	}
	v.standing()
}

func abs(x float32) float32 { return max(x, -x) }

// tagText adds to a name how far off the cut its player is, and how far away if they are too far to be drawn.
func tagText(name string, away, off float64) string {
	if away > world.FigureRange {
		name += fmt.Sprintf(", %.0f away", away)
	}
	switch {
	case off >= world.FigureDepth:
		return fmt.Sprintf("%s, %.0f ana", name, off)
	case off <= -world.FigureDepth:
		return fmt.Sprintf("%s, %.0f kata", name, -off)
	}
	return name
}

func tagColour(off float64) color.NRGBA { return sideColour(0.5 * off / world.FigureDepth) }

// tag writes a name over a point, after a spot of its player's colour.
func (v *view) tag(t tag, p *world.Person, text string, off float64) {
	height := v.LineHeight() + 2
	left, top := min(max(t.at.X-t.width/2, 0), v.Width-v.Margin-t.width), t.at.Y-0.3*v.Em-height
	v.Rounded(left, top, t.width, height, canvas.Faded(canvas.Glass, 0.8))
	v.Disc(canvas.Point{X: left + 0.75*v.Em, Y: top + height/2}, 0.3*v.Em, swatch(p.Colour(), 1))
	v.Text(left+1.35*v.Em, top+1, text, tagColour(off))
}

// pointTo puts a name at the left or the right, in some row.
func (v *view) pointTo(p *world.Person, text string, off float64, side float32, row int) {
	size, width := 0.4*v.Em, v.Measure(text)+1.9*v.Em
	x, y := (v.Width-v.Margin)/2*(1+side)-side*0.5*v.Em, 0.7*v.Height-(4+1.7*float32(row))*v.Em
	if canvas.IsUpright(int(v.Width), int(v.Height)) {
		// A phone has its buttons there.
		y -= 0.22 * v.Height
	}
	base := x - side*1.5*size
	v.Polygon([]canvas.Point{{X: base, Y: y - size}, {X: x, Y: y}, {X: base, Y: y + size}}, tagColour(off))
	v.tag(tag{canvas.Point{X: base - side*(width/2+0.2*v.Em), Y: y + 0.3*v.Em + v.LineHeight()/2}, width}, p, text, off)
}

// standing says whom the player follows, and that they are a visitor.
func (v *view) standing() {
	y := 2.4 * v.Em
	if leader := v.player.Leader(); leader != nil {
		v.plate(v.Width/2, y, "You have "+leader.Name+"'s cut")
	}
	if v.player.Self.Role == world.Visitor {
		v.plate(v.Width/2, v.Height-2.2*v.Em, "You are a visitor")
	}
}
