package player

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/sim/rigid"
	"github.com/hypercut/hypercut/internal/sim/toys"
)

// toyCommands are those for bodies and lights.
var toyCommands = []Command{
	{"spawn SHAPE x,y,z,w [SIZE]", "add a body, and print its id. A box's size may be a,b,c,d", func(a *arguments) deed {
		name, at, sizes := a.next(), a.point(), []float64{1}
		if len(a.words) > 0 {
			sizes = read(a, func(text string) ([]float64, error) { return numbers(strings.Split(text, ",")) })
		}
		return func(p *Player) error { return p.spawn(name, sizes, at) }
	}},
	{"light x,y,z,w RADIUS RRGGBB", "add a point light, and print its id", func(a *arguments) deed {
		light := toys.Light{Position: a.point(), Radius: a.upTo(toys.MaxRadius), Colour: read(a, toys.ParseColour)}
		return func(p *Player) error {
			added, err := p.World.Toys.AddLight(light)
			if err == nil {
				p.added(added.ID)
			}
			return err
		}
	}},
	{"push ID vx,vy,vz,vw", "set the velocity of a body or a light", func(a *arguments) deed {
		id, velocity := a.id(), a.vector("vx,vy,vz,vw")
		return func(p *Player) error { return p.World.Toys.Push(id, velocity) }
	}},
	{"spin ID xy,xz,xw,yz,yw,zw", "set a body's angular velocity, in radians a second", func(a *arguments) deed {
		var spin rigid.Bivector
		id := a.id()
		copy(spin[:], list(a, "xy,xz,xw,yz,yw,zw", numbers))
		return func(p *Player) error { return p.World.Toys.Spin(id, spin) }
	}},
	{"move ID x,y,z,w", "put a body or a light there", func(a *arguments) deed {
		id, to := a.id(), a.point()
		return func(p *Player) error { return p.World.Toys.Move(id, to) }
	}},
	{"rotate ID PLANE ANGLE", "turn a body in xy, xz, xw, yz, yw or zw", func(a *arguments) deed {
		id, plane, angle := a.id(), a.choice(toys.Planes...), read(a, parse.Angle)
		return func(p *Player) error { return p.World.Toys.Rotate(id, plane, angle.Radians()) }
	}},
	{"make ID PROPERTY VALUE", "set its " + strings.Join(toys.Properties, ", "), func(a *arguments) deed {
		id, property, value := a.id(), a.next(), a.next()
		return func(p *Player) error { return p.World.Toys.Make(id, property, value) }
	}},
	{"remove ID", "take a body or a light away", func(a *arguments) deed {
		id := a.id()
		return func(p *Player) error { return p.World.Toys.Remove(id) }
	}},
	{"gravity G", fmt.Sprintf("set it for bodies; %d at first", rigid.UsualGravity), func(a *arguments) deed {
		gravity := a.upTo(toys.MaxGravity)
		return func(p *Player) error { return p.World.Toys.SetGravity(gravity, toys.Player) }
	}},
	{"body ID", "print a body's state, as JSON", onBody((*Player).printBody)},
	{"bodies", "print the id and the shape of each body and light", plain(sure((*Player).printToys))},
	{"ray x,y,z,w dx,dy,dz,dw", "print what a ray meets first, and how far along: an id, cell or none", func(a *arguments) deed {
		from, way := a.point(), a.vector("dx,dy,dz,dw")
		return func(p *Player) error { return p.printRay(from, way) }
	}},
	{"within x,y,z,w RADIUS", "print the ids of the bodies that overlap a 4-ball", func(a *arguments) deed {
		centre, radius := a.point(), a.upTo(toys.MaxReach)
		return sure(func(p *Player) { p.print(strings.Trim(fmt.Sprint(p.World.Toys.Within(centre, radius)), "[]")) })
	}},
	{"grab ID", "pick a body up", onBody((*Player).grab)},
	{"throw SPEED", "throw what you hold the way that you look; 0 lets go", func(a *arguments) deed {
		speed := a.upTo(rigid.MaxSpeed)
		return func(p *Player) error {
			if held, _ := p.Held(); held == nil {
				return errEmptyHand
			}
			p.letGo(speed)
			return nil
		}
	}},
	{"strike ID SPEED", "send a body the way that you look, or level if you look down", func(a *arguments) deed {
		id, speed := a.id(), a.upTo(rigid.MaxSpeed)
		return withBody(id, func(p *Player, b *toys.Body) error {
			if b.State().Fixed {
				return fmt.Errorf("body %d is fixed", id)
			}
			p.strike(b, speed)
			return nil
		})
	}},
	{"follow ID|none", "keep the cut through a body's centre", func(a *arguments) deed {
		if strings.EqualFold(a.words[0], "none") {
			return sure(func(p *Player) { p.hand.followed = 0 })
		}
		return withBody(a.id(), (*Player).follow)
	}},
}

func numbers(fields []string) (values []float64, err error) {
	for _, field := range fields {
		value, failure := parse.Number(field, -math.MaxFloat32, math.MaxFloat32)
		values, err = append(values, value), cmp.Or(err, failure)
	}
	return values, err
}

func (a *arguments) vector(form string) (v hyper.Vec) {
	copy(v[:], list(a, form, numbers))
	return v
}

func (a *arguments) id() int {
	return int(read(a, func(text string) (int64, error) { return parse.Integer(text, 1, toys.MaxID) }))
}

func withBody(id int, f func(*Player, *toys.Body) error) deed {
	return func(p *Player) error {
		b, err := p.World.Toys.Body(id)
		if err != nil {
			return err
		}
		return f(p, b)
	}
}

// onBody prepares a command whose one argument is a body.
func onBody(f func(*Player, *toys.Body) error) func(*arguments) deed {
	return func(a *arguments) deed { return withBody(a.id(), f) }
}

func (p *Player) spawn(name string, sizes []float64, at hyper.Point) error {
	shape, err := rigid.NewShape(name, sizes...)
	if err != nil {
		return err
	}
	b, err := p.World.Toys.Spawn(shape, at, false, toys.Player)
	if err == nil {
		p.added(b.ID)
	}
	return err
}

func (p *Player) added(id int) {
	p.showCells()
	p.print(strconv.Itoa(id))
}

func (p *Player) printBody(b *toys.Body) error {
	s := b.State()
	var position [4]json.Number
	for a, x := range s.Position {
		position[a] = json.Number(x.String())
	}
	text, err := json.Marshal(struct {
		Position [4]json.Number `json:"position"`
		Velocity hyper.Vec      `json:"velocity"`
		Momentum rigid.Bivector `json:"angular_momentum"`
		Mass     float64        `json:"mass"`
		Energy   float64        `json:"energy"`
		Asleep   bool           `json:"asleep"`
		Shape    string         `json:"shape"`
		Size     []float64      `json:"size"`
		Axes     [4]hyper.Vec   `json:"axes"`
		Spin     rigid.Bivector `json:"spin"`
	}{position, s.Velocity, s.Momentum, b.Mass(), b.Energy(), s.Asleep, s.Shape.Name(), s.Shape.Sizes(), s.Rotor.Axes(), b.Spin()})
	p.print(string(text))
	return err
}

func (p *Player) printToys() {
	for _, b := range p.World.Toys.Bodies() {
		p.print(fmt.Sprint(b.ID, " ", b.Shape().Name()))
	}
	for _, l := range p.World.Toys.Lights() {
		p.print(fmt.Sprint(l.ID, " light"))
	}
}

func (p *Player) printRay(from hyper.Point, way hyper.Vec) error {
	if way.Len() == 0 {
		return toys.ErrNoDirection
	}
	switch b, distance, ok := p.World.Toys.Cast(from, way, toys.MaxReach); {
	case !ok:
		p.print("none")
	case b == nil:
		p.print("cell " + hyper.ToFixed(distance).String())
	default:
		p.print(fmt.Sprint(b.ID, " ", hyper.ToFixed(distance)))
	}
	return nil
}
