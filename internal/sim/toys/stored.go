package toys

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/sim/rigid"
	"github.com/hypercut/hypercut/internal/voxel/edit"
)

// State is toys as saves and pictures keep them, in JSON. It is empty if there is nothing to keep.
type State string

type stored struct {
	Gravity float64      `json:"gravity"`
	Bodies  []storedBody `json:"bodies,omitempty"`
	Lights  []Light      `json:"lights,omitempty"`
}

// storedBody has its position in billionths of a cell.
type storedBody struct {
	ID       int            `json:"id"`
	Shape    string         `json:"shape"`
	Size     []float64      `json:"size"`
	Position hyper.Point    `json:"position"`
	Left     [4]float64     `json:"left"`
	Right    [4]float64     `json:"right"`
	Velocity hyper.Vec      `json:"velocity"`
	Momentum rigid.Bivector `json:"angular_momentum"`
	Density  float64        `json:"density"`
	Friction float64        `json:"friction"`
	Bounce   float64        `json:"bounce"`
	Drag     float64        `json:"drag"`
	Fixed    bool           `json:"fixed,omitempty"`
	Asleep   bool           `json:"asleep,omitempty"`
	Looks
}

func (b *Body) stored() storedBody {
	s := b.State()
	return storedBody{
		b.ID, s.Shape.Name(), s.Shape.Sizes(), s.Position, s.Rotor.Left, s.Rotor.Right, s.Velocity, s.Momentum,
		s.Density, s.Friction, s.Bounce, s.Drag, s.Fixed, s.Asleep, b.Looks,
	}
}

func (b *storedBody) state() (rigid.State, error) {
	shape, err := rigid.NewShape(b.Shape, b.Size...)
	return rigid.State{
		Shape: shape, Material: rigid.Material{Density: b.Density, Friction: b.Friction, Bounce: b.Bounce, Drag: b.Drag},
		Position: b.Position, Rotor: rigid.Rotor{Left: b.Left, Right: b.Right}, Velocity: b.Velocity, Momentum: b.Momentum,
		Fixed: b.Fixed, Asleep: b.Asleep,
	}, err
}

// ForSave returns the players' own toys.
func (t *Toys) ForSave() State {
	if t.savedAt != t.version {
		s := stored{t.ownGravity, slices.Clone(t.shelved.Bodies), slices.Clone(t.shelved.Lights)}
		t.saved, t.savedAt = t.encode(s, func(owner Owner) bool { return owner == Player }), t.version
	}
	return t.saved
}

// ForPicture returns all that can be seen.
func (t *Toys) ForPicture() State {
	return t.encode(stored{Gravity: t.Gravity()}, func(Owner) bool { return true })
}

func (t *Toys) encode(s stored, wanted func(Owner) bool) State {
	for _, b := range t.bodies {
		if wanted(b.Owner) {
			s.Bodies = append(s.Bodies, b.stored())
		}
	}
	for _, l := range t.lights {
		if wanted(l.Owner) {
			s.Lights = append(s.Lights, *l)
		}
	}
	if len(s.Bodies)+len(s.Lights) == 0 && s.Gravity == rigid.UsualGravity {
		return ""
	}
	// Numbers that are within the limits always encode.
	text, _ := json.Marshal(s)
	return State(text)
}

func (state State) decode() (stored, error) {
	s := stored{Gravity: rigid.UsualGravity}
	if state != "" && json.Unmarshal([]byte(state), &s) != nil {
		return s, errors.New("they cannot be read")
	}
	return s, nil
}

// Check says what is wrong with a state from a file.
func (state State) Check() error {
	if err := New(edit.New(hyper.FuncSource{}, nil)).Restore(state); err != nil {
		return fmt.Errorf("its bodies and lights are damaged: %w", err)
	}
	return nil
}

// Restore puts a save's toys in place of the players' own. Each keeps its number, unless another has that now.
func (t *Toys) Restore(state State) error {
	t.RemoveAll(Player)
	t.shelved = stored{}
	return t.addAll(state, Player)
}

// Show puts a picture's toys in place of a save's, which are kept for the save.
func (t *Toys) Show(state State) (err error) {
	if t.shelved, err = t.ForSave().decode(); err != nil {
		return err
	}
	t.RemoveAll(Player)
	return t.addAll(state, Visit)
}

func (t *Toys) addAll(state State, owner Owner) error {
	s, err := state.decode()
	if err == nil && (s.Gravity != t.Gravity() || s.Gravity != t.ownGravity) {
		err = t.SetGravity(s.Gravity, owner)
	}
	if err != nil {
		return err
	}
	return t.addStored(s, owner)
}

// addStored adds toys with their own numbers, or with new ones where those are taken.
func (t *Toys) addStored(s stored, owner Owner) error {
	last := t.lastID
	for _, b := range s.Bodies {
		last = max(last, b.ID)
	}
	for _, l := range s.Lights {
		last = max(last, l.ID)
	}
	if last > MaxID {
		return errors.New("a number is out of range")
	}
	taken := map[int]bool{}
	for _, b := range t.bodies {
		taken[b.ID] = true
	}
	for _, l := range t.lights {
		taken[l.ID] = true
	}
	// The next toy that is added gets the number after lastID.
	number := func(wanted int) {
		if taken[wanted] || wanted < 1 {
			last++
			wanted = last
		}
		taken[wanted], t.lastID = true, wanted-1
	}
	defer func() {
		t.lastID = last
		slices.SortFunc(t.bodies, func(a, b *Body) int { return cmp.Compare(a.ID, b.ID) })
		slices.SortFunc(t.lights, func(a, b *Light) int { return cmp.Compare(a.ID, b.ID) })
	}()
	for _, b := range s.Bodies {
		number(b.ID)
		state, err := b.state()
		if err == nil {
			_, err = t.Add(state, b.Looks, owner)
		}
		if err != nil {
			return err
		}
	}
	for _, l := range s.Lights {
		number(l.ID)
		l.Owner = owner
		if _, err := t.AddLight(l); err != nil {
			return err
		}
	}
	return nil
}
