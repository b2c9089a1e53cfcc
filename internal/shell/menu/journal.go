package menu

import (
	"fmt"
	"image"
	"slices"

	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/shell/ui"
	"github.com/hypercut/hypercut/internal/sim/places"
	"github.com/hypercut/hypercut/internal/source/catalog"
)

func (s *Screens) layOutJournal(c *ui.Column) {
	p, library := s.Game.Player(), s.Game.Library()
	if _, hasLandmarks := p.World.Source.(catalog.Generated); !hasLandmarks {
		c.Paragraph("An endless landscape has landmarks, and a journal of those that you have found there. This world has none.")
		return
	}
	c.Paragraph("The gold pointer leads to the nearest landmark that you have not seen. Get a good view of one, and that goes in here. " +
		"For a better picture, look at it again and press " + s.keyOf(action.Screenshot) + ".")
	next := c.Grid(11, func(width float32) float32 { return 9*width/16 + 2*c.LineHeight() + 0.3*c.Em })
	for _, find := range slices.Backward(library.Progress.Found) {
		if find.Seed != p.World.Source.Origin().Seed() {
			continue
		}
		picture := func(size image.Point) *image.NRGBA { return library.PictureOf(find, size) }
		name, away := capitalised(find.Name), fmt.Sprintf("Go back: %.0f away", find.Eye.Sub(p.Pose.Eye).Len())
		hint := places.LandmarkNotes[find.Name]
		s.when(c.Tile(next(), name, hint, false, picture, name, away), s.leaving(func() error { return p.Revisit(find.Viewpoint()) }))
	}
}
