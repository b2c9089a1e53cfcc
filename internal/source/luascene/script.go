package luascene

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"

	lua "github.com/yuin/gopher-lua"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/source/luascene/lua51"
	"github.com/hypercut/hypercut/internal/source/solid"
	"github.com/hypercut/hypercut/terrain4d"
)

// chunk is what the interpreter calls the script in its messages.
const chunk = "scene"

// script is one run's state.
type script struct {
	reply
	terrain *terrain4d.Terrain
	placed  []*solid.Node
	state   *lua.LState
	// postponed are the formulas that are worked out as they are needed.
	postponed []formula
	// These count the cells of the formulas of each sort, and how many have been worked out.
	cells, postponedCells int
	calls                 *atomic.Int64
	// These are as they were before the script began.
	builtIns         builtIns
	globalsMetatable lua.LValue
	// named remembers the blocks that have been looked up by name.
	named   map[string]hyper.Block
	missing missingName
	garden  garden
	life
}

// evaluate runs a script in this process. It adds to calls whenever a formula's function returns.
func evaluate(ctx context.Context, r request, calls *atomic.Int64) *script {
	s := &script{terrain: terrain4d.New(r.Seed), calls: calls, named: map[string]hyper.Block{}}
	l := lua51.NewState()
	s.state = l
	s.restrictLibraries(l)
	s.openShapes(l)
	s.openWorld(l)
	s.builtIns, s.globalsMetatable = builtInsOf(l), l.G.Global.Metatable
	l.SetContext(ctx)
	if strings.HasPrefix(r.Script, "#!") {
		r.Script = "--" + r.Script
	}
	main, err := lua51.Load(l, r.Script, chunk)
	if err == nil {
		l.Push(main)
		err = lua51.Call(l, 0)
	}
	if err == nil {
		err = s.finish(l)
	}
	if err != nil {
		s.reply = reply{Printed: s.Printed, Failure: s.explain(ctx, err)}
	}
	return s
}

func (s *script) explain(ctx context.Context, err error) string {
	failure := s.garden.blame(describe(ctx, err))
	// The interpreter does not say what it tried to call.
	if failure == s.missing.line+"attempt to call a non-function object" {
		return oneLine(s.missing.line + "there is no " + s.missing.what)
	}
	return failure
}

// answer works out a run of a postponed formula.
func (s *script) answer(ctx context.Context, q query) (a answer) {
	s.state.SetTop(0)
	s.state.Push(s.state.NewFunction(func(l *lua.LState) int {
		a.Run = s.runOf(l, s.postponed[q.Formula], q.Run)
		return 0
	}))
	if err := lua51.Call(s.state, 0); err != nil {
		a.Failure = s.explain(ctx, err)
	}
	return a
}

// finish makes the scene from what the script returned or placed.
func (s *script) finish(l *lua.LState) error {
	shape := shapeOf(l.Get(1))
	for i := 2; i <= l.GetTop() && shape != nil; i++ {
		if shapeOf(l.Get(i)) != nil {
			return errors.New("the script returns more than one shape; join them with + or union")
		}
	}
	switch {
	case s.Lesson != nil && len(s.placed) == 0:
		return errors.New("a lesson needs a shape to be played in; place one, or call garden.court")
	case s.Lesson != nil && !s.Behaves:
		return errors.New("a lesson needs a handler that calls world.solve")
	case shape != nil && len(s.placed) > 0:
		return errors.New("the script both places shapes in the terrain and returns one to stand alone; do one")
	case shape != nil:
		s.Shape = shape
	case len(s.placed) > 0:
		s.Shape = solid.Combine(solid.Union, s.placed...)
		s.InTerrain = true
		s.First = s.placed[0]
	case s.Behaves:
		s.InTerrain = true
		return nil
	default:
		return errors.New("the script shows nothing: end it with return and a shape, or place one in the terrain")
	}
	if s.Shape.Weight > maxNodes {
		return errNodes
	}
	return nil
}

// Names returns all that a script can call besides Lua's own libraries, with a colon before each method of a shape.
// The world's functions are under its name.
func Names() (names []string) {
	l := lua.NewState(lua.Options{SkipOpenLibs: true})
	defer l.Close()
	s := new(script)
	s.openShapes(l)
	s.openWorld(l).ForEach(func(name, _ lua.LValue) { names = append(names, worldName+"."+name.String()) })
	l.G.Global.ForEach(func(name, _ lua.LValue) { names = append(names, name.String()) })
	methods := l.GetField(l.GetTypeMetatable(shapeType), "__index").(*lua.LTable)
	methods.ForEach(func(name, _ lua.LValue) { names = append(names, ":"+name.String()) })
	return names
}
