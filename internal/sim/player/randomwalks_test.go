package player

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

// crossed returns a solid cell that a straight line enters. It clips the line to every cell near it, with none of the
// collision code.
func crossed(at func(hyper.Cell) hyper.Block, from, to hyper.Point) (hyper.Cell, bool) {
	for c := range from.Cell().Region().Union(to.Cell().Region()).Cells() {
		enter, leave := 0.0, 1.0
		origin, along := from.Sub(c.Corner()), to.Sub(from)
		for a := range c {
			if along[a] != 0 {
				low, high := -origin[a]/along[a], (1-origin[a])/along[a]
				enter = max(enter, min(low, high))
				leave = min(leave, max(low, high))
			}
		}
		if (leave-enter > 1e-12 || c == to.Cell()) && at(c).Opaque() {
			return c, true
		}
	}
	return hyper.Cell{}, false
}

// room is a closed space in open country. Its walls are one cell thick.
type room struct {
	air hyper.Region
	// bare leaves out the walls' edges and corners, so that inside and outside touch along faces of lower dimension.
	bare bool
	// furniture is the cells inside that are not air.
	furniture map[hyper.Cell]hyper.Block
}

func (r room) at(c hyper.Cell) hyper.Block {
	outside := 0
	for a := range c {
		outside += int(max(r.air.Min[a]-c[a], c[a]-r.air.Max[a]+1, 0))
		if c[a] < r.air.Min[a]-1 || c[a] > r.air.Max[a] {
			return r.country(c)
		}
	}
	switch {
	case outside == 0:
		return r.furniture[c]
	case outside > 1 && r.bare:
		return r.country(c)
	}
	return terrain4d.Stone
}

func (r room) country(c hyper.Cell) hyper.Block {
	if c[hyper.Y] < r.air.Min[hyper.Y]-1 {
		return terrain4d.Stone
	}
	return hyper.Air
}

func (r room) source() hyper.Source { return hyper.FuncSource{High: 64, At: r.at} }

func randomRoom(rng *rand.Rand) room {
	low := []hyper.Cell{{0, 10, 0, 0}, {-3, 20, -1001, -2}, {2e9, 30, -3e9, 1e9}}[rng.IntN(3)]
	size := hyper.Cell{1 + rng.Int64N(5), 2 + rng.Int64N(4), 1 + rng.Int64N(5), 1 + rng.Int64N(5)}
	r := room{air: hyper.Region{Min: low, Max: low.Add(size)}, bare: rng.IntN(2) == 0, furniture: map[hyper.Cell]hyper.Block{}}
	flooded, cluttered := rng.IntN(4) == 0, rng.IntN(2) == 0
	for c := range r.air.Cells() {
		if flooded && c[hyper.Y] < low[hyper.Y]+2 {
			r.furniture[c] = hyper.Water
		}
		if cluttered && rng.IntN(8) == 0 {
			r.furniture[c] = terrain4d.Wood
		}
	}
	return r
}

// randomAngle is often one at which the cut meets the lattice's edges, or a hair from one.
func randomAngle(rng *rand.Rand) hyper.Angle {
	tie := hyper.Angle(rng.Int32N(8)) * (hyper.QuarterTurn / 2)
	return []hyper.Angle{tie, tie + hyper.Angle(rng.Int32N(2000)-1000), hyper.Angle(rng.Uint32()), hyper.Angle(rng.Uint32())}[rng.IntN(4)]
}

// enter puts the player on foot at a random place in a room, on a random cut, and reports whether they fit there.
func (p subject) enter(r room, rng *rand.Rand) bool {
	var offset hyper.Vec
	for a, size := range r.air.Size() {
		offset[a] = []float64{rng.Float64() * float64(size), float64(rng.Int64N(2*size)) / 2}[rng.IntN(2)]
	}
	p.Flying = false
	p.Cubes = rng.IntN(2) == 0
	p.Yaw = 360 * rng.Float64()
	p.motion.cuts = nil
	pose := slice.Pose{Eye: r.air.Min.Corner().Add(offset), Angles: hyper.Angles{ZW: randomAngle(rng), XW: randomAngle(rng)}}
	return p.jump(pose) == nil && r.air.Contains(p.Pose.Eye.Cell())
}

// walkable is the actions that can be held without taking off.
const walkable = action.Continuous &^ (1<<action.TurnYW | 1<<action.TurnYWBack)

// randomDeed does something at once that turns, travels or changes the shape of cells.
func (p subject) randomDeed(rng *rand.Rand) []Event {
	var events []Event
	var err error
	switch rng.IntN(4) {
	case 0:
		p.Turn(hyper.Angles{ZW: hyper.Angle(rng.Int32N(9)-4) * action.Notch}, hyper.Angles{XW: randomAngle(rng) >> rng.IntN(6)})
	case 1:
		events, err = p.Do([]action.Action{action.Align, action.FaceHome, action.CutBefore, action.ToggleShape}[rng.IntN(4)])
	default:
		lines := []string{
			fmt.Sprint("turn zw ", 6*rng.Float64()-3), fmt.Sprint("turn xw ", 6*rng.Float64()-3), "turn xw 45deg",
			fmt.Sprint("travel ", 4*rng.NormFloat64()), fmt.Sprint("travel ", rng.IntN(9)-4),
			fmt.Sprintf("normal %d,0,%d,1", rng.IntN(3)-1, rng.IntN(3)-1),
			"face home", "home", "align", "cut-before", "shape cubes", "shape prisms",
		}
		events, err = p.Run(lines[rng.IntN(len(lines))])
	}
	if err != nil && !errors.Is(err, errNoRoom) {
		p.t.Fatal(err)
	}
	return events
}

// stepWatched takes a step, and checks the paths of the eye and of the camera that trails it.
func (p subject) stepWatched(held action.Set, at func(hyper.Cell) hyper.Block) []Event {
	before := p.Pose
	events := p.Step(held.Fully())
	if c, hit := crossed(at, before.Eye, p.Pose.Eye); hit {
		p.t.Fatalf("from %v to %v, with cubes %v, the eye crosses %v", before, p.Pose, p.Cubes, c)
	}
	if c, hit := crossed(at, p.Pose.Eye, p.Between(1).Pose.Eye); hit {
		p.t.Fatalf("at %v, with cubes %v, the camera is beyond %v", p.Pose, p.Cubes, c)
	}
	return events
}

func TestRandomWalksNeverLeaveAClosedRoom(t *testing.T) {
	const walksInARoom, legs, stepsInALeg = 20, 4, 12
	walks := 10_000
	if testing.Short() {
		walks = 200
	}
	rng := rand.New(rand.NewPCG(4, 4))
	remarks := map[Event]int{}
	went := 0.0
	for done := 0; done < walks; {
		r := randomRoom(rng)
		p := begin(t, r.source(), slice.Pose{Eye: r.air.Max.Centre()})
		for range walksInARoom {
			if done == walks || !p.enter(r, rng) {
				continue
			}
			done++
			for range legs {
				before := p.Pose
				events := p.randomDeed(rng)
				held := action.Set(rng.Uint64()) & walkable
				for step := 0; step < stepsInALeg && r.air.Contains(p.Pose.Eye.Cell()); step++ {
					events = append(events, p.stepWatched(held, r.at)...)
				}
				if !r.air.Contains(p.Pose.Eye.Cell()) || p.Flying {
					t.Fatalf("walk %d, with cubes %v, left %v: from %v to %v", done, p.Cubes, r.air, before, p.Pose)
				}
				went += p.Pose.Eye.Sub(before.Eye).Len()
				for _, e := range events {
					remarks[e]++
				}
			}
		}
	}
	if went < 2*float64(walks) || remarks[Remark(travelStopped)] < walks/4 || remarks[Remark(turnStopped)] < walks/50 {
		t.Errorf("the walks are too tame: %.0f cells, and %v", went, remarks)
	}
}

func TestTheEyeCrossesNothingInTheLandscape(t *testing.T) {
	legs := 3000
	if testing.Short() {
		legs = 50
	}
	rng := rand.New(rand.NewPCG(5, 5))
	p := begin(t, terrain4d.New(3), slice.Pose{Eye: hyper.Cell{-700, 80, 77, 300}.Centre()})
	p.run("mode walk; wait 2; mark home")
	for range legs {
		p.randomDeed(rng)
		held := action.Set(rng.Uint64()&rng.Uint64()) & walkable
		for range 30 {
			p.stepWatched(held, p.At)
		}
	}
}
