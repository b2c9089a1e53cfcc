package app

import (
	"fmt"
	"log/slog"

	"github.com/hypercut/hypercut/internal/format/picture"
	"github.com/hypercut/hypercut/internal/format/save"
	"github.com/hypercut/hypercut/internal/shell/cli"
	"github.com/hypercut/hypercut/internal/shot"
	"github.com/hypercut/hypercut/internal/sim/places"
	"github.com/hypercut/hypercut/internal/sim/player"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/stream/resident"
	"github.com/hypercut/hypercut/internal/voxel/edit"
)

// visit is the part of a run that belongs to one world. A file that is dropped on the window starts another.
type visit struct {
	options *cli.Options
	game    *player.Game
	config  resident.Config

	// These are nil or empty in a run that has no use for them.
	recipe   *picture.Recipe // of --from
	savePath string
	save     *save.Save
	saving   chan error // the result of an autosave
	// onlyLooking is set if the save is read and then let go. onlyEdits is set if it is one that nobody asked for, of a
	// world that is mostly looked at: it is made once there are edits, and its pose is not resumed.
	onlyLooking, onlyEdits bool
	// away is where a save's player was before a picture was opened, and arrived the version of the edits then.
	away    *save.State
	arrived uint64
}

// cacheBudget is in bytes. By default it holds the half of the ball nearest the cut at radius 12, and about two views
// at a large radius.
func cacheBudget(megabytes, radius int) int {
	if megabytes == 0 {
		megabytes = max(200, radius*radius/3)
	}
	return megabytes << 20
}

// prepare opens the save and the world, and sets the game up.
func (a *app) prepare(inWindow bool) error {
	if err := a.readRecipe(); err != nil {
		return err
	}
	if err := a.openSave(inWindow); err != nil {
		return err
	}
	w, err := a.openWorld()
	if err != nil {
		return err
	}
	o, spec, state := a.options, shot.Default(), save.State{Flying: !inWindow}
	if spec.Seed, spec.Fov, spec.Quality = o.Seed, a.settings.Fov, a.settings.Quality; w.Subject.Radius > 0 {
		spec.Present(w.Subject)
	}
	resumed := a.save != nil && !a.onlyEdits
	if a.save != nil {
		state = a.save.World().State
	}
	if resumed {
		spec.Pose, spec.Yaw, spec.Pitch, spec.Hour = state.Pose, state.Yaw, state.Pitch, state.Hour
	}
	if err := a.followRecipe(w, &state); err != nil {
		return err
	}
	spec, err = o.Spec(spec, resumed, func(view *places.View, spec *shot.Spec) {
		if o.View == nil && w.Focus != nil {
			places.Focus(w.Source, *w.Focus, spec)
			state.Flying = state.Flying || w.Terrain != nil
		} else if w.Terrain != nil {
			view.Find(w.Terrain, spec)
		}
	})
	if err != nil {
		return err
	}
	a.game = player.New(spec, w, edit.New(w.Source, state.Edits), state.Marks, a)
	a.game.Locked, a.game.HUD = o.ThreeD, o.HUD
	if a.game.SetFlying(state.Flying); !resumed && !a.game.Flying {
		a.game.LandHome()
	}
	if resumed && inWindow && a.recipe != nil {
		a.away, a.arrived = &state, a.game.Edits.Version()
	}
	a.config = resident.Config{Workers: o.Threads, Budget: cacheBudget(o.CacheMB, spec.Radius), Naive: o.Naive}
	if a.onlyLooking {
		a.closeSave()
	}
	return a.restoreOverlay()
}

func (a *app) openWorld() (*catalog.World, error) {
	o := a.options
	if err := o.CheckWorld(); err != nil {
		return nil, err
	}
	o.World.Seed = o.Seed
	w, err := catalog.Open(o.World)
	if err != nil {
		return nil, err
	}
	o.World = w.Options
	return w, o.CheckOpened(w)
}

// start is called once the run is sure to, so that a failure before it is one line alone and makes no save.
func (a *app) start() error {
	if a.savePath != "" && a.save == nil && !a.onlyLooking && !a.onlyEdits {
		if err := a.createSave(a.game.State()); err != nil {
			return err
		}
	}
	a.note(&a.game.Spec)
	slog.Info(a.game.World.About, "world", a.game.World.Name, "seed", a.options.Seed)
	for _, warning := range [...]string{a.options.Warning, a.shortfall()} {
		if warning != "" {
			slog.Warn(warning)
		}
	}
	return nil
}

// shortfall says so if the view may end before an object does.
func (v *visit) shortfall() string {
	spec := &v.game.Spec
	if distance := spec.Subject.Centre.Sub(spec.Pose.Eye).Len(); spec.InStudio() && distance+spec.Subject.Radius > spec.Reach() {
		return fmt.Sprintf("--radius reaches %.0f cells, and the object's centre is %.0f away; leave it out to see it all", spec.Reach(), distance)
	}
	return ""
}

// Use implements player.Host.
func (a *app) Use(w *catalog.World) {
	a.options.World = w.Options
	a.restartEngine(func() { a.game.SetWorld(w) })
	// The old picture stays until the new one is whole.
	if a.session != nil && a.game.Spec.InStudio() {
		if _, err := a.engine.World.Settle(a.game.Spec.LitRequest()); err != nil {
			a.session.report(fmt.Errorf("cannot show the world: %w", err))
		}
	}
}
