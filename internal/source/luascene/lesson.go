package luascene

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/parse"
)

// Lesson is what a scene that is one says of itself. Its texts are each one line.
type Lesson struct {
	// Moral is shown once it is solved.
	Title, Goal, Moral string
	Hints              []string
	Offers             action.Ability
	// IsFlat makes the player a flat creature, for whom there is no x.
	IsFlat bool
	Hour   float64
}

// maxListed is the most items in a list of a lesson's.
const maxListed = 10

// declareLesson is lesson{...}.
func (s *script) declareLesson(l *lua.LState) int {
	fields := l.CheckTable(1)
	if s.Lesson != nil || s.running.Load() != 0 {
		l.RaiseError("a scene calls lesson once, and outside its handlers")
	}
	lesson := &Lesson{Hour: config.TimeOfDay.Default}
	for key, value := fields.Next(lua.LNil); key != lua.LNil; key, value = fields.Next(key) {
		lesson.set(l, key.String(), value)
	}
	if lesson.Title == "" || lesson.Goal == "" {
		l.RaiseError("a lesson has a title and a goal")
	}
	if lesson.IsFlat && !(action.Travel | action.Turn).Has(lesson.Offers) {
		l.RaiseError("a flat lesson offers only travel and turn")
	}
	s.Lesson = lesson
	return 0
}

func (lesson *Lesson) set(l *lua.LState, field string, value lua.LValue) {
	switch field {
	case "title":
		lesson.Title = textOf(l, 1, value)
	case "goal":
		lesson.Goal = textOf(l, 1, value)
	case "moral":
		lesson.Moral = textOf(l, 1, value)
	case "hints":
		lesson.Hints = textsOf(l, field, value)
	case "offers":
		for _, name := range textsOf(l, field, value) {
			i, err := parse.Choice(name, action.Offers...)
			if err != nil {
				l.RaiseError("a lesson's offers: %v", err)
			}
			lesson.Offers |= 1 << i
		}
	case "flat":
		if value.Type() != lua.LTBool {
			l.RaiseError("a lesson's flat is true or false")
		}
		lesson.IsFlat = value == lua.LTrue
	case "hour":
		hour, err := config.TimeOfDay.Parse(textOf(l, 1, value))
		if err != nil {
			l.RaiseError("a lesson's hour: %v", err)
		}
		lesson.Hour = hour
	default:
		l.RaiseError("a lesson has no %q, but a title, goal, moral, hints, offers, flat and hour", field)
	}
}

func textsOf(l *lua.LState, field string, value lua.LValue) (texts []string) {
	list, isList := value.(*lua.LTable)
	if !isList || list.Len() > maxListed {
		l.RaiseError("a lesson's %s are a list of up to %d texts, in braces", field, maxListed)
	}
	for i := range list.Len() {
		texts = append(texts, textOf(l, 1, list.RawGetInt(i+1)))
	}
	return texts
}
