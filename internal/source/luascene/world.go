package luascene

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/source/luascene/lua51"
)

// worldName is the global that has the functions of the world. It is no table, so that a formula that can reach it is known to be
// impure.
const worldName = "world"

// result is what a function of the world returns.
type result uint8

const (
	noResult result = iota
	values
	list
	truth
)

// worldFunctions are those that the world carries out. Their arguments are n for a number, t for a text, b for a block and o for
// spawn's options, and those after a space may be left out.
var worldFunctions = map[string]struct {
	arguments string
	result    result
}{
	"spawn": {"tnnnn o", values}, "light": {"nnnnnt", values}, "remove": {"n", noResult}, "gravity": {"n", noResult},
	"push": {"nnnnn", noResult}, "spin": {"nnnnnnn", noResult}, "move": {"nnnnn", noResult}, "rotate": {"ntn", noResult},
	"make": {"ntt", noResult}, "position": {"n", values}, "velocity": {"n", values}, "asleep": {"n", truth},
	"ray": {"nnnnnnnn", values}, "within": {"nnnnn", list},
	"get": {"nnnn", values}, "set": {"nnnnb", noResult}, "fill": {"nnnnnnnnb", noResult},
	"player": {"", values}, "put_player": {"nnnn nnnn", noResult}, "follow": {" n", noResult},
	"say": {"t", noResult}, "caption": {"t", noResult}, "sign": {"nnnnt", noResult}, "sound": {"tnnnn", noResult},
	"facing": {"", values}, "from_eye": {"nnn", values}, "off_cut": {"nnnn", values}, "way_out": {"nnnnn", list},
	"solve": {"", noResult},
}

// openWorld defines the world, and returns its functions.
func (s *script) openWorld(l *lua.LState) *lua.LTable {
	functions := l.SetFuncs(l.NewTable(), s.handlers())
	for name := range worldFunctions {
		functions.RawSetString(name, l.NewFunction(func(l *lua.LState) int { return s.callWorld(l, name) }))
	}
	functions.Metatable = l.SetFuncs(l.NewTable(), map[string]lua.LGFunction{
		"__index": func(l *lua.LState) int { return s.notFound(l, "function of the world") },
	})
	metatable := l.NewTable()
	metatable.RawSetString("__index", functions)
	metatable.RawSetString("__metatable", lua.LFalse)
	l.SetGlobal(worldName, &lua.LUserData{Value: worldName, Metatable: metatable})
	return functions
}

func (s *script) callWorld(l *lua.LState, name string) int {
	if s.running.Load() == 0 {
		l.RaiseError("world.%s works only in a handler; call it from a function that you give to world.on_start", name)
	}
	if s.callsLeft--; s.callsLeft < 0 {
		l.RaiseError("the handlers call the world more than %d times in a tick, or %d times that at the start", tickCalls, startShare)
	}
	function := worldFunctions[name]
	call := s.readCall(l, worldName+"."+name, function.arguments)
	call.Name = name
	s.queued = append(s.queued, call)
	if name == "remove" {
		s.removed = append(s.removed, int(call.Numbers[0]))
	}
	if function.result == noResult {
		return 0
	}
	results, all := s.send(s.takeBatch()), l.NewTable()
	for _, r := range results {
		switch {
		case function.result == list:
			all.Append(lua.LNumber(r.Number))
		case function.result == truth:
			l.Push(lua.LBool(r.Number != 0))
		case r.Text != "":
			l.Push(lua.LString(r.Text))
		default:
			l.Push(lua.LNumber(r.Number))
		}
	}
	if function.result == list {
		return push(l, all)
	}
	return len(results)
}

func (s *script) readCall(l *lua.LState, name, arguments string) Call {
	c := Call{Name: name, Line: callerLine(l)}
	needed, optional, _ := strings.Cut(arguments, " ")
	if l.GetTop() > len(needed+optional) {
		l.RaiseError("%s takes at most %d arguments", name, len(needed+optional))
	}
	for i, kind := range (needed + optional)[:max(len(needed), l.GetTop())] {
		switch n := i + 1; kind {
		case 'n':
			c.Numbers = append(c.Numbers, checkNumber(l, n, -hyper.MaxCoord, hyper.MaxCoord))
		case 'b':
			c.Numbers = append(c.Numbers, float64(s.blockOf(l, l.CheckAny(n))))
		case 't':
			c.Texts = append(c.Texts, textOf(l, n, l.CheckAny(n)))
		case 'f':
			l.CheckFunction(n)
		case 'o':
			readOptions(l, n, &c)
		}
	}
	return c
}

// textOf returns that of a value in an argument.
func textOf(l *lua.LState, n int, v lua.LValue) string {
	if t := v.Type(); t != lua.LTString && t != lua.LTNumber && t != lua.LTBool {
		l.ArgError(n, "a string, a number or a boolean is expected, not "+t.String())
	}
	return oneLine(strings.ToValidUTF8(lua51.Text(l, v), "?"))
}

// readOptions adds a body's sizes to a call's numbers, and the name and the value of each other option to its texts.
func readOptions(l *lua.LState, n int, c *Call) {
	const most = 16
	options := l.CheckTable(n)
	for key, value := options.Next(lua.LNil); key != lua.LNil; key, value = options.Next(key) {
		if len(c.Texts) > 2*most {
			l.ArgError(n, "there are too many options")
		}
		if key != lua.LString("size") {
			c.Texts = append(c.Texts, textOf(l, n, key), textOf(l, n, value))
			continue
		}
		sizes := []lua.LValue{value}
		if some, ok := value.(*lua.LTable); ok {
			sizes = nil
			for i := range min(max(some.Len(), 1), most) {
				sizes = append(sizes, some.RawGetInt(i+1))
			}
		}
		for _, size := range sizes {
			number, ok := size.(lua.LNumber)
			if !ok {
				l.ArgError(n, "a size is a number, or for a box a list of four")
			}
			c.Numbers = append(c.Numbers, float64(number))
		}
	}
}
