package clip

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"

	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/base/scene"
)

// Sheet is the layout of a grid of pictures, each over its label.
type Sheet struct {
	// Size is the whole sheet's, and Tile each picture's. Grid is the columns and rows.
	Size, Tile, Grid image.Point

	// These are the height of a label, and the gap between tiles.
	label, gap int
}

// leastTile is the least side of a picture on a sheet.
const leastTile = 16

// NewSheet lays a grid out in a picture of some size.
func NewSheet(size, grid image.Point) (*Sheet, error) {
	s := &Sheet{Size: size, Grid: grid, gap: max(2, size.X/400)}
	s.Tile = image.Pt((size.X-s.gap)/grid.X-s.gap, (size.Y-s.gap)/grid.Y-s.gap)
	s.label = max(14, min(s.Tile.X, 3*s.Tile.Y/2)/11)
	s.Tile.Y -= s.label
	if min(s.Tile.X, s.Tile.Y) < leastTile {
		return nil, fmt.Errorf("%dx%d pixels are too few for a grid of %dx%d", size.X, size.Y, grid.X, grid.Y)
	}
	return s, nil
}

// Tiles returns how many pictures there are.
func (s *Sheet) Tiles() int { return s.Grid.X * s.Grid.Y }

// Draw makes the sheet of a sweep from a shot.
func (s *Sheet) Draw(sweep *Sweep, shot scene.Shot, picture func(scene.Shot) (*image.RGBA, error)) (*image.RGBA, error) {
	sheet, ink := image.NewRGBA(image.Rectangle{Max: s.Size}), color.Gray{Y: 110}
	if !shot.Output.Transparent {
		draw.Draw(sheet, sheet.Rect, image.White, image.Point{}, draw.Src)
		ink.Y = 30
	}
	step := s.Tile.Add(image.Pt(s.gap, s.gap+s.label))
	margin := s.Size.Sub(image.Pt(s.Grid.X*step.X-s.gap, s.Grid.Y*step.Y-s.gap)).Div(2)
	shot.Output.Width, shot.Output.Height = s.Tile.X, s.Tile.Y
	for i := range s.Tiles() {
		column, row := i%s.Grid.X, i/s.Grid.X
		offset := sweep.OnSheet(i, s.Tiles())
		tile := sweep.At(shot, offset)
		// One legend serves them all.
		tile.Look.Legend = shot.Look.Legend && column == 0 && row == s.Grid.Y-1
		img, err := picture(tile)
		if err != nil {
			return nil, err
		}
		at := img.Rect.Add(margin).Add(image.Pt(column*step.X, row*step.Y))
		draw.Draw(sheet, at, img, image.Point{}, draw.Src)
		canvas.Caption(sheet, image.Rect(at.Min.X, at.Max.Y, at.Max.X, at.Max.Y+s.label), sweep.Label(&tile, offset), ink)
	}
	return sheet, nil
}
