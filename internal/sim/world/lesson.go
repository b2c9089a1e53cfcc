package world

import (
	"errors"
	"fmt"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/sound"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/source/luascene"
)

// Lesson is a scene's, and how far it has got.
type Lesson struct {
	*luascene.Lesson
	// Hinted is how many hints have been asked for.
	Hinted   int
	IsSolved bool
	// IsOnShow is set if something else than its script has placed the player, who then cannot solve it.
	IsOnShow bool
}

func lessonOf(src catalog.Source) *Lesson {
	if lesson := catalog.LessonOf(src); lesson != nil {
		return &Lesson{Lesson: lesson}
	}
	return nil
}

// IsFlat reports whether the player is a flat creature.
func (w *World) IsFlat() bool { return w.Lesson != nil && w.Lesson.IsFlat }

// ErrNoLesson is for what only a lesson has.
var ErrNoLesson = errors.New("this world is no lesson")

// Restart takes a lesson back to its start.
func (w *World) Restart() error {
	if w.Lesson == nil {
		return ErrNoLesson
	}
	if _, err := w.Edits.Apply(w.Edits.ReturnTo(nil)); err != nil {
		return err
	}
	w.StartScript(false)
	return nil
}

func (w *World) solve() error {
	switch l := w.Lesson; {
	case l == nil:
		return ErrNoLesson
	case l.IsOnShow:
		w.Audience.Tell("That does not count, since you did not begin at the start. {restart} starts the lesson", false)
	case !l.IsSolved:
		l.IsSolved = true
		view := w.Audience.Facing()
		cut := view.Pose.Cut()
		forward, _, _ := view.Axes()
		w.Sound(sound.Effect{Deed: sound.Fanfare}, view.Pose.Eye, 1)
		if !l.IsFlat {
			w.Scatter(view.Pose.Eye.Add(cut.Lift(forward).Scale(3)), 80, 1.4, 0xffd24a)
		}
	}
	return nil
}

// Sign is a few words that a scene's script has put somewhere.
type Sign struct {
	Position hyper.Point `json:"position"`
	Text     string      `json:"text"`
}

// MaxSigns is the most that a world has.
const MaxSigns = 100

// setSign replaces the one at a place. An empty one is none.
func (w *World) setSign(sign Sign) error {
	// Whoever has drawn the old list tells by its address that it has changed.
	w.Signs = slices.DeleteFunc(slices.Clone(w.Signs), func(old Sign) bool { return old.Position == sign.Position })
	if len(w.Signs) == MaxSigns {
		return fmt.Errorf("a scene has at most %d signs", MaxSigns)
	}
	if sign.Text != "" {
		w.Signs = append(w.Signs, sign)
	}
	return nil
}
