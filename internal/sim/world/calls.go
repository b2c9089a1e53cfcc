package world

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/base/sound"
	"github.com/hypercut/hypercut/internal/sim/body"
	"github.com/hypercut/hypercut/internal/sim/rigid"
	"github.com/hypercut/hypercut/internal/sim/toys"
	"github.com/hypercut/hypercut/internal/source/luascene"
	"github.com/hypercut/hypercut/internal/voxel/edit"
	"github.com/hypercut/hypercut/slice"
)

// call is a script's, whose arguments are of the right number and kinds.
type call struct{ luascene.Call }

func (c call) vec(first int) hyper.Vec { return hyper.Vec(c.Numbers[first:]) }

func (c call) point(first int) hyper.Point { return hyper.Point{}.Add(c.vec(first)) }

// id returns the first argument, or one that no toy has if that is not whole.
func (c call) id() int {
	if c.Numbers[0] != math.Trunc(c.Numbers[0]) {
		return 0
	}
	return int(c.Numbers[0])
}

func numbers(all ...float64) (values []luascene.Value) {
	for _, n := range all {
		values = append(values, luascene.Value{Number: n})
	}
	return values
}

func coordinates(p hyper.Point) []luascene.Value { return numbers(new(p.Sub(hyper.Point{}))[:]...) }

// carryOut does what a script has called for.
func (b *behaviour) carryOut(asked luascene.Call) ([]luascene.Value, error) {
	c, w := call{asked}, b.world
	switch c.Name {
	case "spawn":
		return b.spawn(c)
	case "light":
		return b.light(c)
	case "position", "velocity", "asleep":
		return b.describe(c)
	case "ray":
		return b.ray(c)
	case "within":
		return b.within(c)
	case "get":
		return []luascene.Value{{Text: w.Edits.Blocks().Name(hyper.BlockAt(w.Edits, c.point(0).Cell()))}}, nil
	case "player", "facing", "from_eye", "off_cut":
		return c.ofAudience(w.Audience.Facing()), nil
	case "way_out":
		return b.wayOut(c)
	}
	return nil, b.change(c)
}

// change carries out a call that returns nothing.
func (b *behaviour) change(c call) error {
	w := b.world
	switch c.Name {
	case "remove":
		return w.Toys.Remove(c.id())
	case "gravity":
		return w.Toys.SetGravity(c.Numbers[0], toys.Script)
	case "push":
		return w.Toys.Push(c.id(), c.vec(1))
	case "spin":
		return w.Toys.Spin(c.id(), rigid.Bivector(c.Numbers[1:]))
	case "move":
		return w.Toys.Move(c.id(), c.point(1))
	case "rotate":
		plane, err := parse.Choice(c.Texts[0], toys.Planes...)
		if err != nil {
			return err
		}
		return w.Toys.Rotate(c.id(), plane, c.Numbers[1]*math.Pi/180)
	case "make":
		return w.Toys.Make(c.id(), c.Texts[0], c.Texts[1])
	case "set":
		return b.fill(c.point(0).Cell().Region(), c.Numbers[4])
	case "fill":
		return b.fill(hyper.Region{Min: c.point(0).Cell(), Max: c.point(4).Cell()}, c.Numbers[8])
	case "put_player":
		return b.putPlayer(c)
	case "follow":
		if len(c.Numbers) == 0 {
			w.Audience.Follow(nil)
			return nil
		}
		body, err := w.Toys.Body(c.id())
		if err == nil && !b.staysPut {
			w.Audience.Follow(body)
		}
		return err
	case "say":
		w.Audience.Tell(c.Texts[0], false)
	case "caption":
		w.Caption = c.Texts[0]
	case "sign":
		return w.setSign(Sign{c.point(0), c.Texts[0]})
	case "sound":
		deed, err := parse.Choice(c.Texts[0], sound.Names...)
		if err != nil {
			return err
		}
		w.Sound(sound.Effect{Deed: sound.Deed(deed), Material: sound.Wood}, c.point(0), 1)
	case "solve":
		return w.solve()
	default:
		panic("a script has called " + c.Name)
	}
	return nil
}

func (c call) ofAudience(v camera.Viewpoint) []luascene.Value {
	cut := v.Pose.Cut()
	switch c.Name {
	case "facing":
		const degree = math.Pi / 180
		return numbers(v.Yaw, v.Pitch, v.Pose.Angles.ZW.Radians()/degree, v.Pose.Angles.XW.Radians()/degree)
	case "from_eye":
		v.Pitch = 0
		ahead, right, up := v.Axes()
		return coordinates(v.Pose.Eye.Add(cut.Lift(ahead.Scale(c.Numbers[0]).Add(up.Scale(c.Numbers[1])).Add(right.Scale(c.Numbers[2])))))
	case "off_cut":
		return numbers(cut.Distance(c.point(0)))
	}
	return coordinates(v.Pose.Eye)
}

func (b *behaviour) wayOut(c call) (values []luascene.Value, err error) {
	const farthest = 8
	reach := c.Numbers[4]
	if reach < 1 || reach > farthest {
		return nil, fmt.Errorf("the reach is from 1 to %d", farthest)
	}
	if b.floodsLeft--; b.floodsLeft < 0 {
		return nil, fmt.Errorf("a script looks for at most %d ways out in a tick", tickFloods)
	}
	way, _ := body.NewSpace(b.world.Edits).WayOut(c.point(0).Cell(), int64(reach))
	for _, cell := range way {
		values = append(values, coordinates(cell.Centre())...)
	}
	return values, nil
}

func (b *behaviour) spawn(c call) ([]luascene.Value, error) {
	sizes := c.Numbers[4:]
	if len(sizes) == 0 {
		sizes = []float64{1}
	}
	shape, err := rigid.NewShape(c.Texts[0], sizes...)
	if err != nil {
		return nil, err
	}
	options := slices.Collect(slices.Chunk(c.Texts[1:], 2))
	// Only a body that is fixed from the first may be large.
	isFixed := slices.ContainsFunc(options, func(option []string) bool { return option[0] == "fixed" && option[1] == "true" })
	all := b.world.Toys
	body, err := all.Spawn(shape, c.point(0), isFixed, toys.Script)
	if err != nil {
		return nil, err
	}
	for _, option := range options {
		if err := all.Make(body.ID, option[0], option[1]); err != nil {
			return nil, err
		}
	}
	return numbers(float64(body.ID)), nil
}

func (b *behaviour) light(c call) ([]luascene.Value, error) {
	colour, err := toys.ParseColour(c.Texts[0])
	if err != nil {
		return nil, err
	}
	light, err := b.world.Toys.AddLight(toys.Light{Position: c.point(0), Radius: c.Numbers[4], Colour: colour, Owner: toys.Script})
	if err != nil {
		return nil, err
	}
	return numbers(float64(light.ID)), nil
}

func (b *behaviour) describe(c call) ([]luascene.Value, error) {
	body, light, err := b.world.Toys.Find(c.id())
	if err != nil {
		return nil, err
	}
	var state rigid.State
	if body != nil {
		state = body.State()
	} else {
		state = rigid.State{Position: light.Position, Velocity: light.Velocity, Asleep: light.Velocity == hyper.Vec{}}
	}
	switch {
	case c.Name == "position":
		return coordinates(state.Position), nil
	case c.Name == "velocity":
		return numbers(state.Velocity[:]...), nil
	case state.Asleep:
		return numbers(1), nil
	}
	return numbers(0), nil
}

func (b *behaviour) ray(c call) ([]luascene.Value, error) {
	if c.vec(4).Len() == 0 {
		return nil, toys.ErrNoDirection
	}
	switch body, distance, ok := b.world.Toys.Cast(c.point(0), c.vec(4), toys.MaxReach); {
	case !ok:
		return nil, nil
	case body == nil:
		return []luascene.Value{{Text: "cell"}, {Number: distance}}, nil
	default:
		return numbers(float64(body.ID), distance), nil
	}
}

func (b *behaviour) within(c call) (ids []luascene.Value, err error) {
	if radius := c.Numbers[4]; radius < 0 || radius > toys.MaxReach {
		return nil, fmt.Errorf("the radius is from 0 to %d", toys.MaxReach)
	}
	for _, id := range b.world.Toys.Within(c.point(0), c.Numbers[4]) {
		ids = append(ids, luascene.Value{Number: float64(id)})
	}
	return ids, nil
}

func (b *behaviour) fill(r hyper.Region, block float64) error {
	size := r.Size().Vec()
	if slices.Min(size[:]) <= 0 {
		return errors.New("the region is empty: it goes from its low corner to just short of its high one")
	}
	if b.cellsLeft -= size[0] * size[1] * size[2] * size[3]; b.cellsLeft < 0 {
		return fmt.Errorf("a script changes at most %d cells in a tick, and %d at its start", tickCells, startCells)
	}
	_, err := b.world.Edits.Apply(edit.Fill{Region: r, Block: hyper.Block(block)})
	return err
}

func (b *behaviour) putPlayer(c call) error {
	// These are the yaw, the pitch, ZW and XW.
	var degrees [4]float64
	copy(degrees[:], c.Numbers[4:])
	if math.Abs(degrees[1]) > 90 {
		return errors.New("the pitch is from -90 to 90")
	}
	b.hasPlaced = true
	if b.staysPut {
		return nil
	}
	pose := slice.Pose{Eye: c.point(0), Angles: hyper.Angles{ZW: hyper.Degrees(degrees[2]), XW: hyper.Degrees(degrees[3])}}
	return b.world.Audience.Put(camera.Viewpoint{Pose: pose, Yaw: math.Remainder(degrees[0], 360), Pitch: degrees[1]})
}
