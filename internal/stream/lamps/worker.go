package lamps

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/crash"
	"github.com/hypercut/hypercut/internal/base/parallel"
)

// These budgets hold what a layer of pages across the whole table needs, so that little is worked out twice. In a browser
// the view is smaller.
var (
	tileBudget  = config.BySystem(8, 2) << 20
	floodBudget = config.BySystem(40, 4) << 20
)

// maxWorkers bounds the working memory, of which each has over a megabyte.
const maxWorkers = 16

// shared is what the workers have in common.
type shared struct {
	world  hyper.Source
	tiles  memo[hyper.Cell, *tile]
	floods memo[uint64, floods] // by the group's id
}

// worker is one goroutine's working memory.
type worker struct {
	*shared
	cells   hyper.Grid
	open    [floodSide * floodSide * floodSide]uint32
	flooder *flooder
	canvas  canvas
	ramps   [256]*ramp
}

// job is a page to light.
type job struct {
	key    pageKey
	groups []group
	sum    uint64 // of the groups' ids
	done   bool
	page   *Page
}

// batch is some jobs that other goroutines are doing.
type batch struct {
	jobs    []job
	taken   atomic.Int64
	working atomic.Int64
	ended   sync.WaitGroup
}

// startBatch sets some workers going.
func startBatch(jobs []job, workers []*worker) *batch {
	// Neighbours follow each other, and find their floods kept.
	slices.SortFunc(jobs, func(a, b job) int { return slices.Compare(a.key[:], b.key[:]) })
	b := &batch{jobs: jobs}
	b.working.Store(int64(len(workers)))
	for _, w := range workers {
		b.ended.Go(crash.Guarded(func() {
			defer b.working.Add(-1)
			for i := b.taken.Add(1); i <= int64(len(jobs)); i = b.taken.Add(1) {
				j := &jobs[i-1]
				j.page = w.light(j.key, j.groups)
				j.done = true
				parallel.Yield()
			}
		}))
	}
	return b
}

// cancel leaves undone the jobs that no worker has in hand.
func (b *batch) cancel() { b.taken.Store(int64(len(b.jobs))) }
