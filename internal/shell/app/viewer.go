package app

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/hypercut/hypercut/internal/base/crash"
	"github.com/hypercut/hypercut/internal/base/event"
	"github.com/hypercut/hypercut/internal/format/save"
	"github.com/hypercut/hypercut/internal/shell/cli"
	"github.com/hypercut/hypercut/internal/source/catalog"
)

// viewer is what a window needs for objects and for worlds from files.
type viewer struct {
	// dragging is the mouse button that is moving the camera, if one is.
	dragging event.Button
	// A scene's file was last seen like that at lookedAt. reopened has the result of running it again.
	seen     os.FileInfo
	lookedAt time.Time
	reopened chan opened
}

type opened struct {
	world *catalog.World
	err   error
}

// begin greets the player in a world.
func (s *session) begin() {
	s.game.HUD, s.captured, s.drawn = true, !s.game.Spec.InStudio(), s.game.Spec
	s.viewer = viewer{}
	s.seen, _ = os.Stat(s.game.World.Name)
	s.window.SetTitle("hypercut: " + s.game.World.Title())
	switch {
	case !s.game.Spec.InStudio():
		s.say("Scroll to turn the cut through the fourth dimension. F1 lists the keys.", 10)
	case s.shortfall() != "":
		s.say(s.shortfall(), 30)
	case !s.game.Edits.Empty():
		s.say("Scroll to turn the cut, and drag to orbit. Your earlier edits are shown.", 10)
	default:
		s.say("Scroll to turn the cut, drag to orbit, and E and Q to pass through. F1 lists the keys.", 10)
	}
}

// drag takes the events of a free mouse over an object: the left button orbits it, and the right goes nearer.
func (s *session) drag(e event.Event) (taken bool) {
	if !s.game.Spec.InStudio() || s.captured || s.menu || e.Kind == event.Blur {
		s.dragging = ""
		return false
	}
	switch {
	case e.Button == "mouse-left" || e.Button == "mouse-right":
		if s.dragging = ""; e.Kind == event.Press {
			s.dragging = e.Button
		}
	case e.Kind != event.Move || s.dragging == "":
		return false
	case s.dragging == "mouse-left":
		s.game.Orbit(0.3*e.X, -0.3*e.Y, 0)
	default:
		s.game.Orbit(0, 0, -0.004*e.Y)
	}
	return e.Kind != event.Release
}

// followScene runs a scene's script again when its file has changed, beside the frames.
func (s *session) followScene() {
	w := s.game.World
	if len(s.reopened) > 0 {
		result := <-s.reopened
		if s.reopened = nil; result.err == nil {
			s.Use(result.world)
			s.say("Scene reloaded", 2)
		} else {
			s.report(result.err)
			// It stays until the next reload.
			s.say(result.err.Error(), 3600)
		}
	}
	if catalog.KindOf(w.Name) != catalog.Scene || s.reopened != nil || time.Since(s.lookedAt) < time.Second/4 {
		return
	}
	s.lookedAt = time.Now()
	// An editor may take the file away or empty it for a moment while it saves.
	now, err := os.Stat(w.Name)
	if err != nil || now.Size() == 0 || s.seen != nil && now.ModTime().Equal(s.seen.ModTime()) && now.Size() == s.seen.Size() {
		return
	}
	done := make(chan opened, 1)
	s.seen, s.reopened = now, done
	go func() {
		defer crash.Guard()
		next, err := catalog.Open(w.Options)
		done <- opened{next, err}
	}()
}

// Open implements game.Host. The file is a world, a save or a picture. If it fails, all stays as it was.
func (a *app) Open(path string) error {
	s := a.session
	if s == nil {
		return errors.New("it needs a window; a script takes --world")
	}
	flag := cli.Opener(path)
	if flag == "" {
		return fmt.Errorf("cannot open %q: it does not end in one of %s, .png, .hypercut", filepath.Base(path), catalog.Endings())
	}
	options, err := cli.Parse([]string{flag + "=" + path, fmt.Sprint("--threads=", s.options.Threads)})
	if err == nil {
		err = s.saved(func() error { return nil })
	}
	if err != nil {
		return err
	}
	// The save is let go first, because the new world's may be the same one.
	old := s.visit
	s.closeSave()
	s.visit = visit{options: options}
	if err = s.prepare(true); err == nil {
		err = s.start()
	}
	if err != nil {
		s.closeSave()
		if s.visit = old; old.save != nil {
			var again error
			s.save, again = save.Open(s.savePath)
			err = errors.Join(err, again)
		}
		return err
	}
	s.game.Spec.Quality = old.game.Spec.Quality
	s.restartEngine(func() {})
	old.game.World.Close()
	s.begin()
	return nil
}
