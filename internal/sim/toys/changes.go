package toys

import (
	"errors"
	"fmt"
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/sim/rigid"
	"github.com/hypercut/hypercut/internal/voxel/block"
)

// change alters a copy of a body's state or of a light, and keeps that if it is within the limits. If ofLight is nil, the number
// must be a body's.
func (t *Toys) change(id int, ofBody func(*Body, *rigid.State), ofLight func(*Light)) error {
	b, l, err := t.Find(id)
	if ofLight == nil {
		b, err = t.Body(id)
	}
	if err != nil {
		return err
	}
	t.version++
	if b != nil {
		state := b.State()
		ofBody(b, &state)
		return t.System().Set(b.Body, state)
	}
	changed := *l
	ofLight(&changed)
	if err = changed.check(); err == nil {
		*l = changed
	}
	return err
}

func (t *Toys) checkMovable(id int) error {
	if b, _, _ := t.Find(id); b != nil && b.State().Fixed {
		return fmt.Errorf("body %d is fixed", id)
	}
	return nil
}

// Push sets the velocity of a body or a light.
func (t *Toys) Push(id int, velocity hyper.Vec) error {
	if err := t.checkMovable(id); err != nil {
		return err
	}
	return t.change(id, func(_ *Body, s *rigid.State) { s.Velocity = velocity }, func(l *Light) { l.Velocity = velocity })
}

// Spin sets a body's angular velocity.
func (t *Toys) Spin(id int, spin rigid.Bivector) error {
	if err := t.checkMovable(id); err != nil {
		return err
	}
	return t.change(id, func(b *Body, s *rigid.State) { s.Momentum = b.MomentumAt(spin) }, nil)
}

// Move puts a body or a light somewhere.
func (t *Toys) Move(id int, to hyper.Point) error {
	return t.change(id, func(_ *Body, s *rigid.State) { s.Position = to }, func(l *Light) { l.Position = to })
}

// Planes are the names of a bivector's parts.
var Planes = []string{"xy", "xz", "xw", "yz", "yw", "zw"}

// Rotate turns a body about its centre in one of the Planes.
func (t *Toys) Rotate(id, plane int, radians float64) error {
	var turn rigid.Bivector
	turn[plane] = radians
	return t.change(id, func(_ *Body, s *rigid.State) { s.Rotor = s.Rotor.Then(rigid.Turned(turn)) }, nil)
}

// Properties are what [Toys.Make] sets.
var Properties = []string{"colour", "glow", "density", "friction", "bounce", "drag", "fixed", "grab", "ghost"}

// ParseColour reads six hexadecimal digits.
func ParseColour(text string) (block.RGB, error) {
	c, err := config.Background.Parse(text)
	return block.RGB(c.R)<<16 | block.RGB(c.G)<<8 | block.RGB(c.B), err
}

// Make sets one of the Properties of a body, or the colour or the glow of a light, from its text.
func (t *Toys) Make(id int, property, text string) error {
	which, err := parse.Choice(property, Properties...)
	if err != nil {
		return err
	}
	switch property = Properties[which]; property {
	case "colour":
		colour, err := ParseColour(text)
		if err != nil {
			return err
		}
		return t.change(id, func(b *Body, _ *rigid.State) { b.Colour = colour }, func(l *Light) { l.Colour = colour })
	case "fixed", "grab", "ghost":
		choice, err := parse.Choice(text, "false", "true")
		if err != nil {
			return err
		}
		if property == "ghost" {
			return t.change(id, func(b *Body, _ *rigid.State) { b.Ghost = choice == 1 }, nil)
		}
		if property == "grab" {
			return t.change(id, func(b *Body, _ *rigid.State) { b.NoGrab = choice == 0 }, nil)
		}
		return t.change(id, func(_ *Body, s *rigid.State) { s.Fixed = choice == 1 }, nil)
	}
	value, err := parse.Number(text, -math.MaxFloat32, math.MaxFloat32)
	if err != nil {
		return err
	}
	return t.makeNumber(id, property, value)
}

func (t *Toys) makeNumber(id int, property string, value float64) error {
	if property == "glow" {
		if err := checkRadius(value); err != nil && value != 0 {
			return err
		}
		return t.change(id, func(b *Body, _ *rigid.State) { b.Glow = value }, func(l *Light) { l.Radius = value })
	}
	return t.change(id, func(_ *Body, s *rigid.State) {
		switch property {
		case "density":
			// It goes on turning as fast.
			for i := range s.Momentum {
				s.Momentum[i] *= value / s.Density
			}
			s.Density = value
		case "friction":
			s.Friction = value
		case "bounce":
			s.Bounce = value
		case "drag":
			s.Drag = value
		}
	}, nil)
}

// Drive is that of the system, which the player's hand uses.
func (t *Toys) Drive(b *Body, velocity hyper.Vec, spin rigid.Bivector) {
	t.version++
	t.System().Drive(b.Body, velocity, spin)
}

// MaxReach is how far a ray goes, and the largest radius of a search.
const MaxReach = 256

// ErrNoDirection is for a ray that is asked for with none.
var ErrNoDirection = errors.New("its direction is zero")

// Cast returns the first body that a ray meets, or nil for a solid cell, and how far along it that is.
func (t *Toys) Cast(from hyper.Point, way hyper.Vec, reach float64) (_ *Body, distance float64, ok bool) {
	hit, ok := t.System().Cast(from, way.Unit(), reach)
	if hit.Body == nil {
		return nil, hit.Distance, ok
	}
	b, _ := t.Body(hit.Body.ID)
	return b, hit.Distance, ok
}

// Within returns the numbers of the bodies that overlap a ball.
func (t *Toys) Within(centre hyper.Point, radius float64) (ids []int) {
	for _, b := range t.System().Within(centre, radius) {
		ids = append(ids, b.ID)
	}
	return ids
}
