package main

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"golang.org/x/image/vector"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// panel is the width of each of the three drawings, in pixels.
const panel = 400

type point struct{ x, y float64 }

var (
	ink   = color.NRGBA{40, 46, 60, 255}
	sheet = color.NRGBA{90, 150, 220, 70}
	amber = color.NRGBA{245, 165, 50, 235}
)

// flatland shows a sheet through a cube, and under it what a creature in the sheet sees of the lattice.
// The floor of a 4D cell is a cube along x, z and w, so the real section code draws both.
func flatland() image.Image {
	img := image.NewRGBA(image.Rect(0, 0, 3*panel, 660))
	draw.Draw(img, img.Rect, image.White, image.Point{}, draw.Src)
	cuts := [...]hyper.Angles{{}, {ZW: hyper.Radians(-0.55)}, {ZW: hyper.Radians(-0.55), XW: hyper.Radians(0.7)}}
	for i, angles := range cuts {
		cut := slice.Through(middle, angles)
		x := panel * (float64(i) + 0.5)
		drawFromOutside(img, &cut, x)
		drawFromInside(img, &cut, x)
	}
	return img
}

// middle is the centre of the cube, through which every sheet passes.
var middle = hyper.Cell{}.Centre()

// section returns the polygon in which a sheet meets the floor of a cell.
func section(cut *slice.Cut, c hyper.Cell) slice.Polygon {
	floor := hyper.Region{Min: c, Max: c.Add(hyper.Cell{1, 0, 1, 1})}
	return cut.Section(floor, hyper.NewDir(hyper.Y, false), middle)
}

// drawFromOutside draws the cube and the sheet through it, centred on x.
func drawFromOutside(img *image.RGBA, cut *slice.Cut, x float64) {
	project := func(v hyper.Vec) point {
		return point{x + 135*(0.92*v[hyper.X]-0.39*v[hyper.Z]), 175 + 135*(0.15*v[hyper.X]+0.35*v[hyper.Z]-0.92*v[hyper.W])}
	}
	inSheet := func(v slice.Vec) point { return project(cut.Lift(v)) }
	fill(img, mapped(slice.Polygon{{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}}, inSheet), sheet)
	fill(img, mapped(section(cut, hyper.Cell{}), inSheet), amber)
	for corner := range (hyper.Region{Max: hyper.Cell{2, 1, 2, 2}}).Cells() {
		for _, a := range [...]int{hyper.X, hyper.Z, hyper.W} {
			if corner[a] == 0 {
				line(img, project(corner.Corner().Sub(middle)), project(corner.Step(a, 1).Corner().Sub(middle)))
			}
		}
	}
}

// drawFromInside draws the lattice as a creature in the sheet sees it, centred on x.
func drawFromInside(img *image.RGBA, cut *slice.Cut, x float64) {
	window := img.SubImage(image.Rect(int(x)-170, 370, int(x)+170, 640)).(*image.RGBA)
	project := func(v slice.Vec) point { return point{x + 64*v[0], 505 + 64*v[2]} }
	for c := range (hyper.Region{Min: hyper.Cell{-5, 0, -5, -5}, Max: hyper.Cell{6, 1, 6, 6}}).Cells() {
		// Cells that share a side get different shades.
		colour := sheet
		colour.A += 45 * uint8((c[0]+c[2]+c[3]+30)%3)
		if c == (hyper.Cell{}) {
			colour = amber
		}
		corners := mapped(section(cut, c), project)
		fill(window, corners, colour)
		for k := range corners {
			line(window, corners[k], corners[(k+1)%len(corners)])
		}
	}
}

func mapped(p slice.Polygon, f func(slice.Vec) point) (points []point) {
	for _, v := range p {
		points = append(points, f(v))
	}
	return points
}

func fill(img *image.RGBA, corners []point, c color.Color) {
	if len(corners) == 0 {
		return
	}
	r := vector.NewRasterizer(img.Rect.Dx(), img.Rect.Dy())
	to := r.MoveTo
	for _, p := range corners {
		to(float32(p.x)-float32(img.Rect.Min.X), float32(p.y)-float32(img.Rect.Min.Y))
		to = r.LineTo
	}
	r.ClosePath()
	r.Draw(img, img.Rect, image.NewUniform(c), image.Point{})
}

func line(img *image.RGBA, a, b point) {
	k := 0.8 / (math.Hypot(b.x-a.x, b.y-a.y) + 1e-9)
	dx, dy := k*(b.y-a.y), k*(a.x-b.x)
	fill(img, []point{{a.x + dx, a.y + dy}, {b.x + dx, b.y + dy}, {b.x - dx, b.y - dy}, {a.x - dx, a.y - dy}}, ink)
}
