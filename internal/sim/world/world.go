// Package world is what all players of one world share: its cells with their edits, its marks, its clock, its
// creatures, its toys and the players themselves. It needs no GL, and knows nothing of meshes.
package world

import (
	"maps"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/sim/toys"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/voxel/edit"
)

// World is used from one goroutine, although any may read the cells of its Edits.
type World struct {
	// Source is the cells under the edits. It owns the seed.
	Source catalog.Source
	// Edits are the cells as they stand.
	Edits   *edit.Layer
	Marks   Marks
	Company Company
	Time    scene.Time
	// The toys and the script stand still while they are paused.
	DayPaused, ToysPaused bool
	Toys                  *toys.Toys
	// Audience is whom a scene's script sees and speaks to, and Caption and Signs what it has put on their screen.
	Audience Audience
	Caption  string
	Signs    []Sign
	// Lesson is nil unless the source is one.
	Lesson *Lesson
	// IsWatched is set if there is anyone to hear noises and to see debris.
	IsWatched bool
	// IsShared is set while others may be in it, so that nobody can stop it. Stepped, if it is set, is called after each step.
	IsShared bool
	Stepped  func()

	setting  setting
	ghosts   ghosts
	feedback feedback
	// behaviour is nil unless a script is running.
	behaviour *behaviour
}

// setting is what a world's cells stand in: the outdoors, or a studio.
type setting interface {
	Surroundings(*scene.Shot, Onlooker) scene.Surroundings
	Invalidate([]hyper.Brick)
	Close()
}

// State is what a save keeps of a world. Its maps are not altered once it is made.
type State struct {
	Hour   float64
	Marks  map[string]hyper.Point
	Edits  *edit.Bricks
	Toys   toys.State
	Guests []Guest
}

// New returns the world of a source at a time, with some edits and marks, which may be nil.
func New(src catalog.Source, time scene.Time, edits *edit.Bricks, marks map[string]hyper.Point) *World {
	w := &World{Source: src, Edits: edit.New(src, edits), Time: time, Lesson: lessonOf(src)}
	w.Marks.replace(maps.Clone(marks))
	w.Toys = toys.New(w.Edits)
	w.setting = w.newSetting()
	return w
}

func (w *World) newSetting() setting {
	if land, ok := w.Source.(catalog.Landscape); ok {
		return NewOutdoors(w.Source.Origin().Seed(), land, w.Edits)
	}
	return studio{w.Source.(catalog.Object).Subject()}
}

// Close waits for the work in hand.
func (w *World) Close() {
	w.stopScript()
	w.setting.Close()
}

// SetSource puts another source under the edits. No other goroutine may be reading them meanwhile.
func (w *World) SetSource(src catalog.Source) {
	w.setting.Close()
	w.Source, w.Lesson = src, lessonOf(src)
	w.Edits.Rebase(src)
	w.Toys.Rebase()
	w.setting = w.newSetting()
}

// Step moves the clock, the toys and the script on by one tick.
func (w *World) Step() {
	if w.Lesson != nil {
		// Night never falls on a lesson.
		w.Time.Clock++
	} else if !w.DayPaused {
		w.Time.Advance(1)
	}
	if !w.ToysPaused {
		w.Toys.Step()
		w.tick()
	}
	if w.IsWatched {
		w.stepFeedback()
	}
	for _, p := range w.Company.People {
		p.step()
	}
	if w.Stepped != nil {
		w.Stepped()
	}
}

// State returns what a save keeps.
func (w *World) State() State {
	return State{Hour: w.Time.Hour, Marks: w.Marks.All(), Edits: w.Edits.Snapshot(), Toys: w.Toys.ForSave(), Guests: w.Company.Guests}
}

// TakeChanged returns the bricks whose cells may differ since the last call. The creatures hear of them too.
func (w *World) TakeChanged() []hyper.Brick {
	bricks := w.Edits.TakeChanged()
	w.setting.Invalidate(bricks)
	return bricks
}

// Frame returns the plain data of a shot, for the renderer. It is good until the next call.
func (w *World) Frame(shot *scene.Shot, by Onlooker) scene.Frame {
	by.bodies = w.Toys.Bodies()
	if w.ToysPaused {
		by.Ago = 0
	}
	frame := scene.Frame{Camera: shot.Camera, Look: shot.Look, Output: shot.Output, Surroundings: w.setting.Surroundings(shot, by)}
	if !shot.Look.Smooth && !shot.Look.ShowsField() {
		frame.Toys = w.Toys.Seen(by.Pose, max(by.Fog, shot.Look.Distance), by.Ago)
		if len(w.Company.People) > 1 {
			w.Company.addTo(&frame.Toys, by)
		}
		if by.SeesGhosts {
			w.ghosts.addTo(&frame.Toys, w.Edits, by.Pose)
		}
		if !by.Patient {
			w.feedback.addTo(&frame.Toys, by.Pose)
		}
		if w.IsFlat() {
			w.addFlatCreature(&frame.Toys, by.Creature, by.Pose)
		}
	}
	return frame
}

// studio is the setting of an object, where nothing lives.
type studio struct{ subject camera.Subject }

func (s studio) Surroundings(shot *scene.Shot, _ Onlooker) scene.Surroundings {
	return scene.Studio(s.subject, shot.Camera.Viewpoint, shot.Time)
}

func (studio) Invalidate([]hyper.Brick) {}

func (studio) Close() {}
