package menu

import (
	"image"
	"image/color"
	"strings"

	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/shell/ui"
)

func (s *Screens) layOutInvite(c *ui.Column) {
	invitation, code := s.Game.Invitation()
	if invitation == "" {
		s.layOutOffer(c)
		return
	}
	room := c.Tall(min(22*c.Em, 0.52*c.Height))
	s.drawCode(room, code)
	c.Paragraph(invitation)
	if strings.Contains(invitation, "//"+parse.Loopback+":") {
		c.Paragraph("It works on this computer only.")
	}
	next := c.Rows(11)
	s.when(c.Primary(next(), "Copy invitation", "Whoever has it can come in, from a browser or a desktop."), sure(func() {
		s.Game.Copy(invitation)
		s.Message = "Copied."
	}))
	s.when(c.Button(next(), "New invitation", "The old one stops working. Those who are here stay."), s.inviting(""))
	s.when(c.Button(next(), "Stop sharing", "Send all the guests away."), s.running("unshare"))
}

// inviting returns the deed that makes an invitation. The page shows that, so it need not be said too.
func (s *Screens) inviting(address string) func() error {
	return func() error {
		err := s.Game.Run("invite " + address)
		if invitation, _ := s.Game.Invitation(); s.Message == invitation {
			s.Message = ""
		}
		s.UI.FocusOn(pageGroup)
		return err
	}
}

// layOutOffer is the page while the world is the player's alone.
func (s *Screens) layOutOffer(c *ui.Column) {
	c.Paragraph("Open this world to others. Each has a cut of their own, so a friend who steps ana thins away to nothing. " +
		"Only those who have the invitation get in, and they may build unless you make them visitors.")
	next := c.Rows(20)
	// This comes first and has the focus, so that no stray key opens the world to a network.
	s.when(c.Button(next(), "Invite on this computer only", "For a second window, or a browser here."), s.inviting(""))
	if address := s.Game.NetworkAddress(); address != "" {
		hint := "For other computers and phones. Without TLS, others on the network could read the invitation."
		s.when(c.Button(next(), "Invite on the network, at "+address, hint), s.inviting(address+":"))
	}
	c.Section("Join another's world")
	row := c.Row()
	join := row.Right(6.5 * c.Em)
	row.Right(c.Gap())
	const longest = 1000
	entered := c.Field(row, "Paste an invitation", "", &s.people.invitation, longest)
	s.when(c.Button(join, "Join", "") || entered, s.leaving(func() error {
		address := s.people.invitation
		// The next would be pasted after it.
		s.people.invitation = ""
		return s.Game.Open(config.Join.With(config.Values{}, address))
	}))
}

// drawCode draws a QR code in the middle of some room, with whole pixels to each square and the white margin that readers need.
func (s *Screens) drawCode(room ui.Rect, code image.Image) {
	const margin = 4
	if code == nil {
		return
	}
	count := code.Bounds().Dx()
	square := float32(int(min(room.W, room.H)) / (count + 2*margin))
	side := square * float32(count+2*margin)
	left, top := float32(int(room.X+(room.W-side)/2)), float32(int(room.Y+(room.H-side)/2))
	s.UI.Rect(left, top, side, side, color.NRGBA{255, 255, 255, 255})
	for y := range count {
		for x := range count {
			if red, _, _, _ := code.At(x, y).RGBA(); red == 0 {
				s.UI.Rect(left+square*float32(x+margin), top+square*float32(y+margin), square, square, color.NRGBA{A: 255})
			}
		}
	}
}
