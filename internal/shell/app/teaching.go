package app

import (
	"fmt"
	"log/slog"
	"slices"

	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/format/library"
	"github.com/hypercut/hypercut/internal/shell/coach"
	"github.com/hypercut/hypercut/internal/shell/hud"
	"github.com/hypercut/hypercut/internal/shell/menu"
	"github.com/hypercut/hypercut/internal/source/catalog"
)

// teaching is what a window has for a new player.
type teaching struct {
	coach coach.Coach
	dial  hud.Dial
	// solvedFor is the seconds since the lesson was solved.
	solvedFor float64
	// progressFailed is set once the player has been told that progress is not kept.
	progressFailed bool
}

// welcomed stands among the hints that are learnt, once the first start's choice has been offered.
const welcomed = "welcome"

// welcome offers the lessons on a first start, unless that has asked for something else.
func (s *session) welcome() {
	s.reportProgress(s.library.LoadProgress())
	if s.isPlainStart && !s.progressFailed && !slices.Contains(s.library.Progress.Learnt, welcomed) {
		s.screens.Show(menu.Welcome)
		s.advance(library.Progress{Learnt: []string{welcomed}})
	}
}

func (s *session) advance(by library.Progress) { s.reportProgress(s.library.Advance(by)) }

func (a *app) importProgress(path string) error {
	err := a.library.ImportProgress(path)
	if err == nil {
		a.say(fmt.Sprintf("Its progress is added. Lessons solved: %d", len(a.library.Progress.Solved)))
	}
	return err
}

func (s *session) reportProgress(err error) {
	if err != nil && !s.progressFailed {
		s.progressFailed = true
		s.report(err)
	}
}

// teach follows some seconds of play.
func (s *session) teach(seconds float64) {
	if s.object() != nil {
		return
	}
	s.coach.Watch(s.player)
	if s.world.Lesson != nil {
		s.followLesson(seconds)
	} else if s.showsHints() {
		s.coach.HasLandmark = s.pointer.Name != ""
		s.learn(seconds)
	}
}

// learn keeps what has been learnt, after some seconds in which a hint could be read.
func (s *session) learn(seconds float64) {
	if more := s.coach.Teach(seconds, s.library.Progress.Learnt); more != nil {
		s.advance(library.Progress{Learnt: more})
	}
}

// showsHints reports whether there is room for the coach's. A scene's script has things of its own to say.
func (s *session) showsHints() bool {
	held, _ := s.player.Held()
	isBusy := held != nil || s.screens.IsOpen() || s.console.Open || s.isNotifying()
	return !isBusy && s.object() == nil && !catalog.Behaves(s.world.Source) && config.HUD.Get(s.settings)
}

// followLesson keeps one that is solved, and after a moment says what it has shown.
func (s *session) followLesson(seconds float64) {
	const moment = 2
	before := s.solvedFor
	s.solvedFor += seconds
	switch {
	case !s.world.Lesson.IsSolved:
		s.solvedFor = 0
	case before == 0:
		s.advance(library.Progress{Solved: []string{catalog.Identity(s.world.Source.Origin().Name())}})
	case before < moment && s.solvedFor >= moment:
		slog.Debug("The lesson is solved")
		s.screens.Show(menu.Solved)
	}
}
