package polytope

import (
	"math"
	"strconv"
	"strings"
	"unicode"
)

// words reads a text word by word, without its comments. A copy reads ahead.
type words struct {
	rest string
	line int
}

// onLine returns the line's next word, or "" at its end.
func (w *words) onLine() string {
	w.rest = strings.TrimLeftFunc(w.rest, func(r rune) bool { return r != '\n' && unicode.IsSpace(r) })
	end := strings.IndexFunc(w.rest, func(r rune) bool { return r == '#' || unicode.IsSpace(r) })
	if end < 0 {
		end = len(w.rest)
	}
	word := w.rest[:end]
	w.rest = w.rest[end:]
	return word
}

// next returns the next word on any line, or "" at the end of the text.
func (w *words) next() string {
	for {
		word := w.onLine()
		if word != "" || w.rest == "" {
			return word
		}
		w.skipLine()
	}
}

func (w *words) skipLine() {
	_, w.rest, _ = strings.Cut(w.rest, "\n")
	w.line++
}

// leftOnLine returns the line's next words, up to a count, and stays where it is.
func (w *words) leftOnLine(most int) (left []string) {
	ahead := *w
	for len(left) < most {
		word := ahead.onLine()
		if word == "" {
			break
		}
		left = append(left, word)
	}
	return left
}

// precision works out how a file's numbers were rounded, from those with the most digits. The coarsest of them tells,
// whether the writer kept a count of decimals or of significant digits.
type precision struct {
	digits int
	// place is the power of ten of the last digit.
	place int
}

// add takes account of a decimal number.
func (p *precision) add(number string) {
	mantissa, exponent, _ := strings.Cut(strings.ToLower(number), "e")
	whole, decimals, _ := strings.Cut(mantissa, ".")
	digits := len(strings.TrimLeft(whole+decimals, "+-0"))
	power, _ := strconv.Atoi(exponent)
	place := power - len(decimals)
	if digits > p.digits || digits == p.digits && place > p.place {
		*p = precision{digits, place}
	}
}

// rounding returns how far a number may be from what was meant. Whole numbers, and short ones like 0.5, are exact.
func (p *precision) rounding() float64 {
	if p.digits < 3 || p.place >= 0 {
		return 0
	}
	return math.Pow10(p.place) / 2
}
