package lua51

import (
	"errors"

	lua "github.com/yuin/gopher-lua"
)

const (
	// maxProtected is how deep pcall and xpcall may nest, as in Lua 5.1.
	maxProtected = 200
	// Each level has a stack, whose memory is taken at once. So those past the first roomyLevels hold only fewCalls.
	roomyLevels, fewCalls = 10, 1000
)

// Call calls the function that lies under some arguments on the stack, and leaves its results there.
// An error is a *lua.ApiError, whose Object is what was raised.
func Call(l *lua.LState, arguments int) error {
	l.Insert(l.NewFunction(callWithoutTrace), l.GetTop()-arguments)
	return l.PCall(arguments+1, lua.MultRet, nil)
}

// callWithoutTrace keeps PCall from making a stack trace, whose cost is the square of the depth. PCall restores l.Panic.
func callWithoutTrace(l *lua.LState) int {
	l.Panic = func(l *lua.LState) {
		panic(&lua.ApiError{Type: lua.ApiErrorRun, Object: l.Get(-1), StackTrace: "-"})
	}
	l.Call(l.GetTop()-1, lua.MultRet)
	return l.GetTop()
}

// protector runs each protected call on a thread of its own. An error closes every upvalue of the thread that raises
// it, so on the caller's thread it would detach the caller's closures from their variables.
type protector struct {
	// threads has one for each depth that has been reached. The first depth of them are in use.
	threads []*lua.LState
	depth   int
}

// nextThread returns the thread for a protected call from l.
func (p *protector) nextThread(l *lua.LState) *lua.LState {
	if p.depth == len(p.threads) {
		if p.depth == roomyLevels {
			l.Options.CallStackSize = fewCalls
		}
		thread, cancel := l.NewThread()
		if cancel != nil {
			// The thread shares the caller's context, which may be one that checks limits when it is asked.
			thread.SetContext(l.Context())
			cancel()
		}
		p.threads = append(p.threads, thread)
	}
	return p.threads[p.depth]
}

// pcall replaces its arguments with its results.
func (p *protector) pcall(l *lua.LState) int {
	l.CheckAny(1)
	if p.depth == maxProtected {
		l.RaiseError("stack overflow: pcall nests more than %d deep", maxProtected)
	}
	thread := p.nextThread(l)
	thread.SetTop(0)
	l.XMoveTo(thread, l.GetTop())
	p.depth++
	err := Call(thread, thread.GetTop()-1)
	p.depth--
	var failure *lua.ApiError
	if errors.As(err, &failure) {
		return push(l, lua.LFalse, failure.Object)
	}
	l.Push(lua.LTrue)
	thread.XMoveTo(l, thread.GetTop())
	return l.GetTop()
}

// xpcall calls the handler after the stack has unwound. Only the debug library could tell.
func (p *protector) xpcall(l *lua.LState) int {
	handler := l.CheckAny(2)
	l.SetTop(1)
	p.pcall(l)
	if l.Get(1) == lua.LTrue {
		return l.GetTop()
	}
	l.Replace(1, handler)
	p.pcall(l)
	if l.Get(1) == lua.LFalse {
		return push(l, lua.LFalse, lua.LString("error in error handling"))
	}
	return push(l, lua.LFalse, l.Get(2))
}
