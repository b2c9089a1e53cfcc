package app

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/atomicfile"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/event"
	"github.com/hypercut/hypercut/internal/shell/cli"
	"github.com/hypercut/hypercut/internal/shell/input"
	"github.com/hypercut/hypercut/internal/shell/menu"
	"github.com/hypercut/hypercut/internal/sim/player"
)

// act turns a frame's events into actions and carries them out. It returns the actions that are still held.
func (s *session) act(events []event.Event, seconds float64) action.Held {
	s.controls.Read(nil, seconds)
	// They are taken one at a time, because any of them may open or close the console or a screen.
	for i, e := range events {
		switch {
		case e.Kind == event.Drop && s.job == nil:
			s.report(s.openFile(e.Path))
		case s.console.Open && !e.LetsGo():
			s.enter(s.console.Take(e))
		case s.giveToScreens(e):
		case s.takeFreeMouse(e):
		case s.drag(e):
		case e.Kind == event.Press && e.Button == "mouse-left" && !s.captured:
			// The click that takes the mouse back breaks nothing. Over an object the mouse stays free.
			s.captured = s.object() == nil
		default:
			s.obey(s.controls.Read(events[i:i+1], 0))
		}
		s.controls.Looking = s.isLooking()
	}
	held := s.controls.Read(nil, 0).Held
	s.controls.Looking = s.isLooking()
	s.display.Capture(s.controls.Looking || held.Has(action.TurnWithMouse))
	s.player.Screen.Cursor = [2]float64{}
	if s.object() != nil || s.player.Editor.IsOpen {
		s.player.Screen.Cursor = s.display.Cursor()
	}
	if cursor := &s.player.Screen.Cursor; s.drawn.Look.Panels() > 1 && !s.captured {
		// The player's view is the left half.
		cursor[0] = 2*cursor[0] + 1
	}
	return held
}

// isLooking reports whether the mouse turns the head.
func (s *session) isLooking() bool {
	return s.peering || s.captured && !s.screens.IsOpen() && !s.console.Open
}

// giveToScreens reports whether an event is no concern of the game's, since a screen has taken it or covers the game.
func (s *session) giveToScreens(e event.Event) (taken bool) {
	if !s.screens.IsOpen() || s.peering || s.dragging != "" || s.handleDrag != nil {
		return false
	}
	isModal := s.screens.IsModal()
	s.canvas.Begin(s.output.Width, s.output.Height)
	if taken = s.screens.Take(&s.canvas, e); taken || !isModal || e.Kind != event.Press {
		return (taken || isModal) && !e.LetsGo()
	}
	s.report(s.screens.Shortcut(e.Button))
	return true
}

func (s *session) obey(in *input.Intent) {
	s.player.Look(in.Yaw, in.Pitch)
	s.player.Turn(in.Spin, in.Drag)
	for _, act := range in.Pressed {
		s.tapped = s.tapped.With(act)
		s.coach.Press(act)
		s.report(s.do(act))
	}
}

// enter carries out a line of the console.
func (s *session) enter(line string) {
	// Other games' commands start with a slash.
	line = strings.TrimPrefix(line, "/")
	words := strings.Fields(strings.ToLower(line))
	if strings.EqualFold(line, "say") {
		// The chat's key was pressed twice.
		return
	}
	if len(words) == 0 || words[0] != "help" {
		s.report(s.runLine(line))
		return
	}
	var usages []string
	for _, c := range player.Commands {
		if len(words) > 1 && c.Name() == words[1] {
			s.console.Print(c.Usage + ": " + c.Help)
			return
		}
		usages = append(usages, c.Usage)
	}
	for some := range slices.Chunk(append(usages, "break", "undo", "redo", "save", "load", "help COMMAND"), 3) {
		s.console.Print(strings.Join(some, "    ·    "))
	}
}

// doInWindow carries out the actions that concern the window.
func (s *session) doInWindow(act action.Action) error {
	switch act {
	case action.ToggleCapture:
		s.captured = !s.captured
	case action.ToggleVsync:
		s.vsync = !s.vsync
		s.display.SetVsync(s.vsync)
		s.sayIf(s.vsync, "Vsync on", "Vsync off")
	case action.ToggleHelp:
		if s.screens.Modal() == menu.Menu {
			s.screens.Back()
		} else {
			s.screens.ShowHelp()
		}
	case action.Picker:
		if s.screens.Modal() != menu.NoModal {
			s.screens.Back()
		} else {
			s.screens.Show(menu.Picker)
		}
	case action.ToggleEditor:
		if s.object() != nil {
			return errors.New("the editor is for landscapes")
		}
		if !s.player.May(action.Build) {
			return errors.New("the editor is for builders")
		}
		s.screens.ShowsPanel = false
		s.player.SetEditing(!s.player.Editor.IsOpen)
	case action.TogglePanel:
		s.player.SetEditing(false)
		s.screens.ShowsPanel = !s.screens.ShowsPanel
	case action.FaceLandmark:
		return s.faceLandmark()
	case action.ToggleFigures:
		s.figures.shown = !s.figures.shown
	case action.ToggleFullScreen:
		s.fullScreen = !s.fullScreen
		s.display.SetFullScreen(s.fullScreen)
	case action.Console:
		s.console.Show()
	case action.Chat:
		if s.world.IsShared {
			s.console.ShowFor("say")
		}
	case action.Screenshot:
		s.screenshots++
	case action.Menu:
		if !s.screens.Back() && !s.screens.IsEmbedded {
			s.takeThumbnail()
			s.screens.Show(menu.Menu)
		}
	}
	return nil
}

// screenshot writes the last frame's view, and prints the command that gives the same bytes.
func (s *session) screenshot() error {
	path := atomicfile.Unused("screenshot.png")
	files := config.ShotFile.With(config.Values{}, path)
	if !s.world.Edits.Empty() && s.hasWorkToSave() {
		if err := s.saveWork(); err != nil {
			return err
		}
		files = config.Save.With(files, s.keeper.path)
	}
	s.say("Saved " + path)
	if err := s.takePicture(path, s.drawn); err != nil {
		return err
	}
	if s.world.Toys.ForPicture() != "" || s.guest != nil || s.player.Tools.ShowGhosts {
		// No flag gives these, and only the picture has them as they were.
		fmt.Fprintf(s.out, "hypercut --from %[1]s --shot-file %[1]s\n", path)
		return nil
	}
	fmt.Fprintln(s.out, cli.ViewCommand(s.asPlayed(s.drawn), s.world.Source, s.settings, files))
	return nil
}
