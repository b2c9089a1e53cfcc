package player

import (
	"cmp"
	"fmt"
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/sim/body"
	"github.com/hypercut/hypercut/internal/sim/world"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/slice"
)

// keptCuts is how many cuts Backspace can go back through.
const keptCuts = 64

func (p *Player) rememberCut(pose slice.Pose) {
	m := &p.motion
	m.cuts = append(m.cuts[max(0, len(m.cuts)+1-keptCuts):], pose)
}

// cutBefore goes back to the very plane of the cut before, at its point nearest the eye. If a wall stops that, the
// cut is kept for another try.
func (p *Player) cutBefore() error {
	m := &p.motion
	p.following.id = 0
	if len(m.cuts) == 0 {
		p.say("There is no cut before this one")
		return nil
	}
	before := m.cuts[len(m.cuts)-1]
	cut := before.Cut()
	if offset := cut.Project(p.Pose.Eye.Sub(before.Eye)); offset.Len() > 1e-3 {
		before = before.Walk(offset)
	}
	arrived, err := p.carry(before)
	if arrived {
		m.cuts = m.cuts[:len(m.cuts)-1]
	}
	return err
}

// LandHome moves home down to where a player who starts in the air will land.
func (p *Player) LandHome() {
	const deepest = 64
	home := p.World.Marks.All()[world.Home]
	for depth := range int64(deepest) {
		if c := home.Cell().Step(hyper.Y, -depth); p.At(c) != hyper.Air {
			home[hyper.Y] = min(home[hyper.Y], hyper.Fixed(c[hyper.Y]+1)*hyper.Unit+body.EyeHeight)
			break
		}
	}
	p.World.Marks.Merge(map[string]hyper.Point{world.Home: home})
}

// MarkHere names the eye's place.
func (p *Player) MarkHere(name string) error { return p.Ask(Mark{name, p.Pose.Eye}) }

// GoTo puts the eye at a mark, or failing that by the player with that name.
func (p *Player) GoTo(typed string) error {
	_, at, err := p.World.Marks.Find(typed)
	if other, _ := p.World.Company.Named(typed); err != nil && other != nil {
		return p.GoToPlayer(other)
	}
	if err = cmp.Or(p.need(action.Goto), err); err != nil {
		return err
	}
	p.rememberCut(p.Pose)
	return p.jump(slice.Pose{Eye: at, Angles: p.Pose.Angles})
}

// Revisit puts the player back at a viewpoint, in flight if they are flying now.
func (p *Player) Revisit(v camera.Viewpoint) error {
	if err := p.need(action.Goto); err != nil {
		return err
	}
	p.rememberCut(p.Pose)
	p.Yaw, p.Pitch = v.Yaw, v.Pitch
	return p.jump(v.Pose)
}

// MoveCut takes the player to another cut at once, as far as walls let a walker.
func (p *Player) MoveCut(to slice.Pose) error { return p.jumpCut(to) }

// TurnTo does so for the cut with some angles.
func (p *Player) TurnTo(angles hyper.Angles) error {
	return p.jumpCut(p.turned(angles.Sub(p.Pose.Angles)))
}

// goHome centres an object, or eases the cut round to pass through home.
func (p *Player) goHome() error {
	if object, ok := p.World.Source.(catalog.Object); ok {
		return p.recentre(object)
	}
	return p.face(world.Home, func(to slice.Pose) error { return p.easeTo(to.Angles) })
}

// face makes the least turn that brings a mark or a player into the cut, by the given means, and looks there.
func (p *Player) face(typed string, turn func(to slice.Pose) error) error {
	name, at, err := p.World.Marks.Find(typed)
	if other, _ := p.World.Company.Named(typed); err != nil && other != nil {
		name, at, err = other.Name, other.To.Pose.Eye, nil
	}
	if err != nil {
		return err
	}
	return p.facePoint(name, at, turn)
}

// FacePoint eases the cut round to pass through a place that has a name, and looks at it.
func (p *Player) FacePoint(name string, at hyper.Point) error {
	return p.facePoint(name, at, func(to slice.Pose) error { return p.easeTo(to.Angles) })
}

func (p *Player) facePoint(name string, at hyper.Point, turn func(to slice.Pose) error) error {
	offset := at.Sub(p.Pose.Eye)
	pose := slice.Pose{Eye: p.Pose.Eye, Angles: anglesThrough(p.Pose, offset)}
	if pose != p.Pose {
		if err := turn(pose); err != nil {
			return err
		}
		// A turn that is neither made nor under way was stopped by a wall, and the mark is still off the cut.
		if p.Pose.Angles.Add(p.motion.turn) != pose.Angles {
			return nil
		}
	}
	cut := pose.Cut()
	p.lookAlong(cut.Project(offset))
	p.say(fmt.Sprintf("%s is %.0f cells ahead", name, offset.Len()))
	return nil
}

// anglesThrough returns the angles nearest a pose's whose cut holds an offset from the eye. A level cut stays level.
func anglesThrough(pose slice.Pose, offset hyper.Vec) hyper.Angles {
	cut := pose.Cut()
	frame := cut.Frame()
	if pose.Angles.YW == 0 {
		offset[hyper.Y] = 0
	}
	if math.Abs(offset.Dot(frame.N)) <= 1e-4 {
		return pose.Angles
	}
	towards := offset.Unit()
	normal := frame.N.Sub(towards.Scale(towards.Dot(frame.N)))
	// Straight along the normal every way is as short. This is the wheel's.
	if normal.Len() < 1e-4 {
		normal = frame.V.Scale(-towards.Dot(frame.N))
		normal = normal.Sub(towards.Scale(towards.Dot(normal)))
	}
	return nearestFacing(normal, pose.Angles)
}

// nearestFacing returns whichever of two sets of angles with a normal is the shorter turn from some others.
func nearestFacing(normal hyper.Vec, from hyper.Angles) hyper.Angles {
	const halfTurn = -2 * hyper.QuarterTurn
	one := hyper.Facing(normal)
	other := hyper.Angles{ZW: halfTurn - one.ZW, XW: one.XW + halfTurn, YW: one.YW}
	if other.Sub(from).Size() < one.Sub(from).Size() {
		return other
	}
	return one
}

// lookAlong turns the head to a direction in the cut.
func (p *Player) lookAlong(d slice.Vec) {
	if d.Len() <= 0.5 {
		return
	}
	// The angles are rounded, so that the last bit of an arc tangent cannot differ between processors.
	degrees := func(radians float64) float64 { return math.Round(radians*180/math.Pi*1e6) / 1e6 }
	p.Yaw = degrees(math.Atan2(d[2], d[0]))
	p.Pitch = degrees(math.Asin(d.Unit()[1]))
}
