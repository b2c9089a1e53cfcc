package menu

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/format/clip"
	"github.com/hypercut/hypercut/internal/shell/ui"
	"github.com/hypercut/hypercut/internal/sim/player"
	"github.com/hypercut/hypercut/internal/source/catalog"
)

// exportChoices are which kind of clip and of model are chosen.
type exportChoices struct{ clip, model int }

func (s *Screens) layOutViewer(c *ui.Column) {
	p := s.Game.Player()
	s.layOutCut(c, p)
	s.layOutExports(c, p)
	switch source := p.World.Source.(type) {
	case catalog.Sampled:
		s.layOutVolume(c, source)
	case catalog.Object:
		s.layOutShape(c, p)
	default:
		s.layOutSky(c, p)
	}
}

func (s *Screens) layOutCut(c *ui.Column, p *player.Player) {
	for plane, hint := range [...]string{
		config.ZW: "The wheel turns it too.", config.XW: "Shift and the wheel turn it too.", config.YW: "It leans up into w.",
	} {
		angles := p.Pose.Angles
		angle := config.Plane(plane).Of(&angles)
		spec := slider{label: strings.ToUpper(config.Plane(plane).String()), hint: hint, low: -180, high: 180, step: 1}
		spec.text = func(degrees float64) string { return fmt.Sprintf("%.1f°", degrees) }
		s.slide(c.Row(), spec, angle.Radians()*180/math.Pi, func(degrees float64, _ bool) error {
			*angle = hyper.Degrees(min(degrees, 179.999))
			return p.TurnTo(angles)
		})
	}
	object, isObject := p.World.Source.(catalog.Object)
	if !isObject {
		s.when(c.Button(c.Row(), "Flat cut", "All three angles 0."), func() error { return p.TurnTo(hyper.Angles{}) })
		return
	}
	sink := func(depth float64, _ bool) error {
		passage := clip.PassageOf(object, p.Pose)
		return p.MoveCut(clip.Carry(p.Pose, passage.At(depth)))
	}
	passage := clip.PassageOf(object, p.Pose)
	spec := slider{label: "Depth", hint: "How far through it the cut is, from first touch to last.", high: 1, step: 1.0 / 120}
	spec.text = func(depth float64) string { return fmt.Sprintf("%.3f", depth) }
	s.slide(c.Row(), spec, passage.Depth(), sink)
	names, normals := []string{"Flat", "Diagonal"}, func(i int) hyper.Vec { return [...]hyper.Vec{{hyper.W: 1}, {1, 1, 1, 1}}[i] }
	hint := "Cut through the middle."
	if shape, ok := object.(catalog.Polyhedral); ok {
		names = []string{"Vertex", "Edge", "Face", "Cell"}
		normals = func(i int) hyper.Vec { return shape.Polytope().Approach(config.Part(i)) }
		hint = "Meet it with that part first, and cut through the middle."
	}
	for i, r := range c.Across(len(names)) {
		s.when(c.Button(r, names[i], hint), func() error {
			if err := p.TurnTo(hyper.Facing(normals(i))); err != nil {
				return err
			}
			return sink(0.5, false)
		})
	}
}

func (s *Screens) layOutExports(c *ui.Column, p *player.Player) {
	c.Section("Save")
	export := func(values config.Values) func() error { return sure(func() { s.Game.Export(values) }) }
	var none config.Values
	_, isPolytope := p.World.Source.(catalog.Polyhedral)
	parts := []ui.Rect{c.Row()}
	if isPolytope && p.Smooth {
		parts = parts[0].Columns(2, c.Gap())
	}
	s.when(c.Primary(parts[0], "Picture", "A PNG of the window's size. It opens here again."), export(config.ShotFile.With(none, ".png")))
	if len(parts) > 1 {
		s.when(c.Button(parts[1], "Vectors", "An SVG of the section."), export(config.ShotFile.With(none, ".svg")))
	}
	// choose lays out a button beside a choice, and returns the option if the button has been pressed.
	choose := func(label, hint string, options []string, chosen *int) (int, bool) {
		row := c.Row()
		isPressed := c.Button(row.Left(5*c.Em), label, hint)
		step := c.Stepper(row.Right(row.W-c.Gap()), label+" kind", false, options[*chosen], hint)
		*chosen = (*chosen + step + len(options)) % len(options)
		return *chosen, isPressed
	}
	sweep, isPressed := choose("Clip", "A GIF that loops.", []string{"turning the cut", "through w", "going round"}, &s.export.clip)
	kind := [...]config.SweepKind{config.SweepTilt, config.SweepTravel, config.SweepOrbit}[sweep]
	s.when(isPressed, export(config.Clip.With(config.ClipFile.With(none, ".gif"), kind)))
	formats := []string{".glb", ".stl", ".obj"}
	format, isPressed := choose("Model", "The section's closed surface. An STL is for printing.", formats, &s.export.model)
	s.when(isPressed, export(config.Export.With(none, formats[format])))
}

func (s *Screens) layOutSky(c *ui.Column, p *player.Player) {
	c.Section("The world")
	time := &p.World.Time
	hour := slider{label: "Hour", high: 1, step: 1.0 / 96}
	hour.text = func(day float64) string {
		minutes := int(math.Round(day*24*60)) % (24 * 60)
		return fmt.Sprintf("%02d:%02d", minutes/60, minutes%60)
	}
	s.slide(c.Row(), hour, time.Hour, s.commanding("time"))
	s.when(c.Toggle(c.Row(), "Time stands still", "", p.World.DayPaused), s.doing(action.PauseTime))
	weather := "weather 0"
	if time.Weather.Pinned {
		weather = "weather auto"
	}
	s.when(c.Toggle(c.Row(), "Choose the weather", "Otherwise it comes and goes.", time.Weather.Pinned), s.running(weather))
	if time.Weather.Pinned {
		s.slide(c.Row(), slider{label: "Rain or snow", high: 1, step: 0.05}, time.Weather.Fall, s.commanding("weather"))
	}
	s.when(c.Toggle(c.Row(), "Cubes", "Draw cubes in place of the cells' true sections.", p.Cubes), s.doing(action.ToggleShape))
}

func (s *Screens) layOutShape(c *ui.Column, p *player.Player) {
	c.Section("The shape")
	s.layOutDrawing(c, p)
	settings := s.Game.Settings()
	if _, isPolytope := p.World.Source.(catalog.Polyhedral); isPolytope {
		s.when(c.Toggle(c.Row(), "Edges and counts", "", p.Smooth && config.Exact.Get(settings)), s.doing(action.ToggleExact))
		for _, info := range [...]*config.Info{config.HiddenEdges.Info, config.ColourBy.Info, config.Legend.Info} {
			s.control(c.Row(), info, s.Game.Change)
		}
	}
	projection := c.Toggle(c.Row(), "Projection", "The whole shape beside its section.", p.Smooth && config.Projection.Get(settings))
	s.when(projection, s.doing(action.ToggleProjection))
	s.control(c.Row(), config.Opacity.Info, s.Game.Change)
	s.control(c.Row(), config.Cutaway.Info, s.Game.Change)
	s.layOutPaper(c)
}

func (s *Screens) layOutDrawing(c *ui.Column, p *player.Player) {
	drawn := slices.Index([]bool{p.Smooth, !p.Cubes, true}, true)
	isChanged := c.Choice(c.Row(), "Drawn as", "Its true shape, or the cells that it fills.", []string{"itself", "cells", "cubes"}, &drawn)
	s.when(isChanged, s.running("shape "+[...]string{"smooth", "prisms", "cubes"}[drawn]))
}

func (s *Screens) layOutPaper(c *ui.Column) {
	var paper color.NRGBA
	isWhite := config.Background.Get(s.Game.Settings()) != paper
	if !isWhite {
		paper = color.NRGBA{255, 255, 255, 255}
	}
	s.when(c.Toggle(c.Row(), "White background", "For paper.", isWhite), func() error {
		return s.Game.Change(config.Background.With(config.Values{}, paper))
	})
}

func (s *Screens) layOutVolume(c *ui.Column, source catalog.Sampled) {
	c.Section("The volume")
	v, settings := source.Volume(), s.Game.Settings()
	s.control(c.Row(), config.Volume.Info, s.Game.Change)
	if config.Volume.Get(settings) == config.Surface {
		s.layOutDrawing(c, s.Game.Player())
	}
	s.when(c.Button(c.Row(), "Play along w", "And again to stop."), s.doing(action.Play))
	// The survey's range leaves out the extremes, so the sliders go past it.
	width := cmp.Or(v.Survey.High-v.Survey.Low, 1)
	values := slider{low: v.Survey.Low - width/2, high: v.Survey.High + width/2, step: math.Pow(10, math.Floor(math.Log10(width/30)))}
	named := func(label, hint string) slider {
		values.label, values.hint = label, hint
		return values
	}
	setRange := func(low, high float64) error {
		return s.Game.Run("range " + parse.Plain(low) + ":" + parse.Plain(high))
	}
	if v.Survey.Values == config.Continuous {
		s.control(c.Row(), config.Colormap.Info, s.Game.Change)
		s.slide(c.Row(), named("Low", "The value that has the first colour."), v.Range.Low, func(low float64, _ bool) error {
			return setRange(min(low, v.Range.High-values.step), v.Range.High)
		})
		s.slide(c.Row(), named("High", "The value that has the last."), v.Range.High, func(high float64, _ bool) error {
			return setRange(v.Range.Low, max(high, v.Range.Low+values.step))
		})
	}
	threshold := config.Threshold.Name
	if v.Threshold.Abs {
		threshold, values.low = config.ThresholdAbs.Name, 0
	}
	s.slide(c.Row(), named("Threshold", "What is above it is solid."), v.Threshold.Low, s.commanding(threshold))
	opacity := config.Opacity.Get(settings)
	if !config.Opacity.Given(settings) && config.Volume.Get(settings) == config.Blend {
		opacity = scene.LookOf(settings).Field.Opacity
	}
	s.slide(c.Row(), slider{label: "Opacity", high: 1, step: 0.05}, opacity, s.commanding(config.Opacity.Name))
	plane := config.CutawayPlane.Get(settings)
	s.slide(c.Row(), slider{label: "Cut away", high: 0.95, step: 0.05}, plane.Share, func(share float64, _ bool) error {
		return s.Game.Change(config.CutawayPlane.With(config.Values{}, config.Portion{Side: plane.Side, Share: share}))
	})
	s.when(c.Button(c.Row(), "Cut from another side", ""), s.doing(action.NextPlaneSide))
	channel := config.Channel.Get(settings)
	step := c.Stepper(c.Row(), "Channel", true, strconv.Itoa(channel), "Which channel or colour of an image.")
	s.when(step != 0, s.running(fmt.Sprint("channel ", channel+step)))
	s.control(c.Row(), config.Legend.Info, s.Game.Change)
	s.layOutPaper(c)
}
