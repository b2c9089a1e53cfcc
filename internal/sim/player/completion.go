package player

import (
	"slices"
	"strings"

	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/colormap"
	"github.com/hypercut/hypercut/internal/sim/rigid"
	"github.com/hypercut/hypercut/internal/sim/toys"
)

// Completions returns the words that may go on from the start of a line, in place of its last word, which may be empty.
func (p *Player) Completions(line string) (words []string) {
	typed := strings.Split(strings.TrimLeft(line, " /"), " ")
	last := strings.ToLower(typed[len(typed)-1])
	for _, word := range p.wordsAfter(strings.Fields(strings.Join(typed[:len(typed)-1], " "))) {
		if strings.HasPrefix(strings.ToLower(word), last) {
			words = append(words, word)
		}
	}
	slices.Sort(words)
	return slices.Compact(words)
}

// wordsAfter returns all that may follow some whole ones.
func (p *Player) wordsAfter(before []string) []string {
	if len(before) == 0 || strings.EqualFold(before[0], "help") {
		names := []string{"help"}
		for a, info := range action.Actions {
			if !action.Continuous.Has(action.Action(a)) {
				names = append(names, info.Name)
			}
		}
		for _, c := range Commands {
			names = append(names, c.Name())
		}
		return names
	}
	i := slices.IndexFunc(Commands, func(c Command) bool { return strings.EqualFold(c.Name(), before[0]) })
	if i < 0 || len(before) >= len(strings.Fields(Commands[i].Usage)) {
		return nil
	}
	switch form := strings.Fields(Commands[i].Usage)[len(before)]; {
	case form == "BLOCK":
		return p.World.Edits.Blocks().Names()
	case strings.HasSuffix(form, "NAME") && slices.Contains([]string{"mark", "unmark"}, Commands[i].Name()):
		return p.World.Marks.Names()
	case strings.HasSuffix(form, "NAME") && slices.Contains([]string{"goto", "face"}, Commands[i].Name()):
		return append(p.World.Marks.Names(), p.others()...)
	case strings.HasSuffix(form, "NAME"):
		return append(literals(form), p.others()...)
	case form == "SHAPE":
		return rigid.Names
	case form == "PLANE":
		return toys.Planes
	case form == "PROPERTY":
		return toys.Properties
	case form == "T":
		return HourNames()
	case form == "MAP":
		return colormap.Names()
	case strings.HasPrefix(form, "x") && strings.Contains(form, ","):
		return []string{"~,~,~,~"}
	default:
		return literals(form)
	}
}

// literals returns the words of a form that are typed as they stand, which are those in small letters.
func literals(form string) []string {
	return slices.DeleteFunc(strings.Split(form, "|"), func(word string) bool {
		return word != strings.ToLower(word) || strings.Contains(word, ",")
	})
}

func (p *Player) others() []string {
	return slices.DeleteFunc(p.World.Company.Names(), func(name string) bool { return name == p.Self.Name })
}
