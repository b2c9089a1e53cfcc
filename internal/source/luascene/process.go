//go:build !js

package luascene

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"runtime/debug"
	"time"
)

// asWorker is set in the environment of the process that runs a script, which is this same program.
const asWorker = "HYPERCUT_SCENE_WORKER"

func init() {
	if os.Getenv(asWorker) != "" {
		// Other goroutines can run during init, and the rest of the program need not start.
		work()
	}
}

// worker is a process that has run a script.
type worker struct {
	process *exec.Cmd
	out     *gob.Encoder
	in      *gob.Decoder
}

var errDied = fmt.Errorf("the script ran out of memory or of stack; the limit is %d MB", maxMemory>>20)

// startWorker has another process run a script. If that fails, the reply still has what it printed.
func startWorker(r request) (*worker, reply, error) {
	w, err := spawn()
	if err != nil {
		return nil, reply{}, fmt.Errorf("cannot start the scene's process: %w", err)
	}
	overdue := time.AfterFunc(totalTime+scriptTime, func() { _ = w.process.Process.Kill() })
	defer overdue.Stop()
	var made reply
	if w.out.Encode(r) != nil || w.in.Decode(&made) != nil {
		made = reply{Failure: errDied.Error()}
	}
	if made.Failure != "" {
		w.stop()
		return nil, made, errors.New(made.Failure)
	}
	return w, made, nil
}

func spawn() (*worker, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	process := exec.Command(self)
	process.Env = append(os.Environ(), asWorker+"=1")
	out, err := process.StdinPipe()
	if err != nil {
		return nil, err
	}
	in, err := process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	return &worker{process, gob.NewEncoder(out), gob.NewDecoder(in)}, process.Start()
}

func (w *worker) ask(q query) (a answer) {
	if w.out.Encode(q) != nil || w.in.Decode(&a) != nil {
		return answer{Failure: errDied.Error()}
	}
	return a
}

func (w *worker) stop() {
	_ = w.process.Process.Kill()
	_ = w.process.Wait()
}

// work runs one script, and then answers queries until there are no more. The parent takes a broken answer for a failure.
func work() {
	in, out := gob.NewDecoder(os.Stdin), gob.NewEncoder(os.Stdout)
	var r request
	if in.Decode(&r) != nil {
		os.Exit(1)
	}
	ctx, stop := context.WithCancelCause(context.Background())
	watch := newStopwatch(time.Now())
	meter := &budget{Context: ctx, stop: stop, left: math.MaxInt}
	if r.IsLive {
		ctx = meter
	}
	s, err := supervise(watch, stop, func() *script { return evaluate(ctx, r, &watch.calls) })
	if err != nil {
		s = &script{reply: reply{Failure: err.Error()}}
	}
	if out.Encode(s.reply) != nil || s.Failure != "" {
		os.Exit(0)
	}
	if r.IsLive {
		serveTicks(s, meter, in, out)
	}
	// The interpreter is far quicker if it need not ask whether to stop.
	s.state.RemoveContext()
	// Nearly all that it allocates is numbers that die at once, so a small heap would be collected all the time.
	debug.SetGCPercent(800)
	debug.SetMemoryLimit(maxMemory * 3 / 4)
	for {
		var q query
		if in.Decode(&q) != nil {
			os.Exit(0)
		}
		watch.restart(time.Now())
		a, err := supervise(watch, stop, func() answer { return s.answer(ctx, q) })
		if err != nil {
			a.Failure = err.Error()
		}
		if out.Encode(a) != nil || a.Failure != "" {
			os.Exit(0)
		}
	}
}

// tick has the process run a tick's handlers, and carries out the calls that it sends meanwhile.
func (w *worker) tick(t Tick, host carrier) error {
	for err := w.out.Encode(t); err == nil; {
		var b batch
		if w.in.Decode(&b) != nil {
			break
		}
		results, failure := host(b)
		if failure != nil || b.IsLast {
			return failure
		}
		err = w.out.Encode(response{results})
	}
	return errDied
}

// response has the results of a batch's last call.
type response struct{ Results []Value }

// serveTicks runs the handlers for each tick that comes, and never returns.
func serveTicks(s *script, meter *budget, in *gob.Decoder, out *gob.Encoder) {
	watch := newStopwatch(time.Now())
	s.send = func(b batch) []Value {
		var r response
		if out.Encode(b) != nil || in.Decode(&r) != nil {
			os.Exit(0)
		}
		return r.Results
	}
	for {
		var t Tick
		if in.Decode(&t) != nil {
			os.Exit(0)
		}
		watch.restart(time.Now())
		last, err := supervise(watch, meter.stop, func() batch { return s.tick(meter, t) })
		if err == nil && heapBytes() > maxMemory {
			err = errMemory
		}
		if err != nil {
			last = batch{IsLast: true, Failure: fmt.Sprintf("in the function at line %d: %v", s.running.Load(), err)}
		}
		if out.Encode(last) != nil || last.Failure != "" {
			os.Exit(0)
		}
	}
}

// supervise starts some Lua, and waits until it ends or passes a limit.
func supervise[T any](watch *stopwatch, stop context.CancelCauseFunc, run func() T) (result T, err error) {
	done := make(chan T, 1)
	go func() { done <- run() }()
	for err == nil {
		select {
		case result = <-done:
			return result, nil
		case <-time.After(2 * time.Millisecond):
		}
		if heapBytes() > maxMemory {
			return result, errMemory
		}
		err = watch.check(time.Now())
	}
	// If the interpreter stops by itself, it says at which line.
	stop(err)
	select {
	case result = <-done:
		return result, nil
	case <-time.After(200 * time.Millisecond):
		return result, err
	}
}
