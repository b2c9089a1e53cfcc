// Package luascene runs a Lua script that describes a 4D scene.
//
// The script runs in a process of its own, with no way to reach files, programs or the network. An interpreter cannot
// be stopped in the middle of one call, such as a huge concatenation or a pattern that backtracks, and a process can.
package luascene

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"runtime/metrics"
	"sync/atomic"
	"time"

	"github.com/hypercut/hypercut/internal/source/solid"
	"github.com/hypercut/hypercut/internal/voxel/block"
)

// The limits of a scene. Its script, or one call of a formula's function, may take scriptTime; and all of it totalTime.
const (
	MaxBytes              = 1 << 20
	scriptTime, totalTime = 3 * time.Second, 30 * time.Second
	maxMemory             = 256 << 20
	maxNodes, maxCells    = 20_000, 20_000_000
)

// Scene is what a script made.
type Scene struct {
	Shape *solid.Node
	// InTerrain is set if the shape is placed in the terrain, and does not stand alone. First is then the first of its parts.
	InTerrain bool
	First     *solid.Node
	Own       []block.Info
}

type request struct {
	Script string
	Seed   uint32
}

type reply struct {
	Scene
	Printed []string
	Failure string
}

// asWorker is set in the environment of the process that runs a script, which is this same program.
const asWorker = "HYPERCUT_SCENE_WORKER"

func init() {
	if os.Getenv(asWorker) != "" {
		// Other goroutines can run during init, and the rest of the program need not start.
		work()
	}
}

// Run runs a script, for the terrain of a seed.
func Run(script string, seed uint32) (*Scene, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, fmt.Errorf("cannot start the scene's process: %w", err)
	}
	ctx, stop := context.WithTimeout(context.Background(), totalTime+scriptTime)
	defer stop()
	var in, out bytes.Buffer
	if err := gob.NewEncoder(&in).Encode(request{script, seed}); err != nil {
		return nil, err
	}
	worker := exec.CommandContext(ctx, self)
	worker.Env, worker.Stdin, worker.Stdout = append(os.Environ(), asWorker+"=1"), &in, &out
	if err := worker.Run(); worker.ProcessState == nil {
		return nil, fmt.Errorf("cannot start the scene's process: %w", err)
	}
	var r reply
	if gob.NewDecoder(&out).Decode(&r) != nil {
		return nil, fmt.Errorf("the script ran out of memory or of stack; the limit is %d MB", maxMemory>>20)
	}
	for _, line := range r.Printed {
		slog.Info("the scene says: " + line)
	}
	if r.Failure != "" {
		return nil, errors.New(r.Failure)
	}
	return &r.Scene, nil
}

// work answers one request, and exits.
func work() {
	var (
		r        request
		progress atomic.Int64
	)
	if gob.NewDecoder(os.Stdin).Decode(&r) != nil {
		os.Exit(1)
	}
	ctx, stop := context.WithCancelCause(context.Background())
	done := make(chan reply, 1)
	go func() { done <- evaluate(ctx, r, &progress) }()
	answer := watch(done, &progress, stop)
	// The parent takes a broken answer for a failure.
	_ = gob.NewEncoder(os.Stdout).Encode(answer)
	os.Exit(0)
}

// watch waits for the script, or until it passes a limit. progress counts the calls of formulas.
func watch(done <-chan reply, progress *atomic.Int64, stop context.CancelCauseFunc) reply {
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	start, calls := time.Now(), int64(0)
	for moved := start; ; {
		select {
		case r := <-done:
			return r
		case <-time.After(2 * time.Millisecond):
		}
		if now := progress.Load(); now != calls {
			calls, moved = now, time.Now()
		}
		var cause error
		switch metrics.Read(heap); {
		case heap[0].Value.Uint64() > maxMemory:
			return reply{Failure: fmt.Sprintf("the script takes more than %d MB of memory, which is the limit", maxMemory>>20)}
		case time.Since(moved) > scriptTime:
			cause = fmt.Errorf("the script is still running after %v, which is the time limit", scriptTime)
		case time.Since(start) > totalTime:
			cause = fmt.Errorf("the formulas are still running after %v, which is the time limit", totalTime)
		default:
			continue
		}
		// If the interpreter stops by itself, it says at which line.
		stop(cause)
		select {
		case r := <-done:
			return r
		case <-time.After(200 * time.Millisecond):
			return reply{Failure: cause.Error()}
		}
	}
}
