package menu

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/shell/hud"
	"github.com/hypercut/hypercut/internal/shell/ui"
	"github.com/hypercut/hypercut/internal/sim/player"
	"github.com/hypercut/hypercut/internal/sim/toys"
)

// editor is the state of its panel.
type editor struct {
	showsToys bool
	// lastToy is the one that was chosen when the panel was last laid out.
	lastToy int
	// replaced and shape are which are chosen, of the blocks that are present and of the bodies' shapes.
	replaced, shape int
	// present are the blocks in a region, at a version of the edits.
	present []hyper.Block
	region  hyper.Region
	edits   uint64
}

func (s *Screens) layOutEditor(c *ui.Column) {
	e, state := &s.editor, &s.Game.Player().Editor
	if state.Toy != e.lastToy {
		e.lastToy, e.showsToys = state.Toy, state.Toy != 0 || e.showsToys && !state.HasSelection()
	}
	parts := c.Across(4)
	s.when(c.Tab(parts[0], "Cells", !e.showsToys), sure(func() { e.showsToys = false }))
	s.when(c.Tab(parts[1], "Toys", e.showsToys), sure(func() { e.showsToys = true }))
	s.when(c.Button(parts[2], "Undo", ""), s.doing(action.Undo))
	s.when(c.Button(parts[3], "Redo", ""), s.doing(action.Redo))
	if e.showsToys {
		s.layOutToys(c)
	} else {
		s.layOutCells(c)
	}
}

func (s *Screens) layOutCells(c *ui.Column) {
	p := s.Game.Player()
	parts := c.Across(2)
	s.when(c.Button(parts[0], "Around me", "Select a region that would make a room about you."), p.SelectAround)
	s.when(c.Button(parts[1], "Corner here", "Take the cell in the middle of the view for a corner."), func() error {
		p.Screen.Cursor = [2]float64{}
		return p.ChooseAimed()
	})
	const flood = "Flood the room that you are in, or have selected, in all four dimensions."
	s.when(c.Button(c.Row(), "Is this room sealed?", flood), func() error {
		leak, err := p.FindLeak()
		if err == nil {
			s.Game.Say(hud.DescribeLeak(leak, p.Pose))
		}
		return err
	})
	if !p.Editor.HasSelection() {
		c.Paragraph("Click two cells for the corners of a region, or click a body. Drag with the right button to look round.")
		return
	}
	s.layOutExtent(c, p)
	s.layOutChanges(c, p)
}

func (s *Screens) layOutExtent(c *ui.Column, p *player.Player) {
	state := &p.Editor
	heads := c.Tall(c.LineHeight())
	heads.Left(1.5 * c.Em)
	c.Write(heads.Left(0.6*heads.W), "from", canvas.Faint)
	c.Write(heads, "size", canvas.Faint)
	for axis, name := range [...]string{"x", "y", "z", "w"} {
		r, row := state.Selection, c.Row()
		c.Write(row.Left(1.1*c.Em), name, hud.AxisColours[axis])
		from, size := row.Left(0.58*row.W), row.Right(row.W-c.Gap())
		moved := c.Stepper(from, name+" from", false, strconv.FormatInt(r.Min[axis], 10), "Where it starts along "+name+".")
		by := hyper.Cell{}.Step(axis, int64(moved))
		s.when(by != hyper.Cell{}, func() error {
			if state.MovesCells {
				return p.MoveSelection(by)
			}
			return p.Select(hyper.Region{Min: r.Min.Add(by), Max: r.Max.Add(by)})
		})
		more := int64(c.Stepper(size, name+" size", false, strconv.FormatInt(r.Size()[axis], 10), "How many cells it has along "+name+"."))
		s.when(more != 0, func() error { return p.Select(hyper.Region{Min: r.Min, Max: r.Max.Step(axis, more)}) })
	}
	c.Write(c.Tall(c.LineHeight()), hud.DescribeExtent(state.Selection, p.Pose), canvas.Faint)
	moves := c.Toggle(c.Row(), "Handles move the cells", "Otherwise they only change what is selected.", state.MovesCells)
	s.when(moves, sure(func() { state.MovesCells = !state.MovesCells }))
}

func (s *Screens) layOutChanges(c *ui.Column, p *player.Player) {
	palette, b := p.World.Edits.Blocks(), p.Tools.Block()
	row := c.Row()
	icon := row.Left(row.H + c.Gap())
	c.Picture(icon.X, icon.Y, hud.BlockIcon(b, palette[b], int(icon.H)))
	s.when(c.Entry(row, "Block", palette.Name(b), "Choose the block to build with."), sure(func() { s.Show(Picker) }))
	parts := c.Across(3)
	s.when(c.Button(parts[0], "Fill", "Make all of it that block."), func() error { return p.FillSelection(b) })
	s.when(c.Button(parts[1], "Hollow", "Make it a room, with walls on all eight sides."), func() error { return p.HollowSelection(b) })
	s.when(c.Button(parts[2], "Clear", "Make all of it air."), func() error { return p.FillSelection(hyper.Air) })
	if present := s.editor.blocksIn(p); len(present) > 0 {
		e, row := &s.editor, c.Row()
		e.replaced = min(e.replaced, len(present)-1)
		from := present[e.replaced]
		hint := fmt.Sprintf("Turn its %s to %s.", palette.Name(from), palette.Name(b))
		s.when(c.Button(row.Left(parts[0].W), "Replace", hint), func() error { return p.ReplaceInSelection(from, b) })
		step := c.Stepper(row.Right(row.W-c.Gap()), "replaced", false, palette.Name(from), "Which block to replace.")
		e.replaced = (e.replaced + step + len(present)) % len(present)
	}
	parts = c.Across(2)
	s.when(c.Button(parts[0], "Copy", "Remember its cells."), p.CopySelection)
	s.when(c.Button(parts[1], "Paste", "Write them from its low corner on."), p.PasteAtSelection)
	s.buttons(c, "Mirror", "Reverse its cells along %s.", []string{"x", "y", "z", "w"}, p.MirrorSelection)
	s.buttons(c, "Turn", "Give its cells a quarter turn in %s.", toys.Planes, p.TurnSelection)
}

// buttons lays out a label, and a button for each of some names.
func (s *Screens) buttons(c *ui.Column, label, hint string, names []string, deed func(int) error) {
	row := c.Row()
	c.Write(row.Left(3.2*c.Em), label, canvas.Faint)
	for i, r := range row.Columns(len(names), c.Gap()) {
		s.when(c.Button(r, names[i], fmt.Sprintf(hint, names[i])), func() error { return deed(i) })
	}
}

// blocksIn returns those of the selection, with air last. Of a large one it looks at a part.
func (e *editor) blocksIn(p *player.Player) []hyper.Block {
	const longest = 20
	if r, layer := p.Editor.Selection, p.World.Edits; r != e.region || layer.Version() != e.edits {
		e.region, e.edits = r, layer.Version()
		for a := range r.Max {
			r.Max[a] = min(r.Max[a], r.Min[a]+longest)
		}
		var grid hyper.Grid
		grid.Load(layer, r)
		slices.Sort(grid.Cells)
		e.present = slices.Compact(grid.Cells)
		slices.Reverse(e.present)
	}
	return e.present
}
