package browser

import (
	"fmt"
	"syscall/js"

	"github.com/hypercut/hypercut/internal/base/event"
	"github.com/hypercut/hypercut/internal/shell/input"
)

func (p *Page) listenToFingers() {
	for kind, take := range map[string]func(input.Finger) []event.Event{
		"touchstart": func(f input.Finger) []event.Event { return p.touch.Down(f, p.status.IsOnFoot && p.wantsLock) },
		"touchmove":  p.touch.Move, "touchend": p.touch.Up, "touchcancel": p.touch.Up,
	} {
		on(p.canvas, kind, func(e js.Value) {
			// This also keeps the browser from making the events of a mouse.
			prevent(e)
			for i, fingers := 0, e.Get("changedTouches"); i < fingers.Length(); i++ {
				f := fingers.Index(i)
				p.cursor = p.placeOf(f)
				x, y := f.Get("clientX").Float(), f.Get("clientY").Float()
				p.add(take(input.Finger{ID: f.Get("identifier").Int(), X: x, Y: y, At: p.cursor})...)
			}
			stick := p.touch.Stick()
			p.element("knob").Get("style").Set("translate", fmt.Sprintf("%.0f%% %.0f%%", 70*stick[0], 70*stick[1]))
			p.mark("touched", true)
		})
	}
	// Each of the page's buttons is one of a gamepad's.
	all := p.document.Call("querySelectorAll", "[data-button]")
	for i := range all.Length() {
		name := event.Button(all.Index(i).Get("dataset").Get("button").String())
		for kind, isDown := range map[string]bool{"pointerdown": true, "pointerup": false, "pointercancel": false} {
			on(all.Index(i), kind, func(e js.Value) {
				prevent(e)
				p.add(event.Change(name, isDown))
			})
		}
	}
	// The slider counts notches, and springs back to its middle.
	slider, before := p.element("turn"), 0.0
	on(slider, "input", func(js.Value) {
		now := slider.Get("valueAsNumber").Float()
		p.add(event.Event{Kind: event.Scroll, Y: now - before, Accelerated: true})
		before = now
	})
	on(slider, "change", func(js.Value) {
		before = 0
		slider.Set("value", 0)
	})
}
