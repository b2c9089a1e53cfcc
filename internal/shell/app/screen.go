package app

import (
	"fmt"
	"log/slog"
	"time"

	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/shell/hud"
	"github.com/hypercut/hypercut/internal/shot"
)

// screen is what a window shows over the picture.
type screen struct {
	canvas        canvas.Canvas
	hud           hud.HUD
	help          []canvas.Row
	menu, helping bool
	shown         bool // a frame has been
	figures       figures
	notice        string
	noticeUntil   time.Time
}

// figures are those behind F3, averaged over half a second.
type figures struct {
	shown         bool
	lines         []string
	frames        int
	seconds, work float64
}

func (s *screen) say(text string, seconds time.Duration) {
	slog.Debug(text)
	s.notice, s.noticeUntil = text, time.Now().Add(seconds*time.Second)
}

func (s *session) draw(seconds float64) error {
	e, err := s.engineNow()
	if err == nil {
		err = e.Draw(&s.drawn, seconds)
	}
	if err != nil {
		return err
	}
	if err := e.World.Err(); err != nil {
		return err
	}
	c := &s.canvas
	c.Begin(s.drawn.Width, s.drawn.Height)
	covered := s.menu || s.helping || s.console.Open
	if !covered {
		s.hud.Draw(c, s.game, &s.drawn)
	}
	if s.figures.shown && !covered {
		s.measure(seconds)
		c.Panel(0.6*c.Em, 6.4*c.Em, s.figures.lines...)
	}
	switch left := time.Until(s.noticeUntil).Seconds(); {
	case s.console.Open:
		s.console.Draw(c)
	case s.menu:
		c.Table("hypercut", s.help, "Click to go on. Esc again saves and quits.")
	case s.helping:
		c.Table("Keys", s.help, "F1 closes this.")
	case e.Last.Geometry.Missed && left <= 0:
		c.Notice(s.missed(s.keyOf(action.FaceHome)+" brings it back"), 1)
	case left > 0:
		c.Notice(s.notice, float32(2*left))
	}
	if s.window.Shows() {
		err = e.Renderer.Present(c)
	} else {
		err = e.Renderer.Stamp(c)
	}
	if err != nil {
		return err
	}
	if s.window.Swap(); !s.shown {
		s.shown = true
		slog.Debug("first frame", "width", s.drawn.Width, "height", s.drawn.Height)
	}
	return nil
}

// keyOf returns what to press for an action.
func (s *session) keyOf(a action.Action) string {
	if buttons := s.controls.Bindings[a]; len(buttons) > 0 {
		return s.window.Label(buttons[0])
	}
	return "the command " + action.Actions[a].Name
}

func (s *session) measure(seconds float64) {
	f, e := &s.figures, s.engine
	if f.frames, f.seconds, f.work = f.frames+1, f.seconds+seconds, f.work+e.Work.Seconds(); f.seconds < 0.5 && f.lines != nil {
		return
	}
	stats, each := e.World.Stats(), 1000/float64(f.frames)
	*f = figures{shown: true, lines: []string{
		fmt.Sprintf("%.1f ms a frame, %.1f outside GL, at %s quality", f.seconds*each, f.work*each, shot.QualityNames[s.drawn.Quality]),
		fmt.Sprintf("%d polygons drawn, in %.1f MB", e.Last.Geometry.Drawn(), float64(e.Renderer.GeometryBytes())/1e6),
		fmt.Sprintf("complete to %.0f of %.0f cells", e.Last.Sight.View.Complete, s.drawn.Reach()),
		fmt.Sprintf("%d stacks cached in %d MB, %d built", stats.Cached, stats.Bytes>>20, stats.Built),
		e.Renderer.Name(),
	}}
}
