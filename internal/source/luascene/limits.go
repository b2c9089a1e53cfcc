package luascene

import (
	"fmt"
	"runtime/metrics"
	"sync/atomic"
	"time"
)

// MaxBytes is the most that a script's file may hold.
const MaxBytes = 1 << 20

const (
	// scriptTime is how long the script, or one call of a formula's function, may take.
	scriptTime = 3 * time.Second
	// totalTime is how long all of it may take.
	totalTime = 30 * time.Second
	maxMemory = 256 << 20
	// maxNodes is the most parts that a shape may have, and maxCells the most cells in all formulas together.
	maxNodes = 20_000
	maxCells = 20_000_000
)

var (
	errMemory     = fmt.Errorf("the script takes more than %d MB of memory, which is the limit", maxMemory>>20)
	errScriptTime = fmt.Errorf("the script is still running after %v, which is the time limit", scriptTime)
	errTotalTime  = fmt.Errorf("the formulas are still running after %v, which is the time limit", totalTime)
	errNodes      = fmt.Errorf("a scene has at most %d parts", maxNodes)
)

// stopwatch holds a running script to its limits of time.
type stopwatch struct {
	// calls counts the calls of formulas' functions, which the script adds to as it runs.
	calls atomic.Int64
	// callsSeen is the count at lastProgress, which is when it was last seen to rise.
	callsSeen           int64
	start, lastProgress time.Time
}

func newStopwatch(now time.Time) *stopwatch { return &stopwatch{start: now, lastProgress: now} }

// check returns an error if the script has run too long.
func (w *stopwatch) check(now time.Time) error {
	calls := w.calls.Load()
	if calls != w.callsSeen {
		w.callsSeen = calls
		w.lastProgress = now
	}
	switch {
	case now.Sub(w.lastProgress) > scriptTime:
		return errScriptTime
	case now.Sub(w.start) > totalTime:
		return errTotalTime
	}
	return nil
}

// heapBytes returns the size of the process's objects, with those that are dead but not yet collected.
func heapBytes() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
