package luascene

import (
	"errors"
	"fmt"

	"github.com/hypercut/hypercut/hyper"
)

// Tick is what has happened in a step of the world.
type Tick struct {
	// IsStart is set for one that comes before the first step.
	IsStart bool
	// Eye is the player's.
	Eye      hyper.Vec
	Contacts []Contact
}

// Contact is the start of one between a body and another, the Lattice or the Player.
type Contact struct {
	Body, Other int
	Speed       float64
}

// These stand for what has no number.
const Lattice, Player = 0, -1

// Call is one of a function of the world. Its numbers are finite, and its texts are each one short line.
type Call struct {
	Name    string
	Line    int
	Numbers []float64
	Texts   []string
}

// Value is what a call returns: a text, or if that is empty a number.
type Value struct {
	Number float64
	Text   string
}

// batch is some calls. Those that return nothing wait for one that does, or for the end of the tick.
type batch struct {
	Calls   []Call
	Printed []string
	// IsLast ends the tick. Failure is empty unless the script has failed.
	IsLast  bool
	Failure string
}

// carrier carries a batch out, and returns the results of its last call.
type carrier func(batch) ([]Value, error)

// Behaviour is a scene's script with its handlers running. It is used from one goroutine.
type Behaviour struct {
	worker  *worker
	printed int
}

// Behave runs the script again from its start, to handle ticks. The caller stops it.
func (s *Scene) Behave() (*Behaviour, error) {
	r := s.request
	r.IsLive = true
	w, _, err := startWorker(r)
	if err != nil {
		return nil, err
	}
	return &Behaviour{worker: w}, nil
}

// maxLogged is how many lines of its handlers' own are passed on.
const maxLogged = 1000

// Tick runs the handlers, and gives each of their calls to a function. After an error, which names the line, it must be stopped.
func (b *Behaviour) Tick(t Tick, carryOut func(Call) ([]Value, error)) error {
	return b.worker.tick(t, func(some batch) (results []Value, err error) {
		lines := some.Printed[:min(len(some.Printed), maxLogged-b.printed)]
		b.printed += len(lines)
		logPrinted(lines)
		for _, c := range some.Calls {
			if results, err = carryOut(c); err != nil {
				return nil, fmt.Errorf("line %d: %s: %w", c.Line, c.Name, err)
			}
		}
		if some.Failure != "" {
			return nil, errors.New(some.Failure)
		}
		return results, nil
	})
}

// Stop ends it.
func (b *Behaviour) Stop() { b.worker.stop() }
