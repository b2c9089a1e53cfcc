package app

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/hypercut/hypercut/internal/base/atomicfile"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/scene"
)

// serving is what a server with no window has in place of frames.
type serving struct {
	// stepAt and saveAt are when the next step and the next autosave are due.
	stepAt, saveAt time.Time
	// saved is the world's work as of the last, and hadGuests whether anyone has been there since.
	saved     work
	hadGuests bool
}

const serverSavesEvery = 5 * time.Second

// serve is --host. It takes the host's commands from the script, if there is one, and then from standard input.
func (a *app) serve() (err error) {
	first := &script{text: io.NopCloser(strings.NewReader(""))}
	if path, given := config.Script.Lookup(a.settings); given {
		if first, err = openScript(path); err != nil {
			return err
		}
		defer first.close()
	}
	if err := a.startServing(); err != nil {
		return err
	}
	signals, stop := interrupts()
	defer stop()
	a.signals = signals
	a.print(a.host.Invitation())
	err = a.runLines(first)
	if err == nil && config.Script.Get(a.settings) != "-" {
		readInBackground()
		err = a.runLines(&script{text: os.Stdin, name: "standard input", isConsole: true})
	}
	for err == nil && !a.quit {
		_, _, err = a.nextLine(nil)
	}
	// A signal is the usual way to stop a server.
	if errors.Is(err, errSignal) {
		err = nil
	}
	if err = cmp.Or(a.saveWork(), err); a.keeper.inDataFolder && a.keeper.file != nil {
		slog.Info(fmt.Sprintf("the world is saved in %q; --save serves it again", a.keeper.path))
	}
	return err
}

func (a *app) startServing() error {
	if a.keeper.path == "" {
		// Nothing that guests build is lost, and no world that the user has is touched.
		folder, err := dataFolder()
		if err != nil {
			return fmt.Errorf("there is nowhere to keep the world (%w); name a file with --save", err)
		}
		path := filepath.Join(folder, "shared-"+defaultSave(a.world.Source.Origin().Settings))
		a.keeper = keeper{path: atomicfile.Unused(path), inDataFolder: true, editsOnly: true}
	}
	if err := a.startHost(config.Host.Get(a.settings)); err != nil {
		return err
	}
	a.serving = serving{stepAt: time.Now(), saved: a.workSoFar()}
	a.startPulse(a.stepServer)
	return nil
}

// stepServer takes the steps that are due, and saves now and then.
func (a *app) stepServer() {
	const step = time.Second / scene.TicksPerSecond
	// If the steps are too slow the world slows down, and the guests are still served.
	s, start := &a.serving, time.Now()
	if behind := start.Add(-longestFrame * 1000 * time.Millisecond); s.stepAt.Before(behind) {
		s.stepAt = behind
	}
	for ; s.stepAt.Before(start) && time.Since(start) < step; s.stepAt = s.stepAt.Add(step) {
		a.world.Step()
	}
	if a.resident == nil {
		a.world.TakeChanged()
	}
	s.hadGuests = s.hadGuests || len(a.world.Company.People) > 0
	if start.Before(s.saveAt) {
		return
	}
	if now := a.workSoFar(); (now != s.saved || s.hadGuests) && a.hasWorkToSave() {
		s.saved, s.hadGuests = now, false
		if err := a.keeper.autosave(a.stateToKeep()); err != nil {
			slog.Error(err.Error())
		}
	}
	s.saveAt = start.Add(serverSavesEvery)
	a.note(a.shot())
}
