package field

import (
	"image"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/source/volume"
	"github.com/hypercut/hypercut/slice"
)

// Slice is what a pane shows.
type Slice struct {
	// Across and Down are its directions in the lattice, and Scale how many pixels a cell has.
	Across, Down hyper.Vec
	Scale        float64
	// Cross is the crosshair's pixel.
	Cross image.Point

	grid *volume.Grid
	// axes are the grid's that run across and down, and reversed says which of those runs against the grid's own way.
	axes     [2]int
	reversed [2]bool
}

// paneAxes are those of the three: from the front, from the side, and from above or below.
var paneAxes = [3][2]int{{0, 1}, {2, 1}, {0, 2}}

// layOut puts the panes in whichever room gives them most, at one scale. They stand in a row, or with the side view beside the
// front one and the third under it.
func (v *View) layOut(rooms []image.Rectangle) {
	parts := v.samples.parts
	var size slice.Vec
	for i, axes := range paneAxes {
		for _, axis := range axes {
			size[axis] = float64(parts[i].Size[axis]) * parts[i].Step[axis]
		}
	}
	// The flat cut chooses, so that the panes keep their places while the cut turns.
	flat, best := slice.Vec(new(v.volume.Region.Size().Vec())[:3]), arrangement{}
	for _, room := range rooms {
		for _, inRow := range [...]bool{false, true} {
			if tried := (arrangement{room, inRow}); best.room.Empty() || tried.scale(flat) > best.scale(flat) {
				best = tried
			}
		}
	}
	scale := best.scale(size)
	for i, place := range best.places(size, scale) {
		v.Slices[i] = Slice{Scale: scale, grid: &parts[i].Grid, axes: paneAxes[i]}
		v.Panes[i] = scene.Pane{Array: scene.Array{First: parts[i].array.First}, Place: place}
		v.orient(&v.Slices[i], &v.Panes[i], &parts[i].array)
	}
}

// orient turns a pane so that y is up, and z to the right or down.
func (v *View) orient(s *Slice, pane *scene.Pane, texels *scene.Array) {
	var directions [2]hyper.Vec
	var cross [2]int
	pixels := [2]int{pane.Place.Dx(), pane.Place.Dy()}
	for k, axis := range s.axes {
		var unit slice.Vec
		unit[axis] = 1
		// Each of the other panes is at one place along this axis.
		across := &v.samples.parts[(axis+1)%3].Grid
		share := ((across.First[axis]-s.grid.First[axis])/s.grid.Step[axis] + 0.5) / float64(s.grid.Size[axis])
		pane.Size[k], pane.Strides[k] = texels.Size[axis], texels.Strides[axis]
		s.reversed[k] = axis == 1 || axis == 0 && v.volume.Layout.Leftward
		if s.reversed[k] {
			pane.First += (pane.Size[k] - 1) * pane.Strides[k]
			pane.Strides[k], unit[axis], share = -pane.Strides[k], -1, 1-share
		}
		directions[k], cross[k] = s.grid.Cut.Lift(unit), int(share*float64(pixels[k]))
	}
	s.Across, s.Down, s.Cross = directions[0], directions[1], pane.Place.Min.Add(image.Pt(cross[0], cross[1]))
}

// arrangement is a way to lay the panes out.
type arrangement struct {
	room  image.Rectangle
	inRow bool
}

// gap returns the pixels between the panes and around them.
func (a arrangement) gap() int { return max(a.room.Dx()+a.room.Dy(), 0) / 100 }

// scale returns the most pixels to a cell at which the panes of a box fit.
func (a arrangement) scale(size slice.Vec) float64 {
	fit := func(pixels, gaps int, cells float64) float64 { return max(float64(pixels-gaps*a.gap()), 1) / cells }
	if a.inRow {
		return min(fit(a.room.Dx(), 4, 2*size[0]+size[2]), fit(a.room.Dy(), 2, max(size[1], size[2])))
	}
	return min(fit(a.room.Dx(), 3, size[0]+size[2]), fit(a.room.Dy(), 3, size[1]+size[2]))
}

func (a arrangement) places(size slice.Vec, scale float64) (places [3]image.Rectangle) {
	for i, axes := range paneAxes {
		places[i].Max = image.Pt(max(int(size[axes[0]]*scale), 1), max(int(size[axes[1]]*scale), 1))
	}
	places[1] = places[1].Add(image.Pt(places[0].Max.X+a.gap(), 0))
	if a.inRow {
		places[2] = places[2].Add(image.Pt(places[1].Max.X+a.gap(), (places[0].Dy()-places[2].Dy())/2))
	} else {
		places[2] = places[2].Add(image.Pt(0, places[0].Max.Y+a.gap()))
	}
	all := places[0].Union(places[1]).Union(places[2])
	shift := a.room.Min.Add(a.room.Max).Sub(all.Min).Sub(all.Max).Div(2)
	for i := range places {
		places[i] = places[i].Add(shift)
	}
	return places
}

// PaneAt returns the number of the one at a pixel, or -1.
func (v *View) PaneAt(pixel image.Point) int {
	return slices.IndexFunc(v.Panes[:], func(p scene.Pane) bool { return pixel.In(p.Place) })
}

// HasPanes reports whether there are any to draw.
func (v *View) HasPanes() bool { return len(v.samples.parts) == len(v.Panes) }

// InPane returns the point of the lattice that a pane shows at a pixel, or at the nearest that it has.
func (v *View) InPane(number int, pixel image.Point) hyper.Vec {
	s, place := &v.Slices[number], v.Panes[number].Place
	shares := [2]float64{
		(float64(pixel.X-place.Min.X) + 0.5) / float64(place.Dx()), (float64(pixel.Y-place.Min.Y) + 0.5) / float64(place.Dy()),
	}
	var at [3]int
	for k, axis := range s.axes {
		last := s.grid.Size[axis] - 1
		at[axis] = min(max(int(shares[k]*float64(last+1)), 0), last)
		if s.reversed[k] {
			at[axis] = last - at[axis]
		}
	}
	return s.grid.Cut.To4D(s.grid.Point(at)).Sub(hyper.Point{})
}

// AtCrosshair returns the point of the lattice where the panes meet.
func (v *View) AtCrosshair() hyper.Vec {
	var at slice.Vec
	for axis := range at {
		at[axis] = v.samples.parts[(axis+1)%3].First[axis]
	}
	return v.samples.cut.To4D(at).Sub(hyper.Point{})
}
