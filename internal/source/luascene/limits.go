package luascene

import (
	"errors"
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
	// maxNodes is the most parts that a shape may have.
	maxNodes = 20_000
	// maxCells is the most cells in all the formulas that are worked out at once, and maxPostponed in all the others.
	maxCells, maxPostponed = 20_000_000, 300_000_000
	// trialTime is how long the thousand cells that a postponed formula is tried on may take.
	trialTime = time.Second
)

const roomHint = "a function has room for more if it changes nothing outside itself, and calls neither print nor math.random"

var (
	errMemory     = fmt.Errorf("the script takes more than %d MB of memory, which is the limit", maxMemory>>20)
	errScriptTime = fmt.Errorf("the script is still running after %v, which is the time limit", scriptTime)
	errTotalTime  = fmt.Errorf("the formulas are still running after %v, which is the time limit; %s", totalTime, roomHint)
	errTrialTime  = errors.New("the formula takes more than a millisecond for a cell, which is the limit for a large one")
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

// restart begins the count of time again.
func (w *stopwatch) restart(now time.Time) { w.start, w.lastProgress = now, now }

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

// trial is when a formula's trial began.
type trial time.Time

func startTrial() trial { return trial(time.Now()) }

func (t trial) check() error {
	if time.Since(time.Time(t)) > trialTime {
		return errTrialTime
	}
	return nil
}

// heapBytes returns the size of the process's objects, with those that are dead but not yet collected.
func heapBytes() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
