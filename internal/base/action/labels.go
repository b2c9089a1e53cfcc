package action

import (
	"regexp"
	"strings"
	"sync"

	"github.com/hypercut/hypercut/internal/base/event"
)

// Labels say what to press for each action.
type Labels struct {
	Of [ActionCount]string
	// IsTouch is set if they are those of a touch screen.
	IsTouch bool
}

// Labels names each action's first key, or failing that another way to it.
func (b *Bindings) Labels(label func(event.Button) string) *Labels {
	var all Labels
	for a := range ActionCount {
		switch keys := b.Keys(a, label); {
		case len(keys) > 0:
			all.Of[a] = keys[0]
		case len(b[a]) > 0:
			all.Of[a] = label(b[a][0])
		default:
			all.Of[a] = "the command " + Actions[a].Name
		}
	}
	return &all
}

// ForTouch returns them with the page's own buttons in place of keys.
func (l Labels) ForTouch() *Labels {
	l.IsTouch = true
	for a, label := range map[Action]string{
		Left: "stick left", Right: "stick right", Forward: "stick up", Back: "stick down", Up: "Jump", ToggleFlight: "Fly",
		Break: "Break", Place: "Place", Menu: "Menu", Hint: "Hint", Restart: "Again",
	} {
		l.Of[a] = label
	}
	return &l
}

// forFingers rewords what is said of the wheel and the mouse. The longer phrases come first.
var forFingers = strings.NewReplacer(
	"Scroll up", "Move the slider right", "Scroll down", "Move the slider left",
	"Scroll ", "Move the slider ", "scroll ", "move the slider ",
	"{forward}, {left}, {back} and {right}", "the stick", "{left} and {right}", "the stick", "look with the mouse", "drag to look",
	"right-click", "press Place", "A left click", "Break",
)

var usualLabels = sync.OnceValue(func() *Labels { return Defaults().Labels(event.Label) })

var inBraces = regexp.MustCompile(`\{[\w-]+\}`)

// Expand replaces each action's name in braces, such as {ana}, with its label. Nil labels are the usual ones.
func (l *Labels) Expand(text string) string {
	if l == nil {
		l = usualLabels()
	}
	if l.IsTouch {
		text = forFingers.Replace(text)
	}
	return inBraces.ReplaceAllStringFunc(text, func(word string) string {
		if a, ok := Named(word[1 : len(word)-1]); ok {
			return l.Of[a]
		}
		return word
	})
}
