// Package parse reads the values that flags, commands and settings share.
package parse

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/hypercut/hypercut/hyper"
)

// decimal leaves out the hexadecimal, underscores, infinities and NaN that Go's own parser takes.
var decimal = regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,3})?$`)

// Number reads a decimal number from low to high.
func Number(text string, low, high float64) (float64, error) {
	text = strings.TrimSpace(text)
	if !decimal.MatchString(text) && high-low < 1e5 {
		return 0, fmt.Errorf("%q is not a number from %s to %s", text, bound(low), bound(high))
	} else if !decimal.MatchString(text) {
		return 0, fmt.Errorf("%q is not a number", text)
	}
	v, err := strconv.ParseFloat(text, 64)
	if err != nil || v < low || v > high {
		return 0, fmt.Errorf("%s is not between %s and %s", text, bound(low), bound(high))
	}
	return v, nil
}

func bound(v float64) string {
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

// Length reads a number of cells, exactly to a billionth.
func Length(text string) (hyper.Fixed, error) {
	if _, err := Number(text, -hyper.MaxCoord, hyper.MaxCoord); err != nil {
		return 0, err
	}
	exact, _ := new(big.Rat).SetString(strings.TrimSpace(text))
	units, err := strconv.ParseInt(exact.Mul(exact, big.NewRat(int64(hyper.Unit), 1)).FloatString(0), 10, 64)
	return hyper.Fixed(units), err
}

// maxDegrees bounds every angle, at a hundred turns.
const maxDegrees = 36000

var degreeSign = regexp.MustCompile(`(?i)(deg|°)\s*$`)

func angle(text string) (v float64, inDegrees bool, err error) {
	number, most := degreeSign.ReplaceAllString(text, ""), 628.0
	if inDegrees = number != text; inDegrees {
		most = maxDegrees
	}
	if !decimal.MatchString(strings.TrimSpace(number)) {
		return 0, false, fmt.Errorf("%q is not a number of radians, or of degrees as in 30deg", text)
	}
	v, err = Number(number, -most, most)
	return v, inDegrees, err
}

// Angle reads radians, or degrees if "deg" or "°" follows.
func Angle(text string) (hyper.Angle, error) {
	v, inDegrees, err := angle(text)
	if inDegrees {
		return hyper.Degrees(v), err
	}
	return hyper.Radians(v), err
}

// MeantDegrees returns a warning for a whole number of radians that is more than a turn, and otherwise "".
func MeantDegrees(text string) string {
	if v, inDegrees, err := angle(text); err == nil && !inDegrees && math.Abs(v) > 2*math.Pi && v == math.Trunc(v) {
		return fmt.Sprintf("%[1]s is taken as radians; for degrees write %[1]sdeg", Plain(v))
	}
	return ""
}

// Turns reads what Angle does, as a number of turns that does not wrap.
func Turns(text string) (float64, error) {
	v, inDegrees, err := angle(text)
	if inDegrees {
		return v / 360, err
	}
	return v / (2 * math.Pi), err
}

// FormatAngle writes radians in the fewest digits that Angle reads back as the same angle.
func FormatAngle(a hyper.Angle) string {
	for digits := 0; ; digits++ {
		text := strconv.FormatFloat(a.Radians(), 'f', digits, 64)
		if back, _ := Angle(text); back == a {
			return text
		}
	}
}

// Fields splits a list at its commas. form shows what is expected, such as "x,y,z,w".
func Fields(text, form string) ([]string, error) {
	fields := strings.Split(text, ",")
	if want := strings.Count(form, ",") + 1; len(fields) != want {
		return nil, fmt.Errorf("%q is not %s, which takes %d values with commas between", text, form, want)
	}
	return fields, nil
}

// Point reads up to four coordinates.
func Point(fields []string) (p hyper.Point, err error) {
	for i := 0; i < len(fields) && err == nil; i++ {
		p[i], err = Length(fields[i])
	}
	return p, err
}

// Cell reads four whole coordinates.
func Cell(fields []string) (c hyper.Cell, err error) {
	for i := 0; i < len(c) && err == nil; i++ {
		c[i], err = Integer(fields[i], -hyper.MaxCoord, hyper.MaxCoord)
	}
	return c, err
}

// Normal reads four numbers, and returns the angles of the cut whose normal points that way.
func Normal(fields []string) (_ hyper.Angles, err error) {
	var n hyper.Vec
	for a := range n {
		if n[a], err = Number(fields[a], -1e15, 1e15); err != nil {
			return hyper.Angles{}, err
		}
	}
	if n == (hyper.Vec{}) {
		return hyper.Angles{}, errors.New("the normal must not be zero")
	}
	return hyper.Facing(n), nil
}

// Look reads a yaw and a pitch.
func Look(fields []string) (yaw, pitch float64, err error) {
	if yaw, err = Number(fields[0], -maxDegrees, maxDegrees); err != nil {
		return 0, 0, fmt.Errorf("yaw: %w", err)
	}
	if pitch, err = Number(fields[1], -90, 90); err != nil {
		return 0, 0, fmt.Errorf("pitch: %w", err)
	}
	return yaw, pitch, nil
}

// Region reads the corners of a half-open region that holds from 1 to most cells.
func Region(low, high []string, most float64) (r hyper.Region, err error) {
	if r.Min, err = Cell(low); err != nil {
		return r, err
	}
	if r.Max, err = Cell(high); err != nil {
		return r, err
	}
	cells := 1.0
	for a, n := range r.Size() {
		if n <= 0 {
			return r, fmt.Errorf("the region is empty: %[1]c1 must be greater than %[1]c0", "xyzw"[a])
		}
		cells *= float64(n)
	}
	if cells > most {
		return r, fmt.Errorf("the region has %.10g cells, and the limit is %s", cells, Plain(most))
	}
	return r, nil
}

// FileName checks that a path ends in one of some extensions, in any letter case.
func FileName(path string, extensions ...string) error {
	if !slices.Contains(extensions, strings.ToLower(filepath.Ext(path))) {
		return fmt.Errorf("%q does not end in %s", path, strings.Join(extensions, " or "))
	}
	return nil
}

// Choice returns the place of a word among some, in any letter case.
func Choice(text string, words ...string) (int, error) {
	for i, word := range words {
		if strings.EqualFold(strings.TrimSpace(text), word) {
			return i, nil
		}
	}
	return 0, fmt.Errorf("%q is not one of %s", text, strings.Join(words, ", "))
}

// IsNear reports whether a word may be a name that was mistyped.
func IsNear(typed, name string) bool {
	typed = strings.ToLower(typed)
	return levenshtein.ComputeDistance(typed, name) <= max(1, len(name)/3) || len(typed) > 2 && strings.Contains(name, typed)
}

// Nearest returns the name that a mistyped one most likely meant.
func Nearest(typed string, names []string) (nearest string) {
	typed = strings.ToLower(typed)
	least := 0
	for _, name := range names {
		distance := 2 * levenshtein.ComputeDistance(typed, name)
		if len(typed) > 2 && strings.Contains(name, typed) {
			distance = min(distance, 3)
		}
		if nearest == "" || distance < least {
			nearest, least = name, distance
		}
	}
	return nearest
}

// Pair splits text at a separator, in any letter case. example shows what is expected, such as "1280x720".
func Pair(text, separator, example string) (first, second string, err error) {
	first, second, ok := strings.Cut(strings.ToLower(text), separator)
	if !ok {
		return "", "", fmt.Errorf("%q is not like %s", text, example)
	}
	return first, second, nil
}
