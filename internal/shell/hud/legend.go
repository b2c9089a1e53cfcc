package hud

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/base/config"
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

// drawLegend explains a volume's colours.
func (h *HUD) drawLegend(v *view, hurried bool) {
	sampled, ok := v.world.Source.(catalog.Sampled)
	if !ok || sampled.Volume().Survey.Values != config.Labels {
		h.labels = labelsInCut{}
	}
	if !ok {
		return
	}
	switch vol := sampled.Volume(); vol.Survey.Values {
	case config.Labels:
		h.labels.update(sampled, v.cut, hurried)
		v.labelLegend(vol, h.labels.search.Found)
	case config.Continuous:
		v.colourBar(vol)
	}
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

// labelsInView returns in order the largest of some labels that are in the picture, and how many more are.
func (v *view) labelsInView(found map[volume.Number]*volume.Extent, most int) (labels []volume.Number, more int) {
	type sized struct {
		label volume.Number
		cells int
	}
	var inView []sized
	for label, extent := range found {
		if v.takesIn(extent.Bounds) {
			inView = append(inView, sized{label, extent.Cells})
		}
	}
	slices.SortFunc(inView, func(a, b sized) int { return cmp.Or(b.cells-a.cells, a.label.Compare(b.label)) })
	for _, s := range inView[:min(len(inView), most)] {
		labels = append(labels, s.label)
	}
	slices.SortFunc(labels, volume.Number.Compare)
	return labels, len(inView) - len(labels)
}

func (v *view) labelLegend(vol *volume.Volume, found map[volume.Number]*volume.Extent) {
	pad, indent, line := 0.5*v.Em, 1.5*v.Em, v.LineHeight()
	labels, more := v.labelsInView(found, mostInLegend)
	title := vol.Threshold.String()
	if more > 0 {
		title = fmt.Sprintf("and %d more; %s", more, title)
	}
	width := v.Measure(title)
	for _, label := range labels {
		width = max(width, indent+v.Measure(label.String()))
	}
	height := float32(len(labels)+1)*line + 2*pad
	left, top := 0.6*v.Em, v.Height-0.6*v.Em-height
	v.Rect(left, top, width+2*pad, height, canvas.Glass)
	for i, label := range labels {
		v.Rect(left+pad, top+pad+float32(i)*line+0.2*v.Em, v.Em, v.Em, colourOf(vol.Block(label)))
		v.Text(left+pad+indent, top+pad+float32(i)*line, label.String(), canvas.Ink)
	}
	v.Text(left+pad, top+pad+float32(len(labels))*line, title, canvas.Faint)
}

func (v *view) colourBar(vol *volume.Volume) {
	survey, pad, line := &vol.Survey, 0.5*v.Em, v.LineHeight()
	width := 13 * v.Em
	left, top := 0.6*v.Em+pad, v.Height-0.6*v.Em-pad-3*line
	v.Rect(left-pad, top-pad, width+2*pad, 3*line+2*pad, canvas.Glass)
	v.Text(left, top, vol.Threshold.String(), canvas.Ink)
	for i := range block.Levels {
		share := (float64(i) + 0.5) / block.Levels
		// What is air is drawn thin.
		height := 0.85 * line
		if !vol.Threshold.Holds(survey.Low + share*(survey.High-survey.Low)) {
			height /= 4
		}
		v.Rect(left+float32(i)*width/block.Levels, top+2*line-height, width/block.Levels, height, colourOf(block.Level(share)))
	}
	high := survey.Format(survey.High)
	v.Text(left, top+2*line, survey.Format(survey.Low), canvas.Ink)
	v.Text(left+width-v.Measure(high), top+2*line, high, canvas.Ink)
}
