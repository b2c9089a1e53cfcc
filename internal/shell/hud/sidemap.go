package hud

import (
	"image/color"
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/slice"
)

// The side map is the plane through the way the player faces, which is up, and the normal, which is to the right.
// The cut is the line up its middle. It is seen from just over the player's head: walls are pale, and lower ground darker.
const (
	mapAcross, mapAlong = 25, 25
	mapBehind           = 6
	mapDepth            = 20
)

type sideMap struct {
	columns [mapAcross * mapAlong]hyper.Column
	cells   [mapAcross * mapAlong][mapDepth]hyper.Block
}

func (m *sideMap) draw(v *view) {
	ahead, normal := v.cut.Lift(slice.Vec{0, 1, 0}.Cross(v.right)), v.cut.Frame().N
	for i := range m.columns {
		// A strip at a time, which keeps neighbours in the source's batches.
		offset := normal.Scale(float64(i%mapAcross - mapAcross/2)).Add(ahead.Scale(float64(i/mapAcross - mapBehind)))
		m.columns[i] = hyper.Column{Foot: v.camera.Pose.Eye.Add(offset).Cell().Step(hyper.Y, 1-mapDepth), Cells: m.cells[i][:]}
	}
	v.world.Edits.Fill(m.columns[:])

	side := float32(int(9 * v.Em))
	pad := 0.3 * v.Em
	cell := (side - 2*pad) / mapAcross
	left, top := v.Width-side-0.6*v.Em, 1.2*v.Em+side+v.LineHeight()
	if v.Margin > 0 {
		left, top = left-v.Margin, 0.6*v.Em
	} else if v.world.Lesson != nil {
		top = 0.6 * v.Em
	}
	v.Rect(left, top, side, side+v.LineHeight(), canvas.Faded(canvas.Glass, 0.75))
	x, y := left+pad, top+pad
	for i := range m.cells {
		colour := mapColour(v.world.Edits.Blocks(), &m.cells[i])
		v.Rect(x+float32(i%mapAcross)*cell, y+float32(mapAlong-1-i/mapAcross)*cell, cell, cell, colour)
	}
	middle, here := x+cell*mapAcross/2, y+cell*(mapAlong-mapBehind-0.5)
	v.Line(canvas.Point{X: middle, Y: y}, canvas.Point{X: middle, Y: y + cell*mapAlong}, max(1, v.Em/14), canvas.Faded(canvas.Ink, 0.8))
	if e := &v.player.Editor; e.IsOpen && e.HasSelection() {
		for i := range m.columns {
			column := m.columns[i].Foot
			if column[hyper.Y] = e.Selection.Min[hyper.Y]; e.Selection.Contains(column) {
				v.Rect(x+float32(i%mapAcross)*cell, y+float32(mapAlong-1-i/mapAcross)*cell, cell, cell, canvas.Faded(canvas.Accent, 0.55))
			}
		}
	}
	v.mapBodies(ahead, cell, func(ahead, ana float64) (canvas.Point, bool) {
		isOn := math.Abs(ana) < mapAcross/2 && ahead > -mapBehind && ahead < mapAlong-mapBehind-1
		return canvas.Point{X: middle + cell*float32(ana), Y: here - cell*float32(ahead)}, isOn
	})
	for _, arrow := range [...]struct {
		size   float32
		colour color.NRGBA
	}{{1.7 * cell, color.NRGBA{A: 255}}, {1.1 * cell, canvas.Ink}} {
		s := arrow.size
		corners := []canvas.Point{{X: middle, Y: here - 1.3*s}, {X: middle + s, Y: here + 0.8*s}, {X: middle - s, Y: here + 0.8*s}}
		v.Polygon(corners, arrow.colour)
	}
	v.sideNames(left, top+side-0.3*v.Em, side)
}

func (v *view) sideNames(left, y, width float32) {
	v.Label(left+0.2*width, y, "kata", canvas.Kata)
	v.Label(left+0.5*width, y, "cut", canvas.Ink)
	v.Label(left+0.8*width, y, "ana", canvas.Ana)
}

func mapColour(blocks *block.Palette, column *[mapDepth]hyper.Block) color.NRGBA {
	for depth := range mapDepth {
		switch b := column[mapDepth-1-depth]; {
		case b == hyper.Air:
		case depth == 0:
			c := swatch(blocks[b].Light, 0.75)
			return color.NRGBA{c.R + 64, c.G + 64, c.B + 64, 255}
		default:
			return swatch(blocks[b].Light, 0.25+0.75*3.5/float64(depth+2))
		}
	}
	return color.NRGBA{16, 20, 30, 255}
}
