package app

import (
	"strings"

	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/shell/cli"
	"github.com/hypercut/hypercut/internal/shell/hud"
	"github.com/hypercut/hypercut/internal/sim/toys"
	"github.com/hypercut/hypercut/internal/source/catalog"
)

// setOutToys gives a new visit the toys of its save, its picture or its view, and starts its scene's script.
func (v *visit) setOutToys(saved toys.State, from *sourcePicture, start *cli.Start) error {
	all := v.world.Toys
	if err := all.Restore(saved); err != nil {
		return err
	}
	// A picture that is only being made again has all that its script had made.
	isStill := from != nil && cli.IsBatch(v.settings) && !config.Script.Given(v.settings)
	if isStill || from != nil && len(from.recipe.Toys) > 0 && !catalog.Behaves(v.world.Source) {
		return all.Show(toys.State(from.recipe.Toys))
	}
	if start.Playground != nil {
		if err := all.SetOut(*start.Playground); err != nil {
			return err
		}
	}
	v.world.StartScript(start.IsPlaced)
	return nil
}

// hints returns what the HUD says of the buttons that handle a body.
func (s *session) hints() hud.Hints {
	use, swing := s.keyOf(action.Place), s.keyOf(action.Break)
	turn := strings.Join([]string{s.keyOf(action.TurnZW), s.keyOf(action.TurnXW), s.keyOf(action.TurnYW)}, ", ")
	return hud.Hints{
		Grab:    use + " picks it up.",
		Strike:  "Hold " + swing + " to strike it.",
		Holding: "Hold " + swing + " to throw it.  " + use + " lets go.  " + turn + " turn it.",
	}
}
