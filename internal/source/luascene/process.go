//go:build !js

package luascene

import (
	"bytes"
	"context"
	"encoding/gob"
	"fmt"
	"os"
	"os/exec"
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

// execute has another process answer a request.
func execute(r request) (reply, error) {
	self, err := os.Executable()
	if err != nil {
		return reply{}, fmt.Errorf("cannot start the scene's process: %w", err)
	}
	ctx, stop := context.WithTimeout(context.Background(), totalTime+scriptTime)
	defer stop()
	var in, out bytes.Buffer
	if err := gob.NewEncoder(&in).Encode(r); err != nil {
		return reply{}, err
	}
	worker := exec.CommandContext(ctx, self)
	worker.Env = append(os.Environ(), asWorker+"=1")
	worker.Stdin = &in
	worker.Stdout = &out
	err = worker.Run()
	if worker.ProcessState == nil {
		return reply{}, fmt.Errorf("cannot start the scene's process: %w", err)
	}
	var answer reply
	if gob.NewDecoder(&out).Decode(&answer) != nil {
		return reply{}, fmt.Errorf("the script ran out of memory or of stack; the limit is %d MB", maxMemory>>20)
	}
	return answer, nil
}

// work answers one request, and exits.
func work() {
	var r request
	if gob.NewDecoder(os.Stdin).Decode(&r) != nil {
		os.Exit(1)
	}
	// The parent takes a broken answer for a failure.
	_ = gob.NewEncoder(os.Stdout).Encode(supervise(r))
	os.Exit(0)
}

// supervise starts a script, and waits until it ends or passes a limit.
func supervise(r request) reply {
	ctx, stop := context.WithCancelCause(context.Background())
	defer stop(nil)
	watch := newStopwatch(time.Now())
	done := make(chan reply, 1)
	go func() { done <- evaluate(ctx, r, &watch.calls) }()

	var cause error
	for cause == nil {
		select {
		case answer := <-done:
			return answer
		case <-time.After(2 * time.Millisecond):
		}
		if heapBytes() > maxMemory {
			return reply{Failure: errMemory.Error()}
		}
		cause = watch.check(time.Now())
	}
	// If the interpreter stops by itself, it says at which line.
	stop(cause)
	select {
	case answer := <-done:
		return answer
	case <-time.After(200 * time.Millisecond):
		return reply{Failure: cause.Error()}
	}
}
