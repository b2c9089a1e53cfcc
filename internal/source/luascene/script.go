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
	// cells counts the cells of all formulas, and calls how many of them have been worked out.
	cells int64
	calls *atomic.Int64
	// named remembers the blocks that have been looked up by name.
	named   map[string]hyper.Block
	missing missingName
}

// evaluate runs a script in this process. It adds to calls whenever a formula's function returns.
func evaluate(ctx context.Context, r request, calls *atomic.Int64) reply {
	s := &script{terrain: terrain4d.New(r.Seed), calls: calls, named: map[string]hyper.Block{}}
	l := lua51.NewState()
	defer l.Close()
	s.restrictLibraries(l)
	s.openShapes(l)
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
		failure := describe(ctx, err)
		// The interpreter does not say what it tried to call.
		if failure == s.missing.line+"attempt to call a non-function object" {
			failure = oneLine(s.missing.line + "there is no " + s.missing.what)
		}
		return reply{Printed: s.Printed, Failure: failure}
	}
	return s.reply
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
	case shape != nil && len(s.placed) > 0:
		return errors.New("the script both places shapes in the terrain and returns one to stand alone; do one")
	case shape != nil:
		s.Shape = shape
	case len(s.placed) > 0:
		s.Shape = solid.Combine(solid.Union, s.placed...)
		s.InTerrain = true
		s.First = s.placed[0]
	default:
		return errors.New("the script shows nothing: end it with return and a shape, or place one in the terrain")
	}
	if s.Shape.Weight > maxNodes {
		return errNodes
	}
	return nil
}

// Names returns all that a script can call besides Lua's own libraries, with a colon before each method of a shape.
func Names() (names []string) {
	l := lua.NewState(lua.Options{SkipOpenLibs: true})
	defer l.Close()
	new(script).openShapes(l)
	l.G.Global.ForEach(func(name, _ lua.LValue) { names = append(names, name.String()) })
	methods := l.GetField(l.GetTypeMetatable(shapeType), "__index").(*lua.LTable)
	methods.ForEach(func(name, _ lua.LValue) { names = append(names, ":"+name.String()) })
	return names
}
