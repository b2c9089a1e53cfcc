package hud

import (
	"fmt"
	"image"
	"image/color"
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/base/colormap"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/source/volume"
	"github.com/hypercut/hypercut/internal/stream/field"
)

// pixelsPerCell returns how many a step across the picture has, and that step in the lattice. With perspective it is at the depth
// of the subject's centre. It returns 0 if there is no such scale.
func (v *view) pixelsPerCell(subject camera.Subject) (float64, hyper.Vec) {
	centre, _ := subject.ToCentre(v.camera.Pose)
	switch depth := centre.Dot(v.forward); {
	case v.field != nil && v.field.Mode == config.Planes:
		return v.field.Slices[0].Scale, v.field.Slices[0].Across
	case v.camera.Ortho():
		return v.focal, v.cut.Lift(v.right)
	case depth > 1:
		return v.focal / depth, v.cut.Lift(v.right)
	}
	return 0, hyper.Vec{}
}

// scaleAndTime draws a scale bar in the bottom right corner, and the time over it.
func (v *view) scaleAndTime(source catalog.Sampled) {
	vol, ink, line := source.Volume(), v.shot.Output.Ink(), v.LineHeight()
	right, bottom := float32(int(v.Width-v.Margin-1.1*v.Em)), float32(int(v.Height-1.1*v.Em))
	write := func(text string) {
		bottom -= line
		v.note(right-v.Measure(text), bottom, text, ink)
	}
	pixels, across := v.pixelsPerCell(source.Subject())
	if cell := vol.Length(across); pixels > 0 && cell.Size > 0 {
		length := roundDown(10 * float64(v.Em) / pixels * cell.Size)
		width, thickness := float32(math.Round(length/cell.Size*pixels)), float32(int(v.Em/5)+1)
		v.Rect(right-width, bottom-thickness, width, thickness, ink)
		bottom -= thickness + 0.1*v.Em
		text := describeLength(length, cell)
		if !v.camera.Ortho() && v.shot.Look.Field.Mode != config.Planes {
			text += " at the centre"
		}
		write(text)
		bottom -= 0.4 * v.Em
	}
	if when := vol.When(&v.cut); when != "" {
		write(when)
	}
}

func describeLength(size float64, of volume.Length) string {
	unit := of.Unit
	switch {
	case of.InElements && size == 1:
		unit = "voxel"
	case of.InElements:
		unit = "voxels"
	case unit == "":
		unit = "units"
	}
	return fmt.Sprintf("%.6g %.20s", size, unit)
}

// note writes a line that can be read over the subject too: pale ink has a shadow.
func (v *view) note(x, y float32, text string, ink color.NRGBA) {
	if ink.R < 128 {
		v.Text(x, y, text, ink)
	} else {
		v.Label(x+v.Measure(text)/2, y, text, ink)
	}
}

// letters says at each edge of the picture, or of each slice, which way in a scan that is.
func (v *view) letters(vol *volume.Volume) {
	if v.shot.Look.Field.Mode != config.Planes {
		whole := image.Rect(0, 0, int(v.Width), int(v.Height))
		// In a wide picture they keep near the subject, and out of the panels' way.
		margin := image.Pt(min(max(whole.Dx()-whole.Dy(), 0)/2, int(leftWidth*v.Em)), 0)
		across, down := v.cut.Lift(v.right), v.cut.Lift(v.up.Scale(-1))
		v.lettersIn(vol.Letters, image.Rectangle{margin, whole.Max.Sub(margin)}, across, down, v.shot.Output.Ink())
		return
	}
	for i, s := range v.field.Slices {
		v.lettersIn(namer(vol, &s), v.field.Panes[i].Place, s.Across, s.Down, v.paneInk(vol))
	}
}

// namer returns how a slice's directions are named: as a scan's are, or else by the axis that they go most along, if they rise on it.
func namer(vol *volume.Volume, s *field.Slice) func(hyper.Vec) string {
	if vol.Letters(s.Across)+vol.Letters(s.Down) != "" {
		return vol.Letters
	}
	return vol.AxisAlong
}

// paneInk returns a colour that shows on most of a slice.
func (v *view) paneInk(vol *volume.Volume) color.NRGBA {
	if vol.Map == colormap.Coolwarm && !v.field.Labels {
		return color.NRGBA{40, 44, 52, 255}
	}
	return canvas.Accent
}

func fitsLetters(r image.Rectangle, em float32) bool { return float32(min(r.Dx(), r.Dy())) > 3*em }

func (v *view) lettersIn(name func(hyper.Vec) string, r image.Rectangle, across, down hyper.Vec, ink color.NRGBA) {
	if !fitsLetters(r, v.Em) {
		return
	}
	left, top, width, height := float32(r.Min.X), float32(r.Min.Y), float32(r.Dx()), float32(r.Dy())
	for _, edge := range [...]struct {
		way         hyper.Vec
		aside, down float32
	}{{across.Scale(-1), 0, 0.5}, {across, 1, 0.5}, {down.Scale(-1), 0.5, 0}, {down, 0.5, 1}} {
		text, pad := name(edge.way), 0.3*v.Em
		v.note(left+pad+edge.aside*(width-2*pad-v.Measure(text)), top+edge.down*(height-v.LineHeight()), text, ink)
	}
}
