package menu

import (
	"cmp"
	"fmt"
	"image"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/shell/hud"
	"github.com/hypercut/hypercut/internal/shell/ui"
)

const pickerGroup = "blocks"

func (s *Screens) iconOf(b hyper.Block) func(image.Point) *image.NRGBA {
	info := s.Game.Player().World.Edits.Blocks()[b]
	return func(size image.Point) *image.NRGBA { return hud.BlockIcon(b, info, min(size.X, size.Y)) }
}

func (s *Screens) layOutPicker() {
	u, p := &s.UI, s.Game.Player()
	palette, tools := p.World.Edits.Blocks(), &p.Tools
	room := u.Panel(u.Centred(46, 25.6))
	head, hotbar := room.Top(2.4*u.Em), room.Bottom(3*u.Em)
	room.Bottom(0.6 * u.Em)
	u.Group(pickerGroup)
	u.Scroll(pickerGroup, room, func(c *ui.Column) {
		next := c.Grid(3.5, func(width float32) float32 { return width })
		for _, b := range palette.ForBuilding() {
			s.when(c.Tile(next(), palette.Name(b), palette.Name(b), b == tools.Block(), s.iconOf(b)), sure(func() {
				tools.Take(b)
				s.Show(NoModal)
			}))
		}
	})
	for slot, r := range hotbar.Left(8*3.3*u.Em).Columns(len(tools.Blocks), u.Gap()) {
		name := fmt.Sprint("Slot ", slot+1)
		s.when(u.Tile(r, name, name, slot == tools.Slot, s.iconOf(tools.Blocks[slot])), sure(func() { tools.Slot = slot }))
	}
	u.Write(hotbar.Inset(0.8*u.Em, 0), fmt.Sprintf("Into slot %d", tools.Slot+1), canvas.Faint)
	s.when(u.Button(head.Right(4.5*u.Em).Inset(0.4*u.Em, 0.35*u.Em), "Close", ""), sure(func() { s.Show(NoModal) }))
	u.Title(head, cmp.Or(capitalised(u.Hint), "Blocks"))
}
