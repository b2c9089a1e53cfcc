package app

import (
	"log/slog"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/crash"
	"github.com/hypercut/hypercut/internal/base/sound"
)

// listen tells the mixer of a frame in which the cut turns so fast. The device is opened when it is first wanted.
func (s *session) listen(turning float64) {
	noises := s.world.TakeNoises()
	scene := sound.Scene{Viewpoint: s.player.Viewpoint, Volume: config.Sound.Get(s.settings), Turning: turning}
	if s.mixer == nil {
		if scene.Volume == 0 || !s.display.Shows() {
			return
		}
		s.mixer = sound.NewMixer()
		go crash.Guarded(func() {
			if err := s.system.Play(s.mixer); err != nil {
				slog.Debug("there is no sound", "cause", err)
			}
		})()
	}
	if s.object() == nil {
		around, open := &s.view.frame.Surroundings, s.openness()
		scene.Wind, scene.Rain = open*(1+around.Air.Snow+around.Air.Rain)/2, open*around.Air.Rain
		scene.Birds = open * (1 - around.Sky.Night) * (1 - around.Sky.Overcast)
		scene.IsUnderwater = s.player.At(scene.Pose.Eye.Cell()) == hyper.Water
	}
	s.mixer.Listen(scene, noises...)
}

// openness returns how much of the weather is heard, which each solid cell overhead lessens.
func (s *session) openness() float64 {
	const highest = 16
	open, eye := 1.0, s.player.Pose.Eye.Cell()
	for height := range int64(highest) {
		if s.player.At(eye.Step(hyper.Y, height)).Opaque() {
			open *= 0.6
		}
	}
	return open
}
