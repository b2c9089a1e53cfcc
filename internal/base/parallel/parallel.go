// Package parallel shares the steps of a loop among the processors.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/hypercut/hypercut/internal/base/crash"
)

// For calls step with each number below count, in no set order, and returns when all are done.
func For(count int, step func(i int)) {
	var next atomic.Int64
	work := func() {
		for i := next.Add(1) - 1; i < int64(count); i = next.Add(1) - 1 {
			step(int(i))
		}
	}
	var helpers sync.WaitGroup
	for range min(count, runtime.GOMAXPROCS(0)) - 1 {
		helpers.Go(crash.Guarded(work))
	}
	work()
	helpers.Wait()
}
