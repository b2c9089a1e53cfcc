package app

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/crash"
	"github.com/hypercut/hypercut/internal/base/event"
	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/net/protocol"
	"github.com/hypercut/hypercut/internal/shell/cli"
	"github.com/hypercut/hypercut/internal/shell/hud"
	"github.com/hypercut/hypercut/internal/sim/toys"
	"github.com/hypercut/hypercut/internal/source/catalog"
)

// viewer is what a window needs for objects and for worlds from files.
type viewer struct {
	// dragging is the mouse button that is moving the camera, if one is.
	dragging event.Button
	// draggedPane is the one in which the crosshair is dragged, or -1.
	draggedPane int

	// A scene's file was last seen like that at lookedAt. reopened has the result of running it again.
	seen     os.FileInfo
	lookedAt time.Time
	reopened chan opened
}

type opened struct {
	source catalog.Source
	err    error
}

// object returns the world's source if that is an object, and otherwise nil.
func (s *session) object() catalog.Object {
	object, _ := s.world.Source.(catalog.Object)
	return object
}

// greet starts the player off in a world.
func (s *session) greet() {
	origin := s.world.Source.Origin()
	s.usePreferences()
	s.noteFile()
	s.configure(config.HUD.With(s.settings, true))
	s.captured = s.object() == nil
	s.drawn = s.shot()
	s.viewer, s.view, s.exploring = viewer{}, view{}, exploring{}
	s.dial, s.solvedFor, s.noticeUntil = hud.Dial{}, 0, time.Time{}
	s.world.IsWatched = true
	s.work, s.ownName = s.workSoFar(), s.player.Self.Name
	if s.seen = nil; !origin.IsSent {
		s.seen, _ = os.Stat(origin.Name())
	}
	s.display.SetTitle("hypercut: " + origin.Title())
	const greeting = 10 * time.Second
	help := s.keyOf(action.Menu) + " opens the menu."
	scroll := "Scroll"
	if s.labels.IsTouch {
		scroll, help = "Move the slider", ""
	} else if s.object() != nil {
		help = s.keyOf(action.TogglePanel) + " has sliders, and " + help
	}
	_, isVolume := s.world.Source.(catalog.Sampled)
	switch {
	case s.guest != nil:
		const form = "You are in a shared world, as %s. The menu's People lets you choose a name, chat and follow others."
		s.notify(fmt.Sprintf(form, s.player.Self.Name), greeting)
	case s.object() == nil && slices.ContainsFunc(s.world.Toys.Bodies(), func(b *toys.Body) bool { return b.Owner == toys.Visit }):
		s.notify(s.keyOf(action.ToggleToyBox)+" opens the toy box, and "+s.keyOf(action.ToggleFollow)+" follows a body. "+help, greeting)
	case s.object() == nil:
		// The coach greets a new player, and a lesson has its goal.
	case s.shortfall() != "":
		s.notify(s.shortfall(), 3*greeting)
	case !s.world.Edits.Empty():
		s.notify(scroll+" to turn the cut, and drag to orbit. Your earlier edits are shown.", greeting)
	case isVolume:
		mode, play := s.keyOf(action.NextVolumeMode), s.keyOf(action.Play)
		s.notify(scroll+" to turn the cut, and drag to orbit. "+mode+" changes how it is drawn, and "+play+" plays it. "+help, greeting)
	default:
		travel := s.keyOf(action.Ana) + " and " + s.keyOf(action.Kata)
		s.notify(scroll+" to turn the cut, drag to orbit, and "+travel+" to pass through. "+help, greeting)
	}
}

// drag takes the events of a free mouse over an object: the left button orbits it, and the right goes nearer. Over three
// slices either moves the crosshair.
func (s *session) drag(e event.Event) (taken bool) {
	object := s.object()
	if object == nil || s.captured && !s.screens.IsOpen() || e.Kind == event.Blur {
		s.dragging = ""
		return false
	}
	inPanes := s.view.Field != nil && s.view.Field.Mode == config.Planes
	switch {
	case e.Button == "mouse-left" || e.Button == "mouse-right":
		s.dragging = ""
		if e.Kind == event.Press {
			s.dragging = e.Button
		}
		if s.dragging != "" && inPanes {
			s.dragCrosshair(true)
		}
	case e.Kind != event.Move || s.dragging == "":
		return false
	case inPanes:
		s.dragCrosshair(false)
	case s.dragging == "mouse-left":
		s.player.Orbit(object.Subject(), 0.3*e.X, -0.3*e.Y, 0)
	default:
		s.player.Orbit(object.Subject(), 0, 0, -0.004*e.Y)
	}
	return e.Kind != event.Release
}

// followScene runs a scene's script again when its file has changed, beside the frames.
func (s *session) followScene() {
	if len(s.reopened) > 0 {
		s.takeScene(<-s.reopened)
		s.reopened = nil
	}
	if s.reopened != nil || time.Since(s.lookedAt) < time.Second/4 {
		return
	}
	s.lookedAt = time.Now()
	origin := s.world.Source.Origin()
	if catalog.KindOf(origin.Name()) != catalog.SceneKind || origin.IsSent || s.guest != nil {
		return
	}
	// An editor may take the file away or empty it for a moment while it saves.
	now, err := os.Stat(origin.Name())
	if err != nil || now.Size() == 0 || s.seen != nil && now.ModTime().Equal(s.seen.ModTime()) && now.Size() == s.seen.Size() {
		return
	}
	done := make(chan opened, 1)
	s.seen = now
	s.reopened = done
	go func() {
		defer crash.Guard()
		src, err := catalog.Open(origin.Settings)
		done <- opened{src, err}
	}()
}

func (s *session) takeScene(result opened) {
	if result.err != nil {
		s.report(result.err)
		// The fault stays on screen until the next reload.
		s.notify(result.err.Error(), time.Hour)
		return
	}
	s.notify("Scene reloaded", briefly)
	old := s.world.Source
	s.report(s.useSource(result.source))
	if s.world.Lesson != nil {
		s.report(s.player.Restart())
	} else {
		s.world.StartScript(true)
	}
	s.usePreferences()
	catalog.Close(old)
}

// openFile leaves the world for that of a world's file, a save or a picture. If it fails, all stays as it was.
func (a *app) openFile(path string) error {
	if a.session == nil {
		return errors.New("it needs a window; a script takes --world")
	}
	if protocol.IsInvitation(path) {
		return a.openInvitation(path)
	}
	if site, _, hasQuery := strings.Cut(path, "?"); hasQuery && (site == "" || parse.IsURL(site) && strings.HasSuffix(site, "/")) {
		return a.openLink(path)
	}
	opener := cli.Opener(path)
	if opener == nil && strings.EqualFold(filepath.Ext(path), ".json") {
		return a.importProgress(path)
	}
	if opener == nil {
		return fmt.Errorf("cannot open %q: it does not end in one of %s, .png, .hypercut", filepath.Base(path), catalog.Endings())
	}
	return a.openWorld(opener.With(config.Values{}, path))
}

// openWorld is openFile for the world that some settings name.
func (a *app) openWorld(settings config.Values) error {
	// A guest must be able to leave a server that has gone silent.
	if err := a.saveWork(); a.guest != nil {
		a.session.report(err)
	} else if err != nil {
		return err
	}
	a.session.takeThumbnail()
	a.session.remember()
	// The save is let go first, because the new world's may be the same one.
	old, oldSave := a.visit, a.keeper.file
	old.keeper.close()
	err := a.switchTo(cli.Options{Typed: settings.Over(a.lasting), Preferred: a.preferred()})
	if err != nil {
		a.visit = old
		return errors.Join(err, old.keeper.reopen(oldSave))
	}
	a.chosen = nil
	old.stop()
	catalog.Close(old.world.Source)
	a.configure(config.Quality.With(a.settings, config.Quality.Get(old.settings)))
	a.session.greet()
	return nil
}

// switchTo starts another visit in the window.
func (a *app) switchTo(options cli.Options) error {
	next, err := openVisit(options, true)
	if err != nil {
		return err
	}
	a.visit = next
	a.hire()
	if _, isObject := next.world.Source.(catalog.Object); isObject && !a.beganAtObject && config.Radius.Given(a.lasting) {
		// A radius that was meant for a landscape would cut an object off.
		next.configure(next.settings.Without(config.Radius))
	}
	if err = a.files().checkAll(); err == nil {
		err = a.start()
	}
	if err != nil {
		next.stop()
	}
	return err
}
