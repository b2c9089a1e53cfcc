package hud

import (
	"image"
	"image/color"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/source/catalog"
)

// frameField draws the crosshair of a field's slices, or the edges of its box. A figure of a cloud is framed too closely for those.
func (v *view) frameField(explained, withPanels bool) {
	vol := v.world.Source.(catalog.Sampled).Volume()
	switch {
	case v.field.HasPanes():
		for i, s := range v.field.Slices {
			v.framePane(v.field.Panes[i].Place, s.Cross, v.paneInk(vol), explained)
		}
	case explained && v.field.Mode == config.Maximum, withPanels && v.field.Mode == config.Blend:
		v.boxEdges(vol.Region)
	}
}

// framePane leaves a gap in the crosshair, so that the element itself can be seen.
func (v *view) framePane(r image.Rectangle, cross image.Point, ink color.NRGBA, hasLetters bool) {
	thickness, gap := max(1, int(v.Em/14)), int(0.5*v.Em)
	fill := func(part image.Rectangle, colour color.NRGBA) {
		v.Rect(float32(part.Min.X), float32(part.Min.Y), float32(part.Dx()), float32(part.Dy()), colour)
	}
	outer := r.Inset(-thickness)
	for _, side := range [...]image.Rectangle{
		{outer.Min, image.Pt(outer.Max.X, r.Min.Y)}, {image.Pt(outer.Min.X, r.Max.Y), outer.Max},
		{outer.Min, image.Pt(r.Min.X, outer.Max.Y)}, {image.Pt(r.Max.X, outer.Min.Y), outer.Max},
	} {
		fill(side, color.NRGBA{104, 112, 128, 255})
	}
	if v.shot.Look.Field.NoCrosshair {
		return
	}
	if hasLetters && fitsLetters(r, v.Em) {
		r = r.Inset(int(v.LineHeight()))
	}
	x, y := cross.X, cross.Y
	for _, arm := range [...]image.Rectangle{
		{image.Pt(r.Min.X, y), image.Pt(x-gap, y+thickness)}, {image.Pt(x+thickness+gap, y), image.Pt(r.Max.X, y+thickness)},
		{image.Pt(x, r.Min.Y), image.Pt(x+thickness, y-gap)}, {image.Pt(x, y+thickness+gap), image.Pt(x+thickness, r.Max.Y)},
	} {
		fill(arm.Intersect(r), ink)
	}
}

// boxEdges draws those of a region's section. Each is in two faces, so it is drawn twice.
func (v *view) boxEdges(region hyper.Region) {
	_, faint, _ := v.inks()
	for _, face := range v.cut.Solid(region, v.camera.Pose.Eye) {
		v.edges(v.project(face), max(1, v.Em/16), canvas.Faded(faint, 0.2))
	}
}
