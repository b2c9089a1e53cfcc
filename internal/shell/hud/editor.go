package hud

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/sim/player"
	"github.com/hypercut/hypercut/slice"
)

// Handle is a knob that drags one side of the selection along an axis, or that chooses a light.
type Handle struct {
	At canvas.Point
	// Light is the number of one, or else 0.
	Light  int
	Axis   int
	IsHigh bool
	// Step is how far on the screen a cell along the axis is.
	Step canvas.Point
}

// handleEms is the radius of a knob.
const handleEms = 0.68

// Holds reports whether a point of a canvas is on it.
func (h *Handle) Holds(c *canvas.Canvas, p canvas.Point) bool {
	return between(h.At, p) < 1.25*handleEms*c.Em
}

// Cells returns how many a drag between two points goes along its axis.
func (h *Handle) Cells(from, to canvas.Point) float64 {
	return float64(((to.X-from.X)*h.Step.X + (to.Y-from.Y)*h.Step.Y) / (h.Step.X*h.Step.X + h.Step.Y*h.Step.Y))
}

func between(a, b canvas.Point) float32 {
	return float32(math.Hypot(float64(a.X-b.X), float64(a.Y-b.Y)))
}

// Handles returns those of a player's editor, in a shot on a canvas.
func Handles(c *canvas.Canvas, p *player.Player, shot *scene.Shot) []Handle {
	return newView(c, p, shot).handles()
}

// chosenBox returns the middle of what is chosen from the eye, and how far it reaches along each axis.
func (v *view) chosenBox() (middle, half hyper.Vec, ok bool) {
	e, eye := &v.player.Editor, v.camera.Pose.Eye
	switch b, l, _ := v.world.Toys.Find(e.Toy); {
	case b != nil:
		return b.Position().Sub(eye), hyper.Vec{1, 1, 1, 1}.Scale(b.Shape().Radius()), true
	case l != nil:
		return l.Position.Sub(eye), half, true
	}
	half = e.Selection.Size().Vec().Scale(0.5)
	return e.Selection.Min.Corner().Sub(eye).Add(half), half, e.HasSelection() && !e.AwaitsCorner
}

func (v *view) handles() (all []Handle) {
	middle, half, isChosen := v.chosenBox()
	for dir := hyper.Dir(0); isChosen && dir < 8; dir++ {
		h := Handle{Axis: dir.Axis(), IsHigh: !dir.Negative()}
		var axis hyper.Vec
		axis[h.Axis] = 1
		outward := float32(1)
		if dir.Negative() {
			outward = -1
		}
		p := v.cut.Project(middle.Add(axis.Scale(float64(outward) * half[h.Axis])))
		if p.Dot(v.forward) < 0.5 {
			continue
		}
		h.At = v.onScreen(p)
		on := v.onScreen(p.Add(v.cut.Project(axis).Scale(0.01)))
		h.Step = canvas.Point{X: 100 * (on.X - h.At.X), Y: 100 * (on.Y - h.At.Y)}
		// An axis that leads off the cut, or at the eye, is given a way of its own across the screen.
		if length := between(h.Step, canvas.Point{}); length < 0.2*float32(v.focal/p.Dot(v.forward)) || length < 0.25*v.Em {
			way := [...]canvas.Point{{X: 0.7, Y: 0.7}, {Y: -1}, {X: -0.7, Y: -0.7}, {X: 0.7, Y: -0.7}}[h.Axis]
			h.Step = canvas.Point{X: 1.6 * v.Em * way.X, Y: 1.6 * v.Em * way.Y}
		}
		// It stands a little off its side, and clear of the others.
		push := outward * v.Em / between(h.Step, canvas.Point{})
		isCrowded := func(other Handle) bool { return between(other.At, h.At) < 2.3*handleEms*v.Em }
		for pushes := 0; pushes < 2 || slices.ContainsFunc(all, isCrowded); pushes++ {
			h.At = canvas.Point{X: h.At.X + push*h.Step.X, Y: h.At.Y + push*h.Step.Y}
		}
		all = append(all, h)
	}
	for _, l := range v.world.Toys.Lights() {
		if p := v.cut.Project(l.Position.Sub(v.camera.Pose.Eye)); p.Dot(v.forward) > 0.5 && p.Len() < 64 {
			all = append(all, Handle{At: v.onScreen(p), Light: l.ID})
		}
	}
	return all
}

// extentOf returns the least and the most that a region is ana of a cut.
func extentOf(r hyper.Region, cut *slice.Cut) (low, high float64) {
	low = cut.Distance(r.Min.Corner())
	high = low
	for a, n := range cut.Frame().N {
		along := n * float64(r.Size()[a])
		low, high = low+min(along, 0), high+max(along, 0)
	}
	return low, high
}

func describeSide(off float64) string {
	if off < 0 {
		return fmt.Sprintf("%.1f kata", -off)
	}
	return fmt.Sprintf("%.1f ana", off)
}

// DescribeExtent says how far a region reaches on each side of the cut.
func DescribeExtent(r hyper.Region, pose slice.Pose) string {
	low, high := extentOf(r, new(pose.Cut()))
	return "From " + describeSide(low) + " to " + describeSide(high)
}

// DescribeLeak says whether a room is sealed, or where the leak is from a pose.
func DescribeLeak(l *player.Leak, pose slice.Pose) string {
	switch cut := pose.Cut(); {
	case l.Way == nil:
		return fmt.Sprintf("Sealed on all eight sides, with %d cells inside", l.Cells)
	case l.Hole < 0:
		return "This is no room: it is open to the world"
	case cut.Meets(l.Way[l.Hole].Region()):
		return "It leaks, in this cut. The way out is marked in red"
	default:
		return "It leaks, " + describeSide(cut.Distance(l.Way[l.Hole].Centre())) + " of this cut. The way out is marked in red"
	}
}

// segment draws the part of a line between two offsets from the eye that is in front of it.
func (v *view) segment(from, to hyper.Vec, width float32, colour color.NRGBA) {
	if points := v.project(slice.Polygon{v.cut.Project(from), v.cut.Project(to)}); len(points) >= 2 {
		v.Line(points[0], points[1], width, colour)
	}
}

// region draws all the edges of one, in the colours for how far ana they are, and over them its section.
func (v *view) region(r hyper.Region, colour color.NRGBA, edgeColour func(off float64) color.NRGBA) {
	eye, normal, size := v.camera.Pose.Eye, v.cut.Frame().N, r.Size().Vec()
	for corner := range (hyper.Region{Max: hyper.Cell{2, 2, 2, 2}}).Cells() {
		from := r.Min.Corner().Sub(eye)
		for a := range from {
			from[a] += float64(corner[a]) * size[a]
		}
		for a := range from {
			if to := from; corner[a] == 0 {
				to[a] += size[a]
				v.segment(from, to, max(1, v.Em/14), canvas.Faded(edgeColour(from.Add(to).Dot(normal)), 0.6))
			}
		}
	}
	for _, face := range v.cut.Solid(r, eye) {
		points := v.project(face)
		v.Polygon(points, canvas.Faded(colour, 0.06))
		v.edges(points, max(1.5, v.Em/8), colour)
	}
}

var leakColour = color.NRGBA{255, 70, 70, 255}

// editor draws the selection with its handles, and the way out of a room that leaks.
func (v *view) editor() {
	e := &v.player.Editor
	if r := e.Selection; e.HasSelection() {
		if target, ok := v.player.Pick(v.camera.Pose); ok && e.AwaitsCorner {
			r = r.Union(target.Cell.Region())
		}
		v.region(r, canvas.Accent, sideColour)
	}
	for _, h := range v.handles() {
		colour, name := AxisColours[h.Axis], "xyzw"[h.Axis:h.Axis+1]
		if _, light, _ := v.world.Toys.Find(h.Light); light != nil {
			colour, name = swatch(light.Colour, 1), "*"
		}
		v.Disc(h.At, handleEms*v.Em+max(1, v.Em/10), color.NRGBA{A: 230})
		v.Disc(h.At, handleEms*v.Em, colour)
		v.Text(h.At.X-v.Measure(name)/2, h.At.Y-0.76*v.Em, name, color.NRGBA{A: 255})
	}
}

func (v *view) leak() {
	l, eye := v.player.Editor.Leak, v.camera.Pose.Eye
	if l == nil || l.Hole < 0 || l.Edits != v.world.Edits.Version() {
		return
	}
	// The way starts at the eye, from where it would be seen end on.
	for i := 2; i <= min(l.Hole+3, len(l.Way)-1); i++ {
		v.segment(l.Way[i-1].Centre().Sub(eye), l.Way[i].Centre().Sub(eye), max(2, v.Em/6), leakColour)
	}
	hole := l.Way[l.Hole]
	v.region(hole.Region(), leakColour, func(float64) color.NRGBA { return leakColour })
	text, at := "leak", canvas.Point{X: (v.Width - v.Margin) / 2, Y: v.Height/2 + 2*v.Em}
	if !v.cut.Meets(hole.Region()) {
		text += ", " + describeSide(v.cut.Distance(hole.Centre()))
	}
	if p := v.cut.Project(hole.Centre().Sub(eye)); p.Dot(v.forward) > 0.8 {
		at = v.onScreen(p)
	} else if p.Len() > 1 {
		text += ", behind you"
	}
	v.plate(at.X, at.Y, text)
}
