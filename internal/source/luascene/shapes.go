package luascene

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/source/solid"
	"github.com/hypercut/hypercut/internal/voxel/block"
)

// openShapes defines all that a script can call besides Lua's own libraries.
func (s *script) openShapes(l *lua.LState) {
	methods := l.SetFuncs(l.NewTable(), map[string]lua.LGFunction{"turn": turn, "move": move, "scale": scale, "paint": s.paint})
	methods.Metatable = l.SetFuncs(l.NewTable(), map[string]lua.LGFunction{
		"__index": func(l *lua.LState) int { return s.notFound(l, "method") },
	})
	operators := l.SetFuncs(l.NewTypeMetatable(shapeType), map[string]lua.LGFunction{
		"__add": combine(solid.Union),
		"__mul": combine(solid.Intersection),
		"__sub": combine(solid.Difference),
	})
	operators.RawSetString("__index", methods)
	l.SetFuncs(l.G.Global, map[string]lua.LGFunction{
		"ball":         primitive(solid.Ball, radius),
		"box":          primitive(solid.Box, length, length, length, length),
		"duocylinder":  primitive(solid.Duocylinder, radius, radius),
		"tiger":        primitive(solid.Tiger, radius, radius, radius),
		"spherinder":   primitive(solid.Spherinder, radius, length),
		"torus":        primitive(solid.Torus, radius, radius),
		"union":        combine(solid.Union),
		"intersection": combine(solid.Intersection),
		"difference":   combine(solid.Difference),
		"formula":      s.onGrid("formula", false),
		"implicit":     s.onGrid("implicit", true),
		"block":        s.newBlock,
		"label":        label,
		"level":        level,
		"place":        s.place,
		"ground":       s.ground,
		"lesson":       s.declareLesson,
		"require":      s.require,
	})
}

// measure is what an argument of a primitive is.
type measure uint8

const (
	radius measure = iota // from the middle
	length                // from end to end
)

// primitive returns the function that makes a kind of shape from some measures.
func primitive(kind solid.Kind, measures ...measure) lua.LGFunction {
	return func(l *lua.LState) int {
		var size hyper.Vec
		for i, m := range measures {
			argument := i + 1
			// One length makes a tesseract.
			if kind == solid.Box && l.GetTop() == 1 {
				argument = 1
			}
			size[i] = checkNumber(l, argument, 0.01, longest)
			if m == length {
				size[i] /= 2
			}
		}
		if l.GetTop() > len(measures) {
			l.ArgError(len(measures)+1, "there are too many; give a shape its block with :paint")
		}
		return pushShape(l, solid.Primitive(kind, size, block.Label(int(kind))))
	}
}

// combine returns the function that makes a union, an intersection or a difference.
func combine(kind solid.Kind) lua.LGFunction {
	return func(l *lua.LState) int {
		children := checkShapes(l)
		weight := 0
		for _, c := range children {
			weight += c.Weight
		}
		if weight > maxNodes {
			l.RaiseError("%s", errNodes)
		}
		return pushShape(l, solid.Combine(kind, children...))
	}
}

// turn is shape:turn(plane, degrees).
func turn(l *lua.LState) int {
	from, to := checkPlane(l, 2)
	shape := checkShape(l, 1)
	angle := hyper.Degrees(checkNumber(l, 3, -1e6, 1e6))
	return pushShape(l, shape.Place(solid.Rotation(from, to, angle), 1, hyper.Vec{}))
}

// move is shape:move(x, y, z, w).
func move(l *lua.LState) int {
	return pushShape(l, checkShape(l, 1).Place(solid.Identity, 1, checkPlace(l, 2)))
}

// scale is shape:scale(factor).
func scale(l *lua.LState) int {
	return pushShape(l, checkShape(l, 1).Place(solid.Identity, checkNumber(l, 2, 0.001, 1000), hyper.Vec{}))
}

// paint is shape:paint(block).
func (s *script) paint(l *lua.LState) int {
	return pushShape(l, checkShape(l, 1).Paint(s.blockOf(l, l.CheckAny(2))))
}

// place is place(shape, x, y, z, w).
func (s *script) place(l *lua.LState) int {
	if s.running.Load() != 0 {
		l.RaiseError("shapes are placed outside the handlers; in one, world.fill changes cells")
	}
	s.placed = append(s.placed, checkShape(l, 1).Place(solid.Identity, 1, checkPlace(l, 2)))
	if len(s.placed) > maxNodes {
		l.RaiseError("%s", errNodes)
	}
	return 0
}

// Lawn is the height of the flat world's ground, on which a lesson lies.
const Lawn = 64

// ground is ground(x, z, w).
func (s *script) ground(l *lua.LState) int {
	cell := func(argument int) int64 {
		whole, _ := hyper.ToFixed(checkNumber(l, argument, -farthest, farthest)).Split()
		return whole
	}
	height, _ := s.terrain.Survey(cell(1), cell(2), cell(3))
	if s.Lesson != nil {
		height = Lawn
	}
	return push(l, lua.LNumber(height))
}
