// Package parallel shares the steps of a loop among the processors, and works values out beside the frames.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/hypercut/hypercut/internal/base/crash"
)

// For calls step with each number below count, in no set order, and returns when all are done.
func For(count int, step func(i int)) { Among(runtime.GOMAXPROCS(0), count, step) }

// Among is [For] with some number of goroutines, for steps that mostly wait or that take much memory.
func Among(workers, count int, step func(i int)) {
	var next atomic.Int64
	work := func() {
		for i := next.Add(1) - 1; i < int64(count); i = next.Add(1) - 1 {
			step(int(i))
			Yield()
		}
	}
	var helpers sync.WaitGroup
	for range min(count, workers) - 1 {
		helpers.Go(crash.Guarded(work))
	}
	work()
	helpers.Wait()
}
