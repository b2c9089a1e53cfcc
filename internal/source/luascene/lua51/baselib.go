package lua51

import (
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// openBase replaces the base functions that differ from Lua's.
func openBase(l *lua.LState) {
	p := new(protector)
	iterator := l.NewFunction(next)
	l.SetGlobal("next", iterator)
	l.SetFuncs(l.G.Global, map[string]lua.LGFunction{
		"assert":   assert,
		"error":    raise,
		"pairs":    func(l *lua.LState) int { return push(l, iterator, l.CheckTable(1), lua.LNil) },
		"pcall":    p.pcall,
		"select":   selectArguments,
		"tonumber": tonumber,
		"tostring": func(l *lua.LState) int { return push(l, toString(l, l.CheckAny(1))) },
		"unpack":   unpack,
		"xpcall":   p.xpcall,
	})
}

func assert(l *lua.LState) int {
	if lua.LVIsFalse(l.CheckAny(1)) {
		l.RaiseError("%s", optionalString(l, 2, "assertion failed!"))
	}
	return l.GetTop()
}

// raise is error(value, level).
func raise(l *lua.LState) int {
	value := l.Get(1)
	level := optionalInt(l, 2, 1)
	if lua.LVCanConvToString(value) && level > 0 {
		place := l.Where(level)
		if place == "" || place == "[G]:" {
			value = lua.LString(plainText(value))
		} else {
			value = lua.LString(place + " " + plainText(value))
		}
	}
	l.Error(value, 0)
	return 0
}

// next goes on from the last item if table.remove has taken away the key's place. LTable.Next would skip a key then.
func next(l *lua.LState) int {
	table := l.CheckTable(1)
	key := l.Get(2)
	index, isNumber := key.(lua.LNumber)
	isItem := isNumber && index >= 1 && index < lua.LNumber(lua.MaxArrayIndex) && index == lua.LNumber(int(index))
	if isItem && table.RawGet(key) == lua.LNil && int(index) > table.Len() {
		key = lua.LNil
		if table.Len() > 0 {
			key = lua.LNumber(table.Len())
		}
	}
	key, value := table.Next(key)
	if key == lua.LNil {
		return push(l, lua.LNil)
	}
	return push(l, key, value)
}

func selectArguments(l *lua.LState) int {
	count := l.GetTop() - 1
	if text, isString := l.Get(1).(lua.LString); isString && strings.HasPrefix(string(text), "#") {
		return push(l, lua.LNumber(count))
	}
	first := checkInt(l, 1)
	if first < 0 {
		first += count + 1
	}
	if first < 1 {
		l.ArgError(1, "index out of range")
	}
	return max(count-first+1, 0)
}

func tonumber(l *lua.LState) int {
	base := optionalInt(l, 2, 10)
	if base == 10 {
		if v, ok := toNumber(l.CheckAny(1)); ok {
			return push(l, lua.LNumber(v))
		}
		return push(l, lua.LNil)
	}
	digits := strings.ToLower(strings.Trim(checkString(l, 1), whiteSpace))
	if base < 2 || base > 36 {
		l.ArgError(2, "base out of range")
	}
	// This is C's strtoul, in which a negative number wraps round.
	digits, isNegative := strings.CutPrefix(digits, "-")
	if !isNegative {
		digits = strings.TrimPrefix(digits, "+")
	}
	if base == 16 {
		digits = strings.TrimPrefix(digits, "0x")
	}
	v, err := strconv.ParseUint(digits, base, 64)
	if err != nil && v == 0 {
		return push(l, lua.LNil)
	}
	if isNegative && err == nil {
		v = -v
	}
	return push(l, lua.LNumber(v))
}

func unpack(l *lua.LState) int {
	table := l.CheckTable(1)
	first := optionalInt(l, 2, 1)
	last := optionalInt(l, 3, table.Len())
	if last-first >= maxStack/2 {
		l.RaiseError("too many results to unpack")
	}
	for i := first; i <= last; i++ {
		l.Push(item(table, i))
	}
	return max(last-first+1, 0)
}
