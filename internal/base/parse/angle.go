package parse

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/hypercut/hypercut/hyper"
)

// Every angle is at most a hundred turns.
const (
	maxDegrees = 36000
	maxRadians = 628
)

var degreeSign = regexp.MustCompile(`(?i)(deg|°)\s*$`)

// numberAndUnit reads an angle as it is written, and reports whether it is in degrees.
func numberAndUnit(text string) (v float64, inDegrees bool, err error) {
	number := degreeSign.ReplaceAllString(text, "")
	inDegrees = number != text
	most := float64(maxRadians)
	if inDegrees {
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
	v, inDegrees, err := numberAndUnit(text)
	if inDegrees {
		return hyper.Degrees(v), err
	}
	return hyper.Radians(v), err
}

// MeantDegrees returns a warning for a whole number of radians that is more than a turn, and otherwise "".
func MeantDegrees(text string) string {
	v, inDegrees, err := numberAndUnit(text)
	if err == nil && !inDegrees && math.Abs(v) > 2*math.Pi && v == math.Trunc(v) {
		return fmt.Sprintf("%[1]s is taken as radians; for degrees write %[1]sdeg", Plain(v))
	}
	return ""
}

// Turns reads what Angle does, as a number of turns that does not wrap.
func Turns(text string) (float64, error) {
	v, inDegrees, err := numberAndUnit(text)
	if inDegrees {
		return v / 360, err
	}
	return v / (2 * math.Pi), err
}

// FormatAngle writes radians in the fewest digits that Angle reads back as the same angle.
func FormatAngle(a hyper.Angle) string {
	for digits := 0; ; digits++ {
		text := strconv.FormatFloat(a.Radians(), 'f', digits, 64)
		back, _ := Angle(text)
		if back == a {
			return text
		}
	}
}

// Normal reads four numbers, and returns the angles of the cut whose normal points that way.
func Normal(fields []string) (_ hyper.Angles, err error) {
	var n hyper.Vec
	for a := range n {
		n[a], err = Number(fields[a], -1e15, 1e15)
		if err != nil {
			return hyper.Angles{}, err
		}
	}
	if n == (hyper.Vec{}) {
		return hyper.Angles{}, errors.New("the normal must not be zero")
	}
	return hyper.Facing(n), nil
}

// Look reads a yaw and a pitch, in degrees.
func Look(fields []string) (yaw, pitch float64, err error) {
	yaw, err = Number(fields[0], -maxDegrees, maxDegrees)
	if err != nil {
		return 0, 0, fmt.Errorf("yaw: %w", err)
	}
	pitch, err = Number(fields[1], -90, 90)
	if err != nil {
		return 0, 0, fmt.Errorf("pitch: %w", err)
	}
	return yaw, pitch, nil
}
