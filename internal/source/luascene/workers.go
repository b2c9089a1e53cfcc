package luascene

import (
	"errors"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/source/solid"
)

// query asks for one run of a formula that was postponed.
type query struct{ Formula, Run int }

// answer is the run, unless Failure says why there is none.
type answer struct {
	solid.Run
	Failure string
}

// workers work out a scene's postponed formulas. Each has run the script for itself, and more are started, up to one for each
// processor, when all are busy.
type workers struct {
	request request
	// A goroutine takes a place before it takes a worker.
	places chan struct{}
	mutex  sync.Mutex
	idle   []*worker
	// failure is the first. No worker is asked after it.
	failure atomic.Pointer[error]
}

func newWorkers(r request, first *worker) *workers {
	return &workers{request: r, places: make(chan struct{}, runtime.GOMAXPROCS(0)), idle: []*worker{first}}
}

// empty stands for a run that could not be worked out.
var empty = solid.Run{Blocks: make([]hyper.Block, solid.RunLength), Values: make([]float32, solid.RunLength)}

var errClosed = errors.New("the scene has been closed")

func (all *workers) fetch(formula, run int) *solid.Run {
	all.places <- struct{}{}
	defer func() { <-all.places }()
	if all.failure.Load() != nil {
		return &empty
	}
	w, err := all.take()
	if err != nil {
		all.fail(err)
		return &empty
	}
	a := w.ask(query{formula, run})
	all.put(w)
	if a.Failure != "" {
		all.fail(errors.New(a.Failure))
		return &empty
	}
	return &a.Run
}

func (all *workers) take() (*worker, error) {
	all.mutex.Lock()
	if last := len(all.idle) - 1; last >= 0 {
		defer all.mutex.Unlock()
		w := all.idle[last]
		all.idle = all.idle[:last]
		return w, nil
	}
	all.mutex.Unlock()
	w, _, err := startWorker(all.request)
	return w, err
}

func (all *workers) put(w *worker) {
	all.mutex.Lock()
	defer all.mutex.Unlock()
	if all.failure.Load() != nil {
		w.stop()
		return
	}
	all.idle = append(all.idle, w)
}

// fail keeps a failure if it is the first, and stops the idle workers. The busy ones stop when they are put back.
func (all *workers) fail(err error) {
	all.mutex.Lock()
	defer all.mutex.Unlock()
	all.failure.CompareAndSwap(nil, &err)
	for _, w := range all.idle {
		w.stop()
	}
	all.idle = nil
}
