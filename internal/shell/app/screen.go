package app

import (
	"fmt"
	"log/slog"
	"time"

	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/shell/hud"
	"github.com/hypercut/hypercut/internal/shell/menu"
	"github.com/hypercut/hypercut/internal/sim/world"
)

// screen is what a window shows over the picture.
type screen struct {
	canvas      canvas.Canvas
	hud         hud.HUD
	bodyHints   hud.Hints
	figures     figures
	notice      string
	noticeUntil time.Time
	chat        hud.Chat
	// waited is for how many seconds a field has not been settled.
	waited float64
	// started is set once a frame has been shown.
	started bool
}

// figures are those behind F3, averaged over half a second.
type figures struct {
	shown   bool
	lines   []string
	frames  int
	seconds float64
	// work is the part of that which was spent outside GL.
	work time.Duration
}

// briefly is long enough to read two words.
const briefly = 2 * time.Second

func (s *session) notify(text string, howLong time.Duration) {
	slog.Debug(text)
	s.notice = text
	s.noticeUntil = time.Now().Add(howLong)
	s.screens.Message = text
}

func (s *session) showChat(line world.ChatLine) {
	slog.Debug(line.String())
	s.console.Print(line.String())
	s.chat.Add(line, time.Now())
}

func (s *session) isNotifying() bool { return time.Now().Before(s.noticeUntil) }

// present draws the HUD and the panels over the frame, and shows it. work is what the frame has cost before the renderer.
func (s *session) present(seconds float64, work time.Duration) error {
	c, renderer := &s.canvas, s.graphics.renderer
	c.Begin(s.output.Width, s.output.Height)
	c.Margin = s.screens.Margin(c)
	// What a flat creature sees is part of the HUD, and the lesson's last words are about that.
	isFlatEnd := s.screens.Modal() == menu.Solved && s.world.IsFlat()
	if covered := s.screens.IsModal() || s.console.Open; !covered || isFlatEnd {
		s.hud.Draw(c, s.player, &s.drawn, s.view.Drawn, s.overlay())
		if config.HUD.Get(s.settings) && s.object() == nil && !s.world.IsFlat() {
			s.dial.Draw(c, s.drawn.Camera.Viewpoint)
		}
		s.chat.Draw(c, time.Now())
		if s.figures.shown {
			s.measure(seconds, work+renderer.CutTime())
			c.Panel(0.6*c.Em, 6.4*c.Em, s.figures.lines...)
		}
	}
	s.waited += seconds
	if s.view.Field == nil || s.view.Field.Settled {
		s.waited = 0
	}
	s.drawMessage()
	if !s.console.Open {
		s.screens.Draw(c)
	}

	show := renderer.Stamp
	if s.display.Shows() {
		show = renderer.Present
	}
	var err error
	s.aside(func() {
		if err = show(c); err == nil {
			s.display.Swap()
		}
	})
	if err != nil {
		return err
	}
	if !s.started {
		s.started = true
		slog.Debug("first frame", "width", s.output.Width, "height", s.output.Height)
	}
	return nil
}

// overlay returns the parts of the HUD that the window shows.
func (s *session) overlay() hud.Parts {
	return hud.Parts{
		Panels: config.HUD.Get(s.settings), Building: s.captured, Hurried: true, Hints: s.bodyHints, Labels: s.labels, Pointer: s.pointer,
		Ago: s.ago,
	}
}

// drawMessage draws whichever comes first of the console and a notice.
func (s *session) drawMessage() {
	c := &s.canvas
	switch left := time.Until(s.noticeUntil).Seconds(); {
	case s.console.Open:
		s.console.Draw(c)
	case s.screens.IsModal():
	case s.guest != nil && !s.guest.IsConnected():
		c.Notice("The connection is lost. Trying again", 1)
	case left > 0:
		c.Notice(s.notice, float32(2*left))
	case s.isStranded:
		c.Notice("You are alone in a copy, which is not saved", 1)
	case s.showsHints() && s.coach.Hint() != "":
		c.Notice(s.labels.Expand(s.coach.Hint()), 1)
	case s.view.Field != nil && !s.view.Field.Settled && s.waited > 0.5:
		if done, total := s.fields.Progress(); total > 0 {
			c.Notice(fmt.Sprintf("Reading: %d of %d chunks", done, total), 1)
		}
	case s.isMissed(&s.view):
		c.Notice(s.missed(s.keyOf(action.FaceHome)+" brings it back"), 1)
	}
}

// keyOf returns what to press for an action.
func (s *session) keyOf(a action.Action) string { return s.labels.Of[a] }

func (s *session) measure(seconds float64, work time.Duration) {
	f := &s.figures
	f.frames++
	f.seconds += seconds
	f.work += work
	if f.seconds < 0.5 && f.lines != nil {
		return
	}
	renderer, each := s.graphics.renderer, 1000/float64(f.frames)
	times := fmt.Sprintf("%.1f ms a frame, %.1f outside GL, at %v quality", f.seconds*each, f.work.Seconds()*each, s.drawn.Look.Quality)
	if field := s.view.Field; field != nil {
		*f = figures{shown: true, lines: []string{times, fmt.Sprintf("%d samples", len(field.Texels.Values)), renderer.Name()}}
		return
	}
	if figure := s.view.Figure; figure != nil {
		*f = figures{shown: true, lines: []string{times, fmt.Sprintf("%d triangles drawn", len(figure.Solid.Vertices)/3), renderer.Name()}}
		return
	}
	stats, horizon := s.resident.Stats(), s.view.sight.Fog
	*f = figures{shown: true, lines: []string{
		times,
		fmt.Sprintf("%d polygons drawn, in %.1f MB", renderer.Geometry().Drawn(), float64(renderer.GeometryBytes())/1e6),
		fmt.Sprintf("complete to %.0f of %.0f cells, land to %.0f", s.player.Screen.Complete, s.drawn.Look.Distance, horizon),
		fmt.Sprintf("%d stacks cached in %d MB, %d built", stats.Cached, stats.Bytes>>20, stats.Built),
		renderer.Name(),
	}}
}
