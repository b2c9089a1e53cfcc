package glcontext

import (
	"syscall/js"
	"time"
)

// Web is what a context is in a browser, where it has no addresses.
type Web interface {
	// WebGL returns the WebGL2RenderingContext.
	WebGL() js.Value
}

// Fence returns what waits, once, until a context has drawn all that it has now been given. The page goes on meanwhile.
func Fence(gl js.Value) (wait func()) {
	fence := gl.Call("fenceSync", gl.Get("SYNC_GPU_COMMANDS_COMPLETE"), 0)
	gl.Call("flush")
	return func() {
		// There is none once the context has been lost.
		for fence.Truthy() && gl.Call("clientWaitSync", fence, 0, 0).Equal(gl.Get("TIMEOUT_EXPIRED")) {
			time.Sleep(time.Millisecond)
		}
		gl.Call("deleteSync", fence)
	}
}
