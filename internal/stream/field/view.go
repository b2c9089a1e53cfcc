package field

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/colormap"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/source/volume"
	"github.com/hypercut/hypercut/internal/voxel/traits"
	"github.com/hypercut/hypercut/slice"
)

// viewOf returns that of a shot with some samples, which may be nil, or those of another mode.
func viewOf(source catalog.Sampled, shot *scene.Shot, s *samples, rooms []image.Rectangle) *View {
	v, look := source.Volume(), &shot.Look.Field
	if s == nil || s.sliced != (look.Mode == config.Planes) {
		s = &samples{encoder: &encoder{scale: 1}, least: 1}
	}
	view := &View{Mode: look.Mode, Range: v.Range, Labels: labellingOf(v, look.Mode).on, volume: v, samples: s}
	view.Texels = &s.Texels
	if s.labels.on {
		view.colourLabels(source)
	} else {
		view.colourValues(look)
	}
	switch {
	case len(s.parts) == 0:
	case s.sliced:
		view.layOut(rooms)
	default:
		view.place(source, shot)
	}
	return view
}

// place puts the box by the subject's centre, where it stays while the next cut's samples are read.
func (v *View) place(source catalog.Sampled, shot *scene.Shot) {
	p, subject, eye := &v.samples.parts[0], source.Subject(), shot.Camera.Pose
	centre, _ := subject.ToCentre(eye)
	v.Box, v.Step = p.array, p.Step
	v.Corner = centre.Add(p.First.Sub(v.Step.Scale(0.5)).Sub(p.Cut.To3D(subject.Centre)))
	if source.Cutaway().Size()[hyper.X] > 0 {
		hole, from := catalog.OpenCutaway(source), eye.Eye.Sub(hyper.Point{})
		v.HoleLow, v.HoleHigh = hole.Low.Sub(from), hole.High.Sub(from)
	}
	// At an opacity of a half, the light is halved by the densest of the cloud in a small share of the volume's breadth.
	const halvings = 40
	size, opacity := v.volume.Region.Size().Vec(), shot.Look.Field.Opacity
	breadth := math.Cbrt(size[hyper.X] * size[hyper.Y] * size[hyper.Z])
	v.Density = opacity / max(1-opacity, 1e-6) * halvings / breadth
	if v.samples.labels.isPicked {
		v.Density *= pickedDensity
	}
}

// pickedDensity makes a label that is picked stand out from the faint mass of the others, however small it is.
const pickedDensity = 8

func (v *View) colourLabels(source catalog.Sampled) {
	for b, info := range traits.Blocks(source) {
		v.Colours[b] = info.Light.NRGBA()
	}
	v.Colours[unpicked] = color.NRGBA{88, 94, 106, 16}
	v.Low, v.High, v.Shown = 0, colormap.Steps-1, everything
}

func (v *View) colourValues(look *scene.FieldLook) {
	s, e := v.samples, v.samples.encoder
	if v.Range.Low == v.Range.High && s.least < s.greatest {
		v.Range = config.Interval{Low: e.valueOf(s.least), High: e.valueOf(s.greatest)}
	}
	v.Low, v.High, v.Shown = e.ofValue(v.Range.Low), e.ofValue(v.Range.High), everything
	if look.Mask || look.Mode == config.Blend {
		v.Shown = e.window(v.volume.Solid())
	}
	v.Colours = *v.volume.Map.Table()
	for i := range v.Colours {
		value := v.Range.Low + float64(i)/(colormap.Steps-1)*(v.Range.High-v.Range.Low)
		v.Colours[i].A = uint8(255*math.Sqrt(v.denseness(value)) + 0.5)
	}
}

// denseness returns that of a value in a cloud, from 0 to 1. It rises from the threshold to the end of the range.
func (v *View) denseness(value float64) float64 {
	const faintest = 0.04
	t, top := v.volume.Threshold, v.Range.High
	if t.Abs {
		value, top = math.Abs(value), max(-v.Range.Low, top)
	} else {
		t.Low = max(t.Low, v.Range.Low)
	}
	top = min(top, t.High)
	if share := (value - t.Low) / (top - t.Low); top > t.Low && share < 1 {
		return faintest + (1-faintest)*max(share, 0)
	}
	return 1
}

// Shortfall says so if the field has less detail than the volume.
func (v *View) Shortfall() string {
	if len(v.samples.parts) == 0 {
		return ""
	}
	p := &v.samples.parts[0]
	switch pace := v.volume.Pace(&p.Cut, 0); {
	case p.Level > 0:
		return fmt.Sprintf("the picture is of level %d of the pyramid; for a Zarr, --array names a level to use alone", p.Level)
	case max(pace[0]*p.Step[0], pace[1]*p.Step[1], pace[2]*p.Step[2]) > 1.001:
		return fmt.Sprintf("the picture has one value for each %.3g x %.3g x %.3g cells; --slice-file has them all",
			p.Step[0], p.Step[1], p.Step[2])
	}
	return ""
}

// Overflow says so if a settled field has values far outside the range that a few chunks have suggested.
func (v *View) Overflow() string {
	s, e, r := v.samples, v.samples.encoder, v.Range
	all, width := config.Interval{Low: e.valueOf(s.least), High: e.valueOf(s.greatest)}, r.High-r.Low
	isGuess := v.volume.Array.IsChunked() && r == v.volume.Survey.Style(volume.Threshold{}).Range
	if !isGuess || v.Labels || s.least >= s.greatest || all.Low > r.Low-2*width && all.High < r.High+2*width {
		return ""
	}
	return fmt.Sprintf("the range was chosen from a few chunks, and this cut has far more; --range %s:%s takes it all in",
		volume.FormatValue(all.Low, all), volume.FormatValue(all.High, all))
}

// LabelsInPanes returns how many texels each label has in them.
func (v *View) LabelsInPanes() map[volume.Number]int { return v.samples.counts }

// Shade returns the colour that a texel is drawn in.
func (v *View) Shade(texel float32) color.NRGBA {
	return v.Colours.At(float64(texel-v.Low) / max(float64(v.High-v.Low), 1e-30))
}

// Cast returns the point of the lattice whose value shows most on a ray from a pose's eye, given where that starts from the eye.
// It reports false if nothing shows.
func (v *View) Cast(from, direction slice.Vec, isOrtho bool) (at hyper.Vec, found bool) {
	if len(v.samples.parts) != 1 {
		return at, false
	}
	g, way := &v.samples.parts[0].Grid, direction.Unit()
	size := slice.Vec{float64(g.Size[0]) * g.Step[0], float64(g.Size[1]) * g.Step[1], float64(g.Size[2]) * g.Step[2]}
	middle, step := v.Corner.Add(size.Scale(0.5)).Sub(from).Dot(way), slices.Min(g.Step[:])/4
	start, light, most := middle-size.Len()/2, 1.0, math.Inf(-1)
	if !isOrtho {
		start = max(start, 0)
	}
	for distance := start; distance < middle+size.Len()/2; distance += step {
		point, shows := v.pointAt(from.Add(way.Scale(distance)))
		if !shows {
			continue
		}
		texel := v.Texels.Values[v.Box.At(point)]
		shown := float64(texel)
		if v.Mode == config.Blend {
			shown = light * (1 - math.Exp2(-v.Density*step*math.Pow(float64(v.Shade(texel).A)/255, 2)))
			light -= shown
		}
		if shown > most {
			most, at, found = shown, g.Cut.To4D(g.Point(point)).Sub(hyper.Point{}), true
		}
	}
	return at, found
}

// pointAt returns that of the box at an offset from the eye, and reports whether it is drawn.
func (v *View) pointAt(offset slice.Vec) (point [3]int, shows bool) {
	for axis, size := range v.Box.Size {
		along := (offset[axis] - v.Corner[axis]) / v.Step[axis]
		if along < 0 || along >= float64(size) {
			return point, false
		}
		point[axis] = int(along)
	}
	inHole := true
	for axis, along := range v.samples.cut.Lift(offset) {
		inHole = inHole && along > v.HoleLow[axis] && along < v.HoleHigh[axis]
	}
	return point, !inHole && v.Shown.Holds(v.Texels.Values[v.Box.At(point)])
}
