package clip

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"

	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/shot"
)

// Sheet is a grid of a sweep's pictures, each over its label.
type Sheet struct {
	Sweep
	Columns, Rows int
}

// leastTile is the least side of a picture on a sheet.
const leastTile = 16

// layout returns the size of a tile's picture, the height of its label, and the gap between tiles.
func (s *Sheet) layout(spec *shot.Spec) (tile image.Point, label, gap int) {
	gap = max(2, spec.Width/400)
	tile = image.Pt((spec.Width-gap)/s.Columns-gap, (spec.Height-gap)/s.Rows-gap)
	label = max(14, min(tile.X, 3*tile.Y/2)/11)
	return tile.Sub(image.Pt(0, label)), label, gap
}

// TileSize returns the size of each picture on a sheet of a picture's size.
func (s *Sheet) TileSize(spec *shot.Spec) (width, height int) {
	tile, _, _ := s.layout(spec)
	return tile.X, tile.Y
}

// Check says why a sheet does not fit in a picture, if it does not.
func (s *Sheet) Check(spec *shot.Spec) error {
	if tile, _, _ := s.layout(spec); min(tile.X, tile.Y) < leastTile {
		return fmt.Errorf("%dx%d pixels are too few for a grid of %dx%d", spec.Width, spec.Height, s.Columns, s.Rows)
	}
	return nil
}

// Draw makes the sheet at a picture's size.
func (s *Sheet) Draw(spec shot.Spec, picture func(*shot.Spec) (*image.RGBA, error)) (*image.RGBA, error) {
	sheet, ink := image.NewRGBA(image.Rect(0, 0, spec.Width, spec.Height)), color.Gray{Y: 110}
	if !spec.Transparent {
		draw.Draw(sheet, sheet.Rect, image.White, image.Point{}, draw.Src)
		ink.Y = 30
	}
	tile, label, gap := s.layout(&spec)
	step := tile.Add(image.Pt(gap, gap+label))
	margin := sheet.Rect.Max.Sub(image.Pt(s.Columns*step.X-gap, s.Rows*step.Y-gap)).Div(2)
	spec.Width, spec.Height = tile.X, tile.Y
	for i := range s.Columns * s.Rows {
		offset := s.OnSheet(i, s.Columns*s.Rows)
		one := s.At(spec, offset)
		one.Legend = spec.Legend && i == (s.Rows-1)*s.Columns
		img, err := picture(&one)
		if err != nil {
			return nil, err
		}
		at := img.Rect.Add(margin).Add(image.Pt(i%s.Columns*step.X, i/s.Columns*step.Y))
		draw.Draw(sheet, at, img, image.Point{}, draw.Src)
		canvas.Caption(sheet, image.Rect(at.Min.X, at.Max.Y, at.Max.X, at.Max.Y+label), s.Label(&one, offset), ink)
	}
	return sheet, nil
}
