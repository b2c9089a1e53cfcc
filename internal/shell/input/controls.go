// Package input turns a window's events into actions, and into turns of the head and the cut. It needs no window.
package input

import (
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/event"
)

// Intent is what the user asked for during one frame.
type Intent struct {
	// Held includes what was pressed and let go within the frame, so that a tap is never lost.
	Held    action.Set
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

	down       []event.Button
	zw, xw, yw wheel
	intent     Intent
}

const (
	degreesPerPixel = 0.1
	radiansPerPixel = 0.0015
)

// Read takes a frame's events, some seconds after the last frame's. What it returns is good until the next call.
func (c *Controls) Read(events []event.Event, seconds float64) *Intent {
	in := &c.intent
	*in = Intent{Pressed: in.Pressed[:0]}
	c.zw.wait(seconds)
	c.xw.wait(seconds)
	c.yw.wait(seconds)
	for _, e := range events {
		switch e.Kind {
		case event.Press:
			c.press(e.Button)
		case event.Release:
			c.down = slices.DeleteFunc(c.down, func(b event.Button) bool { return b == e.Button })
		case event.Blur:
			c.down = c.down[:0]
		case event.Scroll:
			c.scroll(e.X, e.Y)
		case event.Move:
			c.move(e.X, e.Y)
		}
	}
	in.Held |= c.held()
	return in
}

func (c *Controls) press(button event.Button) {
	// Alt + Tab is meant for the desktop, and some pass it on before they take the focus.
	if button == "tab" && c.altIsDown() {
		return
	}
	c.down = append(c.down, button)
	actions := c.Bindings.Of(button)
	c.intent.Held |= actions
	for a := range action.ActionCount {
		if actions.Has(a) {
			c.intent.Pressed = append(c.intent.Pressed, a)
		}
	}
}

func (c *Controls) altIsDown() bool {
	return slices.Contains(c.down, "left-alt") || slices.Contains(c.down, "right-alt")
}

func (c *Controls) held() (s action.Set) {
	for _, b := range c.down {
		s |= c.Bindings.Of(b)
	}
	return s
}

func (c *Controls) scroll(x, y float64) {
	if c.altIsDown() {
		// Some systems turn Alt + wheel sideways too.
		c.intent.Spin.YW += c.yw.scroll(x + y)
		return
	}
	held := c.held()
	shift := slices.Contains(c.down, "left-shift") || slices.Contains(c.down, "right-shift")
	if shift {
		// Some systems send Shift + wheel as a sideways scroll already.
		x, y = x+y, 0
		if held.Has(action.Sprint) && held&action.Moving != 0 {
			x, y = 0, x
		}
	}
	c.intent.Spin = c.intent.Spin.Add(hyper.Angles{ZW: c.zw.scroll(y), XW: c.xw.scroll(x)})
}

func (c *Controls) move(x, y float64) {
	switch in := &c.intent; {
	case c.held().Has(action.TurnWithMouse):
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
