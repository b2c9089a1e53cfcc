package hud

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/source/volume"
)

// colourBar draws the colour map under a histogram of the values, on a logarithmic scale. What is left out is drawn thin.
func (v *view) colourBar(vol *volume.Volume) {
	const bins = 64
	ink, faint, behind := v.inks()
	r, masks := vol.Range, v.field == nil || v.field.Mode == config.Blend || v.shot.Look.Field.Mask
	if v.field != nil {
		r = v.field.Range
	}
	pad, line, width := 0.5*v.Em, v.LineHeight(), float32(int(legendWidth*v.Em))
	barHeight, plotHeight := float32(int(0.9*v.Em)), 2*v.Em
	left, barTop := float32(int(0.6*v.Em+pad)), float32(int(v.Height-0.6*v.Em-pad-line-barHeight))
	top := barTop - plotHeight
	if masks {
		top -= line
	}
	v.Rect(left-pad, top-pad, width+2*pad, v.Height-0.6*v.Em-top+pad, behind)
	if masks {
		v.Text(left, top-0.15*v.Em, vol.Threshold.String(), ink)
	}
	shows := func(share float64) bool { return !masks || vol.Threshold.Holds(r.Low+share*(r.High-r.Low)) }

	var counts [bins]float64
	vol.Survey.Histogram(r, counts[:])
	// The plot spans three powers of ten.
	unit := max(slices.Max(counts[:])/1000, 1)
	most := math.Log1p(max(slices.Max(counts[:])/unit, 1))
	for i, count := range counts {
		height, colour := (plotHeight-2)*float32(math.Log1p(count/unit)/most), faint
		if !shows((float64(i) + 0.5) / bins) {
			colour = canvas.Faded(faint, 0.35)
		}
		v.Rect(left+float32(i)*width/bins, barTop-2-height, width/bins, height, colour)
	}
	for x := float32(0); x < width; x++ {
		share, height := float64(x/(width-1)), barHeight
		if !shows(share) {
			height /= 4
		}
		v.Rect(left+x, barTop+barHeight-height, 1, height, vol.Map.Table().At(share))
	}
	v.ticks(r, left, barTop+barHeight, width, ink)
}

// ticks writes the ends of a range under a bar, and a round value between them if there is room.
func (v *view) ticks(r config.Interval, left, top, width float32, ink color.NRGBA) {
	format := func(value float64) string {
		if text := volume.FormatValue(value, r); len(text) <= 9 {
			return text
		}
		return fmt.Sprintf("%.6g", value)
	}
	low, high := format(r.Low), format(r.High)
	v.Text(left, top+0.1*v.Em, low, ink)
	v.Text(left+width-v.Measure(high), top+0.1*v.Em, high, ink)
	step := roundDown((r.High - r.Low) / 3)
	between := math.Round((r.Low+r.High)/2/step) * step
	text, x := format(between), float32((between-r.Low)/(r.High-r.Low))*width
	if half := v.Measure(text)/2 + 0.5*v.Em; x-half > v.Measure(low) && x+half < width-v.Measure(high) {
		v.Rect(float32(int(left+x)), top, max(1, v.Em/14), 0.2*v.Em, ink)
		v.Text(left+x-v.Measure(text)/2, top+0.1*v.Em, text, ink)
	}
}

// roundDown returns the greatest of 1, 2 and 5 times a power of ten that is no more than a size.
func roundDown(size float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(size)))
	for _, digit := range [...]float64{5, 2} {
		if digit*power <= size {
			return digit * power
		}
	}
	return power
}
