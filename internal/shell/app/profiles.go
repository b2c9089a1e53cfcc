//go:build !js

package app

import (
	"cmp"
	"io"
	"runtime/pprof"
	"runtime/trace"

	"github.com/hypercut/hypercut/internal/base/atomicfile"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/shell/cli"
)

// runProfiled runs the program under the profilers that were asked for.
func (a *app) runProfiled(options cli.Options) error {
	typed := options.Typed
	if typed.HasAny(config.CPUProfile, config.Trace) {
		if err := filesOf(typed).checkAll(); err != nil {
			return err
		}
	}
	return a.recorded(config.CPUProfile.Get(typed), pprof.StartCPUProfile, pprof.StopCPUProfile, func() error {
		return a.recorded(config.Trace.Get(typed), trace.Start, trace.Stop, func() error { return a.run(options) })
	})
}

// recorded runs f with a profiler writing to path, unless that is empty.
func (a *app) recorded(path string, start func(io.Writer) error, stop func(), f func() error) error {
	if path == "" {
		return f()
	}
	draft, err := atomicfile.Begin(path)
	if err != nil {
		return err
	}
	defer draft.Discard()
	if err := start(draft); err != nil {
		return atomicfile.Describe(path, err)
	}
	err = f()
	stop()
	// A save or a picture may have led to more files. Of a run that failed before they were known, nothing is kept.
	if err != nil && !a.filesChecked {
		return err
	}
	return cmp.Or(err, atomicfile.Commit(draft))
}
