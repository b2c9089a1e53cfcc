package player

import (
	"errors"
	"fmt"
	"slices"

	"github.com/hypercut/hypercut/hyper"
)

// Leak is whether a room is sealed, and if not, the way out.
type Leak struct {
	// Cells is how many a sealed room has.
	Cells int
	// Way is empty if it is sealed. Otherwise it leads from within to far away, and is narrowest at its cell Hole. That is -1 if it is
	// nowhere narrow, so that there is no room.
	Way  []hyper.Cell
	Hole int
	// Edits is the version of the cells that it holds for.
	Edits uint64
}

// roomReach is how far a room may reach along each axis from where it is tried.
const roomReach = 24

func (l *Leak) String() string {
	switch {
	case l.Way == nil:
		return fmt.Sprintf("sealed, with %d cells inside", l.Cells)
	case l.Hole < 0:
		return fmt.Sprintf("open: no walls hold it within %d cells", roomReach)
	}
	c := l.Way[l.Hole]
	return fmt.Sprintf("leaks at %d,%d,%d,%d", c[0], c[1], c[2], c[3])
}

// FindLeak floods the room that the eye is in, or else the one in the middle of the selection, through all eight sides of each cell.
func (p *Player) FindLeak() (*Leak, error) {
	start := p.Pose.Eye.Cell()
	if r := p.Editor.Selection; p.Editor.HasSelection() && !r.Contains(start) {
		if middle := r.Min.Corner().Add(r.Size().Vec().Scale(0.5)).Cell(); slices.Min(new(r.Size())[:]) >= 3 && !p.At(middle).Opaque() {
			start = middle
		}
	}
	if p.At(start).Opaque() {
		return nil, errors.New("you are inside a solid block; stand in the room, or select it")
	}
	leak := &Leak{Edits: p.World.Edits.Version()}
	leak.Way, leak.Cells = p.body.Space.WayOut(start, roomReach)
	leak.Hole = p.narrowest(leak.Way)
	p.Editor.Leak = leak
	return leak, nil
}

// narrowest returns the last of a way's cells that has the nearest walls on both sides, along the most axes.
func (p *Player) narrowest(way []hyper.Cell) int {
	hole, best := -1, 0.0
	for i, c := range way {
		pinch, walled := 0.0, 0
		for axis := range c {
			if width := p.widthAt(c, axis); width > 0 {
				pinch += 1 / float64(width)
				walled++
			}
		}
		if walled >= 2 && pinch >= best {
			hole, best = i, pinch
		}
	}
	return hole
}

// widthAt returns how many open cells are in a row through one along an axis, or 0 if either end is out of a room's reach.
func (p *Player) widthAt(c hyper.Cell, axis int) int64 {
	width := int64(1)
	for _, way := range [...]int64{-1, 1} {
		for n := int64(1); !p.At(c.Step(axis, way*n)).Opaque(); n++ {
			if width++; n > roomReach {
				return 0
			}
		}
	}
	return width
}
