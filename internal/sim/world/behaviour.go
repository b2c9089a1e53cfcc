package world

import (
	"fmt"
	"path/filepath"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/sound"
	"github.com/hypercut/hypercut/internal/sim/rigid"
	"github.com/hypercut/hypercut/internal/sim/toys"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/source/luascene"
)

// Audience is the player, as a scene's script has them.
type Audience interface {
	Facing() camera.Viewpoint
	// Put stands them somewhere.
	Put(camera.Viewpoint) error
	// Follow keeps their cut through a body from the next step on, or through none.
	Follow(*toys.Body)
	Tell(text string, isWarning bool)
}

// A script changes at most so many cells in a tick, or at its start.
const tickCells, startCells = 20_000, 2_000_000

// tickFloods is how many ways out it may look for in either.
const tickFloods = 2

// behaviour is a scene's script at work in a world.
type behaviour struct {
	*luascene.Behaviour
	world *World
	// contacts are those that have begun since the last tick.
	contacts   []luascene.Contact
	cellsLeft  float64
	floodsLeft int
	// staysPut is set while it is not to move the player.
	staysPut bool
	// hasPlaced is set once it has said where they are to be.
	hasPlaced bool
}

// StartScript runs the handlers of the source's scene from the start, if it has any, in place of those that were running. If the
// player is placed, their start leaves them there.
func (w *World) StartScript(isPlaced bool) {
	w.stopScript()
	w.Toys.RemoveAll(toys.Script)
	w.Caption, w.Signs = "", nil
	if w.Lesson != nil {
		w.Toys.Renumber()
		w.Lesson = &Lesson{Lesson: w.Lesson.Lesson, IsOnShow: isPlaced}
	}
	if !catalog.Behaves(w.Source) {
		return
	}
	running, err := w.Source.(catalog.Scripted).Scene().Behave()
	if err != nil {
		w.scriptFailed(err)
		return
	}
	b := &behaviour{Behaviour: running, world: w, cellsLeft: startCells, staysPut: isPlaced}
	w.behaviour = b
	b.run(luascene.Tick{IsStart: true})
	b.staysPut = false
	if w.Lesson != nil && w.behaviour != nil && !b.hasPlaced {
		w.Audience.Tell("the lesson does not say where the player starts; call garden.start, or world.put_player at the start", true)
	}
}

func (w *World) stopScript() {
	if w.behaviour != nil {
		w.behaviour.Stop()
		w.behaviour = nil
	}
}

func (w *World) scriptFailed(err error) {
	w.stopScript()
	name := filepath.Base(w.Source.Origin().Name())
	w.Audience.Tell(fmt.Sprintf("%s has been stopped: %v", name, err), true)
}

func (b *behaviour) run(t luascene.Tick) {
	b.floodsLeft = tickFloods
	if err := b.Tick(t, b.carryOut); err != nil {
		b.world.scriptFailed(err)
	}
}

// tick tells the script of the last step.
func (w *World) tick() {
	b := w.behaviour
	if b == nil {
		return
	}
	for _, k := range w.Toys.System().Knocks() {
		c := luascene.Contact{Body: k.Body.ID, Other: luascene.Lattice, Speed: k.Speed}
		if k.Body.IsWalker() {
			c.Body, c.Other = k.Other.ID, luascene.Player
		} else if k.Other != nil {
			c.Other = k.Other.ID
		}
		b.contacts = append(b.contacts, c)
	}
	b.cellsLeft = tickCells
	t := luascene.Tick{Eye: w.Audience.Facing().Pose.Eye.Sub(hyper.Point{}), Contacts: b.contacts}
	b.contacts = b.contacts[:0]
	b.run(t)
}

// Strike gives a body a velocity from a player's blow. It stops the body's spin, as a club does.
func (w *World) Strike(body *toys.Body, velocity hyper.Vec) {
	w.Toys.Drive(body, velocity, rigid.Bivector{})
	w.Sound(sound.Effect{Deed: sound.Knock, Material: sound.Wood}, body.Position(), 0.5+velocity.Len()/20)
	if b := w.behaviour; b != nil {
		b.contacts = append(b.contacts, luascene.Contact{Body: body.ID, Other: luascene.Player, Speed: velocity.Len()})
	}
}
