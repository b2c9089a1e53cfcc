package lua51

import (
	"errors"
	"math"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

const whiteSpace = " \t\n\v\f\r"

// parseNumber reads a number as C's strtod does, with white space about it.
func parseNumber(text string) (float64, bool) {
	text = strings.ToLower(strings.Trim(text, whiteSpace))
	if strings.Contains(text, "_") {
		return 0, false
	}
	if text == "-nan" || text == "+nan" {
		return math.NaN(), true
	}
	if strings.Contains(text, "x") && !strings.Contains(text, "p") {
		text += "p0"
	}
	v, err := strconv.ParseFloat(text, 64)
	return v, err == nil || errors.Is(err, strconv.ErrRange)
}

// toNumber returns a number, or the one that a string holds.
func toNumber(value lua.LValue) (float64, bool) {
	switch v := value.(type) {
	case lua.LNumber:
		return float64(v), true
	case lua.LString:
		return parseNumber(string(v))
	}
	return 0, false
}

// plainText writes a value without asking its metatable. A number has 14 digits at most.
func plainText(value lua.LValue) string {
	v, isNumber := value.(lua.LNumber)
	if !isNumber {
		return value.String()
	}
	if math.IsNaN(float64(v)) || math.IsInf(float64(v), 0) {
		return conversion{verb: 'g'}.float(float64(v))
	}
	return strconv.FormatFloat(float64(v), 'g', 14, 64)
}

// toString is what tostring returns, which a metamethod may make any value.
func toString(l *lua.LState, v lua.LValue) lua.LValue {
	if f := l.GetMetaField(v, "__tostring"); f != lua.LNil {
		return call(l, f, v)
	}
	return lua.LString(plainText(v))
}

// Text writes a value as print does.
func Text(l *lua.LState, v lua.LValue) string { return plainText(toString(l, v)) }

// CheckNumber returns the n-th argument, which must be a number or a string that holds one.
func CheckNumber(l *lua.LState, n int) float64 {
	v, ok := toNumber(l.Get(n))
	if !ok {
		l.TypeError(n, lua.LTNumber)
	}
	return v
}

// checkInt returns the n-th argument without its fraction. One that is too large is taken as the nearest that is not,
// since Go's conversion depends on the processor.
func checkInt(l *lua.LState, n int) int {
	v := CheckNumber(l, n)
	if math.IsNaN(v) {
		return 0
	}
	return int(max(-math.MaxInt32, min(v, math.MaxInt32)))
}

func optionalInt(l *lua.LState, n, otherwise int) int {
	if l.Get(n) == lua.LNil {
		return otherwise
	}
	return checkInt(l, n)
}

// checkString returns the n-th argument, which must be a string or a number.
func checkString(l *lua.LState, n int) string {
	if !lua.LVCanConvToString(l.Get(n)) {
		l.TypeError(n, lua.LTString)
	}
	return plainText(l.Get(n))
}

func optionalString(l *lua.LState, n int, otherwise string) string {
	if l.Get(n) == lua.LNil {
		return otherwise
	}
	return checkString(l, n)
}
