package player

import (
	"errors"
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/sim/rigid"
	"github.com/hypercut/hypercut/internal/sim/world"
	"github.com/hypercut/hypercut/slice"
)

// Spot is a viewpoint as it is sent.
type Spot struct {
	Eye hyper.Point `json:"eye"`
	// Cut has the angles ZW, XW and YW.
	Cut   [3]hyper.Angle `json:"cut"`
	Yaw   float64        `json:"yaw"`
	Pitch float64        `json:"pitch"`
}

// SpotOf returns a viewpoint's.
func SpotOf(v camera.Viewpoint) Spot {
	a := v.Pose.Angles
	return Spot{v.Pose.Eye, [3]hyper.Angle{a.ZW, a.XW, a.YW}, v.Yaw, v.Pitch}
}

// Viewpoint undoes [SpotOf].
func (s *Spot) Viewpoint() camera.Viewpoint {
	angles := hyper.Angles{ZW: s.Cut[0], XW: s.Cut[1], YW: s.Cut[2]}
	return camera.Viewpoint{Pose: slice.Pose{Eye: s.Eye, Angles: angles}, Yaw: s.Yaw, Pitch: s.Pitch}
}

// Check says what is out of range.
func (s *Spot) Check() error {
	if !s.Eye.InBounds() {
		return errOutside
	}
	if !(math.Abs(s.Yaw) <= 1e6 && math.Abs(s.Pitch) <= 90) {
		return errors.New("a yaw or a pitch is out of range")
	}
	return nil
}

// Stance is what a guest tells the server of themselves, ten times a second while it changes.
type Stance struct {
	Spot
	Flying bool `json:"flying,omitzero"`
	Torch  bool `json:"torch,omitzero"`
	// Holds is the number of a body, which they turn at Spin.
	Holds int            `json:"holds,omitzero"`
	Spin  rigid.Bivector `json:"spin,omitzero"`
	// Follows is the number of a player.
	Follows int `json:"follows,omitzero"`
}

// Stance returns the player's.
func (p *Player) Stance() Stance {
	s := Stance{Spot: SpotOf(p.Viewpoint), Flying: p.Flying, Torch: p.presence.torch != 0, Follows: p.following.id}
	if p.bodyNumbered(p.hand.held) != nil {
		s.Holds, s.Spin = p.hand.held, p.hand.spin
	}
	return s
}

// Check says what is out of range.
func (s *Stance) Check() error {
	for _, rate := range s.Spin {
		if err := within("the spin of what is held", rate, -4*turnRate, 4*turnRate); err != nil {
			return err
		}
	}
	return s.Spot.Check()
}

// LastHandled returns the number of the body that the player has last let go of or struck.
func (p *Player) LastHandled() int { return p.hand.last }

// Drop lets go of a body that the server does not let the player hold.
func (p *Player) Drop() { p.letGo() }

// StandIn is a guest in the server's world. It does not move by itself, but it carries out their requests, keeps their journal,
// carries what they hold and pushes what they walk into.
type StandIn struct{ player Player }

// NewStandIn returns one for a person, who need not be in the company yet.
func NewStandIn(w *world.World, self *world.Person) *StandIn {
	return &StandIn{Player{World: w, Self: self}}
}

// CarryOut is [Player.CarryOut], from where the guest last said that they were. Their history may keep some bytes.
func (s *StandIn) CarryOut(r Request, historyBytes int) (Answer, error) {
	p := &s.player
	p.Viewpoint, p.journal.cells.Share = p.Self.To, historyBytes
	return p.CarryOut(r)
}

// TakeEvents is [Player.TakeEvents].
func (s *StandIn) TakeEvents() []Event { return s.player.TakeEvents() }

// Adopt takes a stance that has been checked.
func (s *StandIn) Adopt(stance *Stance) {
	p := &s.player
	p.Self.Head(stance.Viewpoint())
	p.Viewpoint, p.Flying, p.Self.Torch, p.hand.spin = p.Self.To, stance.Flying, stance.Torch, stance.Spin
	if stance.Holds == p.hand.held {
		return
	}
	p.letGo()
	if stance.Holds != 0 && p.Self.Role != world.Visitor {
		p.remarkOn(withBody(stance.Holds, (*Player).grab)(p))
	}
}

// Holds returns the number of the body that it carries, or 0.
func (s *StandIn) Holds() int { return s.player.Stance().Holds }

// Step follows a step of the world.
func (s *StandIn) Step() {
	p := &s.player
	if p.Self.Role == world.Visitor {
		s.Rest()
		return
	}
	p.Viewpoint = p.Self.Now
	if b := p.bodyNumbered(p.hand.held); b != nil {
		p.carryBody(b)
	}
	if len(p.World.Toys.Bodies()) > 0 {
		p.walkAmongBodies(p.Self.Ago(1).Pose.Eye)
	}
}

// Rest takes it from among the bodies, until its next step.
func (s *StandIn) Rest() { s.player.leaveBodies() }
