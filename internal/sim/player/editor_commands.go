package player

import (
	"errors"
	"strings"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/sim/toys"
)

// editorCommands are those of the editor and the hotbar.
var editorCommands = []Command{
	{"select " + regionForm, "choose a half-open region for the editor", func(a *arguments) deed {
		r := a.region()
		return func(p *Player) error { return p.Select(r) }
	}},
	{"replace BLOCK BLOCK", "turn the first block to the second, in the selection", func(a *arguments) deed {
		from, to := a.block(), a.block()
		return func(p *Player) error { return p.ReplaceInSelection(from, to) }
	}},
	{"shift dx,dy,dz,dw", "move the selection with its cells", func(a *arguments) deed {
		by := list(a, "dx,dy,dz,dw", parse.Cell)
		return func(p *Player) error { return p.MoveSelection(by) }
	}},
	{"mirror x|y|z|w", "reverse its cells along an axis", func(a *arguments) deed {
		axis := a.choice("x", "y", "z", "w")
		return func(p *Player) error { return p.MirrorSelection(axis) }
	}},
	{"quarter PLANE", "turn them by a quarter in xy, xz, xw, yz, yw or zw", func(a *arguments) deed {
		plane := a.choice(toys.Planes...)
		return func(p *Player) error { return p.TurnSelection(plane) }
	}},
	{"sealed", "print whether the room that you are in, or have selected, is sealed, or where it leaks", plain(func(p *Player) error {
		leak, err := p.FindLeak()
		if err == nil {
			p.print(leak.String())
		}
		return err
	})},
	{"take BLOCK", "put a block in the hotbar", func(a *arguments) deed {
		b := a.block()
		return func(p *Player) error {
			if b == hyper.Air {
				return errors.New("air is no block to build with")
			}
			p.Tools.Take(b)
			return nil
		}
	}},
	{"blocks", "print the names of the blocks, but for the labels' and the levels'", plain(sure(func(p *Player) {
		blocks := p.World.Edits.Blocks()
		names := []string{blocks.Name(hyper.Air)}
		for _, b := range blocks.ForBuilding() {
			names = append(names, blocks.Name(b))
		}
		p.print(strings.Join(names, " "))
	}))},
}
