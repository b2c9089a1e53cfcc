package player

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/sim/body"
	"github.com/hypercut/hypercut/slice"
)

// What is said when a wall is in the way.
const (
	turnStopped   = "A wall stops the turn"
	travelStopped = "A wall stops you travelling"
)

// maxFootTravel is how many cells a command carries a walker before they fly, since all the ground on the way is read.
const maxFootTravel = 10_000

var errNoRoom = errors.New("there would be no room for you here; move to a wider place, or fly")

// way is the signs of a step's three angles and of its travel.
type way [4]int

func wayOf(turn hyper.Angles, distance hyper.Fixed) way {
	return way{cmp.Compare(turn.ZW, 0), cmp.Compare(turn.XW, 0), cmp.Compare(turn.YW, 0), cmp.Compare(distance, 0)}
}

// barrier is the last time that a wall stopped a turn, or travel.
type barrier struct {
	way way
	// pose and edits are the player's pose and the version of the edits at that time.
	pose  slice.Pose
	edits uint64
	// fresh counts down the steps for which it is remembered.
	fresh int
}

const (
	// A wall is remarked on once, until it has been left alone for rememberSteps.
	rememberSteps = scene.TicksPerSecond
	// A search for room that fails costs several steps' work. The same way is tried again after quickRetry steps if
	// something has changed, and after slowRetry if little has.
	quickRetry, slowRetry = 8, 40
)

func (b *barrier) age() { b.fresh = max(b.fresh-1, 0) }

// barred reports whether a way was stopped too lately to be tried again.
func (p *Player) barred(b *barrier, w way) bool {
	waited := rememberSteps - b.fresh
	if w != b.way || waited >= slowRetry {
		return false
	}
	if waited < quickRetry {
		return true
	}
	moved := p.Pose.Eye.Sub(b.pose.Eye)
	moved[hyper.Y] = 0
	return moved.Len() < 0.2 && levelOfFeet(p.Pose) == levelOfFeet(b.pose) && p.Pose.Angles == b.pose.Angles && p.seen == b.edits
}

func levelOfFeet(pose slice.Pose) int64 {
	level, _ := (pose.Eye[hyper.Y] - body.EyeHeight).Split()
	return level
}

// stop records that a wall has stopped a way, and remarks on it if that is news.
func (p *Player) stop(b *barrier, w way, remark string) {
	if b.fresh == 0 {
		p.say(remark)
	}
	*b = barrier{way: w, pose: p.Pose, edits: p.seen, fresh: rememberSteps}
}

// moveCutOnFoot makes as much of a step's turn and travel as the walls allow. Rock stops them as it would a walk.
func (p *Player) moveCutOnFoot(turn hyper.Angles, distance hyper.Fixed) {
	m := &p.motion
	turnWay := wayOf(turn, 0)
	if p.barred(&m.turnBarrier, turnWay) {
		turn = hyper.Angles{}
		m.turn = hyper.Angles{}
	}
	travelWay := wayOf(hyper.Angles{}, distance)
	travels := distance != 0 && !p.barred(&m.travelBarrier, travelWay)
	if travels && p.clearTravel(distance.Float()) == distance.Float() && p.easeCut(turn, distance) {
		return
	}
	// The turn is tried alone, to tell which met the wall. The other goes on while that one is barred.
	if turn != (hyper.Angles{}) && !p.easeCut(turn, 0) {
		m.turn = hyper.Angles{}
		p.stop(&m.turnBarrier, turnWay, turnStopped)
		return
	}
	if travels && p.World.Lesson != nil {
		// A pupil has yet to learn that a wall may be there and not show.
		p.stop(&m.travelBarrier, travelWay, "You can slide no farther that way")
	} else if travels {
		p.stop(&m.travelBarrier, travelWay, travelStopped)
	}
}

// easeCut turns and travels to the nearest room that the eye can reach, and reports whether there is any.
func (p *Player) easeCut(turn hyper.Angles, distance hyper.Fixed) bool {
	wanted := p.turned(turn).Travel(distance)
	if !wanted.Eye.InBounds() {
		return false
	}
	if pose, ok := p.body.Ease(p.Pose, wanted); ok {
		p.changeCut(wanted, pose)
		return true
	}
	above, ok := p.body.Climb(p.Pose, wanted)
	if ok {
		p.changeCut(p.turned(turn), above)
	}
	return ok
}

// carry takes the player to another cut at once. It reports whether they arrived, for a walker stops at a wall.
func (p *Player) carry(to slice.Pose) (arrived bool, err error) {
	inRock := p.At(p.Pose.Eye.Cell()).Opaque()
	if p.Flying || inRock || to.Angles.YW != 0 || !to.Eye.InBounds() {
		return true, p.jump(to)
	}
	goal, path := to, to.Eye.Sub(p.Pose.Eye)
	isFar := math.Round(path.Len()) > maxFootTravel
	if isFar {
		goal.Eye = p.Pose.Eye.Add(path.Scale(maxFootTravel / path.Len()))
	}
	p.appear(p.Pose.Eye)
	along := goal.Eye.Sub(p.Pose.Eye).Dot(p.Pose.Angles.Frame().N)
	clear := p.clearTravel(along)
	if clear != along {
		goal.Eye = p.Pose.Eye.Add(goal.Eye.Sub(p.Pose.Eye).Scale(clear / along))
	}
	end, arrived := p.body.Carry(p.Pose, goal)
	arrived = arrived && clear == along
	switch {
	case !arrived && end.Angles == to.Angles:
		p.emit(Warning(travelStopped))
	case !arrived:
		p.emit(Warning(turnStopped))
	case isFar:
		p.emit(Warning(fmt.Sprintf("You went %d cells on foot, and flew the rest of the way", maxFootTravel)))
		end = to
	}
	return arrived, p.jump(end)
}

// setCubes changes the shape of cells, unless a walker would have to go through a wall to fit among them.
func (p *Player) setCubes(on bool) error {
	p.standClear()
	if !p.Flying {
		reshaped := p.body
		reshaped.Cubes = on
		pose, ok := reshaped.ClearInSight(p.Pose)
		if !ok {
			return errNoRoom
		}
		p.shift(p.Pose, pose)
	}
	p.Cubes = on
	return nil
}

// shortenLag keeps the camera, which trails the eye, out of the walls.
func (p *Player) shortenLag() {
	// gap is how far short of a wall the camera stays.
	const gap = 0.1
	m := &p.motion
	if p.Flying || m.lag == (slice.Vec{}) {
		return
	}
	cut := p.Pose.Cut()
	reach := m.lag.Len() + gap
	towards := m.lag.Unit()
	share, hit := p.body.Space.FirstSolid(p.Pose.Eye, p.Pose.Eye.Add(cut.Lift(towards.Scale(reach))))
	if hit {
		m.lag = towards.Scale(max(share*reach-gap, 0))
	}
}
