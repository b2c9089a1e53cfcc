package app

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"time"

	"github.com/hypercut/hypercut/internal/base/atomicfile"
	"github.com/hypercut/hypercut/internal/base/crash"
	"github.com/hypercut/hypercut/internal/format/save"
	"github.com/hypercut/hypercut/internal/shell/cli"
	"github.com/hypercut/hypercut/internal/shot"
	"github.com/hypercut/hypercut/internal/source/catalog"
)

// checkpoint is a copy of what a crash needs, which any goroutine may read while the main one goes on.
type checkpoint struct {
	sync.Mutex
	visit
	options  cli.Options
	spec     shot.Spec
	state    save.State
	marks    int
	renderer string
}

// note brings the checkpoint up to a picture. It allocates nothing unless the marks have changed.
func (a *app) note(spec *shot.Spec) {
	c, g := &a.checkpoint, a.game
	c.Lock()
	defer c.Unlock()
	if c.game != g || c.marks != g.MarksVersion {
		c.state.Marks, c.marks = maps.Clone(g.Marks), g.MarksVersion
	}
	c.visit, c.options, c.spec = a.visit, *a.options, *spec
	c.state.Pose, c.state.Yaw, c.state.Pitch, c.state.Hour, c.state.Flying = g.Spec.Pose, g.Spec.Yaw, g.Spec.Pitch, g.Spec.Hour, g.Flying
	if a.engine != nil {
		c.renderer = a.engine.Renderer.Name()
	}
}

// crashed saves the edits and reports a bug. A second crash waits for ever, since the first ends the program.
func (a *app) crashed(p *crash.Panic, w io.Writer) {
	c := &a.checkpoint
	c.Lock()
	report := fmt.Sprintf("hypercut: crashed, which is a bug: %s\n  version:  %s, %s, %s/%s\n  renderer: %s\n",
		p.Cause, Version(), runtime.Version(), runtime.GOOS, runtime.GOARCH, cmp.Or(c.renderer, "none yet"))
	if c.game == nil {
		report += "  command:  " + cli.Command(os.Args[1:]) + "\n"
	} else {
		saved, err := c.rescue()
		report += "  view:     " + cli.Command(c.viewFlags(&c.options, &c.spec, saved)) + "\n"
		if err != nil {
			report += "  edits:    not saved: " + err.Error() + "\n"
		} else if saved {
			report += "  edits:    saved in " + c.savePath + "\n"
		}
	}
	folder, err := dataFolder()
	if folder = filepath.Join(folder, "hypercut"); err != nil || os.MkdirAll(folder, 0o777) != nil {
		folder = os.TempDir()
	}
	path := atomicfile.Unused(filepath.Join(folder, time.Now().Format("crash-2006-01-02.txt")))
	if os.WriteFile(path, fmt.Appendf(nil, "%s\n%s", report, p.Stack), 0o666) == nil {
		report += "  details:  " + path + "\n"
	}
	fmt.Fprint(w, report)
}

// rescue writes the edits as they stand, if the run has a save for them.
func (c *checkpoint) rescue() (saved bool, err error) {
	c.state.Edits = c.game.Edits.Snapshot()
	if c.visit.options = &c.options; !c.hasWorkToSave() {
		return false, nil
	} else if c.save == nil {
		err = c.createSave(c.state)
	} else {
		err = c.write(c.state)
	}
	return err == nil, err
}

// viewFlags returns the arguments that show a picture again.
func (v *visit) viewFlags(o *cli.Options, spec *shot.Spec, withSave bool) []string {
	args := o.Flags(spec, false)
	if catalog.IsFile(o.World.Name) {
		args = append(args, "--world", o.World.Name)
	}
	if withSave {
		args = append(args, "--save", v.savePath)
	}
	return args
}
