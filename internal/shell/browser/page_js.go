// Package browser is the display of a web page: its canvas, its events, its address and its workers.
package browser

import (
	"cmp"
	"errors"
	"io"
	"math"
	"strings"
	"syscall/js"
	"time"
	"unsafe"

	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/event"
	"github.com/hypercut/hypercut/internal/base/glcontext"
	"github.com/hypercut/hypercut/internal/net/protocol"
	"github.com/hypercut/hypercut/internal/shell/browser/files"
	"github.com/hypercut/hypercut/internal/shell/display"
	"github.com/hypercut/hypercut/internal/shell/input"
	"github.com/hypercut/hypercut/internal/shell/speaker"
	"github.com/hypercut/hypercut/internal/stream/farm"
)

// Page implements [display.System] and [display.Page].
type Page struct {
	document, canvas, context js.Value
	files                     files.System
	hands                     farm.Pool
	commands                  chan display.Command
	warnings                  chan string

	// pending are the events since the last frame, and polled those of this one.
	pending, polled []event.Event
	pad             event.Pad
	touch           input.Touch
	cursor          [2]float64
	wantsLock       bool

	// unfinished wait for the frames that the GPU may still be drawing.
	unfinished []func()
	onFrame    js.Func
	frame      chan struct{}
	polledAt   time.Time
	status     display.Status
	// lastLine is the last that the program has printed.
	lastLine string
	isLost   bool
}

// New takes the page over. It makes the file system, so it comes before all else.
func New() *Page {
	document := js.Global().Get("document")
	p := &Page{document: document, commands: make(chan display.Command), warnings: make(chan string, 8), frame: make(chan struct{}, 1)}
	p.canvas = p.element("view")
	p.onFrame = js.FuncOf(func(js.Value, []js.Value) any {
		p.frame <- struct{}{}
		return nil
	})
	p.mount()
	p.offerCommands()
	p.startHands()
	return p
}

func (p *Page) element(id string) js.Value { return p.document.Call("getElementById", id) }

func (p *Page) body() js.Value { return p.document.Get("body") }

func (p *Page) warn(text string) {
	select {
	case p.warnings <- text:
	default:
	}
}

// HasScreen implements [display.System].
func (p *Page) HasScreen() bool { return true }

// Hidden implements [display.System].
func (p *Page) Hidden() (glcontext.Context, error) { return p.Open("", 0, 0) }

// Play implements [display.System].
func (p *Page) Play(mix io.Reader) error { return speaker.Play(mix) }

// Open implements [display.System]. The canvas has the size that the page gives it.
func (p *Page) Open(string, int, int) (display.Display, error) {
	options := map[string]any{"alpha": false, "antialias": false, "depth": false, "powerPreference": "high-performance"}
	if p.context = p.canvas.Call("getContext", "webgl2", options); p.context.IsNull() {
		return nil, errors.New("this browser has no WebGL 2, or it is turned off; try another, or turn hardware acceleration on")
	}
	p.listen()
	p.polledAt = time.Now()
	return p, nil
}

// WebGL implements [glcontext.Web].
func (p *Page) WebGL() js.Value { return p.context }

// These have no meaning on a page.

func (p *Page) ProcAddress(string) unsafe.Pointer { return nil }
func (p *Page) Close()                            {}
func (p *Page) SetVsync(bool)                     {}

// These are as [display.Page] says.

func (p *Page) Shows() bool                      { return true }
func (p *Page) Closing() bool                    { return p.isLost }
func (p *Page) Label(b event.Button) string      { return event.Label(b) }
func (p *Page) SetTitle(title string)            { p.document.Set("title", title) }
func (p *Page) Hands() *farm.Pool                { return &p.hands }
func (p *Page) Commands() <-chan display.Command { return p.commands }
func (p *Page) Warnings() <-chan string          { return p.warnings }
func (p *Page) ChooseFile()                      { p.element("file").Call("click") }
func (p *Page) Copy(text string)                 { js.Global().Call("copyText", text) }

// Prompt implements [display.Page].
func (p *Page) Prompt(question, usual string) string {
	if answer := js.Global().Call("prompt", question, usual); !answer.IsNull() {
		return answer.String()
	}
	return ""
}

// Swap implements [display.Player].
func (p *Page) Swap() { p.unfinished = append(p.unfinished, glcontext.Fence(p.context)) }

// pace keeps at most one frame ahead of the GPU, since a call that had to wait for it would hold the whole page up.
func (p *Page) pace() {
	for ; len(p.unfinished) > 1; p.unfinished = p.unfinished[1:] {
		p.unfinished[0]()
	}
	// Slow frames are drawn by the processors that the workers need. So until the view is there they get a share,
	// unless it is being played.
	const slow, shares = 60 * time.Millisecond, 5
	if took := time.Since(p.polledAt); took > slow {
		for rest := time.Now().Add(min(shares*took, time.Second)); !p.status.IsComplete && len(p.pending) == 0 && time.Now().Before(rest); {
			time.Sleep(slow / 4)
		}
	}
}

// Poll waits for the browser's next frame.
func (p *Page) Poll(float64) ([]event.Event, float64) {
	p.pace()
	js.Global().Call("requestAnimationFrame", p.onFrame)
	<-p.frame
	p.polled, p.pending = p.pad.Append(p.pending, p.padState()), p.polled[:0]
	before := p.polledAt
	p.polledAt = time.Now()
	return p.polled, p.polledAt.Sub(before).Seconds()
}

// Size fits the canvas to its place on the page. A phone has more pixels than it can draw, or than anyone can see.
func (p *Page) Size() (width, height int) {
	const mostPixels = 2.1e6
	w, h := p.canvas.Get("clientWidth").Float(), p.canvas.Get("clientHeight").Float()
	scale := min(js.Global().Get("devicePixelRatio").Float(), math.Sqrt(mostPixels/(w*h+1)))
	width, height = int(math.Round(scale*w)), int(math.Round(scale*h))
	if width != p.canvas.Get("width").Int() || height != p.canvas.Get("height").Int() {
		p.canvas.Set("width", width)
		p.canvas.Set("height", height)
	}
	return width, height
}

// Cursor implements [display.Display].
func (p *Page) Cursor() (at [2]float64) {
	if p.wantsLock {
		return at
	}
	return p.cursor
}

func (p *Page) isLocked() bool { return p.document.Get("pointerLockElement").Truthy() }

// Capture implements [display.Display]. A browser gives the mouse only after a click, so until then the page asks for one.
func (p *Page) Capture(on bool) {
	if on == p.wantsLock {
		return
	}
	p.wantsLock = on
	if on && js.Global().Get("navigator").Get("userActivation").Truthy() && !p.IsForFingers() {
		p.lock()
	} else if p.isLocked() {
		p.document.Call("exitPointerLock")
	}
	p.showLock()
}

// IsForFingers implements [display.Page].
func (p *Page) IsForFingers() bool {
	return p.touch.IsUsed || js.Global().Call("matchMedia", "(pointer: coarse)").Get("matches").Bool()
}

func (p *Page) lock() { js.Global().Call("lockPointer") }

func (p *Page) showLock() { p.mark("unlocked", p.wantsLock && !p.isLocked()) }

// mark tells the page's style of a state.
func (p *Page) mark(class string, on bool) { p.body().Get("classList").Call("toggle", class, on) }

// SetFullScreen implements [display.Display].
func (p *Page) SetFullScreen(on bool) { js.Global().Call("fillScreen", on) }

// Site implements [display.Page].
func (p *Page) Site() string {
	location := js.Global().Get("location")
	return location.Get("origin").String() + location.Get("pathname").String()
}

// Tell implements [display.Page].
func (p *Page) Tell(now display.Status) {
	before := p.status
	if p.status = now; now == before {
		return
	}
	if now.Query != before.Query || now.Save != before.Save {
		query := cmp.Or(now.Query, js.Global().Get("location").Get("search").String())
		js.Global().Get("history").Call("replaceState", now.Save, "", p.Site()+strings.TrimSuffix(query, "?"))
	}
	if now.IsComplete {
		p.body().Get("dataset").Set("state", "ready")
	}
	for class, on := range map[string]bool{
		"drawn": true, "covered": now.IsCovered, "on-foot": now.IsOnFoot, "embedded": now.IsEmbedded, "lesson": now.IsLesson,
		"travels": now.Abilities.Has(action.Travel), "turns": now.Abilities.Has(action.Turn),
		"shared": now.IsShared, "flies": now.Abilities.Has(action.Fly), "handles": now.Abilities&(action.Build|action.Handle) != 0,
	} {
		p.mark(class, on)
	}
}

// Arguments returns the command line that the address stands for. A reload comes back to the save that it had too.
func (p *Page) Arguments() (args []string) {
	if query := js.Global().Get("location").Get("search").String(); len(query) > 1 {
		args = append(args, "--link="+query)
	}
	// A page joins only the server that it has come from.
	if invitation := p.Site() + js.Global().Get("location").Get("hash").String(); protocol.IsInvitation(invitation) {
		return append(args, "--join="+invitation)
	}
	if state := js.Global().Get("history").Get("state"); state.Type() == js.TypeString && state.String() != "" {
		args = append(args, "--save="+state.String())
	}
	return args
}

// End says why the program has ended. If that is for the loss of the context, it starts again from its address and its save.
func (p *Page) End(status int) {
	switch {
	case p.context.Truthy() && p.context.Call("isContextLost").Bool():
		js.Global().Call("recoverGraphics")
	case status != 0:
		js.Global().Call("showFailure", strings.TrimPrefix(p.lastLine, "hypercut: "))
	default:
		js.Global().Call("showFailure", "hypercut has been closed, and your world is saved.")
	}
}
