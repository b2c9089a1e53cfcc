package config

import (
	"errors"
	"fmt"
	"image"
	"strconv"
	"strings"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/parse"
)

// Syntax is how a setting's value is written.
type Syntax struct {
	// Form stands for the value in the help. A switch has none.
	Form string
	// Range is in words, and empty if the help or the form says it.
	Range string
	// Low and High bound a plain number.
	Low, High float64
	// Choices are the words that the value may be, and IsPath is set if it may be a file's name.
	Choices []string
	IsPath  bool
	// warn, if set, returns a warning for a value that may not be what was meant.
	warn func(text string) string
}

// kind is a type of value with its range. Kinds are made by functions, because a setting that waited for a variable
// to be initialised would be declared out of its order.
type kind[T any] struct {
	Syntax
	parse  func(string) (T, error)
	format func(T) string
}

func onOff() kind[bool] {
	return kind[bool]{
		parse: func(text string) (bool, error) {
			i, err := parse.Choice(text, "false", "true")
			return i == 1, err
		},
		format: strconv.FormatBool,
	}
}

func number(form string, low, high float64) kind[float64] {
	return kind[float64]{
		Syntax: Syntax{Form: form, Range: parse.Plain(low) + " to " + parse.Plain(high), Low: low, High: high},
		parse:  func(text string) (float64, error) { return parse.Number(text, low, high) },
		format: parse.Plain,
	}
}

func whole[T int | int64 | uint32](form string, low, high T) kind[T] {
	return kind[T]{
		Syntax: Syntax{Form: form, Range: fmt.Sprint(low, " to ", high), Low: float64(low), High: float64(high)},
		parse: func(text string) (T, error) {
			v, err := parse.Integer(text, int64(low), int64(high))
			return T(v), err
		},
		format: func(v T) string { return fmt.Sprint(v) },
	}
}

// oneOf is an enumeration whose values index its names.
func oneOf[T ~uint8](form string, names ...string) kind[T] {
	last := len(names) - 1
	return kind[T]{
		Syntax: Syntax{Form: form, Range: strings.Join(names[:last], ", ") + " or " + names[last], Choices: names},
		parse: func(text string) (T, error) {
			i, err := parse.Choice(text, names...)
			return T(i), err
		},
		format: func(v T) string { return names[v] },
	}
}

// checked is text that some function accepts.
func checked(form string, check func(string) error) kind[string] {
	return kind[string]{
		Syntax: Syntax{Form: form},
		parse:  func(text string) (string, error) { return text, check(text) },
		format: func(text string) string { return text },
	}
}

func name(form string) kind[string] {
	return checked(form, func(text string) error {
		if text == "" {
			return errors.New("the name is empty")
		}
		return nil
	})
}

// path is a file's name, which must have one of the extensions if there are any.
func path(form string, extensions ...string) kind[string] {
	k := name(form)
	if len(extensions) > 0 {
		k = checked(form, func(text string) error { return parse.FileName(text, extensions...) })
	}
	k.IsPath = true
	return k
}

func angle() kind[hyper.Angle] {
	return kind[hyper.Angle]{
		Syntax: Syntax{Form: "A", warn: parse.MeantDegrees},
		parse:  parse.Angle,
		format: parse.FormatAngle,
	}
}

func length() kind[hyper.Fixed] {
	return kind[hyper.Fixed]{Syntax: Syntax{Form: "D"}, parse: parse.Length, format: hyper.Fixed.String}
}

// pair is two whole numbers, like example, with the form's second letter between them.
func pair(form, example string, low, high int) kind[image.Point] {
	separator, part := form[1:2], whole("", low, high)
	return kind[image.Point]{
		Syntax: Syntax{Form: form, Range: "each " + part.Range},
		parse: func(text string) (p image.Point, err error) {
			first, second, err := parse.Pair(text, separator, example)
			if err != nil {
				return p, err
			}
			if p.X, err = part.parse(first); err != nil {
				return p, err
			}
			p.Y, err = part.parse(second)
			return p, err
		},
		format: func(p image.Point) string { return fmt.Sprintf("%d%s%d", p.X, separator, p.Y) },
	}
}

// list is as many values as form has, with commas between.
func list[T any](form string, read func(fields []string) (T, error), format func(T) string) kind[T] {
	return kind[T]{
		Syntax: Syntax{Form: form},
		parse: func(text string) (v T, err error) {
			fields, err := parse.Fields(text, form)
			if err != nil {
				return v, err
			}
			return read(fields)
		},
		format: format,
	}
}

// commas writes some numbers with commas between.
func commas(numbers ...float64) string {
	words := make([]string, len(numbers))
	for i, v := range numbers {
		words[i] = parse.Plain(v)
	}
	return strings.Join(words, ",")
}
