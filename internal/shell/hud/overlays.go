package hud

import (
	"cmp"
	"image/color"
	"iter"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/sim/world"
	"github.com/hypercut/hypercut/slice"
)

// nearest is the least depth of what is drawn in the world.
const nearest = 0.05

func (v *view) onScreen(p slice.Vec) canvas.Point {
	scale := v.focal
	if !v.camera.Ortho() {
		scale /= p.Dot(v.forward)
	}
	return canvas.Point{X: v.Width/2 + float32(p.Dot(v.right)*scale), Y: v.Height/2 - float32(p.Dot(v.up)*scale)}
}

// project returns the part of a polygon that is in front of the eye, on screen.
func (v *view) project(polygon slice.Polygon) (points []canvas.Point) {
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		da, db := a.Dot(v.forward)-nearest, b.Dot(v.forward)-nearest
		if da >= 0 {
			points = append(points, v.onScreen(a))
		}
		if da < 0 != (db < 0) {
			points = append(points, v.onScreen(a.Add(b.Sub(a).Scale(da/(da-db)))))
		}
	}
	return points
}

func (v *view) edges(points []canvas.Point, width float32, colour color.NRGBA) {
	for i := range points {
		v.Line(points[i], points[(i+1)%len(points)], width, colour)
	}
}

// sides yields the faces of a cell's section that face the eye and that show.
func sides(cut *slice.Cut, c hyper.Cell, eye hyper.Point, shows func(neighbour hyper.Cell) bool) iter.Seq[slice.Polygon] {
	return func(yield func(slice.Polygon) bool) {
		for dir := range hyper.Dir(8) {
			axis, step := dir.Axis(), 1-2*int64(dir>>2)
			p := cut.Section(c.Region().Side(dir), dir, eye)
			facesEye := p != nil && p.Normal().Dot(p[0]) < 0
			if facesEye && shows(c.Step(axis, step)) && !yield(p) {
				return
			}
		}
	}
}

// outline marks the true section of the cell under the crosshair.
func (v *view) outline() {
	target, ok := v.player.Pick(v.camera.Pose)
	held, _ := v.player.Held()
	if !ok || held != nil || v.player.Tools.ToyBox && !v.player.Editor.IsOpen || v.player.Aimed(v.camera.Pose) != nil {
		return
	}
	open := func(c hyper.Cell) bool {
		if target.Cubes {
			c = v.cut.CubeCell(c)
		}
		return !v.player.At(c).Opaque()
	}
	for face := range sides(new(target.Pose.Cut()), target.Drawn, target.Pose.Eye, open) {
		points := v.project(face)
		v.Polygon(points, color.NRGBA{255, 255, 255, 30})
		v.edges(points, max(1.5, v.Em/9), color.NRGBA{A: 215})
	}
}

// maxBeacons is how many of the nearest marks are drawn.
const maxBeacons = 12

// beacons stand where the cut passes nearest each mark.
func (v *view) beacons() {
	offset := func(name string) hyper.Vec { return v.world.Marks.All()[name].Sub(v.camera.Pose.Eye) }
	names := v.world.Marks.Names()
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(offset(a).Len(), offset(b).Len()) })
	for _, name := range names[:min(len(names), maxBeacons)] {
		p := v.cut.Project(offset(name))
		// One would cover the face and the name of whoever stands there.
		isThere := func(other *world.Person) bool {
			return other != v.player.Self && other.Now.Pose.Eye.Sub(v.world.Marks.All()[name]).Len() < 1.5
		}
		if p.Dot(v.forward) < 3 || slices.ContainsFunc(v.world.Company.People, isThere) {
			continue
		}
		at, colour := v.onScreen(p), sideColour(offset(name).Dot(v.cut.Frame().N))
		top, s := canvas.Point{X: at.X, Y: at.Y - 3*v.Em}, 0.35*v.Em
		v.Line(at, top, max(2, v.Em/8), canvas.Faded(colour, 0.8))
		diamond := []canvas.Point{{X: at.X, Y: at.Y - s}, {X: at.X + s, Y: at.Y}, {X: at.X, Y: at.Y + s}, {X: at.X - s, Y: at.Y}}
		v.Polygon(diamond, colour)
		text := v.bearing(name)
		half := v.Measure(text)/2 + 0.4*v.Em
		v.Rect(top.X-half, top.Y-v.LineHeight()-2, 2*half, v.LineHeight()+2, canvas.Faded(canvas.Glass, 0.8))
		v.Label(top.X, top.Y-v.LineHeight()-2, text, colour)
	}
}
