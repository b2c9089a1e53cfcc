package hud

import (
	"image/color"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/sim/body"
	"github.com/hypercut/hypercut/internal/sim/world"
	"github.com/hypercut/hypercut/slice"
)

// flatland draws all that a flat creature has, their own plane, across the bottom of the picture.
func (v *view) flatland() {
	// It shows so many cells from the bottom of the stage up.
	const heights = 8
	stage, pose := v.world.Stage(), v.player.Pose
	top := float32(int(0.66 * v.Height))
	cell := min((v.Height-top)/heights, v.Width/float32(stage.Size()[hyper.Z]+4))
	reach := float64(v.Width / cell / 2)
	// The middle of the strip is where the plane passes nearest that of the stage.
	middle := stage.Min.Corner().Add(stage.Size().Vec().Scale(0.5)).Sub(pose.Eye).Dot(pose.Angles.Frame().V)
	from, cut := pose.Walk(slice.Vec{0, 0, middle - reach}), pose.Cut()
	v.sky(top)

	var (
		columns []hyper.Column
		starts  []float32
	)
	for at := range cut.Ray(from.Eye, slice.Vec{0, 0, 1}) {
		starts = append(starts, float32(at.Distance)*cell)
		if at.Distance > 2*reach {
			break
		}
		at.Cell[hyper.Y] = stage.Min[hyper.Y]
		columns = append(columns, hyper.Column{Foot: at.Cell, Cells: make([]hyper.Block, heights)})
	}
	v.world.Edits.Fill(columns)
	for i, column := range columns {
		for y, b := range column.Cells {
			v.flatCell(b, starts[i], starts[i+1], v.Height-float32(y+1)*cell, cell)
		}
	}

	x := float32(reach-middle) * cell
	soles := v.Height - float32((pose.Eye[hyper.Y]-body.EyeHeight).Float()-float64(stage.Min[hyper.Y]))*cell
	for _, part := range world.FlatCreature {
		width, height := float32(part.High[0]-part.Low[0])*cell, float32(part.High[1]-part.Low[1])*cell
		v.Rect(x+float32(part.Low[0])*cell, soles-float32(part.High[1])*cell, width, height, swatch(part.Colour, 1))
	}
	v.Rect(0, top-0.1*v.Em, v.Width, 0.2*v.Em, canvas.Ink)
	upper := 0.6 * v.Em
	if v.Width < v.Height {
		// The lesson's card is as wide as the picture.
		upper = 12 * v.Em
	}
	for _, label := range [...]struct {
		text string
		y    float32
	}{{"The whole world, and the creature's sheet in it", upper}, {"All that the creature knows: the sheet alone", top + 0.6*v.Em}} {
		v.plate(v.Width-v.Measure(label.text)/2-1.1*v.Em, label.y, label.text)
	}
}

// sky fills the picture from a height down.
func (v *view) sky(top float32) {
	first := len(v.Vertices)
	v.Rect(0, top, v.Width, v.Height-top, color.NRGBA{222, 236, 246, 255})
	for i := range v.Vertices[first:] {
		if corner := &v.Vertices[first+i]; corner.Y == top {
			corner.Colour = color.NRGBA{136, 184, 232, 255}
		}
	}
}

// flatCell draws a cell's section, which is as wide as the plane's way through it.
func (v *view) flatCell(b hyper.Block, left, right, top, height float32) {
	light := v.world.Edits.Blocks()[b].Light
	switch {
	case b == hyper.Water:
		v.Rect(left, top, right-left, height, color.NRGBA{52, 128, 186, 255})
	case b != hyper.Air:
		v.Rect(left, top, right-left, height, swatch(light, 0.82))
		v.Rect(left, top, max(right-left-1, 0), height-1, swatch(light, 1))
	}
}
