package menu

import (
	"github.com/hypercut/hypercut/internal/format/link"
	"github.com/hypercut/hypercut/internal/shell/ui"
	"github.com/hypercut/hypercut/internal/source/catalog"
)

func (s *Screens) layOutShare(c *ui.Column) {
	source, next := s.Game.Player().World.Source, c.Rows(20)
	copying := func(text func(address string) string) func() error {
		return func() error {
			address, err := s.Game.Link()
			if err == nil {
				s.Game.Copy(text(address))
				s.Message = "Copied."
			}
			return err
		}
	}
	c.Paragraph("A link has the world, your place and your cut, but not what you have built. It opens in a browser or on a desktop.")
	s.when(c.Primary(next(), "Copy link", ""), copying(func(address string) string { return address }))
	if _, isObject := source.(catalog.Object); isObject {
		frame := copying(func(address string) string { return link.Frame(address, source.Origin().Title()) })
		s.when(c.Button(next(), "Copy code for a web page", "An iframe with only this shape and the sliders of its cut."), frame)
	}
	if !s.Game.IsPage() {
		return
	}
	c.Section("Kept in this browser")
	c.Paragraph("These files open in the desktop program too. Drop one from there on this page.")
	next = c.Rows(20)
	if s.Game.HasSave() {
		s.when(c.Button(next(), "Download this world's save", ""), s.Game.DownloadSave)
	}
	s.when(c.Button(next(), "Download your progress", "Your solved lessons and your journal."), s.Game.DownloadProgress)
}
