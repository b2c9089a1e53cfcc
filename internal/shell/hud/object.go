package hud

import (
	"fmt"
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/source/polyhedron"
	"github.com/hypercut/hypercut/internal/stream/figure"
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

// probe returns a line about the cell under the cursor.
func (v *view) probe() string {
	line := v.describeTarget()
	if catalog.Check(v.world.Source) == nil {
		return line
	}
	return "the cells of " + v.world.Source.Origin().Title() + " cannot be made"
}

// describeFacet returns a line about the facet of a true section that is under the cursor.
func (v *view) describeFacet() string {
	from, direction := v.player.LineOfSight(v.camera.Pose)
	switch hit, found := polyhedron.Cast(v.figure.Pieces, v.cut.To3D(from.Eye), direction); {
	case !found:
		return v.world.Source.Origin().Title()
	case hit.Number == polyhedron.Cap:
		return "the inside"
	default:
		return figure.DescribeFacet(v.figure.Exact.Polytope(), hit.Number)
	}
}

// describeBlock names that of a cell. A shape's own blocks are only colours, so it names the shape, or a polytope's facet.
func (v *view) describeBlock(c hyper.Cell) string {
	b, src := v.player.At(c), v.world.Source
	own := hyper.Column{Foot: c, Cells: make([]hyper.Block, 1)}
	src.Fill([]hyper.Column{own})
	if own.Cells[0] != b || catalog.KindOf(src.Origin().Name()) != catalog.ShapeKind {
		return v.world.Edits.Blocks().Name(b)
	}
	shape, isPolytope := src.(catalog.Polyhedral)
	if !isPolytope {
		return src.Origin().Title()
	}
	if facet, found := shape.Polytope().FacetAt(c); found {
		return figure.DescribeFacet(shape.Polytope(), facet)
	}
	return "the inside"
}

func (v *view) describeTarget() string {
	if v.figure != nil && v.figure.Exact != nil {
		return v.describeFacet()
	}
	target, ok := v.player.Pick(v.camera.Pose)
	if !ok {
		return v.world.Source.Origin().Title()
	}
	c := target.Cell
	return fmt.Sprintf("cell %d,%d,%d,%d: %s", c[0], c[1], c[2], c[3], v.describeBlock(c))
}

func (v *view) objectPanel(subject camera.Subject, target string) {
	side := "through the centre"
	switch _, off := subject.ToCentre(v.camera.Pose); {
	case off <= -0.05:
		side = fmt.Sprintf("%.1f ana of the centre", -off)
	case off >= 0.05:
		side = fmt.Sprintf("%.1f kata of the centre", off)
	}
	v.Panel(0.6*v.Em, 0.6*v.Em, target, v.angles(true), "the cut is "+side)
}
