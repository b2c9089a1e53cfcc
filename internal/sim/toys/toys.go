// Package toys is a world's bodies and lights, by their numbers: how they are made, changed, stored and shown.
package toys

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/sim/rigid"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/internal/voxel/edit"
)

// The limits. Bodies have more of their own.
const (
	MaxLights = 1000
	// MinRadius and MaxRadius are a light's, in cells.
	MinRadius, MaxRadius = 0.1, 64
	MaxGravity           = 200
	// MaxID is the highest number that a command or a file may give.
	MaxID = 1_000_000_000
)

// Owner says who put a toy in the world, and so how long it stays.
type Owner uint8

const (
	// Player's toys are saved.
	Player Owner = iota
	// Script's go when it starts again.
	Script
	// Visit's are those of a view or a picture, and a torch. They last as long as the run.
	Visit
)

// Body is a rigid body and its looks.
type Body struct {
	*rigid.Body
	Looks
	Owner Owner
}

// Looks are what a body has that its motion does not depend on.
type Looks struct {
	Colour block.RGB `json:"colour"`
	// Glow is the radius of the light that it gives, or 0.
	Glow float64 `json:"glow,omitempty"`
	// NoGrab leaves a player only to strike it.
	NoGrab bool `json:"no_grab,omitempty"`
	// Ghost gives a fixed body one too.
	Ghost bool `json:"ghost,omitempty"`
}

// HasGhost reports whether it shows when it is just off the cut.
func (b *Body) HasGhost() bool { return b.Ghost || !b.State().Fixed }

// The light that a player may carry.
const (
	TorchRadius           = 16
	TorchColour block.RGB = 0xffd9a0
)

// Light is a point of light, which passes through everything.
type Light struct {
	ID       int         `json:"id"`
	Position hyper.Point `json:"position"`
	Velocity hyper.Vec   `json:"velocity"`
	Radius   float64     `json:"radius"`
	Colour   block.RGB   `json:"colour"`
	Owner    Owner       `json:"-"`
}

// Toys are used from their world's goroutine.
type Toys struct {
	// Both are in the order of their numbers, which they share.
	bodies []*Body
	lights []*Light
	lastID int
	// version counts changes of every kind.
	version uint64
	// ownGravity is the one that is saved, which a script's is not.
	ownGravity float64
	// shelved are a save's, which are kept but not shown.
	shelved stored
	// saved is what a save gets, as of a version.
	saved   State
	savedAt uint64

	edits *edit.Layer
	// system is nil until it is needed. It has seen the edits at a version, as they are in a snapshot.
	system   *rigid.System
	seen     uint64
	snapshot *edit.Bricks

	shown shown
}

// New returns none, among some cells.
func New(edits *edit.Layer) *Toys { return &Toys{edits: edits, ownGravity: rigid.UsualGravity} }

// System returns the bodies' own, which has heard of every edit.
func (t *Toys) System() *rigid.System {
	if t.system == nil {
		t.system = rigid.NewSystem(t.edits)
	} else if t.seen == t.edits.Version() {
		return t.system
	}
	now := t.edits.Snapshot()
	t.system.Disturb(now.ChangedSince(cmp.Or(t.snapshot, now)))
	t.seen, t.snapshot = t.edits.Version(), now
	return t.system
}

// Rebase is to be called when the cells under the edits have changed.
func (t *Toys) Rebase() {
	if t.system != nil {
		t.system.Disturb(nil)
		t.system.SetGravity(t.system.Gravity())
	}
}

// Step moves all on by a step.
func (t *Toys) Step() {
	if len(t.bodies) > 0 {
		system := t.System()
		if system.Awake() > 0 {
			t.version++
		}
		system.Step()
	} else if t.system != nil {
		// It has the last body's contacts to forget.
		t.system.Step()
	}
	for _, l := range t.lights {
		if l.Velocity == (hyper.Vec{}) {
			continue
		}
		t.version++
		if to := l.Position.Add(l.Velocity.Scale(rigid.StepSeconds)); to.InBounds() {
			l.Position = to
		}
	}
}

// Version changes whenever a toy does.
func (t *Toys) Version() uint64 { return t.version }

// Bodies returns them all, which must not be altered.
func (t *Toys) Bodies() []*Body { return t.bodies }

// Lights returns them all, which must not be altered.
func (t *Toys) Lights() []*Light { return t.lights }

// Find returns the body or the light with a number.
func (t *Toys) Find(id int) (*Body, *Light, error) {
	if i, found := slices.BinarySearchFunc(t.bodies, id, func(b *Body, id int) int { return b.ID - id }); found {
		return t.bodies[i], nil, nil
	}
	if i, found := slices.BinarySearchFunc(t.lights, id, func(l *Light, id int) int { return l.ID - id }); found {
		return nil, t.lights[i], nil
	}
	return nil, nil, fmt.Errorf("there is no body or light %d", id)
}

// Body returns the one with a number.
func (t *Toys) Body(id int) (*Body, error) {
	b, l, err := t.Find(id)
	if l != nil {
		return nil, fmt.Errorf("%d is a light, not a body", id)
	}
	return b, err
}

// palette has the colours that bodies get in turn.
var palette = []block.RGB{0xe8483c, 0x2f8fe8, 0xf2b928, 0x38b862, 0xa45ce0, 0xf07c28, 0x22bcc4, 0xec5c9c}

// Spawn adds a body of the usual material, at rest and square to the axes.
func (t *Toys) Spawn(shape rigid.Shape, at hyper.Point, isFixed bool, owner Owner) (*Body, error) {
	state := rigid.State{Shape: shape, Material: rigid.Usual, Position: at, Rotor: rigid.Unturned, Fixed: isFixed}
	return t.Add(state, Looks{Colour: palette[t.lastID%len(palette)]}, owner)
}

// Add adds any body.
func (t *Toys) Add(state rigid.State, looks Looks, owner Owner) (*Body, error) {
	if looks.Glow != 0 {
		if err := checkRadius(looks.Glow); err != nil {
			return nil, err
		}
	}
	added, err := t.System().Add(t.lastID+1, state)
	if err != nil {
		return nil, err
	}
	t.lastID++
	t.version++
	t.bodies = append(t.bodies, &Body{added, looks, owner})
	return t.bodies[len(t.bodies)-1], nil
}

func checkRadius(radius float64) error {
	if !(radius >= MinRadius && radius <= MaxRadius) {
		return fmt.Errorf("a light's radius is from %v to %v cells", MinRadius, MaxRadius)
	}
	return nil
}

func (l *Light) check() error {
	switch {
	case !l.Position.InBounds():
		return fmt.Errorf("the world ends %d cells from its origin", int64(hyper.MaxCoord))
	case l.Colour > 0xffffff:
		return errors.New("a colour has six hexadecimal digits")
	case !(l.Velocity.Len() <= rigid.MaxSpeed):
		return fmt.Errorf("a light moves at most %d cells a second", rigid.MaxSpeed)
	}
	return checkRadius(l.Radius)
}

// AddLight adds one like another, and gives it its number.
func (t *Toys) AddLight(l Light) (*Light, error) {
	if len(t.lights) >= MaxLights {
		return nil, fmt.Errorf("a world has at most %d lights", MaxLights)
	}
	if err := l.check(); err != nil {
		return nil, err
	}
	t.lastID++
	t.version++
	l.ID = t.lastID
	t.lights = append(t.lights, &l)
	return &l, nil
}

// Remove takes a body or a light away.
func (t *Toys) Remove(id int) error {
	_, _, err := t.Find(id)
	t.removeIf(func(other int, _ Owner) bool { return other == id })
	return err
}

// RemoveAll takes away all of an owner's, and for a script its gravity too.
func (t *Toys) RemoveAll(owner Owner) {
	t.removeIf(func(_ int, other Owner) bool { return other == owner })
	if owner == Script && t.Gravity() != t.ownGravity {
		t.system.SetGravity(t.ownGravity)
	}
}

// Renumber has the numbers start from 1 again, if there are no toys.
func (t *Toys) Renumber() {
	if len(t.bodies)+len(t.lights) == 0 {
		t.lastID = 0
	}
}

func (t *Toys) removeIf(goes func(id int, owner Owner) bool) {
	t.version++
	var gone []*rigid.Body
	t.bodies = slices.DeleteFunc(t.bodies, func(b *Body) bool {
		if goes(b.ID, b.Owner) {
			gone = append(gone, b.Body)
		}
		return goes(b.ID, b.Owner)
	})
	if len(gone) > 0 {
		t.system.Remove(gone...)
	}
	t.lights = slices.DeleteFunc(t.lights, func(l *Light) bool { return goes(l.ID, l.Owner) })
}

// Gravity returns the bodies'.
func (t *Toys) Gravity() float64 {
	if t.system == nil {
		return t.ownGravity
	}
	return t.system.Gravity()
}

// SetGravity changes it.
func (t *Toys) SetGravity(gravity float64, owner Owner) error {
	if !(gravity >= 0 && gravity <= MaxGravity) {
		return fmt.Errorf("gravity is from 0 to %d", MaxGravity)
	}
	if owner == Player {
		t.ownGravity = gravity
	}
	t.version++
	t.System().SetGravity(gravity)
	return nil
}
