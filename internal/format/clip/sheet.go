package clip

import (
	"fmt"
	"image"
	"image/color"
	"math"

	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/scene"
)

// Sheet is the layout of a grid of pictures, each over its label.
type Sheet struct {
	// Size is the whole sheet's, and Tile each picture's. Grid is the columns and rows.
	Size, Tile, Grid image.Point

	// These are the height of a label, that of each line of a caption under it, and the gap between tiles.
	label, line, gap int
	// labels are the user's own, if any.
	labels      []string
	transparent bool
}

// leastTile is the least side of a picture on a sheet.
const leastTile = 16

// captionLines is how many a polytope's caption has.
const captionLines = 2

// SheetOf lays out the sheet that some settings ask for.
func SheetOf(settings config.Values) (*Sheet, error) {
	size, grid := config.Size.Get(settings), config.Grid.Get(settings)
	s := &Sheet{Size: size, Grid: grid, gap: max(2, size.X/400)}
	s.labels, s.transparent = config.TileLabels.Get(settings), config.Transparent.Get(settings)
	s.Tile = image.Pt((size.X-s.gap)/grid.X-s.gap, (size.Y-s.gap)/grid.Y-s.gap)
	label, captioned := max(14, min(s.Tile.X, 3*s.Tile.Y/2)/11), !config.NoCaption.Get(settings)
	if captioned || s.labels != nil {
		s.label = label
	}
	// A small tile has no room for it.
	if line := 5 * label / 6; captioned && config.Exact.Get(settings) && s.Tile.Y > 2*(label+captionLines*line) {
		s.line = line
	}
	s.Tile.Y -= s.label + captionLines*s.line
	if min(s.Tile.X, s.Tile.Y) < leastTile {
		return nil, fmt.Errorf("%dx%d pixels are too few for a grid of %dx%d", size.X, size.Y, grid.X, grid.Y)
	}
	return s, nil
}

// GridFor returns the columns and rows that make some tiles largest in a picture.
func GridFor(size image.Point, tiles int) (best image.Point) {
	const most = 16
	largest := -1
	for columns := 1; columns <= most; columns++ {
		rows := (tiles + columns - 1) / columns
		// A tile is taller than it is wide, by its label.
		if side := min(size.X/columns, 5*size.Y/(6*rows)); rows <= most && side > largest {
			best, largest = image.Pt((tiles+rows-1)/rows, rows), side
		}
	}
	return best
}

// Paper is what a sheet is drawn on.
type Paper interface {
	Fill(r image.Rectangle, colour color.NRGBA)
	// Caption writes a line of some size in the middle of a strip.
	Caption(strip image.Rectangle, text string, size int, ink color.NRGBA)
}

// DrawTile draws a shot with its top left at a point, and returns the lines of its caption if it was asked for those.
type DrawTile func(tile scene.Shot, at image.Point, captioned bool) (caption []string, err error)

// inscription is a line under a tile.
type inscription struct {
	strip image.Rectangle
	text  string
}

// Draw draws the sheet of a sweep from a shot.
func (s *Sheet) Draw(paper Paper, sweep *Sweep, shot scene.Shot, draw DrawTile) error {
	page := shot.Output
	if page.HasSky() {
		page.Background = color.NRGBA{255, 255, 255, 255}
	}
	if !page.Transparent {
		paper.Fill(image.Rectangle{Max: s.Size}, page.Background)
	}
	step := s.Tile.Add(image.Pt(s.gap, s.gap+s.label+captionLines*s.line))
	margin := s.Size.Sub(image.Pt(s.Grid.X*step.X-s.gap, s.Grid.Y*step.Y-s.gap)).Div(2)
	shot.Output.Width, shot.Output.Height = s.Tile.X, s.Tile.Y
	shot.Look.Figure.Caption = false
	var labels, captions []inscription
	tiles := sweep.Tiles(s.Grid)
	for i := range tiles {
		column, row := i%s.Grid.X, i/s.Grid.X
		offset := sweep.OnSheet(i, tiles)
		tile := sweep.At(shot, offset)
		// One legend of values serves them all, but each section of a polytope has its own facets.
		tile.Look.Legend = shot.Look.Legend && (sweep.ofPolytope || column == 0 && row == (tiles-1)/s.Grid.X)
		at := margin.Add(image.Pt(column*step.X, row*step.Y))
		caption, err := draw(tile, at, s.line > 0)
		if err != nil {
			return err
		}
		label := inscription{image.Rect(0, s.Tile.Y, s.Tile.X, s.Tile.Y+s.label).Add(at), sweep.Label(&tile, offset)}
		if s.labels != nil {
			label.text = s.labels[i]
		}
		labels = append(labels, label)
		for k, line := range caption {
			strip := image.Rect(0, k*s.line, s.Tile.X, (k+1)*s.line).Add(image.Pt(at.X, label.strip.Max.Y))
			captions = append(captions, inscription{strip, line})
		}
	}
	ink := page.Ink()
	if s.transparent {
		// This shows on any colour.
		ink = color.NRGBA{110, 110, 110, 255}
	}
	if s.label > 0 {
		write(paper, labels, ink)
	}
	write(paper, captions, ink)
	return nil
}

// write writes some lines at the largest size at which all of them fit.
func write(paper Paper, lines []inscription, ink color.NRGBA) {
	size := math.MaxInt
	for _, line := range lines {
		size = min(size, canvas.CaptionSize(line.strip, line.text))
	}
	for _, line := range lines {
		paper.Caption(line.strip, line.text, size, ink)
	}
}
