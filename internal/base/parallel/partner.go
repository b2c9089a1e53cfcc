package parallel

import (
	"runtime"
	"sync/atomic"

	"github.com/hypercut/hypercut/internal/base/crash"
)

// Partner shares a quick series of jobs, each too short to be worth waking a thread for. It stays awake from the first until it is
// dismissed, which must be soon. The zero Partner is ready.
type Partner struct{ shift *shift }

type shift struct {
	// waker is the processor of the thread that it helps.
	waker int
	// offered is a job that nobody has taken yet.
	offered        atomic.Pointer[func()]
	isDone, isOver atomic.Bool
}

// Wake starts its thread, which takes a tenth of a millisecond or more.
func (p *Partner) Wake() {
	if p.shift == nil {
		p.shift = &shift{waker: processor()}
		go crash.Guarded(p.shift.work)()
	}
}

// IsAwake reports whether it has been woken, and not yet dismissed.
func (p *Partner) IsAwake() bool { return p.shift != nil }

// Both does two jobs, at once if a processor is free, and returns when they are done.
func (p *Partner) Both(own, other func()) {
	p.Wake()
	s := p.shift
	s.isDone.Store(false)
	s.offered.Store(&other)
	own()
	s.take()
	for !s.isDone.Load() {
		// The partner is about to finish. To yield would take longer, above all on a goroutine that is locked to its thread.
	}
}

// Dismiss lets its thread go.
func (p *Partner) Dismiss() {
	if p.shift != nil {
		p.shift.isOver.Store(true)
		p.shift = nil
	}
}

func (s *shift) work() {
	keepOff(s.waker)
	for !s.isOver.Load() {
		s.take()
		runtime.Gosched()
	}
}

func (s *shift) take() {
	if job := s.offered.Swap(nil); job != nil {
		(*job)()
		s.isDone.Store(true)
	}
}
