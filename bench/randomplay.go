package bench

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/event"
	"github.com/hypercut/hypercut/slice"
)

// randomPlay makes the events of random play. The same seed makes the same ones, frame for frame.
type randomPlay struct {
	// size is the window's, which it resizes up to largest, and now and then minimises.
	size, largest image.Point

	rng    *rand.Rand
	held   map[event.Button]bool
	events []event.Event
}

func newRandomPlay(seed uint32, size image.Point) *randomPlay {
	return &randomPlay{size: size, largest: size, rng: rand.New(rand.NewPCG(uint64(seed), 9)), held: map[event.Button]bool{}}
}

// These are the default keys.
var (
	holds = []event.Button{"w", "w", "a", "d", "space", "left-ctrl", "left-shift", "e", "q", "up", "left"}
	taps  = []event.Button{
		"mouse-left", "mouse-right", "mouse-right", "8", "5", "b", "z", "y", "f", "p", "r", "r", "h", "backspace", "n", "o", "g",
		"]", "]", "t", "k", "f2", "f3", "f5", "f6", "page-up", "i", "l", "j", "-", ".",
	}
)

// steepest is the most YW, in radians, that the play stays at. Facing home can tip the cut on its side, where the view alone may
// take twice the cache, and no key of the play would right it. A run would then be level or not by when that happened.
const steepest = 0.5

// next returns a frame's events, which are good until the next call.
func (p *randomPlay) next(pose slice.Pose) []event.Event {
	rng, eye := p.rng, pose.Eye.Cell()
	x, y, z, w := eye[hyper.X], eye[hyper.Y], eye[hyper.Z], eye[hyper.W]
	p.events = append(p.events[:0], event.Event{Kind: event.Move, X: 30 * rng.NormFloat64(), Y: 8 * rng.NormFloat64()})
	if lean := pose.Angles.YW.Radians(); math.Abs(lean) > steepest {
		p.typeLine(fmt.Sprintf("turn yw %.10f", -lean))
	}
	switch dice := rng.IntN(400); {
	case p.size.X == 0 || dice < 5:
		oddSide := func(most int) int { return most/2 + rng.IntN(most/2+1) | 1 }
		p.size = image.Pt(oddSide(p.largest.X), oddSide(p.largest.Y))
	case dice < 6:
		p.size = image.Point{}
		p.events = append(p.events, event.Event{Kind: event.Blur})
		clear(p.held)
	case dice < 12:
		p.typeLine("quality " + p.oneOf("low", "low", "medium", "high"))
	case dice < 18:
		centre := fmt.Sprintf("%d,%d,%d,%d", x+rng.Int64N(9), min(max(y-4, 9), 150), z+rng.Int64N(9), w)
		p.typeLine(fmt.Sprintf("ball %s %d %s", centre, 1+rng.IntN(4), p.oneOf("air", "glow", "clay")))
	case dice < 20:
		// Back to where there is something to see.
		p.typeLine(fmt.Sprintf("goto %d,%d,%d,%d", x, 60+rng.IntN(20), z, w))
		p.typeLine(fmt.Sprintf("look %d,-20", rng.IntN(360)))
	case dice < 80:
		p.tap(taps[rng.IntN(len(taps))])
	case dice < 140:
		button := holds[rng.IntN(len(holds))]
		p.held[button] = !p.held[button]
		p.events = append(p.events, event.Change(button, p.held[button]))
	case dice < 240:
		p.events = append(p.events, event.Event{Kind: event.Scroll, X: float64(rng.IntN(3) - 1), Y: 2 * rng.NormFloat64()})
	}
	return p.events
}

func (p *randomPlay) oneOf(words ...string) string { return words[p.rng.IntN(len(words))] }

func (p *randomPlay) tap(b event.Button) {
	p.events = append(p.events, event.Event{Kind: event.Press, Button: b}, event.Event{Kind: event.Release, Button: b})
}

func (p *randomPlay) typeLine(line string) {
	p.tap("/")
	for _, r := range "/" + line {
		p.events = append(p.events, event.Event{Kind: event.Type, Rune: r})
	}
	p.tap("enter")
	p.tap("esc")
}
