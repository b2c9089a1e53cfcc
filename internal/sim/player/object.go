package player

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/sim/places"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/voxel/edit"
	"github.com/hypercut/hypercut/slice"
)

// farthest is how far from an object's centre the player can pull back, and can reach.
const farthest = 1e4

// pace scales flight and travel to the size of an object.
func (p *Player) pace() float64 {
	if object, ok := p.World.Source.(catalog.Object); ok {
		return max(1, object.Subject().Radius/24)
	}
	return 1
}

// Reach returns how far from the eye the player can break and place. All of an object is within it.
func (p *Player) Reach() float64 {
	if object, ok := p.World.Source.(catalog.Object); ok {
		subject := object.Subject()
		to, _ := subject.ToCentre(p.Pose)
		return min(to.Len()+subject.Radius+edit.Beside, farthest)
	}
	if p.Editor.IsOpen {
		return editorReach
	}
	return armsLength
}

// Orbit carries the player round a subject by some degrees, and nearer to it by some share of the way.
func (p *Player) Orbit(subject camera.Subject, yaw, pitch, nearer float64) {
	next := subject.Orbit(p.Viewpoint, yaw, pitch)
	to, _ := subject.ToCentre(next.Pose)
	if to.Len() >= farthest && nearer < 0 {
		return
	}
	next.Pose = next.Pose.Walk(to.Scale(min(max(nearer, -0.5), 0.5)))
	p.Viewpoint = next
	p.motion.before = next.Pose
}

// framing returns the pose, at the player's angles, from which all of an object is on their screen.
func (p *Player) framing(object catalog.Object) slice.Pose {
	c := camera.Camera{Viewpoint: p.Viewpoint, Lens: p.Screen.Lens}
	c.Pose = object.Subject().Frame(c, p.Screen.Aspect)
	if source, isVolume := object.(catalog.Sampled); isVolume && !c.Ortho() {
		if fit, meets := source.Fit(c, p.Screen.Aspect); meets {
			return object.Subject().Approach(c.Viewpoint, fit.Distance)
		}
	}
	return c.Pose
}

// Refit frames an object again, on the same cut, after the screen has changed its shape.
func (p *Player) Refit(object catalog.Object) error {
	_, off := object.Subject().ToCentre(p.Pose)
	return p.jump(p.framing(object).Travel(hyper.ToFixed(-off)))
}

// recentre frames an object again. If nothing of it is at its centre, the cut goes on to the nearest that there is.
func (p *Player) recentre(object catalog.Object) error {
	pose, nearest := p.framing(object), math.Inf(1)
	normal := pose.Angles.Frame().N
	for _, speck := range object.Specks() {
		if off := speck.Dot(normal); math.Abs(off) < math.Abs(nearest) {
			nearest = off
		}
	}
	if math.Abs(nearest) > 1 && !math.IsInf(nearest, 0) && !p.Locked {
		pose = pose.Travel(hyper.ToFixed(nearest))
	}
	p.rememberCut(p.Pose)
	return p.jump(pose)
}

// Adapt moves the player, if need be, after the world's source has been changed from another.
func (p *Player) Adapt(before catalog.Source) {
	old, wasObject := before.(catalog.Object)
	_, isObject := p.World.Source.(catalog.Object)
	p.Smooth = p.Smooth && isObject
	switch now := p.World.Source.(type) {
	case catalog.Object:
		if !wasObject {
			p.Viewpoint = camera.FirstLook
		}
		// A small change leaves the view alone, so that it can be seen.
		if !wasObject || differMuch(old.Subject(), now.Subject()) {
			p.Pose = p.framing(now)
		}
	case catalog.Focused:
		if wasObject {
			p.Viewpoint = places.Facing(p.World.Source, now.Focus())
		}
	}
	p.motion.before = p.Pose
	p.standClear()
}

func differMuch(a, b camera.Subject) bool {
	return b.Centre.Sub(a.Centre).Len()+math.Abs(b.Radius-a.Radius) > 0.4*a.Radius
}
