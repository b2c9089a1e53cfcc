package hud

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"maps"
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/source/volume"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/slice"
)

// mostInLegend is how many labels a legend lists.
const mostInLegend = 10

// cellsInAHurry is how many cells a window's frame searches for labels.
const cellsInAHurry = 200_000

// labelsInCut keeps the search for a cut's labels, which a new camera on the same cut does not repeat.
type labelsInCut struct {
	source     catalog.Sampled
	cut        slice.Cut
	search     *volume.LabelSearch
	unfinished bool
}

func (l *labelsInCut) update(source catalog.Sampled, cut slice.Cut, hurried bool) {
	var origin hyper.Cell
	if source != l.source || cut.Normal() != l.cut.Normal() || cut.Level(origin) != l.cut.Level(origin) {
		*l = labelsInCut{source: source, cut: cut, search: source.SearchLabels(cut)}
	}
	cells := int64(math.MaxInt64)
	if hurried {
		cells = cellsInAHurry
	}
	l.unfinished = !l.search.Continue(cells)
}

// drawLegend explains a volume's colours, and says how large it is, when, and which way round.
func (h *HUD) drawLegend(v *view, hurried bool) {
	sampled, ok := v.world.Source.(catalog.Sampled)
	h.labels.unfinished = false
	if !ok {
		return
	}
	switch vol := sampled.Volume(); {
	case v.field != nil && !v.field.Labels || vol.Survey.Values == config.Continuous:
		v.colourBar(vol)
	case vol.Survey.Values != config.Labels:
	case v.field != nil && v.field.Mode == config.Planes:
		v.labelLegend(vol, v.field.LabelsInPanes())
	case vol.Array.IsChunked() && (hurried || v.field != nil):
		// A search would read all of the cut's finest chunks.
		v.labelLegend(vol, nil)
	default:
		h.labels.update(sampled, v.cut, hurried)
		v.labelLegend(vol, v.labelsInView(h.labels.search.Found))
	}
	v.scaleAndTime(sampled)
	v.letters(sampled.Volume())
}

// Widths, in ems: that of the colour bar, and those that the legend and the panels take at the left and the right of the picture.
const legendWidth, leftWidth, rightWidth = 13, 15, 12

// Rooms returns the rectangles of a shot's picture that its legend and some parts leave free.
func Rooms(src catalog.Source, shot *scene.Shot, parts Parts) []image.Rectangle {
	whole := image.Rect(0, 0, shot.Output.Width, shot.Output.Height)
	em := canvas.EmFor(whole.Dx(), whole.Dy())
	between := image.Rect(leftWidth*em, 0, whole.Dx()-rightWidth*em, whole.Dy())
	source, isVolume := src.(catalog.Sampled)
	listsLabels := isVolume && source.Volume().Survey.Values == config.Labels
	switch {
	case whole.Dx() < (leftWidth+rightWidth+4)*em || whole.Dy() < 12*em:
	case parts.Panels, shot.Look.Field.Explained && listsLabels:
		return []image.Rectangle{between}
	case shot.Look.Field.Explained:
		return []image.Rectangle{between, image.Rect(0, 0, whole.Dx(), whole.Dy()-7*em)}
	}
	return []image.Rectangle{whole}
}

// inks returns those of the legend, and what is behind it. On paper that is nothing.
func (v *view) inks() (ink, faint, behind color.NRGBA) {
	if v.shot.Output.IsLight() {
		return v.shot.Output.Ink(), color.NRGBA{110, 114, 124, 255}, color.NRGBA{}
	}
	return canvas.Ink, canvas.Faint, canvas.Glass
}

func colourOf(b hyper.Block) color.NRGBA { return swatch(block.Table[b].Light, 1) }

// takesIn reports whether some of a region may be in the picture: whether no edge of that has all its corners outside.
func (v *view) takesIn(r hyper.Region) bool {
	halfWidth, halfHeight := v.camera.Spread(float64(v.Width / v.Height))
	from, size := r.Min.Corner().Sub(v.camera.Pose.Eye), r.Size().Vec()
	var left, right, below, above bool
	for corner := range 16 {
		p := from
		for axis := range p {
			p[axis] += float64(corner>>axis&1) * size[axis]
		}
		in := v.cut.Project(p)
		x, y, depth := in.Dot(v.right), in.Dot(v.up), in.Dot(v.forward)
		if v.camera.Ortho() {
			depth = 1
		}
		left = left || x > -halfWidth*depth
		right = right || x < halfWidth*depth
		below = below || y > -halfHeight*depth
		above = above || y < halfHeight*depth
	}
	return left && right && below && above
}

// labelsInView returns how many cells those of some labels have that are in the picture.
func (v *view) labelsInView(found map[volume.Number]*volume.Extent) map[volume.Number]int {
	sizes := map[volume.Number]int{}
	for label, extent := range found {
		if v.takesIn(extent.Bounds) {
			sizes[label] = extent.Cells
		}
	}
	return sizes
}

// largest returns in order the largest of some labels, and how many more there are.
func largest(sizes map[volume.Number]int, most int) (labels []volume.Number, more int) {
	labels = slices.SortedFunc(maps.Keys(sizes), func(a, b volume.Number) int { return cmp.Or(sizes[b]-sizes[a], a.Compare(b)) })
	labels = labels[:min(len(labels), most)]
	slices.SortFunc(labels, volume.Number.Compare)
	return labels, len(sizes) - len(labels)
}

func (v *view) labelLegend(vol *volume.Volume, sizes map[volume.Number]int) {
	pad, indent, line := 0.5*v.Em, 1.5*v.Em, v.LineHeight()
	labels, more := largest(sizes, mostInLegend)
	ink, faint, behind := v.inks()
	title := vol.Threshold.String()
	if vol.Picked != nil {
		labels, more, title = []volume.Number{*vol.Picked}, 0, "picked out"
	}
	if more > 0 {
		title = fmt.Sprintf("and %d more; %s", more, title)
	}
	width := v.Measure(title)
	for _, label := range labels {
		width = max(width, indent+v.Measure(label.String()))
	}
	height := float32(len(labels)+1)*line + 2*pad
	left, top := 0.6*v.Em, v.Height-0.6*v.Em-height
	v.Rect(left, top, width+2*pad, height, behind)
	for i, label := range labels {
		v.Rect(left+pad, top+pad+float32(i)*line+0.2*v.Em, v.Em, v.Em, colourOf(vol.Colour(label)))
		v.Text(left+pad+indent, top+pad+float32(i)*line, label.String(), ink)
	}
	v.Text(left+pad, top+pad+float32(len(labels))*line, title, faint)
}
