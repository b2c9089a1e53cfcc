package luascene

import (
	"context"
	"runtime"
	"time"
)

// execute answers a request in this process. The limits are checked between the script's instructions, so one call
// that takes too long or too much memory is not stopped.
func execute(r request) (reply, error) {
	ctx, stop := context.WithCancelCause(context.Background())
	defer stop(nil)
	polled := &pollingContext{Context: ctx, stop: stop, watch: newStopwatch(time.Now()), heapLimit: heapBytes() + maxMemory}
	return evaluate(polled, r, &polled.watch.calls), nil
}

// pollingContext checks the limits when the interpreter asks whether to stop, which it does before each instruction.
// WebAssembly has one thread, and a busy goroutine never lets another one watch it.
type pollingContext struct {
	context.Context
	stop      context.CancelCauseFunc
	watch     *stopwatch
	heapLimit uint64
	polls     int
}

// checkEvery is how many instructions run between checks.
const checkEvery = 1024

func (c *pollingContext) Done() <-chan struct{} {
	c.polls++
	if c.polls%checkEvery == 0 {
		if err := c.check(); err != nil {
			c.stop(err)
		}
	}
	return c.Context.Done()
}

func (c *pollingContext) check() error {
	if heapBytes() > c.heapLimit {
		// The heap is the whole program's, and may be mostly garbage.
		runtime.GC()
		if heapBytes() > c.heapLimit {
			return errMemory
		}
	}
	return c.watch.check(time.Now())
}
