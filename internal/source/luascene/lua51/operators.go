package lua51

import (
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// helpers are the functions that a rewritten script calls.
var helpers = map[string]lua.LGFunction{
	"%":          arithmetic("__mod", modulo, 1, 2),
	"reversed %": arithmetic("__mod", modulo, 2, 1),
	"^":          arithmetic("__pow", pow, 1, 2),
	"reversed ^": arithmetic("__pow", pow, 2, 1),
	"..":         concatenate,
	"#":          length,
	"append":     appendItems,
	"coerce":     coerce,
	"identity":   (*lua.LState).GetTop,
}

// stringOperators go in the strings' metatable, since gopher-lua would read "010" as octal.
var stringOperators = map[string]lua.LGFunction{
	"__add": arithmetic("__add", func(a, b float64) float64 { return a + b }, 1, 2),
	"__sub": arithmetic("__sub", func(a, b float64) float64 { return a - b }, 1, 2),
	"__mul": arithmetic("__mul", func(a, b float64) float64 { return a * b }, 1, 2),
	"__div": arithmetic("__div", func(a, b float64) float64 { return a / b }, 1, 2),
	"__pow": arithmetic("__pow", pow, 1, 2),
	"__unm": arithmetic("__unm", func(a, _ float64) float64 { return -a }, 1, 1),
}

var stringEvents = []string{"__add", "__sub", "__mul", "__div", "__pow", "__unm"}

// modulo is the manual's formula, which differs from an exact remainder: 1 % 0.1 is 0.
func modulo(a, b float64) float64 { return a - float64(math.Floor(a/b)*b) }

// arithmetic returns an operator whose left and right operands are the arguments at those positions.
func arithmetic(event string, operate func(a, b float64) float64, left, right int) lua.LGFunction {
	return func(l *lua.LState) int {
		a, leftIsNumber := toNumber(l.Get(left))
		b, rightIsNumber := toNumber(l.Get(right))
		if leftIsNumber && rightIsNumber {
			return push(l, lua.LNumber(operate(a, b)))
		}
		culprit := l.Get(left)
		if leftIsNumber {
			culprit = l.Get(right)
		}
		return push(l, callMetamethod(l, event, l.Get(left), l.Get(right), "perform arithmetic on", culprit))
	}
}

// callMetamethod leaves an operation to the first operand that has a metamethod for it, or else blames the culprit.
func callMetamethod(l *lua.LState, event string, a, b lua.LValue, attempt string, culprit lua.LValue) lua.LValue {
	for _, operand := range [...]lua.LValue{a, b} {
		// A string's metamethods are the ones that have just failed.
		if operand.Type() == lua.LTString && slices.Contains(stringEvents, event) {
			continue
		}
		if f := l.GetMetaField(operand, event); f != lua.LNil {
			return call(l, f, a, b)
		}
	}
	l.RaiseError("attempt to %s a %s value", attempt, culprit.Type())
	return lua.LNil
}

// concatenate joins its arguments from the right, and each run of strings and numbers at once.
func concatenate(l *lua.LState) int {
	n := l.GetTop()
	result := l.Get(n)
	for n--; n > 0; {
		left := l.Get(n)
		if !lua.LVCanConvToString(left) || !lua.LVCanConvToString(result) {
			culprit := left
			if lua.LVCanConvToString(left) {
				culprit = result
			}
			result = callMetamethod(l, "__concat", left, result, "concatenate", culprit)
			n--
			continue
		}
		parts := append(make([]string, 0, 8), plainText(result))
		for ; n > 0 && lua.LVCanConvToString(l.Get(n)); n-- {
			parts = append(parts, plainText(l.Get(n)))
		}
		slices.Reverse(parts)
		result = lua.LString(strings.Join(parts, ""))
	}
	return push(l, result)
}

// length is the operator #. Lua 5.1 never asks a table's metatable.
func length(l *lua.LState) int {
	operand := l.Get(1)
	switch v := operand.(type) {
	case lua.LString:
		return push(l, lua.LNumber(len(v)))
	case *lua.LTable:
		return push(l, lua.LNumber(v.Len()))
	}
	return push(l, callMetamethod(l, "__len", operand, lua.LNil, "get length of", operand))
}

// appendItems takes a table, how many items it has, and more items. It returns the table.
func appendItems(l *lua.LState) int {
	table := l.CheckTable(1)
	count := l.CheckInt(2)
	for i := 3; i <= l.GetTop(); i++ {
		count++
		table.RawSetInt(count, l.Get(i))
	}
	return push(l, table)
}

// coerce returns the number that a string holds, and any other value as it is.
func coerce(l *lua.LState) int {
	if text, isString := l.Get(1).(lua.LString); isString {
		if v, ok := parseNumber(string(text)); ok {
			return push(l, lua.LNumber(v))
		}
	}
	return 1
}
