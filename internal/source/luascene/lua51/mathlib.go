package lua51

import (
	"math"

	lua "github.com/yuin/gopher-lua"
)

const radiansPerDegree = float64(math.Pi) / 180

// openMath leaves out random and randomseed, which are the host's to choose.
func openMath(l *lua.LState) {
	library := newLibrary(l, "math", map[string]lua.LGFunction{
		"abs":   unary(math.Abs),
		"acos":  unary(math.Acos),
		"asin":  unary(math.Asin),
		"atan":  unary(math.Atan),
		"atan2": binary(math.Atan2),
		"ceil":  unary(math.Ceil),
		"cos":   unary(math.Cos),
		"cosh":  unary(math.Cosh),
		"deg":   unary(func(x float64) float64 { return x / radiansPerDegree }),
		"exp":   unary(exp),
		"floor": unary(math.Floor),
		"fmod":  binary(math.Mod),
		"frexp": frexp,
		"ldexp": func(l *lua.LState) int { return push(l, lua.LNumber(math.Ldexp(CheckNumber(l, 1), checkInt(l, 2)))) },
		"log":   unary(log),
		"log10": unary(log10),
		"max":   extreme(func(x, best float64) bool { return x > best }),
		"min":   extreme(func(x, best float64) bool { return x < best }),
		"mod":   binary(math.Mod),
		"modf":  modf,
		"pow":   binary(pow),
		"rad":   unary(func(x float64) float64 { return x * radiansPerDegree }),
		"sin":   unary(math.Sin),
		"sinh":  unary(math.Sinh),
		"sqrt":  unary(math.Sqrt),
		"tan":   unary(math.Tan),
		"tanh":  unary(math.Tanh),
	})
	library.RawSetString("pi", lua.LNumber(math.Pi))
	library.RawSetString("huge", lua.LNumber(math.Inf(1)))
}

func unary(f func(float64) float64) lua.LGFunction {
	return func(l *lua.LState) int { return push(l, lua.LNumber(f(CheckNumber(l, 1)))) }
}

func binary(f func(a, b float64) float64) lua.LGFunction {
	return func(l *lua.LState) int { return push(l, lua.LNumber(f(CheckNumber(l, 1), CheckNumber(l, 2)))) }
}

// extreme returns the function that picks the best of its arguments.
func extreme(beats func(x, best float64) bool) lua.LGFunction {
	return func(l *lua.LState) int {
		best := CheckNumber(l, 1)
		for i := 2; i <= l.GetTop(); i++ {
			if x := CheckNumber(l, i); beats(x, best) {
				best = x
			}
		}
		return push(l, lua.LNumber(best))
	}
}

func frexp(l *lua.LState) int {
	fraction, exponent := math.Frexp(CheckNumber(l, 1))
	return push(l, lua.LNumber(fraction), lua.LNumber(exponent))
}

func modf(l *lua.LState) int {
	x := CheckNumber(l, 1)
	whole, fraction := math.Modf(x)
	if math.IsInf(x, 0) {
		fraction = math.Copysign(0, x)
	}
	return push(l, lua.LNumber(whole), lua.LNumber(fraction))
}
