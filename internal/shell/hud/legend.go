package hud

import (
	"fmt"
	"image/color"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/source/volume"
	"github.com/hypercut/hypercut/internal/voxel/block"
)

// mostInLegend is how many labels a legend lists.
const mostInLegend = 10

// legend explains a volume's colours.
func (v *view) legend() {
	sampled, ok := v.world.Source.(catalog.Sampled)
	if !ok {
		return
	}
	vol := sampled.Volume()
	title := "threshold " + vol.Threshold.String()
	switch vol.Survey.Values {
	case config.Labels:
		v.labelLegend(vol, title)
	case config.Continuous:
		v.colourBar(vol, title)
	}
}

func colourOf(b hyper.Block) color.NRGBA { return swatch(block.Table[b].Light, 1) }

func (v *view) labelLegend(vol *volume.Volume, title string) {
	survey, pad, line := &vol.Survey, 0.5*v.Em, v.LineHeight()
	labels := survey.Labels[:min(len(survey.Labels), mostInLegend)]
	if more := len(survey.Labels) - len(labels); more > 0 {
		title = fmt.Sprintf("and %d more; %s", more, title)
	}
	left, top := 0.6*v.Em, v.Height-0.6*v.Em-2*pad-float32(len(labels)+1)*line
	v.Rect(left, top, v.Measure(title)+2*pad, float32(len(labels)+1)*line+2*pad, canvas.Glass)
	for i, label := range labels {
		if b := vol.Block(label); b != hyper.Air {
			v.Rect(left+pad, top+pad+float32(i)*line+0.2*v.Em, v.Em, v.Em, colourOf(b))
		}
		v.Text(left+pad+1.5*v.Em, top+pad+float32(i)*line, parse.Short(label), canvas.Ink)
	}
	v.Text(left+pad, top+pad+float32(len(labels))*line, title, canvas.Faint)
}

func (v *view) colourBar(vol *volume.Volume, title string) {
	survey, pad, line := &vol.Survey, 0.5*v.Em, v.LineHeight()
	width := 13 * v.Em
	left, top := 0.6*v.Em+pad, v.Height-0.6*v.Em-pad-3*line
	v.Rect(left-pad, top-pad, width+2*pad, 3*line+2*pad, canvas.Glass)
	v.Text(left, top, title, canvas.Ink)
	for i := range block.Levels {
		share := (float64(i) + 0.5) / block.Levels
		// What is air is drawn thin.
		height := 0.85 * line
		if vol.Block(survey.Low+share*(survey.High-survey.Low)) == hyper.Air {
			height /= 4
		}
		v.Rect(left+float32(i)*width/block.Levels, top+2*line-height, width/block.Levels, height, colourOf(block.Level(share)))
	}
	high := survey.Format(survey.High)
	v.Text(left, top+2*line, survey.Format(survey.Low), canvas.Ink)
	v.Text(left+width-v.Measure(high), top+2*line, high, canvas.Ink)
}
