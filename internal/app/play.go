package app

import (
	"fmt"
	"log/slog"
	"math"
	"strings"
	"time"

	"github.com/hypercut/hypercut/internal/capture"
	"github.com/hypercut/hypercut/internal/engine"
	"github.com/hypercut/hypercut/internal/game"
	"github.com/hypercut/hypercut/internal/input"
	"github.com/hypercut/hypercut/internal/shot"
	"github.com/hypercut/hypercut/internal/ui"
	"github.com/hypercut/hypercut/internal/window"
)

// session is a run in a window.
type session struct {
	*app
	window   *window.Window
	engine   *engine.Engine
	controls input.Controls
	player   game.Player
	canvas   ui.Canvas
	help     []ui.Row

	captured, menu, helping, vsync, fullScreen, paused, quit bool
	ticks                                                    float64        // of the clock, not yet whole
	governor                                                 *game.Governor // nil unless the quality is automatic

	notice      string
	noticeUntil time.Time
}

// longestStep keeps a stall, such as a dragged window, from throwing the player far.
const longestStep = 0.25

func (a *app) play() error {
	w, err := window.Open("hypercut", a.spec.Width, a.spec.Height)
	if err != nil {
		return err
	}
	return a.withEngine(w, func(e *engine.Engine) error {
		s := &session{app: a, window: w, engine: e, captured: true, vsync: true}
		s.controls.Bindings = input.Defaults()
		s.player = game.Player{Pose: a.spec.Pose, Yaw: a.spec.Yaw, Pitch: a.spec.Pitch, Locked: a.options.ThreeD}
		for _, r := range s.controls.Bindings.Help(input.Label) {
			s.help = append(s.help, ui.Row{Left: r.Keys, Right: r.Does})
		}
		w.SetVsync(s.vsync)
		if a.options.AutoQuality {
			s.governor = game.NewGovernor(e.Renderer.IsSoftware())
		}
		s.say("Scroll to turn the cut through the fourth dimension. F1 lists the keys.", 10)
		return s.loop()
	})
}

func (s *session) loop() error {
	last, wait := time.Now(), 0.0
	for !s.quit && !s.window.Closing() {
		events := s.window.Poll(wait)
		now := time.Now()
		seconds := min(now.Sub(last).Seconds(), longestStep)
		last = now
		s.step(events, seconds)

		width, height := s.window.Size()
		if wait = 0; width == 0 || height == 0 {
			wait = longestStep
			continue
		}
		s.spec.Width, s.spec.Height = width, height
		if err := s.draw(seconds); err != nil {
			return err
		}
	}
	return nil
}

func (s *session) step(events []input.Event, seconds float64) {
	for _, e := range events {
		if e.Kind == input.Press && e.Button == "mouse-left" {
			s.captured, s.menu = true, false
		}
	}
	in := s.controls.Read(events, seconds)
	sight := 0.0
	if s.engine.Last.Sight != nil {
		sight = s.engine.Last.Sight.View.Complete
	}
	s.player.Step(in, seconds, sight)
	s.spec.Pose, s.spec.Yaw, s.spec.Pitch = s.player.Pose, s.player.Yaw, s.player.Pitch
	if !s.paused {
		s.ticks += seconds * shot.TicksPerSecond
		s.spec.Advance(int64(s.ticks))
		s.ticks -= math.Floor(s.ticks)
	}
	for _, action := range in.Pressed {
		s.do(action)
	}
	s.controls.Looking = s.captured && !s.menu
	s.window.Capture(s.controls.Looking || in.Held.Has(input.TurnWithMouse))
}

func (s *session) do(action input.Action) {
	if action != input.Menu && action != input.Screenshot {
		s.menu = false
	}
	switch action {
	case input.Align:
		s.player.Align()
	case input.ToggleShape:
		s.toggle(&s.spec.Cubes, "Cubes", "True cross-sections")
	case input.PauseTime:
		s.toggle(&s.paused, "Time stands still", "Time goes on")
	case input.Earlier:
		s.stepHour(-1)
	case input.Later:
		s.stepHour(1)
	case input.ToggleCapture:
		s.toggle(&s.captured, "Mouse captured", "Mouse free")
	case input.ToggleOcclusion:
		s.toggle(&s.spec.NoOcclusion, "Occlusion culling off", "Occlusion culling on")
	case input.ToggleVsync:
		s.toggle(&s.vsync, "Vsync on", "Vsync off")
		s.window.SetVsync(s.vsync)
	case input.ToggleWireframe:
		s.toggle(&s.spec.Wireframe, "Wireframe on", "Wireframe off")
	case input.ToggleHelp:
		s.helping = !s.helping
	case input.ToggleFullScreen:
		s.fullScreen = !s.fullScreen
		s.window.SetFullScreen(s.fullScreen)
	case input.Screenshot:
		s.screenshot()
	case input.Menu:
		s.quit, s.menu, s.helping = s.menu, true, false
	}
}

func (s *session) stepHour(steps float64) {
	const perDay = 48
	step := math.Mod(math.Round(s.spec.Hour*perDay)+steps+perDay, perDay)
	s.spec.Hour = step / perDay
	s.say(fmt.Sprintf("%02d:%02d", int(step)/2, int(step)%2*30), 2)
}

func (s *session) toggle(flag *bool, on, off string) {
	if *flag = !*flag; *flag {
		s.say(on, 2)
	} else {
		s.say(off, 2)
	}
}

func (s *session) say(text string, seconds time.Duration) {
	slog.Debug(text)
	s.notice, s.noticeUntil = text, time.Now().Add(seconds*time.Second)
}

// screenshot settles the view first, so that the printed command gives the same bytes.
func (s *session) screenshot() {
	path := capture.Unused("screenshot.png")
	err := s.engine.Settle(&s.spec)
	if err == nil {
		err = capture.PNG(path, s.engine.Renderer.Picture())
	}
	if err != nil {
		slog.Error(err.Error())
		s.say(err.Error(), 6)
		return
	}
	fmt.Fprintln(s.out, "hypercut", strings.Join(s.options.Flags(&s.spec), " "), "--shot-file", path)
	s.say("Saved "+path, 3)
}

func (s *session) draw(seconds float64) error {
	if s.governor != nil {
		s.spec.Quality = s.governor.After(seconds)
	}
	if s.shaders != nil {
		if changed, err := s.shaders.reload(s.engine.Renderer); err != nil {
			slog.Error(err.Error())
			s.say("The shaders stay as they were: "+err.Error(), 8)
		} else if changed {
			s.say("Shaders reloaded", 2)
		}
	}
	if err := s.engine.Draw(&s.spec, seconds); err != nil {
		return err
	}
	if err := s.engine.World.Err(); err != nil {
		s.say(err.Error(), 2)
	}
	s.canvas.Begin(s.spec.Width, s.spec.Height)
	switch left := time.Until(s.noticeUntil).Seconds(); {
	case s.menu:
		s.canvas.Table("hypercut", s.help, "Click to go on. Esc again quits.")
	case s.helping:
		s.canvas.Table("Keys", s.help, "F1 closes this.")
	case left > 0:
		s.canvas.Notice(s.notice, float32(2*left))
	}
	if err := s.engine.Renderer.Present(&s.canvas); err != nil {
		return err
	}
	s.window.Swap()
	return nil
}
