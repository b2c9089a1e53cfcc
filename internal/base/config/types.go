package config

import (
	"errors"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/slice"
)

// QualityLevel is how much a frame may cost.
type QualityLevel uint8

// The qualities. With Auto, a window picks one of the others from how long its frames take.
const (
	Low QualityLevel = iota
	Medium
	High
	Auto
)

func qualities() kind[QualityLevel] {
	return oneOf[QualityLevel]("Q", "low", "medium", "high", "auto")
}

func (q QualityLevel) String() string { return qualities().format(q) }

// SweepKind is what changes from frame to frame of a clip, or from tile to tile of a sheet.
type SweepKind uint8

// The kinds of sweep.
const (
	SweepTilt SweepKind = iota
	SweepTravel
	SweepWalk
	SweepOrbit
	SweepCycle
	SweepPlay
)

func sweepKinds() kind[SweepKind] {
	return oneOf[SweepKind]("KIND", "tilt", "w", "walk", "orbit", "cycle", "play")
}

func (k SweepKind) String() string { return sweepKinds().format(k) }

// Plane is one that the cut can turn in.
type Plane uint8

// The planes.
const (
	ZW Plane = iota
	XW
	YW
)

func planes() kind[Plane] {
	return oneOf[Plane]("P", "zw", "xw", "yw")
}

func (p Plane) String() string { return planes().format(p) }

// Of returns where some angles keep this plane's.
func (p Plane) Of(angles *hyper.Angles) *hyper.Angle {
	return [...]*hyper.Angle{&angles.ZW, &angles.XW, &angles.YW}[p]
}

// ValueKind is what an array's numbers stand for.
type ValueKind uint8

// The kinds of value. With Guessed, the array's own numbers decide.
const (
	Guessed ValueKind = iota
	Labels
	Continuous
	Blocks
)

func valueKinds() kind[ValueKind] {
	return oneOf[ValueKind]("KIND", "auto", "labels", "continuous", "blocks")
}

// Chooser is who chose the value of a setting.
type Chooser uint8

// The choosers.
const (
	ByGuess Chooser = iota
	ByUser
)

// UpAxis is the axis of an export that points up.
type UpAxis uint8

// The axes that may.
const (
	YUp UpAxis = iota
	ZUp
)

// Unit is what an export's lengths count.
type Unit uint8

// The units.
const (
	Cells Unit = iota
	Millimetres
)

// LogDetail is how much is logged.
type LogDetail uint8

// From the most detail to the least.
const (
	Debug LogDetail = iota
	Notices
	Warnings
	Errors
)

// LogStyle is how a line of the log is written.
type LogStyle uint8

// The styles.
const (
	TextLog LogStyle = iota
	JSONLog
)

// Effect is a part of the picture that has a scale: 0 is off and costs nothing, and 1 is normal.
type Effect struct {
	*Setting[float64]
	// from is the least quality at which it is on unless it is asked for.
	from QualityLevel
}

// never is above every quality that a frame can have.
const never = High + 1

func effect(name string, most float64, from QualityLevel, help string) Effect {
	usual, scale := fmt.Sprintf("1 from %v quality up", from), 1.0
	switch from {
	case Low:
		usual = "1"
	case never:
		usual, scale = "0", 0
	}
	return Effect{declare(light, name, number("X", 0, most), help).or(scale).usually(usual).alsoIn(SettingsFile), from}
}

// Scale returns the effect's scale: the one that was given, or the quality's.
func (e Effect) Scale(v Values, quality QualityLevel) float64 {
	if scale, given := e.Lookup(v); given {
		return scale
	}
	if quality >= e.from {
		return 1
	}
	return 0
}

func seed() kind[uint32] {
	return kind[uint32]{
		Syntax: Syntax{Form: "N", Range: fmt.Sprintf("0 to %d or random", uint32(math.MaxUint32))},
		parse: func(text string) (uint32, error) {
			if strings.EqualFold(text, "random") {
				return rand.Uint32(), nil
			}
			v, err := parse.Integer(text, 0, math.MaxUint32)
			return uint32(v), err
		},
		format: func(v uint32) string { return fmt.Sprint(v) },
	}
}

// Placement is up to four coordinates of the eye, with a yaw and a pitch.
type Placement struct {
	At         hyper.Point
	Yaw, Pitch float64
}

// placement has as many coordinates as form has before its yaw and pitch.
func placement(form string) kind[Placement] {
	coordinates := strings.Count(form, ",") - 1
	read := func(fields []string) (p Placement, err error) {
		if p.At, err = parse.Point(fields[:coordinates]); err != nil {
			return p, err
		}
		p.Yaw, p.Pitch, err = parse.Look(fields[coordinates:])
		return p, err
	}
	format := func(p Placement) (text string) {
		for _, f := range p.At[:coordinates] {
			text += f.String() + ","
		}
		return text + commas(p.Yaw, p.Pitch)
	}
	return list(form, read, format)
}

func normal() kind[hyper.Angles] {
	return list("x,y,z,w", parse.Normal, func(a hyper.Angles) string { return commas(new(a.Frame().N)[:]...) })
}

// Interval is the values above Low and at most High. The zero Interval stands for one that is yet to be chosen.
type Interval struct{ Low, High float64 }

// String writes the interval as --threshold takes it.
func (t Interval) String() string {
	switch {
	case t == Interval{}:
		return "auto"
	case math.IsInf(t.High, 1):
		return parse.Short(t.Low)
	}
	return parse.Short(t.Low) + ":" + parse.Short(t.High)
}

func interval() kind[Interval] {
	return kind[Interval]{Syntax: Syntax{Form: "X[:Y]"}, parse: parseInterval, format: Interval.String}
}

func parseInterval(text string) (t Interval, err error) {
	if strings.EqualFold(text, "auto") {
		return t, nil
	}
	ends := [2]float64{0, math.Inf(1)}
	for i, end := range strings.SplitN(text, ":", 2) {
		if ends[i], err = parse.Number(end, -math.MaxFloat64, math.MaxFloat64); err != nil {
			return t, err
		}
	}
	if ends[1] <= ends[0] {
		return t, fmt.Errorf("no value is above %v and at most %v", ends[0], ends[1])
	}
	return Interval{ends[0], ends[1]}, nil
}

// size is any number from 0 up.
func size() kind[float64] {
	read := func(text string) (float64, error) {
		v, err := parse.Number(text, -math.MaxFloat64, math.MaxFloat64)
		if err == nil && v < 0 {
			err = fmt.Errorf("%s is negative, and no size is", text)
		}
		return v, err
	}
	return kind[float64]{Syntax: Syntax{Form: "X"}, parse: read, format: parse.Short}
}

func axisOrder() kind[string] {
	return kind[string]{Syntax: Syntax{Form: "ORDER"}, parse: parseAxisOrder, format: strings.ToLower}
}

func parseAxisOrder(text string) (string, error) {
	order := strings.ToLower(text)
	letters := slices.Compact(slices.Sorted(slices.Values([]rune(order))))
	if len(letters) != len(text) || len(text) < 3 || strings.Trim(order, "xyzw") != "" {
		return "", fmt.Errorf("%q is not three or four different letters of xyzw", text)
	}
	return order, nil
}

// perAxis is a number for each of an array's three or four axes.
func perAxis(low, high float64) kind[[]float64] {
	each := number("a,b,c,d", low, high)
	read := func(text string) (numbers []float64, err error) {
		fields := strings.Split(text, ",")
		if len(fields) < 3 || len(fields) > 4 {
			return nil, fmt.Errorf("%q is not three or four numbers", text)
		}
		numbers = make([]float64, len(fields))
		for i, field := range fields {
			if numbers[i], err = each.parse(field); err != nil {
				return nil, err
			}
		}
		return numbers, nil
	}
	return kind[[]float64]{each.Syntax, read, func(numbers []float64) string { return commas(numbers...) }}
}

// CutBox is a box of a cut's own coordinates.
type CutBox struct{ Low, High slice.Vec }

func cutBox() kind[CutBox] {
	return list("a0,b0,c0,a1,b1,c1", parseCutBox, func(b CutBox) string { return commas(append(b.Low[:], b.High[:]...)...) })
}

func parseCutBox(fields []string) (box CutBox, err error) {
	var numbers [6]float64
	for i, field := range fields {
		if numbers[i], err = parse.Number(field, -2*hyper.MaxCoord, 2*hyper.MaxCoord); err != nil {
			return box, err
		}
	}
	box = CutBox{slice.Vec(numbers[:3]), slice.Vec(numbers[3:])}
	for a := range box.Low {
		if box.High[a] < box.Low[a]+0.001 {
			return box, fmt.Errorf("the box is empty: %[1]c1 must be greater than %[1]c0", "abc"[a])
		}
	}
	return box, nil
}

// region holds from 1 to most cells.
func region(most float64) kind[hyper.Region] {
	read := func(fields []string) (hyper.Region, error) { return parse.Region(fields[:4], fields[4:], most) }
	format := func(r hyper.Region) string { return r.Min.Corner().String() + "," + r.Max.Corner().String() }
	return list("x0,y0,z0,w0,x1,y1,z1,w1", read, format)
}

// frameRange is the first frame of some, and the one after their last.
func frameRange(most int) kind[image.Point] {
	k := pair("A:B", "0:60", 0, most)
	ends := k.parse
	k.parse = func(text string) (image.Point, error) {
		p, err := ends(text)
		if err == nil && p.X >= p.Y {
			err = errors.New(text + " holds no frame")
		}
		return p, err
	}
	return k
}
