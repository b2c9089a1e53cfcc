//go:build cgo

package window

import (
	"cmp"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/hypercut/hypercut/internal/base/event"
)

// Label returns what is printed on a button in the user's own layout.
func (w *Window) Label(b event.Button) string {
	if len(b) > 1 || "0" <= b && b <= "9" {
		return event.Label(b)
	}
	key := glfw.Key(strings.ToUpper(string(b))[0])
	// It is an error to ask the name of a key that the keyboard lacks.
	if glfw.GetKeyScancode(key) < 0 {
		return event.Label(b)
	}
	return cmp.Or(strings.ToUpper(glfw.GetKeyName(key, 0)), event.Label(b))
}

// padState reads the first gamepad. GLFW reads one whichever window has the focus, but it is ours only while we do.
func (w *Window) padState() (state event.PadState) {
	for stick := glfw.Joystick1; stick <= glfw.Joystick4 && w.focused; stick++ {
		if !stick.IsGamepad() {
			continue
		}
		pad := stick.GetGamepadState()
		if pad == nil {
			continue
		}
		for i := range state.Buttons {
			state.Buttons[i] = pad.Buttons[i] == glfw.Press
		}
		axes := pad.Axes
		state.Sticks = [2][2]float32{{axes[glfw.AxisLeftX], axes[glfw.AxisLeftY]}, {axes[glfw.AxisRightX], axes[glfw.AxisRightY]}}
		// A trigger rests at -1.
		state.Triggers = [2]float32{(axes[glfw.AxisLeftTrigger] + 1) / 2, (axes[glfw.AxisRightTrigger] + 1) / 2}
		break
	}
	return state
}
