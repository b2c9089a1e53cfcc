package luascene

import (
	_ "embed" // for the garden
	"fmt"
	"regexp"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/hypercut/hypercut/internal/source/luascene/lua51"
)

//go:embed garden.lua
var gardenSource string

// gardenName is also what the interpreter calls that module in its messages.
const gardenName = "garden"

// gardenFunctions have their arguments as [worldFunctions] do, with f for a function. They are checked before the module gets them, so
// that a mistake is reported at the scene's own line.
var gardenFunctions = map[string]string{
	"slab": "bnnnnnnnn", "pave": "nnnnnn", "grove": "nnnnnn", "court": "nnnnnn", "pond": "nnnnnn", "start": "nnn n", "gold": "nnnf",
	"distance": "nnn", "side": "n",
}

// garden is a script's own of that module.
type garden struct {
	// module is nil until it is required.
	module *lua.LTable
	// lastCall says where the scene last called it, for a message.
	lastCall string
}

// require loads the one module that there is.
func (s *script) require(l *lua.LState) int {
	if l.CheckString(1) != gardenName {
		l.RaiseError("require is not available but for %q: a scene has no access to files, programs or the network", gardenName)
	}
	if s.garden.module == nil {
		main, err := lua51.Load(l, gardenSource, gardenName)
		if err != nil {
			panic(err)
		}
		l.Push(main)
		l.Call(0, 1)
		own := l.CheckTable(-1)
		s.garden.module = l.NewTable()
		own.ForEach(func(name, value lua.LValue) { s.garden.module.RawSet(name, value) })
		for name := range gardenFunctions {
			checked := func(l *lua.LState) int { return s.callGarden(l, name, own.RawGetString(name)) }
			s.garden.module.RawSetString(name, l.NewFunction(checked))
		}
		s.garden.module.Metatable = l.SetFuncs(l.NewTable(), map[string]lua.LGFunction{
			"__index": func(l *lua.LState) int { return s.notFound(l, "function of the garden") },
		})
	}
	return push(l, s.garden.module)
}

func (s *script) callGarden(l *lua.LState, name string, function lua.LValue) int {
	call := s.readCall(l, gardenName+"."+name, gardenFunctions[name])
	// Those that take six or eight numbers take two corners.
	if half := len(call.Numbers) / 2; half >= 3 {
		corners := call.Numbers[len(call.Numbers)-2*half:]
		for i := range half {
			if corners[i] >= corners[half+i] {
				l.RaiseError("%s: a region goes from its low corner to just short of its high one", call.Name)
			}
		}
	}
	s.garden.lastCall = fmt.Sprintf("line %d: %s: ", call.Line, call.Name)
	l.Insert(function, 1)
	l.Call(l.GetTop()-1, lua.MultRet)
	return l.GetTop()
}

var inGarden = regexp.MustCompile(`^` + gardenName + `:\d+: *`)

// blame puts a failure within the module down to the scene's call of it.
func (g *garden) blame(failure string) string {
	return inGarden.ReplaceAllLiteralString(failure, g.lastCall)
}

// callerLine returns the line of the scene's own that has led to the call in hand, or 0 if there is none.
func callerLine(l *lua.LState) int {
	// The garden's functions call each other only so deep.
	const deepest = 4
	for level := 1; level <= deepest; level++ {
		frame, ok := l.GetStack(level)
		if !ok {
			break
		}
		if _, err := l.GetInfo("Sl", frame, lua.LNil); err == nil && strings.HasPrefix(frame.Source, chunk) {
			return frame.CurrentLine
		}
	}
	return 0
}
