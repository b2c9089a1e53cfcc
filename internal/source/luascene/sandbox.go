package luascene

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"

	lua "github.com/yuin/gopher-lua"
	luaparse "github.com/yuin/gopher-lua/parse"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/source/solid"
	"github.com/hypercut/hypercut/terrain4d"
)

// chunk is what the interpreter calls the script in its messages.
const chunk = "scene"

// script is one run's state.
type script struct {
	reply
	terrain  *terrain4d.Terrain
	placed   []*solid.Node
	cells    int64
	named    map[string]hyper.Block
	progress *atomic.Int64
	// missing is the last name that was looked for in vain, after its line as a failure gives that.
	missing [2]string
}

// evaluate runs a script in this process.
func evaluate(ctx context.Context, r request, progress *atomic.Int64) reply {
	s := &script{terrain: terrain4d.New(r.Seed), progress: progress, named: map[string]hyper.Block{}}
	l := lua.NewState(lua.Options{SkipOpenLibs: true, RegistryMaxSize: 1 << 20, RegistryGrowStep: 4096})
	defer l.Close()
	s.openSafeLibraries(l)
	s.openShapes(l)
	l.SetContext(ctx)
	if strings.HasPrefix(r.Script, "#!") {
		r.Script = "--" + r.Script
	}
	main, err := l.Load(strings.NewReader(r.Script), chunk)
	if err == nil {
		err = l.CallByParam(lua.P{Fn: main, NRet: 1, Protect: true})
	}
	if err == nil {
		err = s.finish(l.Get(-1))
	}
	if err != nil {
		failure := describe(ctx, err)
		// The interpreter does not say what it tried to call.
		if line, name := s.missing[0], s.missing[1]; failure == line+"attempt to call a non-function object" {
			failure = oneLine(line + "there is no " + name)
		}
		return reply{Printed: s.Printed, Failure: failure}
	}
	return s.reply
}

func (s *script) finish(result lua.LValue) error {
	shape := shapeOf(result)
	switch {
	case shape != nil && len(s.placed) > 0:
		return errors.New("the script both places shapes in the terrain and returns one to stand alone; do one")
	case shape != nil:
		s.Shape = shape
	case len(s.placed) > 0:
		s.Shape, s.InTerrain, s.First = solid.Combine(solid.Union, s.placed...), true, s.placed[0]
	default:
		return errors.New("the script shows nothing: end it with return and a shape, or place one in the terrain")
	}
	if s.Shape.Weight > maxNodes {
		return fmt.Errorf("a scene has at most %d parts", maxNodes)
	}
	return nil
}

var atLine = regexp.MustCompile(`^` + chunk + `:(\d+): *`)

// describe puts a failure in one line, which starts with the script's own if that is known.
func describe(ctx context.Context, err error) string {
	var (
		failed *lua.ApiError
		syntax *luaparse.Error
		bad    *lua.CompileError
	)
	text := err.Error()
	switch {
	case !errors.As(err, &failed):
	case errors.As(failed.Cause, &syntax) && syntax.Pos.Line < 0:
		text = "at the end of the script: " + syntax.Message
	case syntax != nil:
		text = fmt.Sprintf("line %d: %s near %q", syntax.Pos.Line, syntax.Message, syntax.Token)
	case errors.As(failed.Cause, &bad):
		text = fmt.Sprintf("line %d: %s", bad.Line, bad.Message)
	default:
		text = atLine.ReplaceAllString(failed.Object.String(), "line $1: ")
	}
	if ctx.Err() != nil {
		text = strings.Replace(text, ctx.Err().Error(), context.Cause(ctx).Error(), 1)
	}
	return oneLine(text)
}

func oneLine(text string) string {
	return fmt.Sprintf("%.300s", strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r <= ' ' || r == 0x7f }), " "))
}

// safe is all that a script keeps of the base library.
const safe = " _G _VERSION assert error getmetatable ipairs next pairs pcall rawequal rawget rawset select setmetatable tonumber tostring type unpack xpcall math string table "

func (s *script) openSafeLibraries(l *lua.LState) {
	for _, open := range [...]lua.LGFunction{lua.OpenBase, lua.OpenMath, lua.OpenString, lua.OpenTable} {
		l.Push(l.NewFunction(open))
		l.Call(0, 0)
	}
	globals := l.G.Global
	globals.ForEach(func(name, _ lua.LValue) {
		if !strings.Contains(safe, " "+name.String()+" ") {
			globals.RawSet(name, lua.LNil)
		}
	})
	l.SetMetatable(globals, l.SetFuncs(l.NewTable(), map[string]lua.LGFunction{"__index": s.unknownGlobal}))
	l.SetGlobal("print", l.NewFunction(s.print))

	// The same script gives the same scene.
	rng := rand.New(rand.NewPCG(1, 1))
	l.SetFuncs(l.GetGlobal("math").(*lua.LTable), map[string]lua.LGFunction{
		"randomseed": func(l *lua.LState) int {
			rng = rand.New(rand.NewPCG(uint64(l.CheckInt64(1)), 1))
			return 0
		},
		"random": func(l *lua.LState) int {
			if l.GetTop() == 0 {
				return push(l, lua.LNumber(rng.Float64()))
			}
			low, high := int64(1), l.CheckInt64(l.GetTop())
			if l.GetTop() > 1 {
				low = l.CheckInt64(1)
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
	if name := l.Get(2).String(); strings.Contains(" io os debug package require dofile loadfile load loadstring ", " "+name+" ") {
		l.RaiseError("%s is not available: a scene has no access to files, programs or the network", name)
	}
	return s.notFound(l, "function")
}

// notFound is the __index of a table of functions. It gives nil, as Lua does, and notes what was meant.
func (s *script) notFound(l *lua.LState, kind string) int {
	var names []string
	l.CheckTable(1).ForEach(func(name, value lua.LValue) {
		if value.Type() == lua.LTFunction {
			names = append(names, name.String())
		}
	})
	slices.Sort(names)
	name := l.Get(2).String()
	s.missing = [2]string{atLine.ReplaceAllString(l.Where(1), "line $1: "), fmt.Sprintf("%s %q", kind, name)}
	if nearest := parse.Nearest(name, names); parse.IsNear(name, nearest) {
		s.missing[1] += "; the nearest is " + nearest
	}
	return 0
}

func push(l *lua.LState, v lua.LValue) int {
	l.Push(v)
	return 1
}

// mostPrinted is how many lines of a script's own are passed on.
const mostPrinted = 50

func (s *script) print(l *lua.LState) int {
	var words []string
	for i := range l.GetTop() {
		words = append(words, l.ToStringMeta(l.Get(i+1)).String())
	}
	if len(s.Printed) < mostPrinted {
		s.Printed = append(s.Printed, oneLine(strings.Join(words, " ")))
	}
	return 0
}

// Names returns all that a script can call besides Lua's own libraries, with a colon before each method of a shape.
func Names() (names []string) {
	l := lua.NewState(lua.Options{SkipOpenLibs: true})
	defer l.Close()
	new(script).openShapes(l)
	l.G.Global.ForEach(func(name, _ lua.LValue) { names = append(names, name.String()) })
	l.GetField(l.GetTypeMetatable(shapeType), "__index").(*lua.LTable).ForEach(func(name, _ lua.LValue) { names = append(names, ":"+name.String()) })
	return names
}
