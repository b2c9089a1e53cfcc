package player

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/sim/rigid"
	"github.com/hypercut/hypercut/internal/sim/toys"
	"github.com/hypercut/hypercut/internal/voxel/block"
)

// Undoing is how a change to a toy enters the journal.
type Undoing uint8

// A command's change cannot be undone, so that undo in a script is always of cells. An editor's is a step, or in a drag a part of the last.
const (
	Final Undoing = iota
	NewStep
	SameStep
)

// Dragging returns that of a change which may go on from the last.
func Dragging(goesOn bool) Undoing {
	if goesOn {
		return SameStep
	}
	return NewStep
}

// The requests that add or change a body or a light.
type (
	// Spawn adds a body.
	Spawn struct {
		Shape string      `json:"shape"`
		Size  []float64   `json:"size"`
		At    hyper.Point `json:"at"`
		Undo  Undoing     `json:"undo,omitzero"`
	}
	// AddLight adds a light.
	AddLight struct {
		At     hyper.Point `json:"at"`
		Radius float64     `json:"radius"`
		Colour block.RGB   `json:"colour"`
		Undo   Undoing     `json:"undo,omitzero"`
	}
	// Push sets a velocity.
	Push struct {
		ID       int       `json:"id"`
		Velocity hyper.Vec `json:"velocity"`
	}
	// Spin sets an angular velocity.
	Spin struct {
		ID   int            `json:"id"`
		Spin rigid.Bivector `json:"spin"`
	}
	// Move puts a toy somewhere.
	Move struct {
		ID   int         `json:"id"`
		To   hyper.Point `json:"to"`
		Undo Undoing     `json:"undo,omitzero"`
	}
	// Rotate turns a body in one of [toys.Planes].
	Rotate struct {
		ID    int         `json:"id"`
		Plane int         `json:"plane"`
		Angle hyper.Angle `json:"angle"`
		Undo  Undoing     `json:"undo,omitzero"`
	}
	// Make sets one of [toys.Properties].
	Make struct {
		ID       int     `json:"id"`
		Property string  `json:"property"`
		Value    string  `json:"value"`
		Undo     Undoing `json:"undo,omitzero"`
	}
	// Remove takes a toy away.
	Remove struct {
		ID   int     `json:"id"`
		Undo Undoing `json:"undo,omitzero"`
	}
)

func (r Spawn) carryOut(p *Player, a *Answer) error {
	shape, err := rigid.NewShape(r.Shape, r.Size...)
	if err != nil {
		return err
	}
	a.Toy = p.World.Toys.NextID()
	return p.changeToy(a.Toy, r.Undo, func(all *toys.Toys) error {
		_, err := all.Spawn(shape, r.At, false, toys.Player)
		return err
	})
}

func (r AddLight) carryOut(p *Player, a *Answer) error {
	a.Toy = p.World.Toys.NextID()
	return p.changeToy(a.Toy, r.Undo, func(all *toys.Toys) error {
		_, err := all.AddLight(toys.Light{Position: r.At, Radius: r.Radius, Colour: r.Colour})
		return err
	})
}

func (r Push) carryOut(p *Player, _ *Answer) error {
	return p.World.Toys.Push(r.ID, r.Velocity)
}

func (r Spin) carryOut(p *Player, _ *Answer) error {
	return p.World.Toys.Spin(r.ID, r.Spin)
}

func (r Move) carryOut(p *Player, _ *Answer) error {
	return p.changeToy(r.ID, r.Undo, func(all *toys.Toys) error { return all.Move(r.ID, r.To) })
}

func (r Rotate) carryOut(p *Player, _ *Answer) error {
	if r.Plane < 0 || r.Plane >= len(toys.Planes) {
		return fmt.Errorf("there is no plane %d", r.Plane)
	}
	return p.changeToy(r.ID, r.Undo, func(all *toys.Toys) error { return all.Rotate(r.ID, r.Plane, r.Angle.Radians()) })
}

func (r Make) carryOut(p *Player, _ *Answer) error {
	return p.changeToy(r.ID, r.Undo, func(all *toys.Toys) error { return all.Make(r.ID, r.Property, r.Value) })
}

func (r Remove) carryOut(p *Player, _ *Answer) error {
	return p.changeToy(r.ID, r.Undo, func(all *toys.Toys) error { return all.Remove(r.ID) })
}

// The requests of play with toys, which cannot be undone.
type (
	// TakeToy adds one of [toys.Box], square to the player's cut.
	TakeToy struct {
		Kind int         `json:"kind"`
		At   hyper.Point `json:"at"`
	}
	// Throw throws what the player holds the way that they look.
	Throw struct {
		Speed float64 `json:"speed"`
	}
	// Strike sends a body that way. One that they look down at goes level, as a ball that is putted.
	Strike struct {
		ID    int     `json:"id"`
		Speed float64 `json:"speed"`
	}
	// SetGravity sets the bodies'.
	SetGravity struct {
		Gravity float64 `json:"gravity"`
	}
)

func (r TakeToy) carryOut(p *Player, a *Answer) error {
	if r.Kind < 0 || r.Kind >= len(toys.Box) {
		return fmt.Errorf("there is no toy %d", r.Kind)
	}
	a.Toy = p.World.Toys.NextID()
	_, err := p.World.Toys.Take(&toys.Box[r.Kind], r.At, rigid.Facing(p.Pose.Angles), toys.Player)
	return err
}

func (r Throw) carryOut(p *Player, _ *Answer) error {
	b := p.bodyNumbered(p.hand.held)
	if b == nil {
		return errors.New("nothing is in your hand; grab a body first")
	}
	if err := within("a speed", r.Speed, 0, rigid.MaxSpeed); err != nil {
		return err
	}
	p.letGo()
	if r.Speed > 0 {
		p.World.Toys.Drive(b, p.ahead().Scale(r.Speed), b.Spin())
	}
	return nil
}

func (r Strike) carryOut(p *Player, _ *Answer) error {
	b, err := p.World.Toys.Body(r.ID)
	if err = cmp.Or(err, within("a speed", r.Speed, 0, rigid.MaxSpeed)); err != nil {
		return err
	}
	if b.State().Fixed {
		return fmt.Errorf("body %d is fixed", r.ID)
	}
	if err := p.checkFree(b); err != nil {
		return err
	}
	way := p.ahead()
	way[hyper.Y] = max(way[hyper.Y], 0)
	p.hand.last = b.ID
	p.World.Strike(b, way.Unit().Scale(r.Speed))
	return nil
}

func (r SetGravity) carryOut(p *Player, _ *Answer) error {
	return p.World.Toys.SetGravity(r.Gravity, toys.Player)
}

// The requests that print something of the toys, of which a guest has only the nearest.
type (
	// ShowBody prints a body's state.
	ShowBody struct {
		forAnyone
		ID int `json:"id"`
	}
	// ListToys prints each toy's number and shape.
	ListToys struct{ forAnyone }
	// CastRay prints what a ray meets first.
	CastRay struct {
		forAnyone
		From hyper.Point `json:"from"`
		Way  hyper.Vec   `json:"way"`
	}
	// ListWithin prints the numbers of the bodies that overlap a ball.
	ListWithin struct {
		forAnyone
		Centre hyper.Point `json:"centre"`
		Radius float64     `json:"radius"`
	}
)

func (r ShowBody) carryOut(p *Player, _ *Answer) error { return withBody(r.ID, (*Player).printBody)(p) }

func (ListToys) carryOut(p *Player, _ *Answer) error {
	for _, b := range p.World.Toys.Bodies() {
		p.print(fmt.Sprint(b.ID, " ", b.Shape().Name()))
	}
	for _, l := range p.World.Toys.Lights() {
		p.print(fmt.Sprint(l.ID, " light"))
	}
	return nil
}

func (r CastRay) carryOut(p *Player, _ *Answer) error {
	if length := r.Way.Len(); length == 0 || math.IsInf(length, 0) {
		return toys.ErrNoDirection
	}
	if !r.From.InBounds() {
		return errOutside
	}
	switch b, distance, ok := p.World.Toys.Cast(r.From, r.Way, toys.MaxReach); {
	case !ok:
		p.print("none")
	case b == nil:
		p.print("cell " + hyper.ToFixed(distance).String())
	default:
		p.print(strconv.Itoa(b.ID) + " " + hyper.ToFixed(distance).String())
	}
	return nil
}

func (r ListWithin) carryOut(p *Player, _ *Answer) error {
	if !r.Centre.InBounds() {
		return errOutside
	}
	err := within("the radius", r.Radius, 0, toys.MaxReach)
	if err == nil {
		p.print(strings.Trim(fmt.Sprint(p.World.Toys.Within(r.Centre, r.Radius)), "[]"))
	}
	return err
}
