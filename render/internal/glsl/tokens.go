package glsl

import (
	"regexp"
	"strings"
)

// token is a word, a number or an operator of GLSL.
type token struct {
	text string
	// before is the space, comments and directives since the last token.
	before string
	// line counts from 0.
	line int
}

type tokens []token

var tokenPattern = regexp.MustCompile(
	`(\s+|//.*|/\*(?s:.*?)\*/|#.*)|[A-Za-z_]\w*|0[xX]\w+|\.?\d[\d.]*(?:[eE][-+]?\d+)?\w*|<<=?|>>=?|\+\+|--|&&|\|\||[-+*/%<>=!&|^]=|.`)

// tokenize ends with an empty token, which holds what follows the last.
func tokenize(text string) tokens {
	var all tokens
	var next token
	for _, match := range tokenPattern.FindAllStringSubmatch(text, -1) {
		if skipped := match[1]; skipped != "" {
			next.before += skipped
			next.line += strings.Count(skipped, "\n")
			continue
		}
		next.text = match[0]
		all = append(all, next)
		next = token{line: next.line}
	}
	return append(all, next)
}

// at returns a token's text, or nothing past either end.
func (t tokens) at(i int) string {
	if i < 0 || i >= len(t) {
		return ""
	}
	return t[i].text
}

var (
	numberPattern = regexp.MustCompile(`^\.?\d`)
	wordPattern   = regexp.MustCompile(`^[A-Za-z_]`)
)

func (t tokens) isNumber(i int) bool { return numberPattern.MatchString(t.at(i)) }

func (t tokens) isName(i int) bool {
	return wordPattern.MatchString(t.at(i)) && t.at(i) != "return" && t.at(i) != "else"
}

// These say how tightly a token binds what is on either side of it.
const (
	loosely = iota
	asShift
	asSum
	asProduct
	// asOperand is for what is part of an operand: names, numbers, brackets and unary operators.
	asOperand
)

func (t tokens) binding(i int) int {
	switch t.at(i) {
	case "*", "/", "%":
		return asProduct
	case "+", "-":
		if t.isName(i-1) || t.isNumber(i-1) || t.nesting(i-1) < 0 {
			return asSum
		}
		return asOperand
	case "<<", ">>":
		return asShift
	case ".", "!", "~", "++", "--", "(", ")", "[", "]":
		return asOperand
	}
	if t.isName(i) || t.isNumber(i) {
		return asOperand
	}
	return loosely
}

// nesting is 1 for a bracket that opens, and -1 for one that closes.
func (t tokens) nesting(i int) int {
	switch t.at(i) {
	case "(", "[":
		return 1
	case ")", "]":
		return -1
	}
	return 0
}

// reach goes from a token by steps of 1 or -1, and returns the last before one that binds less than least or closes a
// bracket around it.
func (t tokens) reach(from, step, least int) int {
	depth := 0
	for i := from + step; ; i += step {
		depth += step * t.nesting(i)
		if t.at(i) == "" || depth < 0 || depth == 0 && t.binding(i) < least {
			return i - step
		}
	}
}
