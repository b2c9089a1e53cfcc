package app

import (
	"fmt"
	"log/slog"

	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/shot"
	"github.com/hypercut/hypercut/internal/sim/player"
)

// Print implements player.Host.
func (a *app) Print(line string) {
	if a.quiet {
		return
	}
	if _, err := fmt.Fprintln(a.out, line); err != nil {
		a.printErr = fmt.Errorf("cannot print: %w", err)
	}
	if a.session != nil {
		a.session.console.Print(line)
		a.session.say(line, 3)
	}
}

// Say implements player.Host.
func (a *app) Say(text string) {
	if a.session != nil {
		a.session.say(text, 3)
	} else {
		slog.Debug(text)
	}
}

// SetQuality implements player.Host.
func (a *app) SetQuality(q shot.Quality, auto bool) {
	if a.game.Spec.Quality = q; a.session == nil {
		return
	}
	if a.session.governor = nil; auto {
		a.session.governor = player.NewGovernor(a.engine.Renderer.IsSoftware())
	}
}

// Do implements player.Host.
func (a *app) Do(act action.Action) error {
	if a.session == nil {
		return fmt.Errorf("%s needs a window", action.Actions[act].Name)
	}
	return a.session.do(act)
}
