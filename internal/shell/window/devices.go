package window

import (
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/hypercut/hypercut/internal/base/event"
)

// Label returns what is printed on a button in the user's own layout.
func (w *Window) Label(b event.Button) string {
	if len(b) == 1 && (b < "0" || b > "9") {
		if name := glfw.GetKeyName(glfw.Key(strings.ToUpper(string(b))[0]), 0); name != "" {
			return strings.ToUpper(name)
		}
	}
	return event.Label(b)
}

// pollPad reads the first gamepad. With none, all that was held is let go.
func (w *Window) pollPad() {
	var (
		buttons [len(event.PadButtons)]bool
		axes    [6]float32
	)
	for stick := glfw.Joystick1; stick <= glfw.Joystick4; stick++ {
		if !stick.IsGamepad() {
			continue
		}
		if state := stick.GetGamepadState(); state != nil {
			for i := range buttons {
				buttons[i] = state.Buttons[i] == glfw.Press
			}
			axes = state.Axes
			break
		}
	}
	w.events = w.pad.Append(w.events, buttons, axes)
}
