package luascene

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/source/luascene/lua51"
	"github.com/hypercut/hypercut/internal/source/solid"
)

const shapeType = "shape"

// longest bounds every length, and farthest every place.
const longest, farthest = 2048, 1e6

// shapeOf returns the shape that a value is, or nil.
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

// checkShapes reads all the arguments as shapes, or the only argument as a list of them. There must be at least one.
func checkShapes(l *lua.LState) (shapes []*solid.Node) {
	list, isList := l.Get(1).(*lua.LTable)
	if !isList || l.GetTop() != 1 {
		for i := range max(l.GetTop(), 1) {
			shapes = append(shapes, checkShape(l, i+1))
		}
		return shapes
	}
	for i := range max(list.Len(), 1) {
		shape := shapeOf(list.RawGetInt(i + 1))
		if shape == nil {
			l.ArgError(1, "a list of shapes is expected")
		}
		shapes = append(shapes, shape)
	}
	checkNoneLeftOut(l, list, shapes)
	return shapes
}

// checkNoneLeftOut refuses a list that has more shapes under other keys. Those have no order, and the order matters.
func checkNoneLeftOut(l *lua.LState, list *lua.LTable, shapes []*solid.Node) {
	listed := map[*solid.Node]bool{}
	for _, shape := range shapes {
		listed[shape] = true
	}
	isLeftOut := func(v lua.LValue) bool { return shapeOf(v) != nil && !listed[shapeOf(v)] }
	for key, value := list.Next(lua.LNil); key != lua.LNil; key, value = list.Next(key) {
		leftOut := isLeftOut(value)
		if inner, isTable := value.(*lua.LTable); isTable {
			inner.ForEach(func(_, v lua.LValue) { leftOut = leftOut || isLeftOut(v) })
		}
		if leftOut {
			l.ArgError(1, fmt.Sprintf("the key %q is not in the list, which counts from 1 and has no names or gaps", key.String()))
		}
	}
}

// pushShape returns a shape to the script, if it is within the limits.
func pushShape(l *lua.LState, node *solid.Node) int {
	if node.Weight > maxNodes {
		l.RaiseError("%s", errNodes)
	}
	for a := range node.Low {
		if !(node.Low[a] >= -2*farthest && node.High[a] <= 2*farthest) {
			l.RaiseError("the shape reaches more than %d cells from the origin", int(2*farthest))
		}
	}
	return push(l, &lua.LUserData{Value: node, Metatable: l.GetTypeMetatable(shapeType)})
}

func checkNumber(l *lua.LState, n int, low, high float64) float64 {
	v := lua51.CheckNumber(l, n)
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

// checkPlane reads two different axes, such as "xw".
func checkPlane(l *lua.LState, n int) (from, to int) {
	plane := strings.ToLower(l.CheckString(n))
	if len(plane) == 2 {
		from = strings.IndexByte("xyzw", plane[0])
		to = strings.IndexByte("xyzw", plane[1])
	}
	if from < 0 || to < 0 || from == to {
		l.ArgError(n, `a plane is two of x, y, z and w, such as "xw"`)
	}
	return from, to
}

// push returns one value to the script.
func push(l *lua.LState, v lua.LValue) int {
	l.Push(v)
	return 1
}
