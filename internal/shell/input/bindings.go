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
		for name := range strings.FieldsSeq(info.Buttons) {
			b[a] = append(b[a], Button(name))
		}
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

// Help describes the keys and the mouse, with buttons named by label.
func (b *Bindings) Help(label func(Button) string) []HelpRow {
	rows := []HelpRow{
		{"Wheel, Alt + wheel", "turn the cut in ZW, in YW"},
		{"Shift + wheel, sideways scroll", "turn the cut in XW"},
		{"Left drag, right drag", "orbit an object, go nearer"},
	}
	var keys []string
	for a, info := range Actions {
		var names []string
		for _, button := range b[a] {
			if !strings.HasPrefix(string(button), "pad-") {
				names = append(names, label(button))
			}
		}
		if len(names) > 0 {
			keys = append(keys, strings.Join(names, " or "))
		}
		if info.Help != "" && len(keys) > 0 {
			rows, keys = append(rows, HelpRow{strings.Replace(strings.Join(keys, ", "), "1, 2, 3, 4, 5, 6, 7, 8", "1 to 8", 1), info.Help}), nil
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
