package app

import (
	"cmp"
	"fmt"
	"log/slog"
	"time"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/base/sound"
	"github.com/hypercut/hypercut/internal/shell/console"
	"github.com/hypercut/hypercut/internal/shell/display"
	"github.com/hypercut/hypercut/internal/shell/input"
	"github.com/hypercut/hypercut/internal/shell/menu"
	"github.com/hypercut/hypercut/internal/source/catalog"
)

// session is a run in a window.
type session struct {
	*app
	screen
	viewer
	teaching
	exploring
	paging
	display  display.Display
	controls input.Controls
	console  console.Console
	screens  menu.Screens
	// handleDrag is nil unless one of the editor's is held, and peering is set while a free mouse looks round.
	handleDrag *handleDrag
	peering    bool
	mixer      *sound.Mixer // nil until there is sound
	governor   *governor    // nil unless the quality is automatic

	// drawn is this frame's shot, between two steps of the game, and view what the renderer gets of it.
	drawn scene.Shot
	view  view
	// owed is the seconds that the game has still to step through, and tapped what was pressed since its last step.
	owed   float64
	tapped action.Set
	// unsaved is the seconds since the last autosave, and idle how long the next frame may wait for an event.
	unsaved, idle float64

	// ownName is the player's, as of the last frame.
	ownName string
	// screenshots are those asked for in this frame. They wait for its view, since the keys before them may have changed that.
	screenshots int

	captured, vsync, fullScreen bool
}

// autosaveEvery is in seconds.
const autosaveEvery = 30

func (a *app) play() error {
	// How fine the far view is depends on the quality, which may depend on the driver.
	a.anticipate(false)
	d, err := a.system.Open("hypercut", a.output.Width, a.output.Height)
	if err != nil {
		return err
	}
	if err := a.openGraphics(d); err != nil {
		return err
	}
	if err := a.start(); err != nil {
		return err
	}
	a.preferences.offerTemplate()
	return a.playOn(d)
}

// hire gives the visit the page's workers, if there are any.
func (a *app) hire() {
	if a.page != nil {
		a.hands = a.page.Hands()
	}
}

// playOn runs frames until the player quits or a signal comes, and then saves.
func (a *app) playOn(d display.Display) (err error) {
	s := a.newSession(d)
	s.welcome()
	signals, stop := interrupts()
	a.signals = signals
	for err == nil && !a.quit && !d.Closing() && !a.interrupted() {
		err = s.frame()
	}
	stop()
	s.endJob()
	s.takeThumbnail()
	s.remember()
	s.coach.Watch(s.player)
	s.learn(0)
	// That the player's work is at risk matters more than whatever else went wrong.
	return cmp.Or(a.saveWork(), err)
}

func (a *app) newSession(d display.Display) *session {
	s := &session{app: a, display: d, vsync: true}
	a.session = s
	s.screens.Game = s
	s.console.Complete = func(line string) []string { return s.player.Completions(line) }
	if a.library == nil {
		a.library = openLibrary(false)
	}
	s.governQuality()
	d.SetVsync(s.vsync)
	s.greet()
	s.screens.IsEmbedded = config.Embed.Get(a.settings)
	s.screens.ShowsPanel = a.chosen != nil && a.library.Recent.Panel
	if s.screens.IsEmbedded {
		s.configure(config.HUD.With(s.settings, false))
		s.noticeUntil = time.Time{}
	}
	return s
}

// governQuality starts a governor if the quality has been set to automatic, and otherwise stops it.
func (s *session) governQuality() {
	s.governor = nil
	if config.Quality.Get(s.settings) == config.Auto {
		s.governor = newGovernor(s.graphics.renderer.IsSoftware())
	}
}

// usePreferences gives the controls what the settings file says.
func (s *session) usePreferences() {
	s.controls.Bindings = s.preferences.Bindings
	s.controls.Sensitivity = config.Sensitivity.Get(s.settings)
	s.controls.Invert = config.InvertLook.Get(s.settings)
	s.controls.Step = hyper.Degrees(config.WheelStep.Get(s.settings))
	s.labels = s.controls.Bindings.Labels(s.display.Label)
	if s.page != nil && s.page.IsForFingers() {
		s.labels = s.labels.ForTouch()
	}
	s.coach.HasNoKeys = s.labels.IsTouch
	s.controls.World = input.KindOf(s.world.Source)
	s.bodyHints = s.hints()
}

// keepUp saves now and then, and takes in the files that have changed.
func (s *session) keepUp(seconds float64) {
	s.noteName()
	s.unsaved += seconds
	if s.isSaveDue() && s.hasWorkToSave() {
		s.unsaved = 0
		s.report(s.keeper.autosave(s.stateToKeep()))
	}
	if s.page != nil {
		// Nothing else changes a page's files, and another autosave may be long in coming to report this one.
		s.report(s.keeper.collect(s.stateToKeep))
		s.obeyPage()
		return
	}
	s.followScene()
	s.watchVolume()
	s.followPreferences()
	changed, err := s.graphics.reloadShaders()
	s.report(err)
	if changed && err == nil {
		s.notify("Shaders reloaded", briefly)
	}
}

// watchVolume says, once, that the world's file has changed under it.
func (s *session) watchVolume() {
	if s.toldOfChange {
		return
	}
	if err := catalog.Check(s.world.Source); err != nil {
		s.toldOfChange = true
		s.report(fmt.Errorf("%w; open it again", err))
	}
}

// report shows an error that the session lives through.
func (s *session) report(err error) {
	if err == nil {
		return
	}
	if !s.quiet {
		slog.Error(err.Error())
	}
	s.console.Print(err.Error())
	s.notify(err.Error(), 6*time.Second)
}
