package app

import (
	"context"
	"log/slog"

	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/shell/console"
	"github.com/hypercut/hypercut/internal/shell/input"
	"github.com/hypercut/hypercut/internal/shell/window"
	"github.com/hypercut/hypercut/internal/shot"
	"github.com/hypercut/hypercut/internal/sim/player"
)

// session is a run in a window.
type session struct {
	*app
	screen
	viewer
	window   display
	controls input.Controls
	console  console.Console
	governor *player.Governor // nil unless the quality is automatic

	// drawn is the picture of this frame, between two steps of the game.
	drawn shot.Spec
	// owed is the seconds that the game has still to step through, and held what it has not been told was held.
	owed float64
	held action.Set
	// unsaved is the seconds since the last autosave, and idle how long the next frame may wait for an event.
	unsaved, idle float64

	captured, vsync, fullScreen bool
}

const (
	// longestFrame is the most that the game catches up on after a stall, such as a dragged window.
	longestFrame  = 0.25
	autosaveEvery = 30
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
	a.settings.offerTemplate()
	return a.playOn(w)
}

func (a *app) playOn(d display) error {
	s := a.newSession(d)
	return a.saved(func() (err error) {
		signals, stop := interrupts()
		defer stop()
		for err == nil && !s.game.Quit && !d.Closing() && len(signals) == 0 {
			err = s.frame()
		}
		return err
	})
}

func (a *app) newSession(d display) *session {
	s := &session{app: a, window: d, vsync: true}
	a.session = s
	s.useSettings()
	if auto := a.options.AutoQuality; auto != nil && *auto || auto == nil && a.settings.AutoQuality {
		a.SetQuality(a.game.Spec.Quality, true)
	}
	d.SetVsync(s.vsync)
	s.begin()
	return s
}

func (s *session) useSettings() {
	c := &s.controls
	c.Bindings, c.Sensitivity, c.Invert = s.settings.Bindings, s.settings.Sensitivity, s.settings.InvertLook
	s.help = s.help[:0]
	for _, r := range c.Bindings.Help(s.window.Label) {
		s.help = append(s.help, canvas.Row{Left: r.Keys, Right: r.Does})
	}
}

// frame takes what the player has done, steps the game, and draws.
func (s *session) frame() error {
	events, seconds := s.window.Poll(s.idle)
	// A clock may jump either way when the machine wakes.
	if !(seconds >= 0) {
		seconds = 0
	}
	s.keepUp(seconds)
	seconds = min(seconds, longestFrame)
	s.step(events, seconds)
	s.note(&s.game.Spec)

	width, height := s.window.Size()
	if s.idle = 0; width == 0 || height == 0 {
		s.idle = longestFrame
		return nil
	}
	if s.game.Spec.Width, s.game.Spec.Height = width, height; s.governor != nil {
		s.game.Spec.Quality = s.governor.After(seconds)
	}
	s.drawn = s.game.Drawn(s.owed / player.StepSeconds)
	return s.draw(seconds)
}

// keepUp saves now and then, and takes in the files that have changed.
func (s *session) keepUp(seconds float64) {
	s.followScene()
	if s.unsaved += seconds; s.hasWorkToSave() && s.unsaved > autosaveEvery {
		s.unsaved = 0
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
			s.SetQuality(s.settings.Quality, s.settings.AutoQuality)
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
		slog.Log(context.Background(), map[bool]slog.Level{false: slog.LevelError, true: slog.LevelDebug}[s.quiet], err.Error())
		s.console.Print(err.Error())
		s.say(err.Error(), 6)
	}
}
