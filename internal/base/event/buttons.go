package event

import (
	"fmt"
	"slices"
	"strings"
)

// Buttons returns the names of all that can be bound.
func Buttons() []string {
	names := strings.Fields(`space tab esc enter backspace delete insert home end page-up page-down up down left right caps-lock
		left-shift left-ctrl left-alt right-shift right-ctrl right-alt mouse-left mouse-right mouse-middle mouse-4 mouse-5`)
	names = append(names, strings.Split("abcdefghijklmnopqrstuvwxyz0123456789',-./;=[\\]`", "")...)
	for i := range 12 {
		names = append(names, fmt.Sprint("f", i+1))
	}
	for _, b := range slices.Concat(PadButtons[:], analogue[:]) {
		names = append(names, string(b))
	}
	return names
}

// Label returns a button's name as it is printed on a US keyboard.
func Label(b Button) string {
	if len(b) == 1 {
		return strings.ToUpper(string(b))
	}
	if side, ok := strings.CutPrefix(string(b), "mouse-"); ok {
		b = Button(side + "-mouse")
	}
	words := strings.Split(string(b), "-")
	for i, w := range words {
		words[i] = strings.ToUpper(w[:1]) + w[1:]
	}
	return strings.Join(words, " ")
}
