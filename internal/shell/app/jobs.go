package app

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"github.com/hypercut/hypercut/internal/base/atomicfile"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/crash"
	"github.com/hypercut/hypercut/internal/base/progress"
	"github.com/hypercut/hypercut/internal/format/svg"
	"github.com/hypercut/hypercut/internal/shell/menu"
	"github.com/hypercut/hypercut/internal/source/catalog"
)

// job writes a file in a window, with the code of a batch run. It is a coroutine, since it draws: it and the frames take turns.
type job struct {
	menu.Job
	ctx         context.Context
	cancel      context.CancelFunc
	done, total atomic.Int64
	// isBeside is set while it works on another goroutine.
	isBeside bool
	// The job calls yield to let a frame be shown, and the frame resume to let it go on.
	yield  func(struct{}) bool
	resume func() (struct{}, bool)
}

// track returns what takes the progress of some work, and what ends that.
func (a *app) track(what string, total int64) (add func(int64), end func()) {
	if j := a.job; j != nil {
		j.total.Store(total)
		return func(steps int64) { j.done.Add(steps) }, func() {}
	}
	bar := progress.Start(what, total)
	return bar.Add, bar.Close
}

// context returns that of the work in hand.
func (a *app) context() context.Context {
	if a.job == nil {
		return context.Background()
	}
	return a.job.ctx
}

// breathe lets a window show a frame in the middle of a job, and says if that has been cancelled.
func (a *app) breathe() error {
	if a.job != nil {
		a.job.yield(struct{}{})
	}
	return a.context().Err()
}

// Export implements [menu.Game]. The file's name is an ending, which is put after the world's own name.
func (s *session) Export(asked config.Values) {
	setting := config.ShotFile
	for _, other := range [...]*config.Setting[string]{config.ClipFile, config.Export} {
		if other.Given(asked) {
			setting = other
		}
	}
	name := catalog.Identity(s.world.Source.Origin().Name())
	path := atomicfile.Unused(strings.TrimSuffix(name, filepath.Ext(name)) + setting.Get(asked))
	j := &job{Job: menu.Job{What: path}}
	j.ctx, j.cancel = context.WithCancel(context.Background())
	// It always runs to its end, so it needs no other way to stop.
	j.resume, _ = iter.Pull(func(yield func(struct{}) bool) {
		j.yield = yield
		before := s.settings
		s.configure(setting.With(asked, path).Over(before))
		err := s.write(setting, path)
		s.configure(before)
		full, _ := filepath.Abs(path)
		if s.page != nil {
			full = path
		}
		switch {
		case errors.Is(err, context.Canceled):
			s.say("Cancelled")
		case err != nil:
			s.report(err)
		default:
			s.notify(fmt.Sprintf("Saved %s", full), 8*time.Second)
		}
	})
	s.job, s.screens.Job = j, &j.Job
}

func (s *session) write(setting *config.Setting[string], path string) error {
	if err := s.breathe(); err != nil {
		return err
	}
	switch {
	case setting == config.ClipFile:
		return s.writeClip()
	case setting == config.Export:
		return s.beside(s.export)
	case svg.IsName(path):
		return s.writeSVG(path)
	}
	shot := s.shot()
	shot.Output.Samples = 2
	s.configure(config.Supersample.With(s.settings, shot.Output.Samples))
	return s.writePicture(path, shot)
}

// beside does work that needs no GL on another goroutine, and shows frames meanwhile.
func (s *session) beside(work func() error) error {
	done := make(chan error, 1)
	s.job.isBeside = true
	go crash.Guarded(func() { done <- work() })()
	for {
		select {
		case err := <-done:
			return err
		case <-time.After(time.Second / 20):
			_ = s.breathe()
		}
	}
}

// stepJob lets the job go on until it next breathes.
func (s *session) stepJob() {
	j := s.job
	if j.IsCancelled {
		j.cancel()
	}
	if _, goesOn := j.resume(); !goesOn {
		j.cancel()
		s.job, s.screens.Job = nil, nil
	}
	j.Share = float64(j.done.Load()) / float64(max(j.total.Load(), 1))
}

// endJob cancels it, if there is one, and waits for that.
func (s *session) endJob() {
	for s.job != nil {
		s.job.IsCancelled = true
		s.stepJob()
	}
}
