package app

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/hypercut/hypercut/internal/base/atomicfile"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/crash"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/format/save"
	"github.com/hypercut/hypercut/internal/net/protocol"
	"github.com/hypercut/hypercut/internal/shell/cli"
	"github.com/hypercut/hypercut/internal/sim/toys"
	"github.com/hypercut/hypercut/internal/sim/world"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/voxel/edit"
)

// checkpoint is a copy of what a crash needs, which any goroutine may read while the main one goes on.
type checkpoint struct {
	mu sync.Mutex

	// source is nil until a world is open.
	source   catalog.Source
	settings config.Values
	shot     scene.Shot
	renderer string

	keeper keeper
	// state lacks the edits, which are taken from the layer when they are needed.
	state  save.State
	edits  *edit.Layer
	marked bool
	// toys take long to copy, so they are a world's as they were up to a second ago.
	toys   toys.State
	toysOf *world.World
	toysAt time.Time
}

// note brings the checkpoint up to a shot. It allocates nothing while no toy moves.
func (a *app) note(shot scene.Shot) {
	c, w := &a.checkpoint, a.world
	c.mu.Lock()
	defer c.mu.Unlock()
	c.source = w.Source
	c.settings = a.settings
	c.shot = shot
	c.keeper = a.keeper
	c.edits = w.Edits
	c.marked = a.hasMarked()
	if c.toysOf != w || time.Since(c.toysAt) > time.Second {
		c.toys, c.toysOf, c.toysAt = w.Toys.ForSave(), w, time.Now()
	}
	c.state = save.State{
		Source: w.Source.Origin().Settings,
		World:  world.State{Hour: w.Time.Hour, Marks: w.Marks.All(), Toys: c.toys, Guests: w.Company.Guests},
		Player: a.player.State(),
	}
	c.state = a.keeper.heldWorld.over(c.state, w.Edits.Version())
	if a.graphics != nil {
		c.renderer = a.graphics.renderer.Name()
	}
}

// report saves the edits and reports a bug. A second crash waits for ever, since the first ends the program.
func (c *checkpoint) report(p *crash.Panic, w io.Writer) {
	c.mu.Lock()
	report := fmt.Sprintf("hypercut: crashed, which is a bug: %s\n  version:  %s, %s, %s/%s\n  renderer: %s\n",
		p.Cause, Version(), runtime.Version(), runtime.GOOS, runtime.GOARCH, cmp.Or(c.renderer, "none yet"))
	if c.source == nil {
		// A report is passed on, and an invitation is a secret.
		report += "  command:  " + cli.Command(slices.DeleteFunc(slices.Clone(os.Args[1:]), protocol.IsInvitation)) + "\n"
	} else {
		report += c.rescue()
	}
	if runtime.GOOS == "js" {
		// A page's files are out of the user's reach, and its console is not.
		fmt.Fprintf(w, "%s\n%s", report, p.Stack)
		return
	}
	folder, err := dataFolder()
	if err != nil || os.MkdirAll(folder, 0o777) != nil {
		folder = os.TempDir()
	}
	path := atomicfile.Unused(filepath.Join(folder, time.Now().Format("crash-2006-01-02.txt")))
	if os.WriteFile(path, fmt.Appendf(nil, "%s\n%s", report, p.Stack), 0o666) == nil {
		report += "  details:  " + path + "\n"
	}
	fmt.Fprint(w, report)
}

// rescue writes the edits as they stand, if the run has a save for them. It returns the report's lines about that.
func (c *checkpoint) rescue() string {
	var (
		files   config.Values
		outcome string
	)
	c.state.World.Edits = c.edits.Snapshot()
	if c.keeper.wants(c.state.World.Edits.Len() > 0 || c.marked) {
		if err := c.keeper.keepNow(c.state); err != nil {
			outcome = "  edits:    not saved: " + err.Error() + "\n"
		} else {
			outcome = "  edits:    saved in " + c.keeper.path + "\n"
			files = config.Save.With(files, c.keeper.path)
		}
	}
	return "  view:     " + cli.ViewCommand(&c.shot, c.source, c.settings, files) + "\n" + outcome
}
