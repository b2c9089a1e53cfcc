package config

import (
	"errors"
	"fmt"
	"image/color"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hypercut/hypercut/internal/base/parse"
)

// Part is one of the four kinds that bound a polytope.
type Part uint8

// The parts, by their number of dimensions.
const (
	Vertex Part = iota
	Edge
	Face
	Cell
)

// FillRule says what is inside a surface that crosses itself.
type FillRule uint8

// The rules: what lies under an odd number of facets, or all that cannot be reached from outside.
const (
	OddFill FillRule = iota
	SolidFill
)

// Colouring says which of a polytope's cells share a colour.
type Colouring uint8

// The colourings.
const (
	ByCell Colouring = iota
	ByKind
	// ByLayer goes by how a facet leans to the cut, so lattice cells, which are the same for every cut, go ByCell instead.
	ByLayer
)

// HiddenStyle is how an edge is drawn where a solid hides it.
type HiddenStyle uint8

// The styles.
const (
	LeftOut HiddenStyle = iota
	Dashed
)

func colour() kind[color.NRGBA] {
	return kind[color.NRGBA]{
		Syntax: Syntax{Form: "RRGGBB"},
		parse: func(text string) (color.NRGBA, error) {
			digits := strings.TrimPrefix(text, "#")
			v, err := strconv.ParseUint(digits, 16, 24)
			if err != nil || len(digits) != 6 {
				return color.NRGBA{}, fmt.Errorf("%q is not six hexadecimal digits, such as ffffff for white", text)
			}
			return color.NRGBA{uint8(v >> 16), uint8(v >> 8), uint8(v), 255}, nil
		},
		format: func(c color.NRGBA) string { return fmt.Sprintf("%02x%02x%02x", c.R, c.G, c.B) },
	}
}

// share is a number from 0 to 1, which may be written as a fraction.
func share() kind[float64] {
	k := number("SHARE", 0, 1)
	decimal := k.parse
	k.parse = func(text string) (float64, error) {
		over, under, isFraction := strings.Cut(text, "/")
		if !isFraction {
			return decimal(text)
		}
		numerator, overErr := parse.Number(over, 0, 1e9)
		denominator, underErr := parse.Number(under, 1e-9, 1e9)
		if overErr != nil || underErr != nil || numerator > denominator {
			return 0, fmt.Errorf("%q is not a fraction from 0 to 1", text)
		}
		return numerator / denominator, nil
	}
	return k
}

// MaxTiles is the most pictures on a sheet.
const MaxTiles = 256

// Depths are shares of the way through an object. None stands for a polytope's layers of vertices.
type Depths []float64

func stops() kind[Depths] {
	const vertices = "vertices"
	read := func(text string) (depths Depths, err error) {
		if strings.EqualFold(text, vertices) {
			return nil, nil
		}
		for field := range strings.SplitSeq(text, ",") {
			depth, err := share().parse(strings.TrimSpace(field))
			if err != nil {
				return nil, fmt.Errorf("%w; give %s, or depths such as 1/4,0.5", err, vertices)
			}
			depths = append(depths, depth)
		}
		if len(depths) > MaxTiles {
			return nil, fmt.Errorf("there are %d depths, and the limit is %d", len(depths), MaxTiles)
		}
		return depths, nil
	}
	format := func(depths Depths) string {
		if depths == nil {
			return vertices
		}
		return commas(depths...)
	}
	return kind[Depths]{Syntax{Form: "vertices|A,B,..."}, read, format}
}

// maxLabel is the most characters in a tile's label.
const maxLabel = 80

func labels() kind[[]string] {
	read := func(text string) (all []string, err error) {
		if !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl) {
			return nil, errors.New("a label is one line of text")
		}
		for label := range strings.SplitSeq(text, ";") {
			if utf8.RuneCountInString(label) > maxLabel {
				return nil, fmt.Errorf("a label has at most %d characters; semicolons part them", maxLabel)
			}
			all = append(all, strings.TrimSpace(label))
		}
		return all, nil
	}
	return kind[[]string]{Syntax{Form: "A;B;..."}, read, func(all []string) string { return strings.Join(all, ";") }}
}
