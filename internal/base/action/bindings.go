package action

import (
	"slices"
	"strings"

	"github.com/hypercut/hypercut/internal/base/event"
)

// Bindings are the buttons of each action.
type Bindings [ActionCount][]event.Button

// Defaults returns the table's own buttons.
func Defaults() *Bindings {
	var b Bindings
	for a, info := range Actions {
		for name := range strings.FieldsSeq(info.Buttons) {
			b[a] = append(b[a], event.Button(name))
		}
	}
	return &b
}

// Of returns what a button does while it is held.
func (b *Bindings) Of(button event.Button) (s Set) {
	for a, buttons := range b {
		if slices.Contains(buttons, button) {
			s = s.With(Action(a))
		}
	}
	return s
}

// HelpRow is a line of help.
type HelpRow struct{ Keys, Does string }

// Help describes the keys and the mouse, with buttons named by label. It has the actions that are wanted.
func (b *Bindings) Help(label func(event.Button) string, wanted func(Action) bool) []HelpRow {
	rows := []HelpRow{
		{"Wheel, Alt + wheel", "turn the cut in ZW, in YW"},
		{"Shift + wheel, sideways scroll", "turn the cut in XW"},
		{"Left drag, right drag", "orbit an object, go nearer"},
	}
	var keys []string
	for a, info := range Actions {
		if !wanted(Action(a)) {
			continue
		}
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
			list := strings.Replace(strings.Join(keys, ", "), "1, 2, 3, 4, 5, 6, 7, 8", "1 to 8", 1)
			if strings.ContainsAny(strings.Join(keys, ""), ",.;") {
				// A comma would pass for one of these keys.
				list = strings.Join(keys, "   ")
			}
			rows = append(rows, HelpRow{list, info.Help})
			keys = nil
		}
	}
	return rows
}
