package toys

import (
	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/sim/rigid"
)

// Kind is a toy that a player can take.
type Kind struct {
	Name  string
	shape string
	size  float64
	Looks
	bounce float64
}

// Box has the toys behind the keys 1 to 8.
var Box = [8]Kind{
	{"tesseract", rigid.Tesseract, 0.9, Looks{Colour: palette[0]}, 0.2},
	{"ball", rigid.Ball, 0.9, Looks{Colour: palette[1]}, 0.65},
	{"duocylinder", "duocylinder", 1, Looks{Colour: palette[2]}, 0.25},
	{"spherinder", "spherinder", 1, Looks{Colour: palette[3]}, 0.25},
	{"5-cell", "5-cell", 1.6, Looks{Colour: palette[4]}, 0.25},
	{"24-cell", "24-cell", 1.3, Looks{Colour: palette[5]}, 0.3},
	{"120-cell", "120-cell", 1.1, Looks{Colour: palette[6]}, 0.3},
	{"lantern", rigid.Ball, 0.5, Looks{Colour: 0xffc870, Glow: 10}, 0.4},
}

// Shape returns a toy's.
func (k *Kind) Shape() rigid.Shape { return must(rigid.NewShape(k.shape, k.size)) }

// must is for what the program itself has chosen.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// toyDrag brings a round toy to rest within a stone's throw.
const toyDrag = 0.06

// Take adds a toy of a kind.
func (t *Toys) Take(k *Kind, at hyper.Point, turn rigid.Rotor, owner Owner) (*Body, error) {
	material := rigid.Usual
	material.Bounce, material.Drag = k.bounce, toyDrag
	return t.Add(rigid.State{Shape: k.Shape(), Material: material, Position: at, Rotor: turn}, k.Looks, owner)
}
