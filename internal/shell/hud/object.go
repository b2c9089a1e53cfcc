package hud

import (
	"fmt"
	"image/color"
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/source/catalog"
)

// mostEdges is as many of a polytope's as the inset draws. With more, it has specks as any other object does.
const mostEdges = 1500

// inset shows the whole object from beside the cut, which is a pane that stands across it. The normal runs to the
// right, and the camera's depth is left out.
func (v *view) inset(object catalog.Object) {
	side := float32(int(11 * v.Em))
	left, top := v.Width-side-0.6*v.Em, 1.2*v.Em+float32(int(9*v.Em))+v.LineHeight()
	v.Rect(left, top, side, side+v.LineHeight(), canvas.Faded(canvas.Glass, 0.75))
	subject := object.Subject()
	radius, normal := subject.Radius, v.cut.Frame().N
	_, centre := subject.ToCentre(v.camera.Pose)
	at := func(aside, up, off float64) canvas.Point {
		scale := 0.44 * float64(side) / radius
		return canvas.Point{
			X: left + side/2 + float32(scale*(0.93*off+0.36*aside)),
			Y: top + side/2 - float32(scale*(0.96*up+0.24*aside-0.09*off)),
		}
	}
	// place takes a point from the centre, and also returns how far it is off the cut.
	place := func(p hyper.Vec) (canvas.Point, float64) {
		in := v.cut.Project(p)
		return at(in.Dot(v.right), in.Dot(v.up), p.Dot(normal)), p.Dot(normal) + centre
	}

	// The pane shrinks towards the ends, to stay in the inset.
	pane := min(max(-centre, -1.08*radius), 1.08*radius)
	half := min(0.85*radius, (1.12*radius-0.93*math.Abs(pane))/0.36)
	corners := []canvas.Point{at(-half, -half, pane), at(half, -half, pane), at(half, half, pane), at(-half, half, pane)}
	v.Polygon(corners, canvas.Faded(canvas.Ink, 0.13))
	v.edges(corners, max(1, v.Em/14), canvas.Faded(canvas.Ink, 0.7))

	dot := max(1, v.Em/11)
	if shape, ok := object.(catalog.Polyhedral); ok && len(shape.Polytope().Edges) <= mostEdges {
		p := shape.Polytope()
		opacity := float32(min(0.9, 9/math.Sqrt(float64(len(p.Edges)))))
		for _, edge := range p.Edges {
			a, offA := place(p.Corners[edge[0]])
			b, offB := place(p.Corners[edge[1]])
			middle := b
			if offA < 0 != (offB < 0) {
				share := float32(offA / (offA - offB))
				middle = canvas.Point{X: a.X + share*(b.X-a.X), Y: a.Y + share*(b.Y-a.Y)}
				v.Line(middle, b, dot, canvas.Faded(sideColour(offB), opacity))
				v.Rect(middle.X-dot, middle.Y-dot, 2*dot, 2*dot, canvas.Ink)
			}
			v.Line(a, middle, dot, canvas.Faded(sideColour(offA), opacity))
		}
	} else {
		for _, speck := range object.Specks() {
			p, off := place(speck)
			v.Rect(p.X-dot/2, p.Y-dot/2, dot, dot, canvas.Faded(sideColour(off), 0.75))
		}
	}
	v.sideNames(left, top+side-0.3*v.Em, side)
}

// exact outlines a convex polytope's true section, with the edges at its back faint.
func (v *view) exact() {
	p, err := catalog.Exact(v.world.Source)
	if err != nil {
		return
	}
	section := p.Section(v.camera.Pose)
	faces := func(front bool, width float32, colour color.NRGBA) {
		for _, face := range section.Faces {
			sight := face[0]
			if v.camera.Ortho() {
				sight = v.forward
			}
			if face.Normal().Dot(sight) < 0 == front {
				v.edges(v.project(face), width, colour)
			}
		}
	}
	if len(section.Faces) < 40 {
		faces(false, max(1, v.Em/14), canvas.Faded(canvas.Ink, 0.22))
	}
	faces(true, max(3, v.Em/4.5), color.NRGBA{A: 130})
	faces(true, max(1.5, v.Em/8), canvas.Ink)
	v.Panel(0.6*v.Em, v.Height-1.6*v.Em-v.LineHeight(), section.String())
}

// probe returns a line about the cell under the cursor.
func (v *view) probe() string {
	line := v.describeTarget()
	if catalog.Check(v.world.Source) != nil {
		return v.world.Source.Origin().Title() + " has changed; open it again"
	}
	return line
}

func (v *view) describeTarget() string {
	target, ok := v.player.Pick(v.camera.Pose)
	if !ok {
		return v.world.Source.Origin().Title()
	}
	c := target.Cell
	if sampled, ok := v.world.Source.(catalog.Sampled); ok && sampled.Volume().Region.Contains(c) {
		vol := sampled.Volume()
		index, number := vol.At(c)
		if vol.Survey.Values == config.Labels {
			return fmt.Sprintf("%v = %v", index[:vol.Array.Rank], number)
		}
		return fmt.Sprintf("%v = %.7g", index[:vol.Array.Rank], number.Value)
	}
	return fmt.Sprintf("cell %d,%d,%d,%d: %s", c[0], c[1], c[2], c[3], v.world.Edits.Blocks().Name(v.player.At(c)))
}

func (v *view) objectPanel(subject camera.Subject) {
	side := "through the centre"
	switch _, off := subject.ToCentre(v.camera.Pose); {
	case off <= -0.05:
		side = fmt.Sprintf("%.1f ana of the centre", -off)
	case off >= 0.05:
		side = fmt.Sprintf("%.1f kata of the centre", off)
	}
	v.Panel(0.6*v.Em, 0.6*v.Em, v.probe(), v.angles(true), "the cut is "+side)
}
