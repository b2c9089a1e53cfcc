package luascene

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/source/solid"
	"github.com/hypercut/hypercut/internal/voxel/block"
)

// formula is a function with the grid of cells that it is called for.
type formula struct {
	function *lua.LFunction
	grid     *solid.Grid
}

// mostAtOnce is as many cells as a formula works out at once, even if they could wait.
const mostAtOnce = 1 << 16

// onGrid returns formula or implicit. Each takes one side or four, and a function that is called at the centre of each cell
// of a box about the origin.
func (s *script) onGrid(name string, hasValues bool) lua.LGFunction {
	return func(l *lua.LState) int {
		sides := l.GetTop() - 1
		if sides != 1 && sides != 4 {
			l.RaiseError("%s takes one side or four, and then a function of x, y, z and w", name)
		}
		f := formula{l.CheckFunction(sides + 1), &solid.Grid{HasValues: hasValues}}
		for a := range f.grid.Region.Min {
			side := int64(checkNumber(l, 1+a%sides, 1, longest))
			f.grid.Region.Min[a] = -side / 2
			f.grid.Region.Max[a] = side - side/2
		}
		if f.grid.Count() <= mostAtOnce || !s.postpone(l, f) {
			s.workOut(l, f)
		}
		return pushShape(l, solid.FromGrid(f.grid))
	}
}

// workOut gives a formula all its runs, in order.
func (s *script) workOut(l *lua.LState, f formula) {
	s.cells += f.grid.Count()
	if s.cells > maxCells {
		l.RaiseError("the formulas have %d cells, and the limit is %d; %s", s.cells, maxCells, roomHint)
	}
	for run := range f.grid.RunCount() {
		f.grid.Runs = append(f.grid.Runs, s.runOf(l, f, run))
	}
}

// postpone keeps a formula to be worked out as it is needed, and reports whether it can be.
func (s *script) postpone(l *lua.LState, f formula) bool {
	frozen, isPure := s.freeze(l, f.function)
	if !isPure {
		return false
	}
	s.postponedCells += f.grid.Count()
	if s.postponedCells > maxPostponed {
		l.RaiseError("the formulas have %d cells, and the limit is %d", s.postponedCells, maxPostponed)
	}
	f.function = frozen
	// Most mistakes show in some cells from all over the box, and then they show when the scene is opened.
	const tried = 1024
	clock := startTrial()
	for i := range tried {
		_, share := math.Modf(float64(i) * math.Phi)
		s.call(l, f, f.grid.CellOf(int(share*float64(f.grid.Count()))))
		if err := clock.check(); err != nil {
			l.RaiseError("%s", err)
		}
	}
	f.grid.Formula = len(s.postponed)
	s.postponed = append(s.postponed, f)
	return true
}

func (s *script) runOf(l *lua.LState, f formula, number int) (run solid.Run) {
	first := number * solid.RunLength
	run.Blocks = make([]hyper.Block, min(solid.RunLength, f.grid.Count()-first))
	for i := range run.Blocks {
		b, value := s.call(l, f, f.grid.CellOf(first+i))
		run.Blocks[i] = b
		if f.grid.HasValues {
			run.Values = append(run.Values, value)
		}
	}
	return run
}

// call returns what a formula's function gives a cell.
func (s *script) call(l *lua.LState, f formula, c hyper.Cell) (hyper.Block, float32) {
	defer s.calls.Add(1)
	l.Push(f.function)
	for _, v := range c {
		l.Push(lua.LNumber(v) + 0.5)
	}
	l.Call(4, 2)
	first, second := l.Get(-2), l.Get(-1)
	l.Pop(2)
	if !f.grid.HasValues {
		return s.resultBlock(l, first), 0
	}
	value, isNumber := first.(lua.LNumber)
	if !isNumber {
		l.RaiseError("the function of implicit must return a number, and at %v it returns a %s value", c.Centre(), first.Type())
	}
	if second == lua.LNil {
		second = lua.LTrue
	}
	b := s.resultBlock(l, second)
	if b == hyper.Air {
		l.RaiseError("the function of implicit gives air as a block; a value of 0 or more is what leaves a cell empty")
	}
	return b, float32(min(max(value, -math.MaxFloat32), math.MaxFloat32))
}

func (s *script) resultBlock(l *lua.LState, result lua.LValue) hyper.Block {
	switch result {
	case lua.LTrue:
		return block.Label(0)
	case lua.LFalse, lua.LNil:
		return hyper.Air
	}
	return s.blockOf(l, result)
}
