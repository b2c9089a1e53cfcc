package figure

import (
	"context"
	"image/color"
	"math"
	"time"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/slice"
)

// projector takes the whole object into the cut's three dimensions, as seen from a point far ana of it and to one side. So
// the normal runs across the picture, and each section keeps its shape but is larger the more ana it is.
type projector struct {
	// centre is the object's, from the eye, and across where one cell along the normal goes.
	centre, across slice.Vec
	radius         float64
}

// The viewpoint is so many radii away, and the normal is drawn at that share of its length.
const viewDistance, foreshortening = 5, 0.9

// layer returns where the section at a height from the centre is drawn.
func (p *projector) layer(height float64) scene.Panel {
	// All of it fits where the section alone would.
	fit := 0.97 / math.Hypot(1, foreshortening)
	scale := fit * viewDistance / (viewDistance - min(max(height/p.radius, -1.5), 1.5))
	return scene.Panel{Offset: p.centre.Add(p.across.Scale(scale * (height - p.radius/viewDistance))), Scale: scale}
}

// SideColours returns those of what is kata of the cut and what is ana, on an output's background.
func SideColours(output scene.Output) (kata, ana color.NRGBA) {
	if output.IsLight() {
		return color.NRGBA{20, 115, 205, 255}, color.NRGBA{225, 105, 10, 255}
	}
	return canvas.Kata, canvas.Ana
}

// projection returns the panel that has the whole shape. It waits for some time for a curved one's latitudes.
func (m *Maker) projection(shot *scene.Shot, wait time.Duration) scene.Panel {
	subject, cut := m.object.Subject(), shot.Camera.Pose.Cut()
	centre, off := subject.ToCentre(shot.Camera.Pose)
	_, right, up := shot.Camera.Axes()
	p := projector{centre, right.Add(up.Scale(0.22)).Unit().Scale(foreshortening), subject.Radius}
	w := wires{Panel: p.layer(-off), level: -off, style: scene.Line{Width: usualWidth(shot), Hidden: 0.3}}
	w.kata, w.ana = SideColours(shot.Output)
	if m.polytope != nil {
		w.addEdges(&p, m.polytope.Corners, m.polytope.Edges, &cut)
		return w.Panel
	}
	angles := shot.Camera.Pose.Angles
	m.latitudes.Seek(cut.Normal(), wait, func(ctx context.Context) ([]latitude, error) { return m.findLatitudes(ctx, angles) })
	for _, l := range m.latitudes.Value {
		w.addLatitude(p.layer(l.height), &l, &shot.Camera)
	}
	return w.Panel
}

// wires collects the lines of a projection.
type wires struct {
	scene.Panel
	// level is the cut's height from the centre.
	level     float64
	style     scene.Line
	kata, ana color.NRGBA
}

// add adds a line that lies at about some height.
func (w *wires) add(from, to slice.Vec, height, opacity float64) {
	line := w.style
	line.From, line.To, line.Colour = from, to, w.kata
	if height > w.level {
		line.Colour = w.ana
	}
	line.Colour = canvas.Faded(line.Colour, float32(opacity))
	w.Lines = append(w.Lines, line)
}

// mostWires is as many of a polytope's edges as are drawn. With more, some are taken evenly from all through the list.
const mostWires = 100_000

// addEdges adds a polytope's, each split where it passes through the cut.
func (w *wires) addEdges(p *projector, vertices []hyper.Vec, edges [][2]int32, cut *slice.Cut) {
	normal := cut.Frame().N
	place := func(v hyper.Vec) slice.Vec {
		layer := p.layer(v.Dot(normal))
		return layer.Place(cut.Project(v))
	}
	count := min(len(edges), mostWires)
	crowding := math.Sqrt(float64(count))
	opacity := min(1, max(0.16, 16/crowding))
	w.style.Width *= min(1, max(0.6, 12/crowding))
	for i := range count {
		edge := edges[i*len(edges)/count]
		a, b := vertices[edge[0]], vertices[edge[1]]
		heightA, heightB := a.Dot(normal), b.Dot(normal)
		if heightA > w.level != (heightB > w.level) {
			crossing := a.Add(b.Sub(a).Scale((w.level - heightA) / (heightB - heightA)))
			w.add(place(crossing), place(b), heightB, opacity)
			b = crossing
		}
		w.add(place(a), place(b), heightA, opacity)
	}
}
