package app

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/atomicfile"
	"github.com/hypercut/hypercut/internal/base/event"
	"github.com/hypercut/hypercut/internal/shell/cli"
	"github.com/hypercut/hypercut/internal/shell/input"
	"github.com/hypercut/hypercut/internal/sim/player"
)

// step takes a frame's events, and moves the game on.
func (s *session) step(events []event.Event, seconds float64) {
	// One at a time, because any of them may open or close the console.
	s.controls.Read(nil, seconds)
	for i, e := range events {
		switch {
		case e.Kind == event.Drop:
			s.report(s.Open(e.Path))
		case s.console.Open && e.Kind != event.Release && e.Kind != event.Blur:
			s.enter(s.console.Take(e))
		case s.drag(e):
		case e.Kind == event.Press && e.Button == "mouse-left" && (s.menu || !s.captured):
			// The click that takes the mouse back breaks nothing.
			s.captured, s.menu = s.captured || !s.game.Spec.InStudio(), false
		default:
			s.obey(s.controls.Read(events[i:i+1], 0))
		}
	}
	holding := s.controls.Read(nil, 0).Held
	s.controls.Looking = s.captured && !s.menu && !s.console.Open
	s.window.Capture(s.controls.Looking || holding.Has(action.TurnWithMouse))

	if s.game.Cursor, s.hud.Building = [2]float64{}, s.captured; s.game.Spec.InStudio() {
		s.game.Cursor = s.window.Cursor()
	}
	if sight := s.engine.Last.Sight; sight != nil {
		s.game.Sight = sight.View.Complete
	}
	for s.owed += seconds; s.owed >= player.StepSeconds; s.owed -= player.StepSeconds {
		// A tap counts for one step, however long the frame was.
		s.game.Step(s.held | holding)
		s.held = 0
	}
}

func (s *session) obey(in *input.Intent) {
	s.game.Look(in.Yaw, in.Pitch)
	s.game.Turn(in.Spin, in.Drag)
	for _, act := range in.Pressed {
		if s.held = s.held.With(act); act != action.Menu && act != action.Screenshot {
			s.menu = false
		}
		s.report(s.game.Do(act))
	}
}

func (s *session) enter(line string) {
	// Other games' commands start with one.
	line = strings.TrimPrefix(line, "/")
	words := strings.Fields(strings.ToLower(line))
	if len(words) == 0 || words[0] != "help" {
		s.report(s.game.Run(line))
		return
	}
	var usages []string
	for _, c := range player.Commands {
		if usages = append(usages, c.Usage); len(words) > 1 && strings.Fields(c.Usage)[0] == words[1] {
			s.console.Print(c.Usage + ": " + c.Help)
			return
		}
	}
	for some := range slices.Chunk(append(usages, "break", "undo", "redo", "save", "load", "help COMMAND"), 3) {
		s.console.Print(strings.Join(some, "    ·    "))
	}
}

// do carries out the actions that concern the window.
func (s *session) do(act action.Action) error {
	switch act {
	case action.ToggleCapture:
		s.captured = !s.captured
	case action.ToggleVsync:
		s.vsync = !s.vsync
		s.window.SetVsync(s.vsync)
		s.say(map[bool]string{true: "Vsync on", false: "Vsync off"}[s.vsync], 2)
	case action.ToggleHelp:
		s.helping = !s.helping
	case action.ToggleFigures:
		s.figures.shown = !s.figures.shown
	case action.ToggleFullScreen:
		s.fullScreen = !s.fullScreen
		s.window.SetFullScreen(s.fullScreen)
	case action.Console:
		s.console.Show()
	case action.Screenshot:
		return s.screenshot()
	case action.Menu:
		s.game.Quit, s.menu, s.helping = s.menu, true, false
	}
	return nil
}

// screenshot writes the last frame's view, and prints the command that gives the same bytes.
func (s *session) screenshot() error {
	path, withSave := atomicfile.Unused("screenshot.png"), !s.game.Edits.Empty() && s.hasWorkToSave()
	if withSave {
		if err := s.keep(s.stateToKeep()); err != nil {
			return err
		}
	}
	args := s.viewFlags(s.options, &s.drawn, withSave)
	if err := s.writePicture(path, &s.drawn); err != nil {
		return err
	}
	fmt.Fprintln(s.out, cli.Command(append(args, "--shot-file", path)))
	s.say("Saved "+path, 3)
	return nil
}
