package player

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/sim/body"
	"github.com/hypercut/hypercut/internal/sim/rigid"
	"github.com/hypercut/hypercut/internal/sim/toys"
	"github.com/hypercut/hypercut/internal/sim/world"
	"github.com/hypercut/hypercut/slice"
)

// presence is the player as the world's toys have them.
type presence struct {
	// walker is nil until there are bodies.
	walker *rigid.Walker
	// torch is the number of the light that they carry, or 0.
	torch int
}

// To a body, a walking player is a box of this size along the cut's axes, and of this mass.
var walkerSize = hyper.Vec{0.6, 1.8, 0.6, 0.1}

const walkerMass = 1.5

// toMiddle leads from the eye to the middle of that box.
var toMiddle = hyper.Vec{hyper.Y: walkerSize[hyper.Y]/2 - body.EyeHeight.Float()}

// clearTravel returns how much of some travel a walker can make before a heavy body stops them.
func (p *Player) clearTravel(distance float64) float64 {
	if p.presence.walker == nil || p.Flying || distance == 0 {
		return distance
	}
	overlap := func(distance float64) float64 {
		return p.World.Toys.System().Overlap(p.presence.walker, p.Pose.Eye.Add(toMiddle), distance)
	}
	// They may be a little way into what they stand on, and a slope eases them up.
	allowed := max(overlap(0)+1e-3, 0.03)
	if overlap(distance) <= allowed {
		return distance
	}
	clear := 0.0
	for step := distance / 2; math.Abs(step) > 0.01; step /= 2 {
		if overlap(clear+step) <= overlap(0) {
			clear += step
		}
	}
	return clear
}

// takePush lets the bodies that the player walked into, or that struck them, move them within the cut.
func (p *Player) takePush() {
	if p.presence.walker == nil || p.Flying {
		return
	}
	cut := p.Pose.Cut()
	// What pushes partly along the normal must be got clear of by a longer move within the cut.
	within := func(v hyper.Vec) slice.Vec {
		const mostLonger = 3
		part := cut.Project(v)
		return part.Scale(min(v.Dot(v)/(part.Dot(part)+1e-18), mostLonger))
	}
	if shift, velocity := p.presence.walker.Pushed(); shift != (hyper.Vec{}) {
		p.Pose = p.body.Push(p.Pose, within(shift), cut.Project(velocity))
	}
	// A heavy body may have come down on the player, who is then nearest to its sides along the normal, or to the floor.
	u, v := cut.Frame().U, cut.Frame().V
	if move, isInside := p.World.Toys.System().WayOut(p.Pose.Eye.Add(toMiddle), []hyper.Vec{u, v, u.Scale(-1), v.Scale(-1)}); isInside {
		const fastest = 0.3
		p.Pose = p.body.Push(p.Pose, cut.Project(move.Unit().Scale(fastest)), slice.Vec{})
	}
}

// appear tells the others and the toys of a step that began at an eye.
func (p *Player) appear(from hyper.Point) {
	p.Self.Jump(p.Viewpoint)
	p.moveTorch()
	p.walkAmongBodies(from)
}

func (p *Player) walkAmongBodies(from hyper.Point) {
	all, pr := p.World.Toys, &p.presence
	if pr.walker == nil {
		if len(all.Bodies()) == 0 || p.World.Company.Absent == p.Self {
			return
		}
		pr.walker = all.System().AddWalker(walkerSize, walkerMass)
	}
	// A visitor changes nothing, and so passes through bodies.
	if p.Flying || p.Self.Role == world.Visitor {
		pr.walker.Leave()
		return
	}
	frame := p.Pose.Angles.Frame()
	pr.walker.Walk(from.Add(toMiddle), p.Pose.Eye.Add(toMiddle), [4]hyper.Vec{frame.U, frame.Up, frame.V, frame.N})
}

// leaveBodies takes the player from among them, until their next step.
func (p *Player) leaveBodies() {
	p.letGo()
	if p.presence.walker != nil {
		p.World.Toys.System().RemoveWalker(p.presence.walker)
		p.presence.walker = nil
	}
}

// Withdraw leaves the player only to give commands. Nobody sees them, and nothing meets them.
func (p *Player) Withdraw() {
	p.leaveBodies()
	p.World.Company.Absent = p.Self
	p.World.Company.Remove(p.Self.ID)
}

func (p *Player) toggleTorch() error {
	pr := &p.presence
	if pr.torch != 0 && p.World.Toys.Remove(pr.torch) == nil {
		pr.torch = 0
		p.say("Torch off")
		return nil
	}
	light := toys.Light{Position: p.Pose.Eye, Radius: toys.TorchRadius, Colour: toys.TorchColour, Owner: toys.Visit}
	torch, err := p.World.Toys.AddLight(light)
	if err != nil {
		return err
	}
	pr.torch = torch.ID
	p.showCells()
	p.say("Torch on")
	return nil
}

// moveTorch keeps it at the eye.
func (p *Player) moveTorch() {
	if p.presence.torch == 0 {
		return
	}
	if _, torch, _ := p.World.Toys.Find(p.presence.torch); torch == nil {
		p.presence.torch = 0
	} else if torch.Position != p.Pose.Eye {
		// The eye is within the world.
		_ = p.World.Toys.Move(torch.ID, p.Pose.Eye)
	}
}

// Facing implements [world.Audience].
func (p *Player) Facing() camera.Viewpoint { return p.Viewpoint }

// Put implements [world.Audience].
func (p *Player) Put(at camera.Viewpoint) error {
	if p.Locked {
		at.Pose.Angles = hyper.Angles{}
	}
	p.Yaw, p.Pitch = at.Yaw, at.Pitch
	p.hand.followed, p.Flying = 0, false
	return p.jump(at.Pose)
}

// Follow implements [world.Audience].
func (p *Player) Follow(b *toys.Body) {
	if p.hand.followed = 0; b != nil && !b.Held {
		p.hand.followed = b.ID
	}
}

// Tell implements [world.Audience].
func (p *Player) Tell(text string, isWarning bool) {
	if isWarning {
		p.emit(Warning(text))
	} else {
		p.emit(Announcement(text))
	}
}
