// Package input turns a window's events into actions, and into turns of the head and the cut. It needs no window.
package input

import (
	"cmp"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/event"
	"github.com/hypercut/hypercut/internal/source/catalog"
)

// Intent is what the user asked for during one frame.
type Intent struct {
	// Held is as at the end of the frame. Pressed includes what was let go again, so that a tap is never lost.
	Held    action.Held
	Pressed []action.Action
	// Yaw and Pitch are changes, in degrees.
	Yaw, Pitch float64
	// Spin is a turn of the cut to be eased in, and Drag one that follows the hand at once.
	Spin, Drag hyper.Angles
}

// Controls remembers what is held down.
type Controls struct {
	Bindings *action.Bindings
	// Looking is whether the mouse turns the head.
	Looking bool
	// Sensitivity scales that, and Invert makes pushing the mouse away look down.
	Sensitivity float64
	Invert      bool
	// Step is how far a notch of the wheel turns the cut.
	Step hyper.Angle
	// World is the kind that is open. With none, it is a landscape.
	World action.Worlds

	// down has how far each button that is held is pushed.
	down       map[event.Button]float32
	zw, xw, yw wheel
	// dragged is set once the mouse has turned the cut with the buttons that are down.
	dragged bool
	intent  Intent
}

const (
	degreesPerPixel = 0.1
	radiansPerPixel = 0.0015
)

// KindOf returns that of a source's world.
func KindOf(src catalog.Source) action.Worlds {
	switch src.(type) {
	case catalog.Sampled:
		return action.Volume
	case catalog.Object:
		return action.Shape
	}
	if catalog.LessonOf(src) != nil {
		return action.Lesson
	}
	return action.Landscape
}

// Read takes a frame's events, some seconds after the last frame's. What it returns is good until the next call.
func (c *Controls) Read(events []event.Event, seconds float64) *Intent {
	in := &c.intent
	*in = Intent{Pressed: in.Pressed[:0]}
	if c.down == nil {
		c.down = map[event.Button]float32{}
	}
	c.zw.wait(seconds)
	c.xw.wait(seconds)
	c.yw.wait(seconds)
	for _, e := range events {
		switch e.Kind {
		case event.Press:
			c.press(e.Button)
		case event.Release:
			c.release(e.Button)
		case event.Push:
			c.down[e.Button] = float32(e.X)
		case event.Blur:
			clear(c.down)
		case event.Scroll:
			c.scroll(e.X, e.Y, e.Accelerated)
		case event.Move:
			c.move(e.X, e.Y)
		}
	}
	in.Held = c.held()
	return in
}

func (c *Controls) press(button event.Button) {
	// Alt + Tab is meant for the desktop, and some pass it on before they take the focus.
	if button == "tab" && c.altIsDown() {
		return
	}
	if !event.IsAnalogue(button) {
		c.down[button] = 1
	}
	for a := range action.ActionCount {
		if a.AppliesIn(cmp.Or(c.World, action.Landscape)) && slices.Contains(c.Bindings[a], button) {
			c.intent.Pressed = append(c.intent.Pressed, a)
		}
	}
}

func (c *Controls) release(button event.Button) {
	turns := slices.Contains(c.Bindings[action.TurnWithMouse], button)
	if button == "mouse-middle" && c.down[button] > 0 && turns && !c.dragged && c.Looking {
		c.intent.Pressed = append(c.intent.Pressed, action.PickBlock)
	}
	c.dragged = c.dragged && !turns
	if !event.IsAnalogue(button) {
		delete(c.down, button)
	}
}

func (c *Controls) altIsDown() bool { return c.down["left-alt"]+c.down["right-alt"] > 0 }

func (c *Controls) held() (held action.Held) {
	for button, amount := range c.down {
		for a, buttons := range c.Bindings {
			if slices.Contains(buttons, button) {
				held[a] = max(held[a], amount)
			}
		}
	}
	return held
}

func (c *Controls) scroll(x, y float64, accelerated bool) {
	if c.altIsDown() {
		// Some systems turn Alt + wheel sideways too.
		c.intent.Spin.YW += c.yw.scroll(x+y, accelerated, c.Step)
		return
	}
	held := c.held().Set()
	if c.down["left-shift"]+c.down["right-shift"] > 0 {
		// Some systems send Shift + wheel as a sideways scroll already.
		x, y = x+y, 0
		if held.Has(action.Sprint) && held&action.Moving != 0 {
			x, y = 0, x
		}
	}
	c.intent.Spin = c.intent.Spin.Add(hyper.Angles{ZW: c.zw.scroll(y, accelerated, c.Step), XW: c.xw.scroll(x, accelerated, c.Step)})
}

func (c *Controls) move(x, y float64) {
	switch in := &c.intent; {
	case c.held().Has(action.TurnWithMouse):
		c.dragged = c.dragged || x != 0 || y != 0
		// A whole number of steps to the pixel, so that bringing the mouse back brings the cut back.
		step := float64(hyper.Radians(radiansPerPixel))
		in.Drag = in.Drag.Add(hyper.Angles{ZW: hyper.Angle(int64(-y * step)), XW: hyper.Angle(int64(x * step))})
	case c.Looking:
		if c.Invert {
			y = -y
		}
		in.Yaw += x * degreesPerPixel * c.Sensitivity
		in.Pitch -= y * degreesPerPixel * c.Sensitivity
	}
}
