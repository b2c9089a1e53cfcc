package app

import (
	"cmp"
	"image"
	"time"

	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/event"
	"github.com/hypercut/hypercut/internal/shell/hud"
	"github.com/hypercut/hypercut/internal/sim/player"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/stream/field"
	"github.com/hypercut/hypercut/internal/stream/resident"
)

// longestFrame is the most seconds that the game catches up on after a stall, such as a dragged window.
const longestFrame = 0.25

// frame is one pass down the page: events, actions, steps of the simulation, plain frame data, and pixels.
func (s *session) frame() error {
	var (
		events  []event.Event
		seconds float64
	)
	s.aside(func() { events, seconds = s.display.Poll(s.idle) })
	// A clock may jump either way when the machine wakes.
	if !(seconds >= 0) {
		seconds = 0
	}
	if s.job == nil {
		s.keepUp(seconds)
	}
	seconds = min(seconds, longestFrame)

	if !s.isFrozen() {
		s.report(s.hear())
	}
	held := s.act(events, seconds)
	// A shared world goes on behind a menu.
	if s.screens.IsModal() && s.world.IsShared && !s.isFrozen() {
		s.simulate(action.Held{}, seconds)
	}
	if s.job != nil {
		s.stepJob()
		return s.present(seconds, 0)
	}
	if !s.screens.IsModal() {
		s.simulate(held, seconds)
		s.teach(seconds)
	}
	s.note(s.shot())
	if !s.fitPicture() {
		return nil
	}

	renderer := s.graphics.renderer
	timed := s.governor != nil && s.governor.due(seconds)
	if timed {
		// What is left of the frame before, and of its wait for the screen, is not this one's cost.
		s.aside(renderer.Finish)
	}
	start := time.Now()
	s.ago = 1 - s.owed/player.StepSeconds
	s.drawn = s.shotFrom(s.player.Between(s.owed / player.StepSeconds))
	err := s.lookAround(seconds)
	work := time.Since(start)

	s.aside(func() { err = cmp.Or(renderer.Draw(s.view.sight, &s.view.frame), err) })
	if err != nil {
		return err
	}
	if timed {
		s.aside(renderer.Finish)
		s.governor.take(time.Since(start).Seconds())
	}
	s.explore(seconds, s.screenshots > 0)
	s.listen(s.dial.Follow(s.player.Pose.Angles, seconds))
	err = s.present(seconds, work)
	if s.page != nil {
		s.tellPage(seconds)
	}
	for ; s.screenshots > 0; s.screenshots-- {
		s.report(s.screenshot())
	}
	return err
}

// lookAround makes the frame's view from what has arrived of the cells, the true section or the field.
func (s *session) lookAround(seconds float64) (err error) {
	const patience = 50 * time.Millisecond
	s.player.Screen.Waiting = false
	if s.drawn.Look.ShowsField() {
		source := s.world.Source.(catalog.Sampled)
		timing := field.Timing{Seconds: seconds, Wait: patience, Thorough: s.player.IsPlaying()}
		f := s.fields.Update(source, &s.drawn, hud.Rooms(source, &s.drawn, s.overlay()), timing)
		s.view, s.player.Screen.Waiting = s.viewOfField(&s.drawn, f), !f.Current
	} else if s.drawn.Look.Smooth {
		s.view = s.viewOfFigure(&s.drawn, s.figureMaker().Update(&s.drawn, seconds))
		s.player.Screen.Waiting = !s.view.Figure.Current
	} else {
		meshes := s.meshes()
		s.view = s.viewOfCells(&s.drawn, meshes.Update(resident.RequestFor(&s.drawn), seconds), false)
		err = meshes.Err()
	}
	s.player.Screen.Complete = s.view.sight.View.Complete
	return err
}

// simulate takes as many fixed steps as are due.
func (s *session) simulate(held action.Held, seconds float64) {
	for s.owed += seconds; s.owed >= player.StepSeconds; s.owed -= player.StepSeconds {
		s.world.Step()
		// A tap counts for one step, however long the frame was.
		now := held
		now.Hold(s.tapped&^held.Set(), 1)
		s.tapped = 0
		s.report(s.handle(s.player.Step(now)))
	}
}

// fitPicture follows the window's size and the governor's quality. It reports whether there is anything to draw in.
func (s *session) fitPicture() bool {
	width, height := s.display.Size()
	if width == 0 || height == 0 {
		s.idle = longestFrame
		return false
	}
	s.idle = 0
	if width != s.output.Width || height != s.output.Height {
		s.configure(config.Size.With(s.settings, image.Pt(width, height)))
		// An object that was framed for a wide picture would overflow an upright phone.
		if object := s.object(); object != nil && width < height && s.player.Pose == s.framed {
			s.report(s.player.Refit(object))
			s.framed = s.player.Pose
		}
	}
	if s.governor != nil && s.governor.quality != config.Quality.Get(s.settings) {
		s.configure(config.Quality.With(s.settings, s.governor.quality))
	}
	return true
}
