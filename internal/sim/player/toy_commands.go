package player

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/sim/rigid"
	"github.com/hypercut/hypercut/internal/sim/toys"
)

// toyCommands are those for bodies and lights.
var toyCommands = []Command{
	{"spawn SHAPE x,y,z,w [SIZE]", "add a body, and print its id. A box's size may be a,b,c,d", func(a *arguments) deed {
		r := Spawn{Shape: a.next(), At: a.point(), Size: []float64{1}}
		if len(a.words) > 0 {
			r.Size = read(a, func(text string) ([]float64, error) { return numbers(strings.Split(text, ",")) })
		}
		return adding(r)
	}},
	{"light x,y,z,w RADIUS RRGGBB", "add a point light, and print its id", func(a *arguments) deed {
		return adding(AddLight{At: a.point(), Radius: a.upTo(toys.MaxRadius), Colour: read(a, toys.ParseColour)})
	}},
	{"push ID vx,vy,vz,vw", "set the velocity of a body or a light", func(a *arguments) deed {
		return asking(Push{a.id(), a.vector("vx,vy,vz,vw")})
	}},
	{"spin ID xy,xz,xw,yz,yw,zw", "set a body's angular velocity, in radians a second", func(a *arguments) deed {
		r := Spin{ID: a.id()}
		copy(r.Spin[:], list(a, "xy,xz,xw,yz,yw,zw", numbers))
		return asking(r)
	}},
	{"move ID x,y,z,w", "put a body or a light there", func(a *arguments) deed { return asking(Move{ID: a.id(), To: a.point()}) }},
	{"rotate ID PLANE ANGLE", "turn a body in xy, xz, xw, yz, yw or zw", func(a *arguments) deed {
		return asking(Rotate{a.id(), a.choice(toys.Planes...), read(a, parse.Angle), Final})
	}},
	{"make ID PROPERTY VALUE", "set its " + strings.Join(toys.Properties, ", "), func(a *arguments) deed {
		return asking(Make{ID: a.id(), Property: a.next(), Value: a.next()})
	}},
	{"remove ID", "take a body or a light away", func(a *arguments) deed { return asking(Remove{ID: a.id()}) }},
	{"gravity G", fmt.Sprintf("set it for bodies; %d at first", rigid.UsualGravity), func(a *arguments) deed {
		return asking(SetGravity{a.upTo(toys.MaxGravity)})
	}},
	{"body ID", "print a body's state, as JSON", func(a *arguments) deed { return asking(ShowBody{ID: a.id()}) }},
	{"bodies", "print the id and the shape of each body and light", plain(asking(ListToys{}))},
	{"ray x,y,z,w dx,dy,dz,dw", "print what a ray meets first, and how far along: an id, cell or none", func(a *arguments) deed {
		return asking(CastRay{From: a.point(), Way: a.vector("dx,dy,dz,dw")})
	}},
	{"within x,y,z,w RADIUS", "print the ids of the bodies that overlap a 4-ball", func(a *arguments) deed {
		return asking(ListWithin{Centre: a.point(), Radius: a.upTo(toys.MaxReach)})
	}},
	{"grab ID", "pick a body up", func(a *arguments) deed { return withBody(a.id(), (*Player).grab) }},
	{"throw SPEED", "throw what you hold the way that you look; 0 lets go", func(a *arguments) deed {
		return asking(Throw{a.upTo(rigid.MaxSpeed)})
	}},
	{"strike ID SPEED", "send a body the way that you look, or level if you look down", func(a *arguments) deed {
		return asking(Strike{a.id(), a.upTo(rigid.MaxSpeed)})
	}},
	{"follow ID|none|NAME", "keep the cut through a body's centre, or keep to another player's cut", func(a *arguments) deed {
		if strings.EqualFold(a.words[0], "none") {
			return sure(func(p *Player) { p.hand.followed, p.following.id = 0, 0 })
		}
		if first, _ := utf8.DecodeRuneInString(a.words[0]); unicode.IsLetter(first) {
			return withPerson((*Player).FollowPlayer)(a)
		}
		return withBody(a.id(), (*Player).follow)
	}},
}

// adding returns the deed that asks for a toy, and prints its number.
func adding(r Request) deed {
	return func(p *Player) error {
		return p.askThen(r, func(a Answer) error {
			p.showCells()
			p.print(strconv.Itoa(a.Toy))
			return nil
		})
	}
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
