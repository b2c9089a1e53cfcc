package menu

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/shell/hud"
	"github.com/hypercut/hypercut/internal/shell/ui"
	"github.com/hypercut/hypercut/internal/sim/player"
	"github.com/hypercut/hypercut/internal/sim/rigid"
	"github.com/hypercut/hypercut/internal/sim/toys"
	"github.com/hypercut/hypercut/internal/voxel/block"
)

// maxListed is how many of the nearest toys are.
const maxListed = 60

func (s *Screens) layOutToys(c *ui.Column) {
	p := s.Game.Player()
	c.Choice(c.Row(), "Shape", "What a new body is.", rigid.Names, &s.editor.shape)
	parts := c.Across(2)
	s.when(c.Button(parts[0], "Add a body", ""), func() error { return p.AddToy(rigid.Names[s.editor.shape]) })
	s.when(c.Button(parts[1], "Add a light", ""), func() error { return p.AddToy("") })
	if b, l, err := p.World.Toys.Find(p.Editor.Toy); err == nil {
		s.layOutInspector(c, p, b, l)
	}
	type entry struct {
		id   int
		name string
		away float64
	}
	var all []entry
	for _, b := range p.World.Toys.Bodies() {
		all = append(all, entry{b.ID, b.Shape().Name(), b.Position().Sub(p.Pose.Eye).Len()})
	}
	for _, l := range p.World.Toys.Lights() {
		all = append(all, entry{l.ID, "light", l.Position.Sub(p.Pose.Eye).Len()})
	}
	slices.SortStableFunc(all, func(a, b entry) int { return cmp.Compare(a.away, b.away) })
	if len(all) > 0 {
		c.Section(fmt.Sprintf("Nearest, of %d", len(all)))
	}
	for _, e := range all[:min(len(all), maxListed)] {
		chosen := c.Entry(c.Row(), fmt.Sprint(e.name, " ", e.id), fmt.Sprintf("%.0f away", e.away), "")
		s.when(chosen, sure(func() { p.ChooseToy(e.id) }))
	}
}

// layOutInspector has the properties of a body, or else of a light.
func (s *Screens) layOutInspector(c *ui.Column, p *player.Player, b *toys.Body, l *toys.Light) {
	id := p.Editor.Toy
	change := func(r player.Request) func() error { return func() error { return p.Ask(r) } }
	property := func(spec slider, value float64) {
		name := spec.label
		spec.label = capitalised(name)
		s.slide(c.Row(), spec, value, func(value float64, goesOn bool) error {
			return p.Ask(player.Make{ID: id, Property: name, Value: parse.Plain(value), Undo: player.Dragging(goesOn)})
		})
	}
	var (
		name  string
		at    hyper.Point
		looks toys.Looks
	)
	if b != nil {
		name, at, looks = b.Shape().Name(), b.Position(), b.Looks
	} else {
		name, at, looks = "light", l.Position, toys.Looks{Colour: l.Colour, Glow: l.Radius}
	}
	c.Section(fmt.Sprint(capitalised(name), " ", id))
	for axis, name := range [...]string{"x", "y", "z", "w"} {
		row, to := c.Row(), at
		c.Write(row.Left(1.1*c.Em), name, hud.AxisColours[axis])
		step := c.Stepper(row, name, false, fmt.Sprintf("%.2f", at[axis].Float()), "Move it by half a cell.")
		to[axis] += hyper.Fixed(step) * hyper.Unit / 2
		s.when(to != at, change(player.Move{ID: id, To: to, Undo: player.NewStep}))
	}
	hue := slices.IndexFunc(block.Hues, func(h block.Hue) bool { return h.Colour == looks.Colour })
	text := fmt.Sprintf("%06x", looks.Colour)
	if hue >= 0 {
		text = block.Hues[hue].Name
	}
	step := c.Stepper(c.Row(), "Colour", true, text, "")
	next := block.Hues[(hue+step+2*len(block.Hues))%len(block.Hues)]
	s.when(step != 0, change(player.Make{ID: id, Property: "colour", Value: fmt.Sprintf("%06x", next.Colour), Undo: player.NewStep}))
	glow := slider{label: "glow", hint: "The radius of its light, in cells.", high: toys.MaxRadius, step: 0.5, isWide: true}
	if b == nil {
		glow.low = glow.step
	}
	property(glow, looks.Glow)
	if b != nil {
		state := b.State()
		property(slider{label: "density", hint: "Water's is 2.", low: 0.1, high: 100, step: 0.1, isWide: true}, state.Density)
		property(slider{label: "friction", high: 2, step: 0.05}, state.Friction)
		property(slider{label: "bounce", high: 1, step: 0.05}, state.Bounce)
		property(slider{label: "drag", hint: "How soon it stops rolling.", high: 1, step: 0.01, isWide: true}, state.Drag)
		fix := player.Make{ID: id, Property: "fixed", Value: strconv.FormatBool(!state.Fixed), Undo: player.NewStep}
		s.when(c.Toggle(c.Row(), "Fixed", "Nothing moves it.", state.Fixed), change(fix))
		s.buttons(c, "Turn", "Turn it by 15 degrees in %s.", toys.Planes, func(plane int) error {
			return p.Ask(player.Rotate{ID: id, Plane: plane, Angle: hyper.Degrees(15), Undo: player.NewStep})
		})
	}
	s.when(c.Button(c.Row(), "Remove", ""), change(player.Remove{ID: id, Undo: player.NewStep}))
}
