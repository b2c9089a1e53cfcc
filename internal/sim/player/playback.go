package player

import (
	"errors"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/source/volume"
)

// playback is the state of a volume that is played along w.
type playback struct {
	on bool
	// shown is for how many steps the layer has been.
	shown int
}

// LayersPerSecond is how fast a volume plays.
const LayersPerSecond = 10

// IsPlaying reports whether the player goes through a volume's layers.
func (p *Player) IsPlaying() bool { return p.playback.on }

func (p *Player) togglePlayback() error {
	if _, err := p.layers(); err != nil && !p.playback.on {
		return err
	}
	p.toggle(&p.playback.on, "Playing", "Paused")
	p.playback.shown = 0
	return nil
}

func (p *Player) layers() (volume.Playback, error) {
	source, isVolume := p.World.Source.(catalog.Sampled)
	switch {
	case !isVolume:
		return volume.Playback{}, errors.New("only a volume can be played")
	case p.Locked:
		return volume.Playback{}, errLocked
	}
	return source.Volume().Playback(p.Pose)
}

// playOn goes to the next layer when that is due, and from the last to the first.
func (p *Player) playOn() {
	if !p.playback.on {
		return
	}
	p.playback.shown++
	if p.playback.shown < scene.TicksPerSecond/LayersPerSecond || p.Screen.Waiting {
		return
	}
	if layers, err := p.layers(); err == nil {
		p.playback.shown = 0
		p.skip(layers.Offset((layers.Layer() + 1) % layers.Layers))
	}
}

// PassThrough carries the cut along its normal to a point.
func (p *Player) PassThrough(point hyper.Point) {
	if !p.Locked {
		p.skip(point.Sub(p.Pose.Eye).Dot(p.Pose.Angles.Frame().N))
	}
}

// skip travels at once, so that no frame is drawn on the way.
func (p *Player) skip(distance float64) {
	if pose := p.Pose.Travel(hyper.ToFixed(distance)); pose.Eye.InBounds() {
		p.Pose, p.motion.before = pose, p.motion.before.Travel(hyper.ToFixed(distance))
	}
}
