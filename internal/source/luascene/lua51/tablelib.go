package lua51

import (
	"sort"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func openTables(l *lua.LState) {
	newLibrary(l, "table", map[string]lua.LGFunction{
		"concat":   concatItems,
		"foreach":  forEach,
		"foreachi": forEachItem,
		"getn":     func(l *lua.LState) int { return push(l, lua.LNumber(l.CheckTable(1).Len())) },
		"insert":   insert,
		"maxn":     largestKey,
		"remove":   remove,
		"sort":     sortItems,
	})
}

// item returns table[i]. RawGetInt alone misses the keys that are kept outside the array.
func item(table *lua.LTable, i int) lua.LValue {
	if i < 1 || i >= lua.MaxArrayIndex {
		return table.RawGetH(lua.LNumber(i))
	}
	return table.RawGetInt(i)
}

func concatItems(l *lua.LState) int {
	table := l.CheckTable(1)
	separator := optionalString(l, 2, "")
	last := optionalInt(l, 4, table.Len())
	var parts []string
	for i := optionalInt(l, 3, 1); i <= last; i++ {
		v := item(table, i)
		if !lua.LVCanConvToString(v) {
			l.RaiseError("invalid value (%s) at index %d in table for 'concat'", v.Type(), i)
		}
		parts = append(parts, plainText(v))
	}
	return push(l, lua.LString(strings.Join(parts, separator)))
}

func forEach(l *lua.LState) int {
	table := l.CheckTable(1)
	f := l.CheckFunction(2)
	for key, v := table.Next(lua.LNil); key != lua.LNil; key, v = table.Next(key) {
		if result := call(l, f, key, v); result != lua.LNil {
			return push(l, result)
		}
	}
	return 0
}

func forEachItem(l *lua.LState) int {
	table := l.CheckTable(1)
	f := l.CheckFunction(2)
	for i := range table.Len() {
		if result := call(l, f, lua.LNumber(i+1), item(table, i+1)); result != lua.LNil {
			return push(l, result)
		}
	}
	return 0
}

func insert(l *lua.LState) int {
	table := l.CheckTable(1)
	end := table.Len() + 1
	position := end
	if l.GetTop() == 3 {
		position = checkInt(l, 2)
	} else if l.GetTop() != 2 {
		l.RaiseError("wrong number of arguments to 'insert'")
	}
	if position >= 1 && position < end {
		table.Insert(position, l.Get(-1))
		return 0
	}
	for i := end; i > position; i-- {
		table.RawSetInt(i, item(table, i-1))
	}
	table.RawSetInt(position, l.Get(-1))
	return 0
}

func largestKey(l *lua.LState) int {
	var largest lua.LNumber
	l.CheckTable(1).ForEach(func(key, _ lua.LValue) {
		if n, isNumber := key.(lua.LNumber); isNumber {
			largest = max(largest, n)
		}
	})
	return push(l, largest)
}

func remove(l *lua.LState) int {
	table := l.CheckTable(1)
	count := table.Len()
	position := optionalInt(l, 2, count)
	if position < 1 || position > count {
		return 0
	}
	return push(l, table.Remove(position))
}

// sortItems must keep to sort.Sort. The order of equal items depends on the algorithm, and scenes may depend on that.
func sortItems(l *lua.LState) int {
	s := sorter{l: l, table: l.CheckTable(1)}
	if l.Get(2) != lua.LNil {
		s.less = l.CheckFunction(2)
	}
	sort.Sort(s)
	return 0
}

type sorter struct {
	l     *lua.LState
	table *lua.LTable
	// less is nil for the operator <.
	less *lua.LFunction
}

func (s sorter) Len() int { return s.table.Len() }

func (s sorter) Less(i, j int) bool {
	a := item(s.table, i+1)
	b := item(s.table, j+1)
	if s.less == nil {
		return s.l.LessThan(a, b)
	}
	return lua.LVAsBool(call(s.l, s.less, a, b))
}

func (s sorter) Swap(i, j int) {
	kept := item(s.table, i+1)
	s.table.RawSetInt(i+1, item(s.table, j+1))
	s.table.RawSetInt(j+1, kept)
}
