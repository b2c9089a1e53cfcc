package browser

import (
	"math"
	"strings"
	"syscall/js"
	"unicode/utf8"

	"github.com/hypercut/hypercut/internal/base/event"
)

// buttons names the keys by their codes, which go by their place on a US keyboard.
var buttons = func() map[string]event.Button {
	names := map[string]event.Button{
		"Space": "space", "Tab": "tab", "Escape": "esc", "Enter": "enter", "NumpadEnter": "enter", "Backspace": "backspace",
		"Delete": "delete", "Insert": "insert", "Home": "home", "End": "end", "PageUp": "page-up", "PageDown": "page-down",
		"ArrowUp": "up", "ArrowDown": "down", "ArrowLeft": "left", "ArrowRight": "right", "CapsLock": "caps-lock",
		"ShiftLeft": "left-shift", "ControlLeft": "left-ctrl", "AltLeft": "left-alt",
		"ShiftRight": "right-shift", "ControlRight": "right-ctrl", "AltRight": "right-alt",
		"Quote": "'", "Comma": ",", "Minus": "-", "Period": ".", "Slash": "/", "Semicolon": ";", "Equal": "=",
		"BracketLeft": "[", "Backslash": `\`, "BracketRight": "]", "Backquote": "`",
	}
	for _, c := range "abcdefghijklmnopqrstuvwxyz" {
		names["Key"+strings.ToUpper(string(c))] = event.Button(c)
	}
	for _, c := range "0123456789" {
		names["Digit"+string(c)] = event.Button(c)
	}
	// F5 and F11 stay the browser's.
	for _, n := range strings.Fields("1 2 3 4 6 7 8 9 10 12") {
		names["F"+n] = event.Button("f" + n)
	}
	return names
}()

var mouseButtons = [...]event.Button{"mouse-left", "mouse-middle", "mouse-right", "mouse-4", "mouse-5"}

// on adds a listener that may keep the browser from acting on its events.
func on(target js.Value, kind string, take func(e js.Value)) {
	listener := js.FuncOf(func(_ js.Value, args []js.Value) any {
		take(args[0])
		return nil
	})
	target.Call("addEventListener", kind, listener, map[string]any{"passive": false})
}

func prevent(e js.Value) { e.Call("preventDefault") }

func (p *Page) add(events ...event.Event) { p.pending = append(p.pending, events...) }

func (p *Page) listen() {
	on(p.canvas, "keydown", p.keyDown)
	on(p.canvas, "keyup", func(e js.Value) {
		if b := buttons[e.Get("code").String()]; b != "" {
			p.add(event.Change(b, false))
		}
	})
	on(p.canvas, "blur", func(js.Value) { p.add(event.Event{Kind: event.Blur}) })
	on(p.canvas, "mousedown", p.mouseDown)
	// A drag may leave the canvas.
	on(js.Global(), "mouseup", func(e js.Value) { p.mouseButton(e, event.Release) })
	on(js.Global(), "mousemove", p.mouseMove)
	on(p.canvas, "wheel", p.wheel)
	on(p.canvas, "contextmenu", prevent)
	on(p.document, "pointerlockchange", func(js.Value) {
		// The browser keeps the Esc that frees the mouse to itself.
		if p.wantsLock && !p.isLocked() {
			p.add(event.Change("esc", true), event.Change("esc", false))
		}
		p.showLock()
	})
	on(p.canvas, "webglcontextlost", func(e js.Value) {
		prevent(e)
		p.isLost = true
	})
	p.listenToFingers()
	p.listenForFiles()
	if js.Global().Get("top").Equal(js.Global()) {
		p.canvas.Call("focus")
	}
}

func (p *Page) keyDown(e js.Value) {
	b, key := buttons[e.Get("code").String()], e.Get("key").String()
	isShortcut := e.Get("metaKey").Bool() || e.Get("ctrlKey").Bool() && !p.isLocked() && !e.Call("getModifierState", "AltGraph").Bool()
	// Tab leads on to the rest of the page, unless a screen that Esc closes has a use for it.
	if isShortcut && !strings.HasSuffix(string(b), "ctrl") || b == "tab" && !p.status.IsCovered && !p.isLocked() {
		return
	}
	if b != "" {
		prevent(e)
		kind := event.Press
		if e.Get("repeat").Bool() {
			kind = event.Repeat
		}
		p.add(event.Event{Kind: kind, Button: b, At: p.Cursor()})
	}
	if r, size := utf8.DecodeRuneInString(key); size == len(key) && size > 0 {
		p.add(event.Event{Kind: event.Type, Rune: r})
	}
}

// placeOf returns where an event or a finger is, from -1 to 1 rightward and upward.
func (p *Page) placeOf(e js.Value) [2]float64 {
	box := p.canvas.Call("getBoundingClientRect")
	x, y := e.Get("clientX").Float()-box.Get("left").Float(), e.Get("clientY").Float()-box.Get("top").Float()
	return [2]float64{2*x/max(box.Get("width").Float(), 1) - 1, 1 - 2*y/max(box.Get("height").Float(), 1)}
}

func (p *Page) mouseDown(e js.Value) {
	prevent(e)
	p.canvas.Call("focus")
	if p.wantsLock && !p.isLocked() {
		p.lock()
		return
	}
	p.mouseButton(e, event.Press)
}

func (p *Page) mouseButton(e js.Value, kind event.Kind) {
	if number := e.Get("button").Int(); number < len(mouseButtons) {
		p.cursor = p.placeOf(e)
		p.add(event.Event{Kind: kind, Button: mouseButtons[number], At: p.Cursor()})
	}
}

func (p *Page) mouseMove(e js.Value) {
	p.cursor = p.placeOf(e)
	// Where the mouse cannot be had at all, a drag looks round.
	if !p.wantsLock || p.isLocked() || e.Get("buttons").Int() != 0 {
		p.add(event.Event{Kind: event.Move, X: e.Get("movementX").Float(), Y: e.Get("movementY").Float(), At: p.Cursor()})
	}
}

func (p *Page) wheel(e js.Value) {
	// Within another page the wheel scrolls that, until the view has been chosen.
	if !js.Global().Get("top").Equal(js.Global()) && !p.document.Call("hasFocus").Bool() {
		return
	}
	prevent(e)
	// A notch is 120 of the older measure in every browser that has it, whatever the system scrolls by.
	notches := func(axis string) float64 {
		if older := e.Get("wheelDelta" + axis); !older.IsUndefined() {
			return older.Float() / 120
		}
		return -e.Get("delta"+axis).Float() / [...]float64{100, 3, 1}[e.Get("deltaMode").Int()]
	}
	if x, y := notches("X"), notches("Y"); !e.Get("ctrlKey").Bool() || p.isLocked() {
		isTrackpad := math.Mod(x+y, 1) != 0
		p.add(event.Event{Kind: event.Scroll, X: x, Y: y, At: p.placeOf(e), Accelerated: isTrackpad})
	}
}

// standardButtons has the number of each of [event.PadButtons] in a browser's standard layout.
var standardButtons = [len(event.PadButtons)]int{0, 1, 2, 3, 4, 5, 8, 9, 16, 10, 11, 12, 15, 13, 14}

// padState reads the first gamepad, with the thumb's stick if that is in use.
func (p *Page) padState() (state event.PadState) {
	if pad := js.Global().Call("firstGamepad"); pad.Truthy() {
		pushed := func(number int) float32 {
			if number >= pad.Get("buttons").Length() {
				return 0
			}
			return float32(pad.Get("buttons").Index(number).Get("value").Float())
		}
		for i, number := range standardButtons {
			state.Buttons[i] = pushed(number) > 0.5
		}
		for i := range 4 {
			state.Sticks[i/2][i%2] = float32(pad.Get("axes").Index(i).Float())
		}
		state.Triggers = [2]float32{pushed(6), pushed(7)}
	}
	if stick := p.touch.Stick(); stick != [2]float32{} {
		state.Sticks[0] = stick
	}
	return state
}
