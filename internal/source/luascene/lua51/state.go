// Package lua51 makes gopher-lua behave as Lua 5.1 does.
//
// Where gopher-lua compiles or runs a construct wrongly, Load rewrites it into others that it gets right. The library
// functions that differ are replaced. Tests hold the result to the real lua5.1, and docs/scenes.md lists what still differs.
package lua51

import (
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"
)

const (
	// maxCalls is how deep calls may nest, as in Lua 5.1.
	maxCalls = 20_000
	// maxStack is how many values all the calls in progress may hold.
	maxStack = 1 << 21
)

// NewState returns an interpreter with the base, math, string and table libraries.
// It is no sandbox: the base library can still read files.
func NewState() *lua.LState {
	l := lua.NewState(lua.Options{SkipOpenLibs: true, CallStackSize: maxCalls, RegistryMaxSize: maxStack, RegistryGrowStep: 1 << 16})
	l.Push(l.NewFunction(lua.OpenBase))
	l.Call(0, 0)
	openBase(l)
	openMath(l)
	openStrings(l)
	openTables(l)
	return l
}

// newLibrary makes a global table of functions. They go in by name, so that pairs lists them alike on every run.
func newLibrary(l *lua.LState, name string, functions map[string]lua.LGFunction) *lua.LTable {
	library := l.NewTable()
	for _, key := range slices.Sorted(maps.Keys(functions)) {
		library.RawSetString(key, l.NewFunction(functions[key]))
	}
	l.SetGlobal(name, library)
	return library
}

// Load compiles a script, which messages will call by a name. A mistake in it is a *parse.Error or a *lua.CompileError.
func Load(l *lua.LState, script, name string) (*lua.LFunction, error) {
	chunk, err := parse.Parse(strings.NewReader(script), name)
	if err != nil {
		return nil, err
	}
	r := new(rewriter)
	chunk = r.body(nil, true, chunk)
	if r.err != nil {
		return nil, r.err
	}
	proto, err := lua.Compile(chunk, name)
	if err != nil {
		return nil, err
	}
	functions := map[lua.LValue]lua.LValue{}
	for name, f := range helpers {
		functions[lua.LString(helperPrefix+name)] = l.NewFunction(f)
	}
	link(proto, functions)
	return l.NewFunctionFromProto(proto), nil
}

// link finishes a compiled function and those within it. It puts the helpers in place of the strings that stand for
// them, so a script can neither see nor replace one.
func link(proto *lua.FunctionProto, functions map[lua.LValue]lua.LValue) {
	for i, constant := range proto.Constants {
		if f, isHelper := functions[constant]; isHelper {
			proto.Constants[i] = f
		}
	}
	// A goto that should close no upvalues closes all, from register 0. Nothing else does, since body keeps that register.
	const opcodeShift = 26
	for i, instruction := range proto.Code {
		if instruction == uint32(lua.OP_CLOSE)<<opcodeShift {
			proto.Code[i] = uint32(lua.OP_NOP) << opcodeShift
		}
	}
	for _, inner := range proto.FunctionPrototypes {
		link(inner, functions)
	}
}

// push returns some values to the script.
func push(l *lua.LState, values ...lua.LValue) int {
	for _, v := range values {
		l.Push(v)
	}
	return len(values)
}

// call returns the first result of a function.
func call(l *lua.LState, f lua.LValue, arguments ...lua.LValue) lua.LValue {
	l.Push(f)
	l.Call(push(l, arguments...), 1)
	result := l.Get(-1)
	l.Pop(1)
	return result
}
