package luascene

import (
	lua "github.com/yuin/gopher-lua"
)

// A formula's cells can be worked out in any order, by any process and at any time, only if its function changes nothing
// that outlasts a call, and sees nothing that the rest of the script changes. The first is read from its instructions, and
// the second is made true by copying all that it can reach.

// effect is what a built-in function may change.
type effect uint8

const (
	// anything is also the effect of a function that is not known, such as the iterator of a search in progress.
	anything effect = iota
	itsTables
	nothing
)

// effects lists the built-in functions that change something.
var effects = map[string]effect{
	"print": anything, "block": anything, "place": anything, "formula": anything, "implicit": anything,
	"random": anything, "randomseed": anything,
	"insert": itsTables, "remove": itsTables, "sort": itsTables, "rawset": itsTables, "setmetatable": itsTables,
}

// builtIns is what a script has before it starts.
type builtIns struct {
	functions map[*lua.LFunction]effect
	libraries map[*lua.LTable]bool
}

func builtInsOf(l *lua.LState) builtIns {
	b := builtIns{map[*lua.LFunction]effect{}, map[*lua.LTable]bool{}}
	var note func(name, value lua.LValue)
	note = func(name, value lua.LValue) {
		switch value := value.(type) {
		case *lua.LFunction:
			b.functions[value] = nothing
			if e, listed := effects[name.String()]; listed {
				b.functions[value] = e
			}
		case *lua.LTable:
			if value != l.G.Global {
				b.libraries[value] = true
				value.ForEach(note)
			}
		}
	}
	l.G.Global.ForEach(note)
	return b
}

// freezer copies a function with all that it can reach, and notes what that may do.
type freezer struct {
	builtIns
	state   *lua.LState
	globals *lua.LTable
	copies  map[lua.LValue]lua.LValue
	read    map[*lua.FunctionProto]bool
	// A function may write to the tables that it makes itself. It can write to no other unless it has one.
	changesAnything, writesTables, hasTables bool
}

// freeze returns a copy of a function that the script can no longer affect, and whether the function is pure.
func (s *script) freeze(l *lua.LState, f *lua.LFunction) (*lua.LFunction, bool) {
	z := freezer{
		builtIns: s.builtIns, state: l, globals: l.NewTable(),
		copies: map[lua.LValue]lua.LValue{}, read: map[*lua.FunctionProto]bool{},
	}
	z.globals.Metatable = l.G.Global.Metatable
	frozen := z.copy(f).(*lua.LFunction)
	ownsGlobals := l.G.Global.Metatable != s.globalsMetatable
	return frozen, !z.changesAnything && !ownsGlobals && (!z.writesTables || !z.hasTables)
}

func (z *freezer) note(e effect) {
	z.changesAnything = z.changesAnything || e == anything
	z.writesTables = z.writesTables || e == itsTables
}

func (z *freezer) copy(value lua.LValue) lua.LValue {
	if known, isKnown := z.copies[value]; isKnown {
		return known
	}
	switch value := value.(type) {
	case *lua.LTable:
		return z.copyTable(value)
	case *lua.LUserData:
		if value.Value == worldName {
			z.note(anything)
		}
	case *lua.LFunction:
		if value.IsG {
			z.note(z.functions[value])
			return value
		}
		f := &lua.LFunction{Env: z.globals, Proto: value.Proto, Upvalues: make([]*lua.Upvalue, len(value.Upvalues))}
		z.copies[value] = f
		for i, upvalue := range value.Upvalues {
			f.Upvalues[i] = new(lua.Upvalue)
			f.Upvalues[i].SetValue(z.copy(upvalue.Value()))
		}
		z.readCode(value.Proto)
		return f
	}
	return value
}

func (z *freezer) copyTable(table *lua.LTable) *lua.LTable {
	isLibrary := z.libraries[table]
	z.hasTables = z.hasTables || !isLibrary
	copied := z.state.NewTable()
	z.copies[table] = copied
	for key, value := table.Next(lua.LNil); key != lua.LNil; key, value = table.Next(key) {
		// A library's own functions count only if the code names them.
		if f, isFunction := value.(*lua.LFunction); !isLibrary || !isFunction || !f.IsG {
			value = z.copy(value)
		}
		copied.RawSet(z.copy(key), value)
	}
	copied.Metatable = z.copy(table.Metatable)
	return copied
}

// readCode notes what some instructions may change, and copies the globals that they read.
func (z *freezer) readCode(code *lua.FunctionProto) {
	if z.read[code] {
		return
	}
	z.read[code] = true
	const opcodeShift, constantMask = 26, 1<<18 - 1
	for _, instruction := range code.Code {
		switch int(instruction >> opcodeShift) {
		case lua.OP_SETGLOBAL, lua.OP_SETUPVAL:
			z.note(anything)
		case lua.OP_SETTABLE, lua.OP_SETTABLEKS:
			z.note(itsTables)
		case lua.OP_GETGLOBAL:
			name := code.Constants[instruction&constantMask]
			z.globals.RawSet(name, z.copy(z.state.G.Global.RawGet(name)))
		}
	}
	for _, constant := range code.Constants {
		for library := range z.libraries {
			if f, isFunction := library.RawGet(constant).(*lua.LFunction); isFunction && f.IsG {
				z.note(z.functions[f])
			}
		}
	}
	for _, inner := range code.FunctionPrototypes {
		z.readCode(inner)
	}
}
