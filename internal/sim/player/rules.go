package player

import (
	"errors"
	"fmt"
	"strings"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/sim/world"
)

// Abilities returns what the player may do: all, unless they are in a lesson or a visitor.
func (p *Player) Abilities() action.Ability {
	switch {
	case p.World.Lesson != nil:
		return p.World.Lesson.Offers
	case p.Self.Role == world.Visitor && p.following.id != 0:
		// Their leader may be in the air.
		return action.Travel | action.Turn | action.Author | action.Fly
	case p.Self.Role == world.Visitor:
		// What an author would change of the world is refused as a request.
		return action.Travel | action.Turn | action.Author
	}
	return action.AllAbilities
}

// May reports whether the player has some abilities.
func (p *Player) May(abilities action.Ability) bool { return p.Abilities().Has(abilities) }

// need says which of some abilities the lesson or the host withholds, if any.
func (p *Player) need(abilities action.Ability) error {
	switch lacked := abilities &^ p.Abilities(); {
	case lacked == 0:
		return nil
	case p.Self.Role == world.Visitor && lacked&(action.Fly|action.Goto) != 0:
		return errors.New("a visitor goes on foot, with no flight, YW turn or goto; the host can make you a builder")
	case p.Self.Role == world.Visitor:
		return errVisitor
	case lacked.Has(action.Author):
		return errors.New("a lesson does not allow that")
	case lacked.Has(action.Turn):
		return errors.New("this lesson is played without turning the cut")
	case lacked.Has(action.Travel):
		return errors.New("this lesson is played without travel across the cut")
	case lacked.Has(action.Fly):
		return errors.New("this lesson is played on foot, with no flight and no YW turn")
	case lacked.Has(action.Build):
		return errors.New("this lesson is played without building")
	}
	return errors.New("this lesson does not offer that")
}

// lessonCommands are those that work in a lesson, with what each needs. Those that move the cut are judged by the move.
var lessonCommands = map[string]action.Ability{
	"turn": 0, "normal": 0, "travel": 0, "face": 0, "look": 0, "hold": 0, "wait": 0, "mode": 0, "quality": 0, "weather": 0, "time": 0,
	"get": 0, "where": 0, "mark": 0, "unmark": 0, "marks": 0, "shot": 0, "open": 0, "quit": 0, "blocks": 0, "lesson": 0, "link": 0,
	"body": 0, "bodies": 0, "ray": 0, "within": 0,
	"goto": action.Goto, "follow": action.Travel, "place": action.Build, "brush": action.Build, "sealed": action.Build,
	"grab": action.Handle, "throw": action.Handle, "strike": action.Handle,
}

func (c Command) needs() action.Ability {
	if abilities, isListed := lessonCommands[c.Name()]; isListed {
		return abilities
	}
	return action.Author
}

// checkMove says why a turn and some travel are against the lesson's rules, if they are.
func (p *Player) checkMove(turn hyper.Angles, travels bool) error {
	var abilities action.Ability
	if turn != (hyper.Angles{}) {
		abilities |= action.Turn
	}
	// Around an object everybody flies, and a visitor whom a leader has left on a leaning cut must be able to level it.
	if turn.YW != 0 && p.checkWalking() == nil {
		abilities |= action.Fly
	}
	if travels {
		abilities |= action.Travel
	}
	if turn.XW != 0 && p.World.IsFlat() {
		return errors.New("a flat creature's cut turns only one way")
	}
	return p.need(abilities)
}

// lawfulMove returns those of a step's turn and travel that the lesson allows, and says why if that is not both.
func (p *Player) lawfulMove(turn hyper.Angles, distance float64) (hyper.Angles, float64) {
	if err := p.checkMove(turn, false); err != nil {
		turn, p.motion.turn = hyper.Angles{}, hyper.Angles{}
		p.say(sentenceOf(err))
	}
	if err := p.checkMove(hyper.Angles{}, distance != 0); err != nil {
		distance = 0
		p.say(sentenceOf(err))
	}
	return turn, distance
}

// remarkOn says what has failed in a step, if anything has.
func (p *Player) remarkOn(err error) {
	if err != nil {
		p.say(sentenceOf(err))
	}
}

func sentenceOf(err error) string { return strings.ToUpper(err.Error()[:1]) + err.Error()[1:] }

// flatten turns the keys into those of a creature who can only go left and right.
func (p *Player) flatten(held *action.Held) {
	held[action.Right] = max(held[action.Right], held[action.Forward], held[action.TurnXW])
	held[action.Left] = max(held[action.Left], held[action.Back], held[action.TurnXWBack])
	held[action.Forward], held[action.Back], held[action.TurnXW], held[action.TurnXWBack] = 0, 0, 0, 0
	p.Yaw, p.Pitch, p.motion.drag.XW = 0, 0, 0
}

// hint gives the next one, and after the last goes round again.
func (p *Player) hint() error {
	l := p.World.Lesson
	switch {
	case l == nil:
		return world.ErrNoLesson
	case len(l.Hints) == 0:
		p.say("This lesson has no hints")
	default:
		l.Hinted = l.Hinted%len(l.Hints) + 1
		p.emit(Hint(fmt.Sprintf("Hint %d of %d: %s", l.Hinted, len(l.Hints), l.Hints[l.Hinted-1])))
	}
	return nil
}

// Restart takes the player and their lesson back to its start.
func (p *Player) Restart() error {
	if p.World.Lesson == nil {
		return world.ErrNoLesson
	}
	p.letGo()
	p.journal, p.motion.cuts = journal{}, nil
	return p.World.Restart()
}

func (p *Player) printLesson() error {
	switch l := p.World.Lesson; {
	case l == nil:
		return world.ErrNoLesson
	case l.IsSolved:
		p.print("solved")
	default:
		p.print("unsolved")
	}
	return nil
}
