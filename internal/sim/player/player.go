// Package player is one person in a world: their pose, their tools and their history, moved on 60 times a second.
// It needs neither a window nor GL. What it cannot do itself, it returns as events.
package player

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/sim/body"
	"github.com/hypercut/hypercut/internal/sim/world"
)

// Player is used from its world's goroutine.
type Player struct {
	World *world.World
	// Self is the player as the others have them. Link is nil unless they are a guest.
	Self *world.Person
	Link Link
	// Viewpoint is as of the end of the last step. The player owns it, and everything else takes a copy.
	camera.Viewpoint
	Flying bool
	// Cubes is set if the player sees and touches cubes, and not true cross-sections.
	Cubes bool
	// Smooth is set if they see an object's true shape instead, which has none of their edits. OffersSmooth puts that among
	// the shapes that they go through.
	Smooth, OffersSmooth bool
	// Locked forbids turning the cut and travel.
	Locked bool
	Tools  Tools
	Screen Screen
	Editor Editor
	// Interrupted, if it is set, is asked between the steps of a long command whether to stop.
	Interrupted func() bool
	// Pace lets a step of such a command pass in the world. A shared world's pass in their own time.
	Pace func()

	body      body.Body
	seen      uint64 // the version of the edits that the body has
	motion    motion
	playback  playback
	hand      hand
	presence  presence
	journal   journal
	gait      gait
	following following
	// fliesForSlant is set while only the YW angle keeps the player from walking.
	fliesForSlant bool
	clipboard     *hyper.Grid
	events        []Event
}

// Tools are what the player builds with.
type Tools struct {
	// Slot is the hotbar's, and Brush how many cells thick across the cut the player builds.
	Slot, Brush int
	Blocks      Blocks
	// ShowGhosts shows what is built just off the cut.
	ShowGhosts bool
	// ToyBox is set if the hotbar has toys in place of blocks, and Toy is the one chosen.
	ToyBox bool
	Toy    int
}

// Screen is what the player is told of the picture that they look at.
type Screen struct {
	Lens camera.Lens
	// Aspect is the picture's width over its height.
	Aspect float64
	// Cursor is where the player points, from -1 to 1 rightward and upward.
	Cursor [2]float64
	// Complete is how far around the eye the world has been drawn. Travel waits for the nearest of it.
	Complete float64
	// Waiting is set while the picture is that of an earlier cut. Playback waits for it.
	Waiting bool
}

// State is what a save keeps of a player.
type State struct {
	camera.Viewpoint
	Flying bool
	// Slot and Brush are those of Tools. A brush of 0 is taken for the thinnest.
	Slot, Brush int
	Blocks      Blocks
	Cubes       bool
}

// HostID is the number of a world's first player.
const HostID = 1

// New puts the host in a world. If that has no home yet, it is where the player starts.
func New(w *world.World, state State) *Player {
	p := &Player{World: w, Viewpoint: state.Viewpoint, Screen: Screen{Complete: math.Inf(1)}}
	p.Self = &world.Person{Card: world.Card{ID: HostID, Name: "Host", Role: world.Host}}
	p.Self.Jump(p.Viewpoint)
	p.Pace = w.Step
	w.Company.Add(p.Self)
	w.Audience = p
	p.takeUp(state)
	p.body.Space = body.NewSpace(w.Edits)
	p.motion.before = p.Pose
	p.SetFlying(state.Flying)
	if _, known := w.Marks.All()[world.Home]; !known {
		w.Marks.Merge(map[string]hyper.Point{world.Home: p.Pose.Eye})
	}
	return p
}

// State returns what a save keeps.
func (p *Player) State() State {
	s := State{Viewpoint: p.Viewpoint, Flying: p.Flying, Slot: p.Tools.Slot, Brush: p.Tools.Brush, Cubes: p.Cubes}
	if p.Editor.IsOpen {
		s.Flying = p.Editor.wasFlying
	}
	if p.Tools.Blocks != Hotbar {
		s.Blocks = p.Tools.Blocks
	}
	return s
}

// takeUp gives the player the tools and the shape of cells of a state.
func (p *Player) takeUp(state State) {
	p.Tools.Slot = state.Slot
	p.Tools.Brush = max(state.Brush, 1)
	p.Tools.Blocks = state.Blocks.OrUsual()
	p.Cubes = state.Cubes
}

// Restore takes the player and their world back to a save. For the cells, that can be undone.
func (p *Player) Restore(state State, saved world.State) error {
	w := p.World
	if err := p.apply(w.Edits.ReturnTo(saved.Edits)); err != nil {
		return err
	}
	p.letGo()
	if err := w.Toys.Restore(saved.Toys); err != nil {
		return err
	}
	w.Marks.Restore(saved.Marks)
	w.Time.Hour = saved.Hour
	if p.Locked {
		state.Pose.Angles = hyper.Angles{}
	}
	p.Yaw, p.Pitch = state.Yaw, state.Pitch
	p.Flying = state.Flying
	p.takeUp(state)
	return p.jump(state.Pose)
}

// At returns a cell of the world as it stands.
func (p *Player) At(c hyper.Cell) hyper.Block {
	p.syncBody()
	return p.body.Space.At(c)
}

// syncBody brings the body up to the edits and the shape of cells.
func (p *Player) syncBody() {
	p.body.Cubes = p.Cubes
	if version := p.World.Edits.Version(); version != p.seen {
		p.seen = version
		p.body.Space.Forget()
	}
}

// IsSwimming reports whether the player was in water at the last step.
func (p *Player) IsSwimming() bool { return !p.Flying && p.body.Swimming }

// Look turns the head by some degrees.
func (p *Player) Look(yaw, pitch float64) {
	if (yaw != 0 || pitch != 0) && !p.World.IsFlat() {
		p.Viewpoint = p.Viewpoint.Look(yaw, pitch)
	}
}
