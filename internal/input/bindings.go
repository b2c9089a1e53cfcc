package input

import (
	"slices"
	"strings"
)

// Bindings are the buttons of each action.
type Bindings [ActionCount][]Button

// Defaults returns the table's own buttons.
func Defaults() *Bindings {
	var b Bindings
	for a, info := range Actions {
		b[a] = info.Buttons
	}
	return &b
}

// actions returns what a button does.
func (b *Bindings) actions(button Button) (s Set) {
	for a, buttons := range b {
		if slices.Contains(buttons, button) {
			s = s.With(Action(a))
		}
	}
	return s
}

// HelpRow is a line of help.
type HelpRow struct{ Keys, Does string }

// Help describes the controls, with buttons named by label.
func (b *Bindings) Help(label func(Button) string) []HelpRow {
	rows := []HelpRow{
		{"Wheel", "turn the cut in ZW"},
		{"Shift + wheel, sideways scroll", "turn the cut in XW"},
	}
	var keys []string
	for a, info := range Actions {
		var names []string
		for _, button := range b[a] {
			names = append(names, label(button))
		}
		if keys = append(keys, strings.Join(names, " or ")); info.Help != "" {
			rows, keys = append(rows, HelpRow{strings.Join(keys, ", "), info.Help}), nil
		}
	}
	return rows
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
