// Package soak plays at random for a long time, and watches what the program holds on to. It needs no GL.
package soak

import (
	"fmt"
	"math/rand/v2"

	"github.com/hypercut/hypercut/internal/base/event"
)

// Player makes the events of random play. The same seed makes the same ones, frame for frame.
type Player struct {
	// Width and Height are the window's, which it resizes and now and then minimises.
	Width, Height int

	rng           *rand.Rand
	width, height int // the largest
	held          map[event.Button]bool
	events        []event.Event
}

// NewPlayer starts in a window of the largest size that it is to have.
func NewPlayer(seed uint32, width, height int) *Player {
	return &Player{Width: width, Height: height, rng: rand.New(rand.NewPCG(uint64(seed), 9)), width: width, height: height, held: map[event.Button]bool{}}
}

// These are the default keys.
var (
	holds = []event.Button{"w", "w", "a", "d", "space", "left-ctrl", "left-shift", "e", "q", "up", "left"}
	taps  = []event.Button{
		"mouse-left", "mouse-right", "mouse-right", "8", "5", "b", "z", "y", "f", "p", "r", "r", "h", "backspace", "n", "o", "g", "]", "]", "t",
		"f1", "f2", "f3", "f5", "f6", "page-up", "x", "c", "-", "=",
	}
)

// Next returns a frame's events, which are good until the next call. x, y, z and w are the eye's cell.
func (p *Player) Next(x, y, z, w int64) []event.Event {
	rng := p.rng
	p.events = append(p.events[:0], event.Event{Kind: event.Move, X: 30 * rng.NormFloat64(), Y: 8 * rng.NormFloat64()})
	switch dice := rng.IntN(400); {
	case p.Width == 0 || dice < 5:
		p.Width, p.Height = p.width/2+rng.IntN(p.width/2+1)|1, p.height/2+rng.IntN(p.height/2+1)|1
	case dice < 6:
		p.Width, p.Height = 0, 0
		p.events = append(p.events, event.Event{Kind: event.Blur})
		clear(p.held)
	case dice < 12:
		p.typeLine("quality " + [...]string{"low", "low", "medium", "high"}[rng.IntN(4)])
	case dice < 18:
		p.typeLine(fmt.Sprintf("ball %d,%d,%d,%d %d %s", x+rng.Int64N(9), min(max(y-4, 9), 150), z+rng.Int64N(9), w, 1+rng.IntN(4), [...]string{"air", "glow", "clay"}[rng.IntN(3)]))
	case dice < 20:
		// Back to where there is something to see.
		p.typeLine(fmt.Sprintf("goto %d,%d,%d,%d", x, 60+rng.IntN(20), z, w))
		p.typeLine(fmt.Sprintf("look %d,-20", rng.IntN(360)))
	case dice < 80:
		p.tap(taps[rng.IntN(len(taps))])
	case dice < 140:
		button := holds[rng.IntN(len(holds))]
		p.held[button] = !p.held[button]
		p.events = append(p.events, event.Event{Kind: map[bool]event.Kind{true: event.Press, false: event.Release}[p.held[button]], Button: button})
	case dice < 240:
		p.events = append(p.events, event.Event{Kind: event.Scroll, X: float64(rng.IntN(3) - 1), Y: 2 * rng.NormFloat64()})
	}
	return p.events
}

func (p *Player) tap(b event.Button) {
	p.events = append(p.events, event.Event{Kind: event.Press, Button: b}, event.Event{Kind: event.Release, Button: b})
}

func (p *Player) typeLine(line string) {
	p.tap("/")
	for _, r := range "/" + line {
		p.events = append(p.events, event.Event{Kind: event.Type, Rune: r})
	}
	p.tap("enter")
	p.tap("esc")
}
