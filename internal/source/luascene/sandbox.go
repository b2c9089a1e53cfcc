package luascene

import (
	"math/rand/v2"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/hypercut/hypercut/internal/source/luascene/lua51"
)

// safe are the globals that a script keeps of Lua's own libraries.
var safe = []string{
	"_G", "_VERSION", "assert", "error", "getmetatable", "ipairs", "next", "pairs", "pcall", "rawequal", "rawget", "rawset",
	"select", "setmetatable", "tonumber", "tostring", "type", "unpack", "xpcall", "math", "string", "table",
}

// forbidden are the globals whose absence is explained to a script that uses them.
var forbidden = []string{"io", "os", "debug", "package", "dofile", "loadfile", "load", "loadstring"}

// restrictLibraries leaves a script only what is safe.
func (s *script) restrictLibraries(l *lua.LState) {
	globals := l.G.Global
	globals.ForEach(func(name, _ lua.LValue) {
		if !slices.Contains(safe, name.String()) {
			globals.RawSet(name, lua.LNil)
		}
	})
	l.SetMetatable(globals, l.SetFuncs(l.NewTable(), map[string]lua.LGFunction{"__index": s.unknownGlobal}))
	l.SetGlobal("print", l.NewFunction(s.print))
	openRandom(l)
}

// openRandom gives the script a generator of its own, so that the same script always makes the same scene.
func openRandom(l *lua.LState) {
	rng := rand.New(rand.NewPCG(1, 1))
	l.SetFuncs(l.GetGlobal("math").(*lua.LTable), map[string]lua.LGFunction{
		"randomseed": func(l *lua.LState) int {
			rng = rand.New(rand.NewPCG(uint64(int64(lua51.CheckNumber(l, 1))), 1))
			return 0
		},
		"random": func(l *lua.LState) int {
			if l.GetTop() == 0 {
				return push(l, lua.LNumber(rng.Float64()))
			}
			low := int64(1)
			high := int64(lua51.CheckNumber(l, l.GetTop()))
			if l.GetTop() > 1 {
				low = int64(lua51.CheckNumber(l, 1))
			}
			if high-low+1 <= 0 {
				l.RaiseError("random: the interval is empty")
			}
			return push(l, lua.LNumber(low+rng.Int64N(high-low+1)))
		},
	})
}

// unknownGlobal says why what a script might expect is not there.
func (s *script) unknownGlobal(l *lua.LState) int {
	name := l.Get(2).String()
	if slices.Contains(forbidden, name) {
		l.RaiseError("%s is not available: a scene has no access to files, programs or the network", name)
	}
	return s.notFound(l, "function")
}

// maxPrinted is how many lines of a script's own are passed on.
const maxPrinted = 50

func (s *script) print(l *lua.LState) int {
	var words []string
	for i := range l.GetTop() {
		words = append(words, lua51.Text(l, l.Get(i+1)))
	}
	if len(s.Printed) < maxPrinted {
		s.Printed = append(s.Printed, oneLine(strings.Join(words, " ")))
	}
	return 0
}
