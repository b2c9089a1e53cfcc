package config

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/parse"
)

// VolumeMode is how a volume is drawn.
type VolumeMode uint8

// The modes. All but the first draw its values, and not its cells.
const (
	Surface VolumeMode = iota
	Blend
	Maximum
	Planes
	VolumeModes
)

func volumeModes() kind[VolumeMode] {
	return oneOf[VolumeMode]("MODE", "surface", "blend", "mip", "planes")
}

func (m VolumeMode) String() string { return volumeModes().format(m) }

// orWord lets a word stand for a kind's zero value.
func orWord[T comparable](word string, k kind[T]) kind[T] {
	var zero T
	read := func(text string) (T, error) {
		if strings.EqualFold(text, word) {
			return zero, nil
		}
		return k.parse(text)
	}
	format := func(v T) string {
		if v == zero {
			return word
		}
		return k.format(v)
	}
	return kind[T]{k.Syntax, read, format}
}

// valueRange is an interval with both its ends.
func valueRange() kind[Interval] {
	const most = 1e300
	read := func(text string) (r Interval, err error) {
		low, high, err := parse.Pair(text, ":", "0:255")
		if err != nil {
			return r, err
		}
		if r.Low, err = parse.Number(low, -most, most); err != nil {
			return r, err
		}
		if r.High, err = parse.Number(high, -most, most); err == nil && r.High <= r.Low {
			err = fmt.Errorf("%s does not rise from its first value to its second", text)
		}
		return r, err
	}
	return orWord("auto", kind[Interval]{Syntax{Form: "LO:HI"}, read, Interval.String})
}

// label is a number as it is written, since a float would not hold one of 64 bits.
func label() kind[string] {
	read := func(text string) (string, error) {
		v, err := parse.Number(text, -math.MaxFloat64, math.MaxFloat64)
		if whole, isWhole := new(big.Int).SetString(strings.TrimSpace(text), 10); isWhole {
			return whole.String(), err
		}
		return parse.Plain(v), err
	}
	return orWord("all", kind[string]{Syntax{Form: "LABEL"}, read, func(text string) string { return text }})
}

// Index is a place in an array, in elements along three axes or four. The zero Index has none.
type Index struct {
	At   [4]float64
	Rank int
}

func index() kind[Index] {
	// The middle of an element is at a whole number, so an array starts half of one before 0.
	each := perAxis(-0.5, 1e6)
	read := func(text string) (i Index, err error) {
		numbers, err := each.parse(text)
		i.Rank = copy(i.At[:], numbers)
		return i, err
	}
	return orWord("middle", kind[Index]{Syntax{Form: "i,j,k,l"}, read, func(i Index) string { return commas(i.At[:i.Rank]...) }})
}

// Portion is a share of an object, from one of its sides. The zero Portion is none of it.
type Portion struct {
	Side  Side
	Share float64
}

// Side is one of the six that an object has along x, y and z.
type Side uint8

// sideNames start with those that the first view sees.
func sideNames() []string { return strings.Fields("-z -x +y +z +x -y") }

// Sides is how many there are.
const Sides = 6

// Axis returns the one that the side is at an end of, and whether that is its high end.
func (s Side) Axis() (axis int, isHigh bool) {
	name := sideNames()[s]
	return hyper.X + int(name[1]-'x'), name[0] == '+'
}

func (p Portion) String() string { return sideNames()[p.Side] + ":" + parse.Plain(p.Share) }

func portion() kind[Portion] {
	read := func(text string) (p Portion, err error) {
		name, amount, err := parse.Pair(text, ":", "z:0.5")
		if err != nil {
			return p, err
		}
		// With no sign it is the side that the first view sees.
		side := slices.IndexFunc(sideNames(), func(side string) bool { return side == name || side[1:] == name })
		if side < 0 {
			return p, fmt.Errorf("%q is not x, y or z, with or without a sign", name)
		}
		p.Side = Side(side)
		p.Share, err = share().parse(amount)
		return p, err
	}
	return orWord("none", kind[Portion]{Syntax{Form: "SIDE:SHARE"}, read, Portion.String})
}
