package luascene

import (
	"context"
	"errors"
	"math"
	"runtime"
	"time"
)

// worker is a script that has run in this process. The limits are checked between its instructions, so one call that takes
// too long or too much memory is not stopped.
type worker struct {
	script *script
	ctx    *pollingContext
	meter  *budget
}

// startWorker runs a script. If that fails, the reply still has what it printed.
func startWorker(r request) (*worker, reply, error) {
	ctx, stop := context.WithCancelCause(context.Background())
	w := &worker{ctx: &pollingContext{Context: ctx, stop: stop, watch: newStopwatch(time.Now()), heapLimit: heapBytes() + maxMemory}}
	w.meter = &budget{Context: w.ctx, stop: stop, left: math.MaxInt}
	w.script = evaluate(w.meter, r, &w.ctx.watch.calls)
	if failure := w.script.Failure; failure != "" {
		w.stop()
		return nil, w.script.reply, errors.New(failure)
	}
	return w, w.script.reply, nil
}

func (w *worker) ask(q query) answer {
	w.ctx.watch.restart(time.Now())
	w.ctx.heapLimit = heapBytes() + maxMemory
	return w.script.answer(w.ctx, q)
}

func (w *worker) tick(t Tick, host carrier) (err error) {
	w.ctx.watch.restart(time.Now())
	w.ctx.heapLimit = heapBytes() + maxMemory
	w.script.send = func(b batch) (results []Value) {
		if results, err = host(b); err != nil {
			w.stop()
		}
		return results
	}
	if last := w.script.tick(w.meter, t); err == nil {
		_, err = host(last)
	}
	return err
}

func (w *worker) stop() { w.ctx.stop(nil) }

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
