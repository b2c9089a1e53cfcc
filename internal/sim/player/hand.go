package player

import (
	"fmt"
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/sim/rigid"
	"github.com/hypercut/hypercut/internal/sim/toys"
	"github.com/hypercut/hypercut/slice"
)

// hand is what the player is doing with bodies. It knows them by their numbers, since any may be removed meanwhile, and 0 is none.
type hand struct {
	held, followed int
	// last is the one that they last let go of or struck.
	last int
	// distance is how far ahead the held one is carried, and spin how it is turned.
	distance float64
	spin     rigid.Bivector
	// aimed is the one that is being wound up at, and wound for how many steps.
	aimed, wound int
	repeater     repeater
}

const (
	// windSteps is how long a throw takes to wind up fully.
	windSteps = 70
	// These are the speeds of the least and the most throw, and of a strike.
	gentlestThrow, hardestThrow   = 7, 32
	gentlestStrike, hardestStrike = 1.5, 18
	// A carried body closes on its place at this rate a second, at up to carrySpeed, and turns at turnRate.
	carryRate, carrySpeed, turnRate = 16, 30, 1.8
	// farthestGrab is how far off the player can take a body, and how far from its place one slips out of their hand.
	farthestGrab = 14
)

// bodyNumbered returns nil if there is none.
func (p *Player) bodyNumbered(id int) *toys.Body {
	if id == 0 {
		return nil
	}
	b, _ := p.World.Toys.Body(id)
	return b
}

// Held returns the body in the player's hand, and Followed the one that the cut keeps through. Either may be nil.
func (p *Player) Held() (held, followed *toys.Body) {
	return p.bodyNumbered(p.hand.held), p.bodyNumbered(p.hand.followed)
}

// Wound returns how far a throw or a strike is wound up, from 0 to 1.
func (p *Player) Wound() float64 { return min(float64(p.hand.wound)/windSteps, 1) }

// Aimed returns the body under the crosshair, if no cell is in front of it.
func (p *Player) Aimed(pose slice.Pose) *toys.Body {
	if len(p.World.Toys.Bodies()) == 0 || !p.May(action.Handle) {
		return nil
	}
	cut := pose.Cut()
	from, way := p.LineOfSight(pose)
	b, _, _ := p.World.Toys.Cast(from.Eye, cut.Lift(way), max(p.Reach(), farthestGrab))
	return b
}

// use is the right button: it puts down, picks up, takes a new toy or places a block.
func (p *Player) use() error {
	aimed := p.Aimed(p.Pose)
	switch {
	case p.bodyNumbered(p.hand.held) != nil:
		p.letGo()
	case aimed != nil && aimed.Held:
		p.say("Somebody else holds it")
	case aimed != nil && !aimed.State().Fixed:
		if err := p.grab(aimed); err != nil {
			p.say("It can be struck, but not picked up")
		}
	case p.Tools.ToyBox:
		return p.takeToy(p.Tools.Toy)
	case aimed == nil:
		return p.build(action.Place)
	}
	return nil
}

// swing is the left button: it starts to wind up a throw or a strike, or breaks a block.
func (p *Player) swing() error {
	h, aimed := &p.hand, p.Aimed(p.Pose)
	switch {
	case p.bodyNumbered(h.held) != nil:
		h.aimed, h.wound = h.held, 0
	case aimed != nil && !aimed.State().Fixed:
		h.aimed, h.wound = aimed.ID, 0
	case aimed == nil && !p.Tools.ToyBox:
		return p.build(action.Break)
	}
	return nil
}

func (p *Player) checkFree(b *toys.Body) error {
	if b.Held && b.ID != p.hand.held {
		return fmt.Errorf("somebody else holds body %d", b.ID)
	}
	return nil
}

func (p *Player) grab(b *toys.Body) error {
	if err := p.checkFree(b); err != nil {
		return err
	}
	distance := b.Position().Sub(p.Pose.Eye).Len()
	switch {
	case b.State().Fixed || b.NoGrab:
		return fmt.Errorf("body %d cannot be picked up", b.ID)
	case distance > farthestGrab+b.Shape().Radius():
		return fmt.Errorf("body %d is %.0f cells away, and a hand reaches %d", b.ID, distance, farthestGrab)
	}
	p.letGo()
	p.World.Toys.System().Carry(b.Body, hyper.Vec{}, rigid.Bivector{})
	// The cut cannot keep through what keeps to the cut.
	if p.hand.followed == b.ID {
		p.hand.followed = 0
	}
	p.hand.held, p.hand.distance = b.ID, carryDistance(b.Shape())
	return nil
}

func carryDistance(shape *rigid.Shape) float64 { return 1.6 + 1.5*shape.Radius() }

// ahead returns the way that the player looks, in the lattice.
func (p *Player) ahead() hyper.Vec {
	cut := p.Pose.Cut()
	forward, _, _ := p.Axes()
	return cut.Lift(forward)
}

// takeToy puts a new one in the player's hand, short of any wall.
func (p *Player) takeToy(kind int) error {
	shape := toys.Box[kind].Shape()
	_, room, _ := p.World.Toys.Cast(p.Pose.Eye, p.ahead(), carryDistance(&shape)+shape.Radius())
	at := p.Pose.Eye.Add(p.ahead().Scale(max(room-shape.Radius(), room/2)))
	return p.askThen(TakeToy{kind, at}, func(a Answer) error {
		p.showCells()
		return withBody(a.Toy, (*Player).grab)(p)
	})
}

// letGo releases what is held.
func (p *Player) letGo() {
	b := p.bodyNumbered(p.hand.held)
	p.hand.held, p.hand.aimed, p.hand.wound = 0, 0, 0
	if b == nil {
		return
	}
	b.Held, p.hand.last = false, b.ID
}

// stepHand carries what is held, and winds up a throw or lets it go. It takes the keys that turn a held body from those that are held.
func (p *Player) stepHand(held *action.Held) {
	p.keepBuilding(held)
	h := &p.hand
	if b := p.bodyNumbered(h.held); b != nil {
		h.spin = p.takeSpin(held)
		p.carryBody(b)
	}
	aimed := p.bodyNumbered(h.aimed)
	if aimed != nil && held.Has(action.Break) {
		h.wound++
		return
	}
	// The speed grows slowly at first, where a small difference matters most.
	power := p.Wound() * (0.4 + 0.6*p.Wound())
	switch {
	case aimed == nil:
	case h.aimed == h.held:
		p.remarkOn(p.Ask(Throw{gentlestThrow + power*(hardestThrow-gentlestThrow)}))
	default:
		p.remarkOn(p.Ask(Strike{aimed.ID, gentlestStrike + power*(hardestStrike-gentlestStrike)}))
	}
	h.aimed, h.wound = 0, 0
}

// takeSpin returns the spin that the keys which turn the cut give a held body: through the normal, or with Sprint within the cut.
func (p *Player) takeSpin(held *action.Held) rigid.Bivector {
	cut := p.Pose.Cut()
	f, r, u := p.Axes()
	forward, right, up, normal := cut.Lift(f), cut.Lift(r), cut.Lift(u), cut.Frame().N
	planes := [3][2]hyper.Vec{{forward, normal}, {right, normal}, {up, normal}}
	if held.Has(action.Sprint) {
		planes = [3][2]hyper.Vec{{up, forward}, {right, forward}, {up, right}}
	}
	var spin rigid.Bivector
	for i, keys := range [...][2]action.Action{
		{action.TurnZW, action.TurnZWBack}, {action.TurnXW, action.TurnXWBack}, {action.TurnYW, action.TurnYWBack},
	} {
		spin = spin.Plus(planes[i][0].Scale(turnRate*held.Axis(keys[0], keys[1])), planes[i][1])
		held[keys[0]], held[keys[1]] = 0, 0
	}
	return spin
}

func (p *Player) carryBody(b *toys.Body) {
	toPlace := p.Pose.Eye.Add(p.ahead().Scale(p.hand.distance)).Sub(b.Position())
	if toPlace.Len() > farthestGrab+b.Shape().Radius() || b.State().Fixed {
		p.letGo()
		p.emit(Warning("What you held is left behind"))
		return
	}
	p.World.Toys.System().Carry(b.Body, toPlace.Scale(min(carryRate, carrySpeed/toPlace.Len())), p.hand.spin)
}

// toggleFollow follows the body under the crosshair, or else the last one that was thrown, or stops.
func (p *Player) toggleFollow() error {
	b := p.Aimed(p.Pose)
	if b == nil || b.State().Fixed {
		b = p.bodyNumbered(p.hand.last)
	}
	switch {
	case p.Locked:
		return errLocked
	case p.bodyNumbered(p.hand.followed) != nil:
		p.hand.followed = 0
		p.say("The cut stays here")
	case b == nil || b.Held:
		p.say("Look at a body, or throw one, to follow it")
	default:
		p.hand.followed = b.ID
		p.say("The cut keeps through the " + b.Shape().Name())
	}
	return nil
}

// follow takes the cut to a body at once, and keeps it there.
func (p *Player) follow(b *toys.Body) error {
	if b.Held {
		p.letGo()
	}
	cut := p.Pose.Cut()
	if err := p.jumpCut(p.Pose.Travel(hyper.ToFixed(cut.Distance(b.Position())))); err != nil {
		return err
	}
	p.hand.followed = b.ID
	p.lookAlong(cut.Project(b.Position().Sub(p.Pose.Eye)))
	return nil
}

// followDistance returns how far a step travels to keep a body in the cut, once that has made a turn.
func (p *Player) followDistance(b *toys.Body, turn hyper.Angles) float64 {
	// A walker must meet the walls on the way.
	most := 0.3
	if p.Flying {
		most += b.State().Velocity.Len()*StepSeconds + turn.Size()*b.Position().Sub(p.Pose.Eye).Len()
	}
	cut := p.turned(turn).Cut()
	distance := cut.Distance(b.Position())
	if math.Abs(distance) < 1e-4 {
		return 0
	}
	return min(max(distance, -most), most)
}

func (p *Player) removeAimed() error {
	b, _ := p.Held()
	if b == nil {
		b = p.Aimed(p.Pose)
	}
	if b == nil || b.Owner == toys.Script || b.Owner == toys.Visit && b.State().Fixed {
		p.say("There is no toy to put away")
		return nil
	}
	p.letGo()
	return p.Ask(Remove{b.ID, NewStep})
}
