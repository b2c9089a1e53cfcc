package menu

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/event"
	"github.com/hypercut/hypercut/internal/shell/ui"
)

// keysPage is the state of the settings' page.
type keysPage struct {
	tab int
	// waiting is the action that the next button is for, or nil.
	waiting *action.Action
}

func (s *Screens) layOutKeys(c *ui.Column) {
	for _, topic := range action.Topics {
		c.Section(string(topic))
		next := c.Rows(20)
		for a := range action.ActionCount {
			info := &action.Actions[a]
			if info.Topic != topic {
				continue
			}
			keys := cmp.Or(strings.Join(s.Game.Bindings().Keys(a, s.Game.Label), " or "), "no key")
			if s.keys.waiting != nil && *s.keys.waiting == a {
				keys = "press a button"
			}
			s.when(c.Entry(next(), info.Title, keys, "Choose it, and press its new key or button."), sure(func() {
				s.keys.waiting, s.Message = &a, "Press the new key or button for "+info.Title+". Esc leaves it as it is."
			}))
		}
	}
	c.Section("")
	s.when(c.Button(c.Rows(15)(), "Use the usual keys", ""), func() error { return s.Game.Bind(action.Defaults()) })
}

// takeKey gives a button to the action that is waiting for one, and reports whether there is such.
func (s *Screens) takeKey(e event.Event) bool {
	if s.keys.waiting == nil || e.Kind != event.Press {
		return s.keys.waiting != nil && !e.LetsGo()
	}
	a, bindings := *s.keys.waiting, *s.Game.Bindings()
	s.keys.waiting, s.Message = nil, ""
	if e.Button == "esc" {
		return true
	}
	// A key takes the place of the action's keys, and a gamepad's button that of its buttons.
	bindings[a] = slices.DeleteFunc(slices.Clone(bindings[a]), func(b event.Button) bool { return event.IsPad(b) == event.IsPad(e.Button) })
	losers := bindings.Bind(a, e.Button)
	label := s.Game.Label(e.Button)
	if slices.Contains(losers, action.Menu) && len(bindings.Keys(action.Menu, s.Game.Label)) == 0 {
		s.Message = label + " is the menu's only key, so it stays that."
		return true
	}
	s.Message = fmt.Sprintf("%s is now %s.", action.Actions[a].Title, label)
	for _, loser := range losers {
		left := cmp.Or(strings.Join(bindings.Keys(loser, s.Game.Label), " or "), "no key")
		s.Message += fmt.Sprintf(" That was the key for %s, which now has %s.", action.Actions[loser].Title, left)
	}
	s.when(true, func() error { return s.Game.Bind(&bindings) })
	return true
}
