package edit

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
)

// Replica keeps a layer like another that a server has. The layer shows what the server has confirmed, and over that the
// player's own edits that it has yet to answer.
type Replica struct {
	layer     *Layer
	confirmed map[hyper.Brick]*Brick
	guesses   []guess
	// dirty are the bricks that the layer may not show rightly.
	dirty map[hyper.Brick]bool
}

// guess is what an edit is expected to do.
type guess struct {
	number  int
	patches map[hyper.Brick]Patch
}

// NewReplica takes over a layer that has no changes.
func NewReplica(layer *Layer) *Replica {
	return &Replica{layer: layer, confirmed: map[hyper.Brick]*Brick{}, dirty: map[hyper.Brick]bool{}}
}

// Guess shows an edit until the request with a number is answered.
func (r *Replica) Guess(number int, e Edit) error {
	swaps, err := e.plan(r.layer, 0)
	if err != nil || len(swaps) == 0 {
		return err
	}
	patches := map[hyper.Brick]Patch{}
	for _, s := range swaps {
		patches[s.Key] = s.Patch(math.MaxInt)
	}
	r.guesses = append(r.guesses, guess{number, patches})
	r.layer.commit(swaps)
	return nil
}

// Patch takes some cells from the server.
func (r *Replica) Patch(p Patch) error {
	if err := p.check(); err != nil {
		return err
	}
	r.confirm(p.Key(), r.confirmed[p.Key()].patched(p))
	return nil
}

// Replace takes a whole brick from the server, as [Encoder.Encode] gives it. With no bytes it has no changes.
func (r *Replica) Replace(key hyper.Brick, encoded []byte) (err error) {
	var brick *Brick
	if len(encoded) > 0 {
		brick, err = Decode(key, encoded)
	}
	if err == nil {
		r.confirm(key, brick)
	}
	return err
}

func (r *Replica) confirm(key hyper.Brick, brick *Brick) {
	r.dirty[key] = true
	if brick == nil || len(brick.columns) == 0 {
		delete(r.confirmed, key)
	} else {
		r.confirmed[key] = brick
	}
}

// Show drops the guesses up to a number, and brings the layer up to date. So an edit that was refused is taken back.
func (r *Replica) Show(answered int) {
	for ; len(r.guesses) > 0 && r.guesses[0].number <= answered; r.guesses = r.guesses[1:] {
		for key := range r.guesses[0].patches {
			r.dirty[key] = true
		}
		r.guesses[0] = guess{}
	}
	var swaps []Swap
	for key := range r.dirty {
		swap := Swap{Key: key, From: r.layer.bricks.At(key), To: r.confirmed[key]}
		for _, g := range r.guesses {
			if patch := g.patches[key]; patch != nil && !patch.IsEmpty() {
				swap.To = swap.To.patched(patch)
			}
		}
		// A right guess costs no new meshes.
		if differs := swap.Patch(0) == nil; differs {
			swaps = append(swaps, swap)
		}
	}
	clear(r.dirty)
	r.layer.perform(swaps)
}
