package player

import (
	"errors"
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/sim/world"
	"github.com/hypercut/hypercut/internal/source/catalog"
)

// following is whose cut the player keeps to.
type following struct {
	// id is 0 if it is their own.
	id int
	// lead is the host's last call that they have heeded.
	lead world.Lead
}

// Leash is how far a follower may be from their leader before they are brought along.
const Leash = 32

// Leader returns whom the player follows, or nil.
func (p *Player) Leader() *world.Person { return p.World.Company.Numbered(p.following.id) }

// FollowPlayer gives the player another's cut, until they turn or travel for themselves.
func (p *Player) FollowPlayer(leader *world.Person) error {
	switch {
	case p.Locked:
		return errLocked
	case leader == p.Self:
		return errors.New("that is you")
	}
	p.rememberCut(p.Pose)
	p.following.id, p.hand.followed, p.motion.turn = leader.ID, 0, hyper.Angles{}
	p.say("You have " + leader.Name + "'s cut. Turn or travel to have your own again")
	return nil
}

// FacePlayer eases the cut round to pass through another, and looks at them.
func (p *Player) FacePlayer(other *world.Person) error {
	return p.FacePoint(other.Name, other.To.Pose.Eye)
}

// withAimedPlayer calls a function with the other player who shows nearest to the middle of the view.
func (p *Player) withAimedPlayer(f func(*world.Person) error) error {
	cut := p.Pose.Cut()
	forward, _, _ := p.Axes()
	var aimed *world.Person
	best := math.Inf(-1)
	for _, other := range p.World.Company.People {
		way := cut.Project(other.To.Pose.Eye.Sub(p.Pose.Eye))
		if nearness := way.Dot(forward) / (way.Len() + 1e-9); other != p.Self && nearness > best {
			aimed, best = other, nearness
		}
	}
	if aimed == nil {
		return errors.New("nobody else is here; the menu's Invite lets others in")
	}
	return f(aimed)
}

// StopFollowing leaves the player on the cut that they have.
func (p *Player) StopFollowing() {
	p.following.id = 0
	p.say("You have your own cut again")
}

// CatchUp brings a player who takes no steps, as a script's, up to all that has been heard of the others.
func (p *Player) CatchUp() {
	for _, other := range p.World.Company.People {
		other.Jump(other.To)
	}
	p.heedOthers()
}

// heedOthers does what the host has called for, and keeps to the leader's cut.
func (p *Player) heedOthers() {
	c := &p.World.Company
	if p.Self.Role == world.Visitor {
		p.SetEditing(false)
		p.letGo()
	}
	if before := p.following.lead; before != c.Lead {
		p.following.lead = c.Lead
		if leader := c.Numbered(c.Lead.ID); leader != nil && leader != p.Self {
			p.remarkOn(p.FollowPlayer(leader))
		} else if p.following.id != 0 {
			p.StopFollowing()
		}
	}
	if p.following.id == 0 {
		return
	}
	if leader := p.Leader(); leader != nil {
		p.keepWith(leader.Now)
	} else {
		p.StopFollowing()
	}
}

// keepWith carries the player round with a leader's cut, so that each stays where the other sees them. An object turns about its centre.
func (p *Player) keepWith(leader camera.Viewpoint) {
	own, wanted := p.Pose.Cut(), leader.Pose.Cut()
	offset := own.Project(p.Pose.Eye.Sub(leader.Pose.Eye))
	_, isObject := p.World.Source.(catalog.Object)
	switch {
	case !isObject && p.Pose.Eye.Sub(leader.Pose.Eye).Len() > Leash:
		p.comeTo(leader)
		return
	case own == wanted:
		return
	case isObject:
		offset = wanted.Project(p.turned(leader.Pose.Angles.Sub(p.Pose.Angles)).Eye.Sub(leader.Pose.Eye))
	}
	if pose := leader.Pose.Walk(offset); pose.Eye.InBounds() {
		p.Pose = pose
		p.standClear()
	}
}

// Apart returns how far apart two places are along the ground.
func Apart(a, b hyper.Point) float64 {
	way := a.Sub(b)
	way[hyper.Y] = 0
	return way.Len()
}

// GoToPlayer stands the player before another, on their cut.
func (p *Player) GoToPlayer(other *world.Person) error {
	if err := p.need(action.Goto); err != nil || other == p.Self {
		return err
	}
	p.rememberCut(p.Pose)
	p.following.id = 0
	p.comeTo(other.To)
	return nil
}

func (p *Player) comeTo(other camera.Viewpoint) {
	at, leader := Before(other, p.Self.ID), p.following.id
	if p.Locked {
		at.Pose.Angles = hyper.Angles{}
	}
	p.Yaw, p.Pitch = at.Yaw, at.Pitch
	p.remarkOn(p.jump(at.Pose))
	p.following.id = leader
	p.FlyIfHigh()
}

// Before returns a viewpoint on another's cut that faces it. Those of different numbers stand apart, as a class does.
func Before(other camera.Viewpoint, number int) camera.Viewpoint {
	const goldenRatio, spread = 0.618034, 90
	_, share := math.Modf(float64(number)*goldenRatio + 0.5)
	other.Yaw += spread * (share - 0.5)
	other.Pitch = 0
	ahead, _, _ := other.Axes()
	distance := 3.5 + math.Sqrt(float64(number%world.MaxPlayers))
	return camera.Viewpoint{Pose: other.Pose.Walk(ahead.Scale(distance)), Yaw: math.Remainder(other.Yaw+180, 360)}
}
