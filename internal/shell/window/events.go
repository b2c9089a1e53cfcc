//go:build cgo

package window

import (
	"fmt"
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/hypercut/hypercut/internal/base/event"
)

// buttons names GLFW's keys, which go by their place on a US keyboard.
var buttons = func() map[glfw.Key]event.Button {
	names := map[glfw.Key]event.Button{
		glfw.KeySpace: "space", glfw.KeyTab: "tab", glfw.KeyEscape: "esc", glfw.KeyEnter: "enter", glfw.KeyKPEnter: "enter",
		glfw.KeyBackspace: "backspace", glfw.KeyDelete: "delete", glfw.KeyInsert: "insert",
		glfw.KeyHome: "home", glfw.KeyEnd: "end", glfw.KeyPageUp: "page-up", glfw.KeyPageDown: "page-down",
		glfw.KeyUp: "up", glfw.KeyDown: "down", glfw.KeyLeft: "left", glfw.KeyRight: "right", glfw.KeyCapsLock: "caps-lock",
		glfw.KeyLeftShift: "left-shift", glfw.KeyLeftControl: "left-ctrl", glfw.KeyLeftAlt: "left-alt",
		glfw.KeyRightShift: "right-shift", glfw.KeyRightControl: "right-ctrl", glfw.KeyRightAlt: "right-alt",
	}
	// Printable keys have their ASCII codes.
	for _, c := range "0123456789',-./;=[\\]`" {
		names[glfw.Key(c)] = event.Button(c)
	}
	for i := range 26 {
		names[glfw.KeyA+glfw.Key(i)] = event.Button(rune('a' + i))
	}
	for i := range 12 {
		names[glfw.KeyF1+glfw.Key(i)] = event.Button(fmt.Sprint("f", i+1))
	}
	return names
}()

var mouseButtons = map[glfw.MouseButton]event.Button{
	glfw.MouseButtonLeft: "mouse-left", glfw.MouseButtonRight: "mouse-right", glfw.MouseButtonMiddle: "mouse-middle",
	glfw.MouseButton4: "mouse-4", glfw.MouseButton5: "mouse-5",
}

var kinds = map[glfw.Action]event.Kind{glfw.Press: event.Press, glfw.Release: event.Release, glfw.Repeat: event.Repeat}

// paste types the clipboard's text, of which no line has room for more than the start.
func (w *Window) paste() {
	for _, r := range fmt.Sprintf("%.2000s", glfw.GetClipboardString()) {
		w.events = append(w.events, event.Event{Kind: event.Type, Rune: r})
	}
}

func (w *Window) listen() {
	button := func(name event.Button, action glfw.Action) {
		if name != "" {
			w.events = append(w.events, event.Event{Kind: kinds[action], Button: name, At: w.Cursor()})
		}
	}
	w.handle.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, mods glfw.ModifierKey) {
		button(buttons[key], action)
		if action == glfw.Press && key == glfw.KeyV && mods&(glfw.ModControl|glfw.ModSuper) != 0 && mods&glfw.ModAlt == 0 {
			w.paste()
		}
	})
	w.handle.SetMouseButtonCallback(func(_ *glfw.Window, b glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
		button(mouseButtons[b], action)
	})
	w.handle.SetCharCallback(func(_ *glfw.Window, r rune) {
		w.events = append(w.events, event.Event{Kind: event.Type, Rune: r})
	})
	w.handle.SetScrollCallback(func(_ *glfw.Window, x, y float64) {
		scroll := event.Event{Kind: event.Scroll, X: x, Y: y}
		if runtime.GOOS == "darwin" {
			scroll = event.MacScroll(x, y)
		}
		scroll.At = w.Cursor()
		w.events = append(w.events, scroll)
	})
	w.handle.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) {
		move := event.Event{Kind: event.Move}
		if w.cursorKnown {
			move.X, move.Y = x-w.cursorX, y-w.cursorY
		}
		w.cursorX, w.cursorY, w.cursorKnown = x, y, true
		move.At = w.Cursor()
		w.events = append(w.events, move)
	})
	w.handle.SetDropCallback(func(_ *glfw.Window, paths []string) {
		if len(paths) > 0 {
			w.events = append(w.events, event.Event{Kind: event.Drop, Path: paths[0]})
		}
	})
	w.focused = w.handle.GetAttrib(glfw.Focused) == glfw.True
	w.handle.SetFocusCallback(func(_ *glfw.Window, focused bool) {
		w.focused = focused
		w.cursorKnown = false
		if !focused {
			w.events = append(w.events, event.Event{Kind: event.Blur})
		}
	})
}
