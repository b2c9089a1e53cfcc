package action

import (
	"regexp"
	"sync"

	"github.com/hypercut/hypercut/internal/base/event"
)

// Labels say what to press for each action.
type Labels [ActionCount]string

// Labels names each action's first key, or failing that another way to it.
func (b *Bindings) Labels(label func(event.Button) string) *Labels {
	var all Labels
	for a := range ActionCount {
		switch keys := b.Keys(a, label); {
		case len(keys) > 0:
			all[a] = keys[0]
		case len(b[a]) > 0:
			all[a] = label(b[a][0])
		default:
			all[a] = "the command " + Actions[a].Name
		}
	}
	return &all
}

var usualLabels = sync.OnceValue(func() *Labels { return Defaults().Labels(event.Label) })

var inBraces = regexp.MustCompile(`\{[\w-]+\}`)

// Expand replaces each action's name in braces, such as {ana}, with its label. Nil labels are the usual ones.
func (l *Labels) Expand(text string) string {
	if l == nil {
		l = usualLabels()
	}
	return inBraces.ReplaceAllStringFunc(text, func(word string) string {
		if a, ok := Named(word[1 : len(word)-1]); ok {
			return l[a]
		}
		return word
	})
}
