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

// Bind gives an action a button more, and returns the actions that it has taken that from.
func (b *Bindings) Bind(a Action, button event.Button) (losers []Action) {
	for other := range ActionCount {
		if at := slices.Index(b[other], button); at >= 0 && a.Clashes(other) {
			b[other] = slices.Delete(slices.Clone(b[other]), at, at+1)
			if other != a {
				losers = append(losers, other)
			}
		}
	}
	b[a] = append(slices.Clone(b[a]), button)
	return losers
}

// Keys returns the labels of an action's buttons, without a gamepad's.
func (b *Bindings) Keys(a Action, label func(event.Button) string) (names []string) {
	for _, button := range b[a] {
		if !event.IsPad(button) {
			names = append(names, label(button))
		}
	}
	return names
}

// HelpRow is a line of help.
type HelpRow struct{ Keys, Does string }

// unbound is the help for what no action stands for.
var unbound = []struct {
	HelpRow
	topic Topic
	where Worlds
	needs Ability
}{
	{HelpRow{"Wheel", "turn the cut through the fourth dimension, in ZW"}, Basics, Anywhere, Turn},
	{HelpRow{"Mouse", "look"}, Basics, Outdoors, 0},
	{HelpRow{"Left drag, right drag", "orbit an object, go nearer"}, Basics, Object, 0},
	{HelpRow{"Shift + wheel", "turn the cut in XW, as a sideways scroll does too"}, Turning, Anywhere, Turn},
	{HelpRow{"Alt + wheel", "turn the cut in YW"}, Turning, Anywhere, Turn | Fly},
}

// Help describes the keys and the mouse of a topic in some worlds, for a player with some abilities.
func (b *Bindings) Help(topic Topic, in Worlds, able Ability, label func(event.Button) string) (rows []HelpRow) {
	for _, row := range unbound {
		if row.topic == topic && row.where&in != 0 && able.Has(row.needs) {
			rows = append(rows, row.HelpRow)
		}
	}
	var keys []string
	for a, info := range Actions {
		if info.Topic != topic || info.Where&in == 0 || !able.Has(Action(a).Needs()) {
			continue
		}
		names := b.Keys(Action(a), label)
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
