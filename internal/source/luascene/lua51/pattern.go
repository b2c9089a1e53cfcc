package lua51

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

const (
	noMatch = -1
	// A capture that has no end yet is unfinished, and an empty one in the pattern is positionOnly.
	unfinished, positionOnly = -1, -2
	maxCaptures              = 32
)

// span is a part of the text, as offsets.
type span struct{ start, end int }

// matcher matches a Lua pattern by backtracking. Throughout, t is an offset in the text and p one in the pattern.
type matcher struct {
	l             *lua.LState
	text, pattern string
	isAnchored    bool
	whole         span
	captures      []span
}

// byteAt returns 0 outside a text.
func byteAt(text string, i int) byte {
	if i < 0 || i >= len(text) {
		return 0
	}
	return text[i]
}

// matchAt matches the rest of the pattern, and returns where in the text it ends.
func (m *matcher) matchAt(t, p int) int {
	for t != noMatch && p < len(m.pattern) {
		rest := m.pattern[p:]
		switch {
		case strings.HasPrefix(rest, "()"):
			return m.openCapture(span{t, positionOnly}, p+2)
		case rest[0] == '(':
			return m.openCapture(span{t, unfinished}, p+1)
		case rest[0] == ')':
			return m.closeCapture(t, p+1)
		case rest == "$" && t == len(m.text):
			return t
		case rest == "$":
			return noMatch
		case strings.HasPrefix(rest, "%b"):
			t = m.balanced(t, rest[2:])
			p += 4
		case strings.HasPrefix(rest, "%f"):
			set := m.classAt(p + 2)
			t = m.frontier(t, set)
			p += 2 + len(set)
		case rest[0] == '%' && isDigit(byteAt(rest, 1)):
			t = m.backReference(t, int(rest[1])-'1')
			p += 2
		default:
			class := m.classAt(p)
			p += len(class)
			if strings.IndexByte("?*+-", byteAt(m.pattern, p)) >= 0 {
				return m.repetition(t, class, p)
			}
			if !m.fits(t, class) {
				return noMatch
			}
			t++
		}
	}
	return t
}

// repetition matches a class under the quantifier at p, and then the rest of the pattern.
func (m *matcher) repetition(t int, class string, p int) int {
	quantifier := m.pattern[p]
	if quantifier == '-' {
		for ; ; t++ {
			if end := m.matchAt(t, p+1); end != noMatch || !m.fits(t, class) {
				return end
			}
		}
	}
	count := 0
	for m.fits(t+count, class) && (quantifier != '?' || count == 0) {
		count++
	}
	for ; count > 0 || count == 0 && quantifier != '+'; count-- {
		if end := m.matchAt(t+count, p+1); end != noMatch {
			return end
		}
	}
	return noMatch
}

func (m *matcher) openCapture(capture span, p int) int {
	if len(m.captures) == maxCaptures {
		m.l.RaiseError("too many captures")
	}
	m.captures = append(m.captures, capture)
	end := m.matchAt(capture.start, p)
	if end == noMatch {
		m.captures = m.captures[:len(m.captures)-1]
	}
	return end
}

func (m *matcher) closeCapture(t, p int) int {
	i := len(m.captures) - 1
	for i >= 0 && m.captures[i].end != unfinished {
		i--
	}
	if i < 0 {
		m.l.RaiseError("invalid pattern capture")
	}
	m.captures[i].end = t
	end := m.matchAt(t, p)
	if end == noMatch {
		m.captures[i].end = unfinished
	}
	return end
}

// balanced matches %b, whose opening and closing bytes start pair.
func (m *matcher) balanced(t int, pair string) int {
	if len(pair) < 2 {
		m.l.RaiseError("unbalanced pattern")
	}
	if !strings.HasPrefix(m.text[t:], pair[:1]) {
		return noMatch
	}
	depth := 1
	for t++; t < len(m.text); t++ {
		switch m.text[t] {
		case pair[1]:
			depth--
		case pair[0]:
			depth++
		}
		if depth == 0 {
			return t + 1
		}
	}
	return noMatch
}

// frontier matches %f, which is where the text enters a set.
func (m *matcher) frontier(t int, set string) int {
	if !strings.HasPrefix(set, "[") {
		m.l.RaiseError("missing '[' after '%%f' in pattern")
	}
	if inClass(byteAt(m.text, t-1), set) || !inClass(byteAt(m.text, t), set) {
		return noMatch
	}
	return t
}

// backReference matches the text of the i-th capture again.
func (m *matcher) backReference(t, i int) int {
	if i < 0 || i >= len(m.captures) || m.captures[i].end == unfinished {
		m.l.RaiseError("invalid capture index")
	}
	c := m.captures[i]
	if c.end == positionOnly || !strings.HasPrefix(m.text[t:], m.text[c.start:c.end]) {
		return noMatch
	}
	return t + c.end - c.start
}

// classAt returns the part of the pattern that stands for one byte, such as "a", "%d" or "[^xyz]".
func (m *matcher) classAt(p int) string {
	rest := m.pattern[p:]
	size := 1
	switch byteAt(rest, 0) {
	case '%':
		size = 2
	case '[':
		if byteAt(rest, size) == '^' {
			size++
		}
		// The first member may be a bracket.
		for first := size; size < len(rest) && (size == first || rest[size] != ']'); size++ {
			if rest[size] == '%' {
				size++
			}
		}
		size++
	}
	if size > len(rest) {
		m.l.RaiseError("malformed pattern (it ends too soon)")
	}
	return rest[:size]
}

func (m *matcher) fits(t int, class string) bool { return t < len(m.text) && inClass(m.text[t], class) }
