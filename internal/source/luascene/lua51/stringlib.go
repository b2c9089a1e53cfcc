package lua51

import (
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// maxRepeated is the longest string that string.rep makes. Go cannot recover from asking for more memory than there is.
const maxRepeated = 1 << 30

func openStrings(l *lua.LState) {
	library := newLibrary(l, "string", map[string]lua.LGFunction{
		"byte":    stringBytes,
		"char":    stringOfBytes,
		"find":    find,
		"format":  format,
		"gfind":   gmatch,
		"gmatch":  gmatch,
		"gsub":    gsub,
		"len":     func(l *lua.LState) int { return push(l, lua.LNumber(len(checkString(l, 1)))) },
		"lower":   changeCase('A', 'a'),
		"match":   match,
		"rep":     repeat,
		"reverse": reverse,
		"sub": func(l *lua.LState) int {
			return push(l, lua.LString(between(checkString(l, 1), checkInt(l, 2), optionalInt(l, 3, -1))))
		},
		"upper": changeCase('a', 'A'),
	})
	metatable := l.NewTable()
	metatable.RawSetString("__index", library)
	for _, event := range slices.Sorted(maps.Keys(stringOperators)) {
		metatable.RawSetString(event, l.NewFunction(stringOperators[event]))
	}
	l.SetMetatable(lua.LString(""), metatable)
}

// position counts from 1, and from the end of a text if it is negative.
func position(text string, i int) int {
	if i < 0 {
		return max(len(text)+i+1, 0)
	}
	return i
}

// between returns the part of a text from one position to another, both included.
func between(text string, first, last int) string {
	first = max(position(text, first), 1)
	last = min(position(text, last), len(text))
	if first > last {
		return ""
	}
	return text[first-1 : last]
}

func stringBytes(l *lua.LState) int {
	text := checkString(l, 1)
	first := optionalInt(l, 2, 1)
	part := between(text, first, optionalInt(l, 3, first))
	for _, b := range []byte(part) {
		l.Push(lua.LNumber(b))
	}
	return len(part)
}

func stringOfBytes(l *lua.LState) int {
	text := make([]byte, l.GetTop())
	for i := range text {
		code := checkInt(l, i+1)
		if code < 0 || code > 255 {
			l.ArgError(i+1, "invalid value")
		}
		text[i] = byte(code)
	}
	return push(l, lua.LString(text))
}

// changeCase returns the function that changes ASCII letters from one alphabet to another, each given by its first letter.
func changeCase(from, to byte) lua.LGFunction {
	return func(l *lua.LState) int {
		text := []byte(checkString(l, 1))
		for i, b := range text {
			if b >= from && b < from+26 {
				text[i] = b - from + to
			}
		}
		return push(l, lua.LString(text))
	}
}

func repeat(l *lua.LState) int {
	text := checkString(l, 1)
	count := max(checkInt(l, 2), 0)
	if len(text)*count > maxRepeated {
		l.RaiseError("not enough memory: the string would be over %d MB", maxRepeated>>20)
	}
	return push(l, lua.LString(strings.Repeat(text, count)))
}

func reverse(l *lua.LState) int {
	text := []byte(checkString(l, 1))
	slices.Reverse(text)
	return push(l, lua.LString(text))
}
