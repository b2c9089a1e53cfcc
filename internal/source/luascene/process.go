//go:build !js

package luascene

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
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
	s, err := supervise(watch, stop, func() *script { return evaluate(ctx, r, &watch.calls) })
	if err != nil {
		s = &script{reply: reply{Failure: err.Error()}}
	}
	if out.Encode(s.reply) != nil || s.Failure != "" {
		os.Exit(0)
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
