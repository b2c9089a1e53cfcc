package edit

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hypercut/hypercut/hyper"
)

// Restore is the edit that undoes, redoes, or goes back to a snapshot. A cell that anyone has written since it was made
// is left alone. It is not held to [Layer.Check], since it only brings back what a world once had.
type Restore struct{ Swaps []Swap }

// Swap takes one brick from one version to another: each cell that is still as in From becomes as in To.
type Swap struct {
	Key      hyper.Brick
	From, To *Brick
}

func (e Restore) region() (r hyper.Region) {
	for _, s := range e.Swaps {
		r = cmp.Or(r, s.Key.Region()).Union(s.Key.Region())
	}
	return r
}

func (e Restore) plan(l *Layer, _ author) ([]Swap, error) {
	seen := make(map[hyper.Brick]bool, len(e.Swaps))
	for _, s := range e.Swaps {
		if !inReach(s.Key) {
			return nil, fmt.Errorf("brick %v is too high or too low to be changed", s.Key)
		}
		if seen[s.Key] {
			return nil, fmt.Errorf("brick %v is restored twice", s.Key)
		}
		seen[s.Key] = true
	}
	return e.against(l), nil
}

// against returns the swaps that make the edit on the layer as it is now.
func (e Restore) against(l *Layer) []Swap {
	swaps := make([]Swap, 0, len(e.Swaps))
	for _, s := range e.Swaps {
		now := l.bricks.At(s.Key)
		if merged := now.merged(s.From, s.To); merged != now {
			swaps = append(swaps, Swap{Key: s.Key, From: now, To: merged})
		}
	}
	return swaps
}

// trimmed returns a swap that does the same with only the columns that it changes, if those are few. So a step of one cell
// does not keep a whole brick alive.
func (s Swap) trimmed() Swap {
	const fewColumns = 16
	if s.From == nil || len(s.From.columns) <= fewColumns {
		return s
	}
	var changed []int
	for i := 0; i < columnsPerBrick && len(changed) <= fewColumns; i++ {
		if *s.From.blocks(i) != *s.To.blocks(i) || *s.From.signatures(i) != *s.To.signatures(i) {
			changed = append(changed, i)
		}
	}
	if len(changed) > fewColumns {
		return s
	}
	isChanged := func(i int) bool { return slices.Contains(changed, i) }
	return Swap{s.Key, s.From.only(isChanged), s.To.only(isChanged)}
}

// ReturnTo returns the edit that makes the layer's present changes those of a snapshot.
func (l *Layer) ReturnTo(snapshot *Bricks) Edit {
	var swaps []Swap
	for _, key := range snapshot.ChangedSince(l.bricks) {
		swaps = append(swaps, Swap{Key: key, From: l.bricks.At(key), To: snapshot.At(key)})
	}
	return Restore{swaps}
}
