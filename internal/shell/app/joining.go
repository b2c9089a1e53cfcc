package app

import (
	"cmp"
	"errors"
	"log/slog"
	"time"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/format/save"
	"github.com/hypercut/hypercut/internal/net/client"
	"github.com/hypercut/hypercut/internal/net/protocol"
	"github.com/hypercut/hypercut/internal/shell/cli"
	"github.com/hypercut/hypercut/internal/sim/player"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/stream/field"
)

// joinVisit is openVisit for a guest. It has no save, since the server keeps all.
func joinVisit(options cli.Options, inWindow bool) (_ *visit, err error) {
	invitation, err := protocol.ReadInvitation(config.Join.Get(options.Typed))
	if err != nil {
		return nil, err
	}
	asked := cmp.Or(config.Name.Get(options.Typed), invitation.Name)
	// A name that is only remembered must not keep a second window out.
	guest, err := client.Join(invitation, cmp.Or(asked, config.Name.Get(options.Preferred)), asked == "")
	if err != nil {
		return nil, err
	}
	v := &visit{fields: new(field.Maker), sharing: sharing{guest: guest, served: guest.Source}}
	defer func() {
		if err != nil {
			guest.Leave()
		}
	}()
	if config.World.Given(options.Typed) {
		v.ownCopy = config.World.Get(options.Typed)
	}
	src, err := guest.Source.Open(v.ownCopy, config.CacheMB.Get(options.Typed))
	if err != nil {
		return nil, err
	}
	place := guest.Welcome.Start
	state := save.State{Player: player.State{Viewpoint: place.Viewpoint(), Flying: *cmp.Or(place.Flying, new(!inWindow))}}
	if err := options.TakeSource(src); err != nil {
		return nil, err
	}
	start, err := options.Start(src, &state)
	if err != nil {
		return nil, err
	}
	v.warnings = append(options.Notes, options.Warning)
	v.farInDepths = config.Far.Given(options.Typed)
	v.begin(src, &state, &start)
	guest.Reach = v.look.Distance
	if err := guest.Attach(v.player); err != nil {
		v.world.Close()
		return nil, err
	}
	guest.IsPatient = !inWindow
	if place.Flying == nil && inWindow {
		// The host may be in the air.
		v.player.FlyIfHigh()
	}
	if object, isObject := src.(catalog.Object); isObject && place.Flying == nil && !start.IsPlaced {
		// The host's screen is not theirs. If this fails they stay where the host is.
		_ = v.player.Refit(object)
		v.framed = v.player.Pose
	}
	v.player.CatchUp()
	v.chooseShape(&start, inWindow, config.Smooth.Get(options.Settings()))
	return v, nil
}

// paceGuest starts the pulse of a guest's script.
func (a *app) paceGuest() {
	a.guest.Interrupted = a.interrupted
	a.startPulse(func() {
		a.world.Step()
		// The end of the line reports a failure.
		_ = a.guest.Pump()
	})
}

// hearServer takes what has arrived. A window whose server has gone stays open, in a copy of the world.
func (a *app) hearServer() error {
	a.guest.Reach = a.look.Distance
	err := a.guest.Pump()
	if err != nil && a.session != nil {
		a.guest.Detach()
		a.stopSharing()
		text := "You are alone in a copy of the world, which is not saved: " + err.Error()
		a.isStranded = true
		a.session.console.Print(text)
		a.session.notify(text, 20*time.Second)
		slog.Warn(err.Error())
		return nil
	}
	if a.session == nil {
		a.player.CatchUp()
	}
	if err != nil || a.served == a.guest.Source {
		return err
	}
	a.served = a.guest.Source
	old := a.world.Source
	src, err := a.served.Open(a.ownCopy, config.CacheMB.Get(a.settings))
	if err != nil {
		return err
	}
	defer catalog.Close(old)
	if a.session != nil {
		defer a.session.usePreferences()
	}
	return a.showSource(src)
}

// settleLine ends a line of a script in a shared world.
func (a *app) settleLine() error {
	var err error
	if a.guest != nil {
		err = a.guest.Settle()
	}
	return cmp.Or(a.hear(), err)
}

// askToSave prints that the server has saved, once it has.
func (a *app) askToSave() error {
	return a.guest.Send(player.Save{}, func(player.Answer) error {
		a.player.Hear(player.Result("saved"))
		return nil
	})
}

// fetchForFiles gives a guest the cells that a batch run is to write, which may be anywhere.
func (a *app) fetchForFiles() (err error) {
	if r, given := config.DumpCells.Lookup(a.settings); given {
		err = a.guest.Know(r)
	}
	if config.ExportBox.Given(a.settings) {
		const far = hyper.MaxCoord + 1
		err = cmp.Or(err, a.guest.Know(hyper.Region{Min: hyper.Cell{-far, -far, -far, -far}, Max: hyper.Cell{far, far, far, far}}))
	}
	return cmp.Or(err, a.guest.Sync(), a.settleLine())
}

// openInvitation leaves the world for a server's.
func (a *app) openInvitation(address string) error {
	if a.host != nil {
		return errors.New("you have guests of your own; unshare sends them away")
	}
	return a.openWorld(config.Join.With(config.Values{}, address))
}
