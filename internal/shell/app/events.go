package app

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/sim/player"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/stream/resident"
)

// do carries out an action, and what follows from it.
func (a *app) do(act action.Action) error {
	events, err := a.player.Do(act)
	return cmp.Or(a.handle(events), err)
}

// runLine carries out a line of a script or of the console, and what follows from it.
func (a *app) runLine(line string) error {
	a.player.Interrupted = a.interrupted
	events, err := a.player.Run(line)
	return cmp.Or(a.handle(events), err)
}

// handle does what the simulation has left to the program, and returns the first failure.
func (a *app) handle(events []player.Event) (err error) {
	// The player may have changed the shape that is drawn.
	a.fitScreen()
	for _, e := range events {
		err = cmp.Or(err, a.handleOne(e))
	}
	return err
}

func (a *app) handleOne(e player.Event) error {
	switch e := e.(type) {
	case player.Result:
		a.print(string(e))
	case player.Remark:
		a.say(string(e))
	case player.Announcement:
		a.announce(a.labels.Expand(string(e)))
	case player.Hint:
		// A window has it on the lesson's card.
		if a.session == nil {
			a.print(a.labels.Expand(string(e)))
		}
	case player.Warning:
		a.warn(string(e))
	case player.TakePicture:
		return named("shot", a.takePicture(e.Path, a.shot()))
	case player.OpenFile:
		return named("open", a.openFile(e.Path))
	case player.SetQuality:
		a.setQuality(e.Level)
	case player.Adjust:
		return a.adjust(e.Settings)
	case player.PrintLink:
		address, err := a.Link()
		if err == nil {
			a.print(address)
		}
		return named("link", err)
	case player.Invite:
		return named("invite", a.invite(e.Address))
	case player.Unshare:
		return named("unshare", a.unshare())
	case player.Kick:
		// There is a guest, so there is a server.
		a.host.Kick(e.ID)
	case player.Failure:
		return e.Err
	case player.Quit:
		a.quit = true
	case player.Pass:
		return a.doOwn(e.Action)
	}
	return nil
}

// named puts a command's name before its failure.
func named(command string, err error) error {
	if err != nil {
		return fmt.Errorf("%s: %w", command, err)
	}
	return nil
}

// doOwn carries out an action that concerns the picture, the source, the save or the window.
func (a *app) doOwn(act action.Action) error {
	switch act {
	case action.ToggleOcclusion:
		a.toggle(config.NoOcclusion, "Occlusion culling off", "Occlusion culling on")
	case action.ToggleWireframe:
		a.toggle(config.Wireframe, "Wireframe on", "Wireframe off")
	case action.ToggleHUD:
		a.configure(config.HUD.With(a.settings, !config.HUD.Get(a.settings)))
	case action.ToggleExact:
		return a.toggleExact()
	case action.ToggleProjection:
		return a.toggleProjection()
	case action.NextCutaway:
		return a.nextCutaway()
	case action.LowerThreshold:
		return a.stepThreshold(-1)
	case action.RaiseThreshold:
		return a.stepThreshold(1)
	case action.NextVolumeMode, action.NextColormap, action.RangeLowDown, action.RangeLowUp, action.RangeHighDown, action.RangeHighUp,
		action.OpacityDown, action.OpacityUp, action.PickLabel, action.PlaneOut, action.PlaneIn, action.NextPlaneSide:
		return a.stepVolume(act)
	case action.Save:
		return a.save()
	case action.Load:
		return a.load()
	default:
		if a.session == nil {
			return fmt.Errorf("%s needs a window", action.Actions[act].Name)
		}
		return a.session.doInWindow(act)
	}
	return nil
}

func (a *app) toggle(setting *config.Setting[bool], on, off string) {
	now := !setting.Get(a.settings)
	a.configure(setting.With(a.settings, now))
	a.sayIf(now, on, off)
}

func (a *app) nextCutaway() error {
	src, err := catalog.NextCutaway(a.world.Source)
	if err != nil {
		return err
	}
	a.sayIf(config.Cutaway.Given(src.Origin().Settings), "Cutaway", "Whole")
	return a.useSource(src)
}

func (a *app) stepThreshold(steps float64) error {
	if a.guest != nil {
		return errHostsSource
	}
	src, err := catalog.StepThreshold(a.world.Source, steps)
	if err != nil {
		return err
	}
	a.print(src.(catalog.Sampled).Volume().Threshold.String())
	a.configure(config.Mask.With(a.settings, true))
	return a.useSource(src)
}

var errHostsSource = errors.New("that changes the world's own cells, so only the host can")

// useSource changes the world's source, as the player has asked.
func (a *app) useSource(src catalog.Source) error {
	if a.guest != nil {
		return errHostsSource
	}
	return a.showSource(src)
}

// showSource changes the world's source. A window keeps the old picture of an object until the new one is whole.
func (a *app) showSource(src catalog.Source) error {
	a.setSource(src)
	if _, isObject := src.(catalog.Object); !isObject || a.session == nil || !a.drawsCells() {
		return nil
	}
	if _, err := a.meshes().Settle(resident.RequestFor(new(a.shot()))); err != nil {
		return fmt.Errorf("cannot show the world: %w", err)
	}
	return nil
}

func (a *app) save() error {
	if a.guest != nil {
		return a.askToSave()
	}
	a.keeper.held = nil
	a.keeper.heldWorld = nil
	err := a.keeper.keep(a.state())
	if err == nil {
		a.print("saved")
	}
	return err
}

func (a *app) load() error {
	if a.guest != nil {
		return errors.New("only the host can load the save")
	}
	if a.host != nil {
		return errors.New("loading would take back the guests' work too; stop sharing first")
	}
	state, err := a.keeper.load()
	if err != nil {
		return err
	}
	a.say("Loaded")
	return a.player.Restore(state.Player, state.World)
}

// setQuality fixes the quality, or in a window leaves it to a governor.
func (a *app) setQuality(level config.QualityLevel) {
	a.configure(config.Quality.With(a.settings, level))
	if a.session != nil {
		a.session.governQuality()
	}
}

// print gives a command's result.
func (a *app) print(line string) {
	if a.quiet {
		return
	}
	if err := catalog.Check(a.world.Source); err != nil && a.session == nil {
		a.printErr = err
		return
	}
	if _, err := fmt.Fprintln(a.out, line); err != nil {
		a.printErr = fmt.Errorf("cannot print: %w", err)
	}
	if a.session != nil {
		a.session.console.Print(line)
		a.say(line)
	}
}

// say makes a passing remark, which a script has no use for.
func (a *app) say(text string) {
	if a.session != nil {
		a.session.notify(text, 3*time.Second)
	} else {
		slog.Debug(text)
	}
}

// announce passes on what a scene's script says.
func (a *app) announce(text string) {
	if a.session == nil {
		slog.Info("the scene says: " + text)
		return
	}
	a.session.console.Print(text)
	a.session.notify(text, 3*time.Second+time.Duration(len(text))*time.Second/12)
}

// warn says that something is not quite as it was asked for.
func (a *app) warn(text string) {
	if !a.quiet {
		slog.Warn(text)
	}
	if a.session != nil {
		a.session.notify(text, 6*time.Second)
	}
}

func (a *app) sayIf(condition bool, yes, no string) {
	if condition {
		a.say(yes)
	} else {
		a.say(no)
	}
}
