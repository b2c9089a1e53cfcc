package parallel

import (
	"syscall/js"
	"time"
)

// A page gets its events and its frames only while every goroutine waits. So all that are busy wait for one message together.
var (
	resumed time.Time
	// gate is nil unless the message is on its way.
	gate chan struct{}
	port js.Value
)

// Yield is for long work to call now and then. It lets the page go on if it has been held up for a few milliseconds.
func Yield() {
	const longest = 4 * time.Millisecond
	if gate == nil && time.Since(resumed) < longest {
		return
	}
	if port.IsUndefined() {
		// A timer would wait 4 ms at least.
		channel := js.Global().Get("MessageChannel").New()
		port = channel.Get("port1")
		channel.Get("port2").Set("onmessage", js.FuncOf(func(js.Value, []js.Value) any {
			close(gate)
			gate, resumed = nil, time.Now()
			return nil
		}))
	}
	if gate == nil {
		gate = make(chan struct{})
		port.Call("postMessage", nil)
	}
	<-gate
}
