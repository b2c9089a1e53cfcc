package browser

import (
	"runtime/debug"
	"syscall/js"

	"github.com/hypercut/hypercut/internal/base/promise"
	"github.com/hypercut/hypercut/internal/shell/browser/files"
	"github.com/hypercut/hypercut/internal/stream/farm"
)

func post(to js.Value, message []byte) {
	array := promise.Array(message)
	to.Call("postMessage", array, js.Global().Get("Array").Call("of", array.Get("buffer")))
}

// startHands takes on the workers that the page has started. With none, stacks are built between the frames.
func (p *Page) startHands() {
	workers, err := promise.Await(js.Global().Get("workers"))
	if err != nil {
		return
	}
	for i := range workers.Length() {
		worker := workers.Index(i)
		receive := p.hands.Add(func(message []byte) { post(worker, message) })
		// Taking an answer may wait for the pool's lock, which a listener must not.
		answers := make(chan []byte, 1024)
		on(worker, "message", func(e js.Value) { answers <- promise.Bytes(e.Get("data")) })
		go func() {
			for answer := range answers {
				receive(answer)
			}
		}()
	}
}

// IsWorker reports whether this instance of the program is in a Web Worker.
func IsWorker() bool { return js.Global().Get("document").IsUndefined() }

// Work builds the stacks that the page orders, and never returns.
func Work() {
	// Its heap is small, and would be collected all the time.
	debug.SetGCPercent(300)
	system := files.System{Print: func(string) {}}
	system.Mount()
	hand, messages := farm.Hand{}, make(chan []byte, 1024)
	on(js.Global(), "message", func(e js.Value) { messages <- promise.Bytes(e.Get("data")) })
	js.Global().Call("postMessage", "ready")
	for message := range messages {
		if answer := hand.Take(message); answer != nil {
			post(js.Global(), answer)
		}
	}
}
