package luascene

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/source/solid"
	"github.com/hypercut/hypercut/internal/voxel/block"
)

const shapeType = "shape"

// longest bounds every length, and farthest every place.
const longest, farthest = 2048, 1e6

func shapeOf(v lua.LValue) *solid.Node {
	if data, ok := v.(*lua.LUserData); ok {
		node, _ := data.Value.(*solid.Node)
		return node
	}
	return nil
}

func checkShape(l *lua.LState, n int) *solid.Node {
	node := shapeOf(l.Get(n))
	if node == nil {
		l.ArgError(n, "a shape is expected, not "+l.Get(n).Type().String())
	}
	return node
}

func pushShape(l *lua.LState, node *solid.Node) int {
	if node.Weight > maxNodes {
		l.RaiseError("a scene has at most %d parts", maxNodes)
	}
	for a := range node.Low {
		if !(node.Low[a] >= -2*farthest && node.High[a] <= 2*farthest) {
			l.RaiseError("the shape reaches more than %d cells from the origin", int(2*farthest))
		}
	}
	return push(l, &lua.LUserData{Value: node, Metatable: l.GetTypeMetatable(shapeType)})
}

func checkNumber(l *lua.LState, n int, low, high float64) float64 {
	v := float64(l.CheckNumber(n))
	if !(v >= low && v <= high) {
		l.ArgError(n, l.Get(n).String()+" is not between "+lua.LNumber(low).String()+" and "+lua.LNumber(high).String())
	}
	return v
}

func checkPlace(l *lua.LState, first int) (v hyper.Vec) {
	for a := range v {
		v[a] = checkNumber(l, first+a, -farthest, farthest)
	}
	return v
}

// primitive returns the function for a kind of shape that takes some measures. Those with a bit in halved are whole
// lengths.
func primitive(kind solid.Kind, measures int, halved uint) lua.LGFunction {
	return func(l *lua.LState) int {
		var size hyper.Vec
		for i := range measures {
			// One length makes a tesseract.
			n := i + 1
			if kind == solid.Box && l.GetTop() == 1 {
				n = 1
			}
			size[i] = checkNumber(l, n, 0.01, longest) / float64(1+halved>>i&1)
		}
		if l.GetTop() > measures {
			l.ArgError(measures+1, "there are too many; give a shape its block with :paint")
		}
		return pushShape(l, solid.Primitive(kind, size, block.Label(int(kind))))
	}
}

// combine takes shapes, or one list of them.
func combine(kind solid.Kind) lua.LGFunction {
	return func(l *lua.LState) int {
		var children []*solid.Node
		if list, ok := l.Get(1).(*lua.LTable); ok && l.GetTop() == 1 {
			for i := range max(list.Len(), 1) {
				if children = append(children, shapeOf(list.RawGetInt(i+1))); children[i] == nil {
					l.ArgError(1, "a list of shapes is expected")
				}
			}
		} else {
			for i := range max(l.GetTop(), 1) {
				children = append(children, checkShape(l, i+1))
			}
		}
		weight := 0
		for _, c := range children {
			if weight += c.Weight; weight > maxNodes {
				l.RaiseError("a scene has at most %d parts", maxNodes)
			}
		}
		return pushShape(l, solid.Combine(kind, children...))
	}
}

func turn(l *lua.LState) int {
	plane := strings.ToLower(l.CheckString(2)) + "  "
	from, to := strings.IndexByte("xyzw", plane[0]), strings.IndexByte("xyzw", plane[1])
	if len(plane) != 4 || from < 0 || to < 0 || from == to {
		l.ArgError(2, "a plane is two of x, y, z and w, such as \"xw\"")
	}
	return pushShape(l, checkShape(l, 1).Place(solid.Rotation(from, to, hyper.Degrees(checkNumber(l, 3, -1e6, 1e6))), 1, hyper.Vec{}))
}

func (s *script) openShapes(l *lua.LState) {
	methods := l.SetFuncs(l.NewTable(), map[string]lua.LGFunction{
		"turn": turn,
		"move": func(l *lua.LState) int {
			return pushShape(l, checkShape(l, 1).Place(solid.Identity, 1, checkPlace(l, 2)))
		},
		"scale": func(l *lua.LState) int {
			return pushShape(l, checkShape(l, 1).Place(solid.Identity, checkNumber(l, 2, 0.001, 1000), hyper.Vec{}))
		},
		"paint": func(l *lua.LState) int { return pushShape(l, checkShape(l, 1).Paint(s.blockOf(l, l.CheckAny(2)))) },
	})
	methods.Metatable = l.SetFuncs(l.NewTable(), map[string]lua.LGFunction{"__index": func(l *lua.LState) int { return s.notFound(l, "method") }})
	l.SetFuncs(l.NewTypeMetatable(shapeType), map[string]lua.LGFunction{
		"__add": combine(solid.Union), "__mul": combine(solid.Intersection), "__sub": combine(solid.Difference),
	}).RawSetString("__index", methods)
	l.SetFuncs(l.G.Global, map[string]lua.LGFunction{
		"ball":         primitive(solid.Ball, 1, 0),
		"box":          primitive(solid.Box, 4, 0b1111),
		"duocylinder":  primitive(solid.Duocylinder, 2, 0),
		"tiger":        primitive(solid.Tiger, 3, 0),
		"spherinder":   primitive(solid.Spherinder, 2, 0b10),
		"torus":        primitive(solid.Torus, 2, 0),
		"union":        combine(solid.Union),
		"intersection": combine(solid.Intersection),
		"difference":   combine(solid.Difference),
		"formula":      s.formula,
		"block":        s.newBlock,
		"label":        func(l *lua.LState) int { return push(l, lua.LNumber(block.Label(int(checkNumber(l, 1, -1e9, 1e9))-1))) },
		"level":        func(l *lua.LState) int { return push(l, lua.LNumber(block.Level(checkNumber(l, 1, -1e9, 1e9)))) },
		"place": func(l *lua.LState) int {
			if s.placed = append(s.placed, checkShape(l, 1).Place(solid.Identity, 1, checkPlace(l, 2))); len(s.placed) > maxNodes {
				l.RaiseError("a scene has at most %d parts", maxNodes)
			}
			return 0
		},
		"ground": func(l *lua.LState) int {
			at := func(n int) int64 { return hyper.Point{hyper.ToFixed(checkNumber(l, n, -farthest, farthest))}.Cell()[0] }
			height, _ := s.terrain.Survey(at(1), at(2), at(3))
			return push(l, lua.LNumber(height))
		},
	})
}
