package glsl

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

const notFinite = "NaN or infinity"

// checkedCalls has the functions that checks.glsl stands in for, and what else than NaN and infinity each objects to.
var checkedCalls = map[string]string{
	"normalize":   "a zero vector",
	"sqrt":        "a negative number",
	"inversesqrt": "zero, a negative number",
	"log":         "zero, a negative number",
	"log2":        "zero, a negative number",
	"exp":         "too large a number",
	"exp2":        "too large a number",
	"asin":        "a number past 1",
	"acos":        "a number past 1",
	"atan":        "two zeros",
	"pow":         "a negative base, zero to no positive power",
	"mod":         "a zero divisor",
	"clamp":       "crossed limits",
	"texelFetch":  "a texel outside the texture",
	"textureLod":  "",
	"min":         "",
	"max":         "",
	"step":        "",
	"sign":        "",
}

// instrumenter puts checks around the operations of one shader.
type instrumenter struct {
	probe  *Probe
	lines  []line
	tokens tokens
	// arrays are the names of those that have been declared.
	arrays map[string]bool
	// opens has the calls that start before each token, and closes how many end after it.
	opens  map[int][]wrapper
	closes map[int]int
}

// wrapper is a call that takes some tokens as its last argument.
type wrapper struct {
	opening string
	last    int
}

// instrument returns the same lines with every doubtful operation checked.
func (p *Probe) instrument(lines []line) []line {
	in := instrumenter{
		probe: p, lines: lines, tokens: tokenize(textOf(lines)),
		arrays: map[string]bool{}, opens: map[int][]wrapper{}, closes: map[int]int{},
	}
	constant := false
	for i, t := range in.tokens {
		in.noteArray(i)
		// A constant may call no function of ours.
		constant = t.text == "const" || constant && t.text != ";"
		if !constant {
			in.check(i)
		}
	}
	checked := linesOf("", in.text())
	for i := range checked {
		checked[i].origin = lines[i].origin
	}
	return checked
}

// noteArray finds "name[size] =" and "type[size] name".
func (in *instrumenter) noteArray(i int) {
	t := in.tokens
	if t.at(i) != "[" || !t.isNumber(i+1) {
		return
	}
	if t.isName(i + 3) {
		in.arrays[t.at(i+3)] = true
	} else if t.isName(i - 2) {
		in.arrays[t.at(i-1)] = true
	}
}

func (in *instrumenter) check(i int) {
	t := in.tokens
	switch text := t.at(i); text {
	case "/", "%":
		in.wrap(i, t.reach(i, -1, asProduct), i-1, "dividend", "", "a dividend is a negative integer, "+notFinite)
		in.wrap(i, i+1, t.reach(i, 1, asOperand), "divisor", "", badDivisor)
	case "/=", "%=":
		in.wrap(i, i+1, t.reach(i, 1, asShift), "divisor", "", badDivisor)
	case "<<", ">>":
		in.wrap(i, i+1, t.reach(i, 1, asSum), "shift", "", "a shift is not from 0 to 31")
	case "[":
		if name := t.at(i - 1); in.arrays[name] {
			in.wrap(i, i+1, t.reach(i, 1, loosely), "index", name+".length(), ", "an index is outside "+name)
		}
	case "(":
		in.checkCall(i)
	}
}

const badDivisor = "a divisor is zero, a negative integer, " + notFinite

func (in *instrumenter) checkCall(bracket int) {
	name := &in.tokens[max(bracket-1, 0)]
	objection, checked := checkedCalls[name.text]
	if !checked {
		return
	}
	site := in.site(bracket, name.text+" meets "+strings.TrimPrefix(objection+", "+notFinite, ", "))
	name.text = "checked_" + name.text
	first := &in.tokens[bracket+1]
	first.before = fmt.Sprintf("%d, %s", site, first.before)
}

// wrap passes the tokens from first to last through a check, after its other arguments. A plain number needs none.
func (in *instrumenter) wrap(operator, first, last int, check, arguments, fault string) {
	if first == last && in.tokens.isNumber(first) {
		return
	}
	opening := fmt.Sprintf("checked_%s(%d, %s", check, in.site(operator, fault), arguments)
	in.opens[first] = append(in.opens[first], wrapper{opening, last})
	in.closes[last]++
}

func (in *instrumenter) site(i int, fault string) int {
	return in.probe.addSite(in.lines[in.tokens[i].line].origin.String(), fault)
}

func (in *instrumenter) text() string {
	var text strings.Builder
	for i, t := range in.tokens {
		text.WriteString(t.before)
		widestFirst := func(a, b wrapper) int { return cmp.Compare(b.last, a.last) }
		slices.SortStableFunc(in.opens[i], widestFirst)
		for _, w := range in.opens[i] {
			text.WriteString(w.opening)
		}
		text.WriteString(t.text + strings.Repeat(")", in.closes[i]))
	}
	return text.String()
}
