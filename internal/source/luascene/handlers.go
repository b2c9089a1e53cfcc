package luascene

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	lua "github.com/yuin/gopher-lua"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/source/luascene/lua51"
)

// A tick's budget. The start has startShare times as much.
const (
	tickInstructions, tickCalls = 200_000, 2000
	startShare                  = 50
	// maxHandlers is the most of each kind.
	maxHandlers = 1000
)

var errBudget = fmt.Errorf("the handlers run more than %d instructions in a tick, or %d times that at the start, which is the limit",
	tickInstructions, startShare)

// budget counts instructions, since the interpreter asks before each whether to stop. So a script overruns at the same place on
// every machine.
type budget struct {
	context.Context
	stop context.CancelCauseFunc
	left int
}

func (b *budget) Done() <-chan struct{} {
	if b.left--; b.left < 0 {
		b.stop(errBudget)
	}
	return b.Context.Done()
}

// life is the part of a script's state that its handlers have.
type life struct {
	starters, tickers, touchers []*lua.LFunction
	timers                      []timer
	regions                     []region
	ticks                       int
	// running is the line at which the handler in hand begins, or 0 outside one.
	running atomic.Int64

	// send hands calls to the world. Some wait in queued, and callsLeft more may be made in this tick.
	send      func(batch) []Value
	queued    []Call
	callsLeft int
	// removed are the bodies that have gone in this tick, whose other contacts are no longer news.
	removed []int
}

// timer is due after so many ticks, and then after each period unless that is 0.
type timer struct {
	due, period float64
	handler     *lua.LFunction
}

type region struct {
	low, high hyper.Vec
	handler   *lua.LFunction
	holdsEye  bool
}

// handle returns the function that adds a handler to a list, once it has been made from the arguments.
func handle[T any](s *script, list *[]T, read func(*lua.LState) T) lua.LGFunction {
	return func(l *lua.LState) int {
		if len(*list) >= maxHandlers {
			l.RaiseError("a script has at most %d handlers of a kind", maxHandlers)
		}
		s.Behaves = true
		*list = append(*list, read(l))
		return 0
	}
}

func (s *script) handlers() map[string]lua.LGFunction {
	alone := func(l *lua.LState) *lua.LFunction { return l.CheckFunction(1) }
	timed := func(repeats float64) lua.LGFunction {
		return handle(s, &s.timers, func(l *lua.LState) timer {
			ticks := max(checkNumber(l, 1, 0, 1e6)*scene.TicksPerSecond, 1)
			return timer{float64(s.ticks) + ticks, repeats * ticks, l.CheckFunction(2)}
		})
	}
	return map[string]lua.LGFunction{
		"on_start":   handle(s, &s.starters, alone),
		"on_tick":    handle(s, &s.tickers, alone),
		"on_contact": handle(s, &s.touchers, alone),
		"after":      timed(0),
		"every":      timed(1),
		"on_enter": handle(s, &s.regions, func(l *lua.LState) region {
			r := region{low: checkPlace(l, 1), high: checkPlace(l, 5), handler: l.CheckFunction(9)}
			if slices.Min(new(r.high.Sub(r.low))[:]) <= 0 {
				l.RaiseError("a region goes from its low corner to its high one")
			}
			return r
		}),
		"time": func(l *lua.LState) int { return push(l, s.seconds()) },
	}
}

// isDue reports whether no later tick is nearer to a timer's time.
func (s *script) isDue(t timer) bool { return t.due < float64(s.ticks)+0.5 }

func (s *script) seconds() lua.LNumber { return lua.LNumber(s.ticks) / scene.TicksPerSecond }

// tick runs the handlers that are due, and returns the last of their calls.
func (s *script) tick(meter *budget, t Tick) batch {
	meter.left, s.callsLeft = tickInstructions, tickCalls
	if t.IsStart {
		meter.left *= startShare
		s.callsLeft *= startShare
	}
	s.state.SetTop(0)
	s.state.Push(s.state.NewFunction(func(l *lua.LState) int {
		s.runHandlers(l, t)
		return 0
	}))
	err := lua51.Call(s.state, 0)
	last := s.takeBatch()
	last.IsLast = true
	if err != nil {
		last.Failure = s.explain(meter, err)
	}
	return last
}

func (s *script) takeBatch() batch {
	b := batch{Calls: s.queued, Printed: s.Printed}
	s.queued, s.Printed = nil, nil
	return b
}

func (s *script) runHandlers(l *lua.LState, t Tick) {
	// A function of Go's own has no line.
	call := func(handler *lua.LFunction, arguments ...lua.LValue) (result lua.LValue) {
		s.running.Store(1)
		if handler.Proto != nil {
			s.running.Store(int64(max(handler.Proto.LineDefined, 1)))
		}
		_ = l.CallByParam(lua.P{Fn: handler, NRet: 1}, arguments...)
		defer l.Pop(1)
		return l.Get(-1)
	}
	if t.IsStart {
		// What it printed on the way here has been logged once.
		s.Printed = nil
		for _, handler := range s.starters {
			call(handler)
		}
		return
	}
	s.ticks++
	s.removed = s.removed[:0]
	for _, c := range t.Contacts {
		other := map[int]lua.LValue{Lattice: lua.LString("cell"), Player: lua.LString("player")}[c.Other]
		for _, handler := range s.touchers {
			if slices.Contains(s.removed, c.Body) || slices.Contains(s.removed, c.Other) {
				break
			}
			call(handler, lua.LNumber(c.Body), cmp.Or[lua.LValue](other, lua.LNumber(c.Other)), lua.LNumber(c.Speed))
		}
	}
	// Handlers may add more, which wait for the next tick.
	for i := range len(s.regions) {
		held := s.regions[i].holdsEye
		r := &s.regions[i]
		r.holdsEye = slices.Min(new(t.Eye.Sub(r.low))[:]) >= 0 && slices.Min(new(r.high.Sub(t.Eye))[:]) > 0
		if r.holdsEye && !held {
			call(r.handler)
		}
	}
	for i := range len(s.timers) {
		if due := s.timers[i]; s.isDue(due) && call(due.handler) != lua.LFalse {
			s.timers[i].due += due.period
		}
	}
	s.timers = slices.DeleteFunc(s.timers, s.isDue)
	for _, handler := range s.tickers {
		call(handler, s.seconds())
	}
}
