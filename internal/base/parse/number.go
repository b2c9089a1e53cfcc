// Package parse reads the values that flags, commands and settings share.
package parse

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// decimal leaves out the hexadecimal, underscores, infinities and NaN that Go's own parser takes.
var decimal = regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,3})?$`)

// Number reads a decimal number from low to high.
func Number(text string, low, high float64) (float64, error) {
	text = strings.TrimSpace(text)
	if !decimal.MatchString(text) {
		// A range is only worth naming if it is narrow.
		if high-low < 1e5 {
			return 0, fmt.Errorf("%q is not a number from %s to %s", text, formatBound(low), formatBound(high))
		}
		return 0, fmt.Errorf("%q is not a number", text)
	}
	v, err := strconv.ParseFloat(text, 64)
	if err != nil || v < low || v > high {
		return 0, fmt.Errorf("%s is not between %s and %s", text, formatBound(low), formatBound(high))
	}
	return v, nil
}

// formatBound writes an end of a range for a message.
func formatBound(v float64) string {
	if math.Abs(v) > 1e12 {
		return Short(v)
	}
	return Plain(v)
}

// Plain writes a number in the fewest digits that read back as it, with no exponent.
func Plain(v float64) string { return strconv.FormatFloat(v+0, 'f', -1, 64) }

// Short is Plain, with an exponent if the number is very large or small.
func Short(v float64) string { return strconv.FormatFloat(v+0, 'g', -1, 64) }

// Integer reads a whole number from low to high.
func Integer(text string, low, high int64) (int64, error) {
	v, err := Number(text, float64(low), float64(high))
	if err == nil && v != math.Trunc(v) {
		err = fmt.Errorf("%s is not a whole number", text)
	}
	return int64(v), err
}
