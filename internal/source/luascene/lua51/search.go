package lua51

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// newMatcher takes the text and the pattern from the first two arguments.
func newMatcher(l *lua.LState) *matcher {
	return &matcher{l: l, text: checkString(l, 1), pattern: checkString(l, 2)}
}

// firstOffset reads where a search starts.
func (m *matcher) firstOffset() int {
	return min(max(position(m.text, optionalInt(m.l, 3, 1))-1, 0), len(m.text))
}

// takeAnchor takes account of a ^ at the start of the pattern.
func (m *matcher) takeAnchor() {
	m.pattern, m.isAnchored = strings.CutPrefix(m.pattern, "^")
}

// search looks for the first match at or after an offset, and keeps it in m.whole.
func (m *matcher) search(offset int) bool {
	for ; offset <= len(m.text); offset++ {
		m.captures = m.captures[:0]
		if end := m.matchAt(offset, 0); end != noMatch {
			m.whole = span{offset, end}
			return true
		}
		if m.isAnchored {
			break
		}
	}
	return false
}

// captured returns the i-th capture, from 0. In a pattern that has none, the whole match is the first.
func (m *matcher) captured(i int) lua.LValue {
	if i == 0 && len(m.captures) == 0 {
		return lua.LString(m.text[m.whole.start:m.whole.end])
	}
	if i >= len(m.captures) {
		m.l.RaiseError("invalid capture index")
	}
	c := m.captures[i]
	switch c.end {
	case unfinished:
		m.l.RaiseError("unfinished capture")
	case positionOnly:
		return lua.LNumber(c.start + 1)
	}
	return lua.LString(m.text[c.start:c.end])
}

// results returns the captures, or else the whole match.
func (m *matcher) results() []lua.LValue {
	values := make([]lua.LValue, max(len(m.captures), 1))
	for i := range values {
		values[i] = m.captured(i)
	}
	return values
}

func find(l *lua.LState) int {
	m := newMatcher(l)
	offset := m.firstOffset()
	if lua.LVAsBool(l.Get(4)) || !strings.ContainsAny(m.pattern, "^$*+?.([%-") {
		i := strings.Index(m.text[offset:], m.pattern)
		if i < 0 {
			return push(l, lua.LNil)
		}
		return push(l, lua.LNumber(offset+i+1), lua.LNumber(offset+i+len(m.pattern)))
	}
	m.takeAnchor()
	if !m.search(offset) {
		return push(l, lua.LNil)
	}
	count := push(l, lua.LNumber(m.whole.start+1), lua.LNumber(m.whole.end))
	if len(m.captures) > 0 {
		count += push(l, m.results()...)
	}
	return count
}

func match(l *lua.LState) int {
	m := newMatcher(l)
	m.takeAnchor()
	if !m.search(m.firstOffset()) {
		return push(l, lua.LNil)
	}
	return push(l, m.results()...)
}

// nextOffset is where the search goes on after a match. It steps past an empty one.
func (m *matcher) nextOffset() int { return max(m.whole.end, m.whole.start+1) }

func gmatch(l *lua.LState) int {
	m := newMatcher(l)
	offset := 0
	return push(l, l.NewFunction(func(l *lua.LState) int {
		// The iterator may be called on another thread than the one that made it.
		m.l = l
		if !m.search(offset) {
			return 0
		}
		offset = m.nextOffset()
		return push(l, m.results()...)
	}))
}

func gsub(l *lua.LState) int {
	m := newMatcher(l)
	m.takeAnchor()
	l.CheckTypes(3, lua.LTString, lua.LTNumber, lua.LTTable, lua.LTFunction)
	limit := optionalInt(l, 4, len(m.text)+1)
	if m.isAnchored {
		limit = min(limit, 1)
	}
	var out strings.Builder
	var count, copied int
	for offset := 0; count < limit && m.search(offset); offset = m.nextOffset() {
		out.WriteString(m.text[copied:m.whole.start])
		out.WriteString(m.replacement(l.Get(3)))
		copied = m.whole.end
		count++
	}
	out.WriteString(m.text[copied:])
	return push(l, lua.LString(out.String()), lua.LNumber(count))
}

// replacement returns what gsub puts in place of the match.
func (m *matcher) replacement(with lua.LValue) string {
	var v lua.LValue
	switch with.Type() {
	case lua.LTFunction:
		v = call(m.l, with, m.results()...)
	case lua.LTTable:
		v = m.l.GetTable(with, m.captured(0))
	default:
		return m.expand(plainText(with))
	}
	if lua.LVIsFalse(v) {
		return m.text[m.whole.start:m.whole.end]
	}
	if !lua.LVCanConvToString(v) {
		m.l.RaiseError("invalid replacement value (a %s)", v.Type())
	}
	return plainText(v)
}

// expand fills in the %0 to %9 of a template.
func (m *matcher) expand(template string) string {
	var out strings.Builder
	for i := 0; i < len(template); i++ {
		if template[i] != '%' {
			out.WriteByte(template[i])
			continue
		}
		i++
		switch escaped := byteAt(template, i); {
		case escaped == '0':
			out.WriteString(m.text[m.whole.start:m.whole.end])
		case isDigit(escaped):
			out.WriteString(plainText(m.captured(int(escaped - '1'))))
		default:
			out.WriteByte(escaped)
		}
	}
	return out.String()
}
