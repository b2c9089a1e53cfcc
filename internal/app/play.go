package app

import (
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/hypercut/hypercut/internal/capture"
	"github.com/hypercut/hypercut/internal/cli"
	"github.com/hypercut/hypercut/internal/game"
	"github.com/hypercut/hypercut/internal/input"
	"github.com/hypercut/hypercut/internal/shot"
	"github.com/hypercut/hypercut/internal/ui"
	"github.com/hypercut/hypercut/internal/window"
)

// session is a run in a window.
type session struct {
	*app
	screen
	viewer
	window   *window.Window
	controls input.Controls
	console  ui.Console
	governor *game.Governor // nil unless the quality is automatic

	// drawn is the picture of this frame, between two steps of the game.
	drawn shot.Spec
	// owed is the seconds that the game has still to step through, and held what it has not been told was held.
	owed    float64
	held    input.Set
	savedAt time.Time

	captured, vsync, fullScreen bool
}

const (
	// longestFrame is the most that the game catches up on after a stall, such as a dragged window.
	longestFrame  = 0.25
	autosaveEvery = 30 * time.Second
)

func (a *app) play() error {
	w, err := window.Open("hypercut", a.game.Spec.Width, a.game.Spec.Height)
	if err != nil {
		return err
	}
	if err = a.openEngine(w); err == nil {
		err = a.start()
	}
	if err != nil {
		return err
	}
	s := &session{app: a, window: w, vsync: true, savedAt: time.Now()}
	a.session = s
	a.settings.offerTemplate()
	s.useSettings()
	if auto := a.options.AutoQuality; auto != nil && *auto || auto == nil && a.settings.AutoQuality {
		s.governor = game.NewGovernor(a.engine.Renderer.IsSoftware())
	}
	w.SetVsync(s.vsync)
	s.begin()
	return a.saved(s.loop)
}

func (s *session) useSettings() {
	c := &s.controls
	c.Bindings, c.Sensitivity, c.Invert = s.settings.Bindings, s.settings.Sensitivity, s.settings.InvertLook
	s.help = s.help[:0]
	for _, r := range c.Bindings.Help(s.window.Label) {
		s.help = append(s.help, ui.Row{Left: r.Keys, Right: r.Does})
	}
}

func (s *session) loop() error {
	signals, stop := interrupts()
	defer stop()
	last, wait := time.Now(), 0.0
	for !s.game.Quit && !s.window.Closing() && len(signals) == 0 {
		events := s.window.Poll(wait)
		now := time.Now()
		seconds := min(now.Sub(last).Seconds(), longestFrame)
		last = now
		s.keepUp()
		s.step(events, seconds)

		width, height := s.window.Size()
		if wait = 0; width == 0 || height == 0 {
			wait = longestFrame
			continue
		}
		if s.game.Spec.Width, s.game.Spec.Height = width, height; s.governor != nil {
			s.game.Spec.Quality = s.governor.After(seconds)
		}
		s.drawn = s.game.Drawn(s.owed / game.StepSeconds)
		if err := s.draw(seconds); err != nil {
			return err
		}
	}
	return nil
}

// keepUp saves now and then, and takes in the files that have changed.
func (s *session) keepUp() {
	s.followScene()
	if s.hasWorkToSave() && time.Since(s.savedAt) > autosaveEvery {
		s.savedAt = time.Now()
		s.report(s.autosave())
	}
	old := s.settings.Settings
	changed, err := s.settings.reload()
	if s.report(err); changed {
		s.useSettings()
		// A flag holds until the file's own value changes.
		if s.settings.Fov != old.Fov {
			s.game.Spec.Fov = s.settings.Fov
		}
		if s.settings.Quality != old.Quality || s.settings.AutoQuality != old.AutoQuality {
			if s.game.Spec.Quality, s.governor = s.settings.Quality, nil; s.settings.AutoQuality {
				s.governor = game.NewGovernor(s.engine.Renderer.IsSoftware())
			}
		}
		s.say("Settings reloaded", 2)
	}
	if s.shaders != nil {
		changed, err := s.shaders.reload(s.engine.Renderer)
		if s.report(err); changed && err == nil {
			s.say("Shaders reloaded", 2)
		}
	}
}

// report shows an error that the session lives through.
func (s *session) report(err error) {
	if err != nil {
		slog.Error(err.Error())
		s.console.Print(err.Error())
		s.say(err.Error(), 6)
	}
}

func (s *session) step(events []input.Event, seconds float64) {
	// One at a time, because any of them may open or close the console.
	s.controls.Read(nil, seconds)
	for i, e := range events {
		switch {
		case e.Kind == input.Drop:
			s.report(s.Open(e.Path))
		case s.console.Open && e.Kind != input.Release && e.Kind != input.Blur:
			s.enter(s.console.Take(e))
		case s.drag(e):
		case e.Kind == input.Press && e.Button == "mouse-left" && (s.menu || !s.captured):
			// The click that takes the mouse back breaks nothing.
			s.captured, s.menu = s.captured || !s.game.Spec.InStudio(), false
		default:
			s.obey(s.controls.Read(events[i:i+1], 0))
		}
	}
	holding := s.controls.Read(nil, 0).Held
	s.controls.Looking = s.captured && !s.menu && !s.console.Open
	s.window.Capture(s.controls.Looking || holding.Has(input.TurnWithMouse))

	if s.game.Cursor, s.hud.Building = [2]float64{}, s.captured; s.game.Spec.InStudio() {
		s.game.Cursor = s.window.Cursor()
	}
	if sight := s.engine.Last.Sight; sight != nil {
		s.game.Sight = sight.View.Complete
	}
	for s.owed += seconds; s.owed >= game.StepSeconds; s.owed -= game.StepSeconds {
		// A tap counts for one step, however long the frame was.
		s.game.Step(s.held | holding)
		s.held = 0
	}
}

func (s *session) obey(in *input.Intent) {
	s.game.Look(in.Yaw, in.Pitch)
	s.game.Turn(in.Spin, in.Drag)
	for _, action := range in.Pressed {
		if s.held = s.held.With(action); action != input.Menu && action != input.Screenshot {
			s.menu = false
		}
		s.report(s.game.Do(action))
	}
}

func (s *session) enter(line string) {
	words := strings.Fields(strings.ToLower(line))
	if len(words) == 0 || words[0] != "help" {
		s.report(s.game.Run(line))
		return
	}
	var usages []string
	for _, c := range game.Commands {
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
func (s *session) do(action input.Action) error {
	switch action {
	case input.ToggleCapture:
		s.captured = !s.captured
	case input.ToggleVsync:
		s.vsync = !s.vsync
		s.window.SetVsync(s.vsync)
		s.say(map[bool]string{true: "Vsync on", false: "Vsync off"}[s.vsync], 2)
	case input.ToggleHelp:
		s.helping = !s.helping
	case input.ToggleFigures:
		s.figures.shown = !s.figures.shown
	case input.ToggleFullScreen:
		s.fullScreen = !s.fullScreen
		s.window.SetFullScreen(s.fullScreen)
	case input.Console:
		s.console.Show()
	case input.Screenshot:
		return s.screenshot()
	case input.Menu:
		s.game.Quit, s.menu, s.helping = s.menu, true, false
	}
	return nil
}

// screenshot writes the last frame's view, and prints the command that gives the same bytes.
func (s *session) screenshot() error {
	path, args := capture.Unused("screenshot.png"), s.options.Flags(&s.drawn, false)
	if w := s.game.World; w.Sum != nil {
		args = append(args, "--world", w.Name)
	}
	if !s.game.Edits.Empty() && s.hasWorkToSave() {
		if err := s.Save(s.game.State()); err != nil {
			return err
		}
		args = append(args, "--save", s.savePath)
	}
	if err := s.writePicture(path, &s.drawn); err != nil {
		return err
	}
	fmt.Fprintln(s.out, cli.Command(append(args, "--shot-file", path)))
	s.say("Saved "+path, 3)
	return nil
}
