package app

import (
	"fmt"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/source/catalog"
)

// drawsCells reports whether the picture is of the lattice's cells, and not of a true section or a field.
func (v *visit) drawsCells() bool { return !v.player.Smooth && !v.look.ShowsField() }

// shot returns what the player sees at the end of the last step.
func (v *visit) shot() scene.Shot { return v.shotFrom(v.player.Viewpoint) }

// shotFrom gathers a shot from the owners of its parts.
func (v *visit) shotFrom(viewpoint camera.Viewpoint) scene.Shot {
	shot := scene.Shot{
		Camera: camera.Camera{Viewpoint: viewpoint, Lens: v.player.Screen.Lens},
		Time:   v.world.Time,
		Look:   v.look,
		Output: v.output,
	}
	shot.Look.Smooth = v.player.Smooth && !v.look.ShowsField()
	shot.Look.Cubes = v.player.Cubes && !v.player.Smooth && !v.look.ShowsField()
	if v.world.IsFlat() {
		shot.Camera = v.world.Overview(v.output.Aspect())
	}
	v.fitDistances(&shot)
	return shot
}

// asPlayed returns a shot with the camera that flags would give. That of a flat creature's shot follows from their lesson.
func (v *visit) asPlayed(shot scene.Shot) *scene.Shot {
	if v.world.IsFlat() {
		shot.Camera = camera.Camera{Viewpoint: v.player.Viewpoint, Lens: v.player.Screen.Lens}
	}
	return &shot
}

// fitDistances makes a shot take in all of an object, from wherever its eye is.
func (v *visit) fitDistances(shot *scene.Shot) {
	shot.Look.Distance = v.viewDistance(shot.Camera.Pose.Eye)
	if _, isWhole := v.wholeObject(); isWhole {
		// Nothing is farther, so the levels only stand in.
		shot.Look.Far = min(shot.Look.Far, shot.Look.Distance)
	}
}

// wholeObject returns the subject that the view is to take in whole, as it does any object unless a radius is given.
func (v *visit) wholeObject() (camera.Subject, bool) {
	if object, ok := v.world.Source.(catalog.Object); ok && (!v.drawsCells() || !config.Radius.Given(v.settings)) {
		return object.Subject(), true
	}
	return camera.Subject{}, false
}

func (v *visit) viewDistance(eye hyper.Point) float64 {
	if subject, ok := v.wholeObject(); ok {
		return subject.ViewDistance(eye)
	}
	if v.world.IsFlat() {
		// Their whole world is seen from outside.
		const overview = 96
		return max(v.look.Distance, overview)
	}
	return v.look.Distance
}

// shortfall says so if the view may end before an object does.
func (v *visit) shortfall() string {
	object, ok := v.world.Source.(catalog.Object)
	if !ok {
		return ""
	}
	subject, eye := object.Subject(), v.player.Pose.Eye
	away, reach := subject.Centre.Sub(eye).Len(), max(v.viewDistance(eye), v.look.Far)
	if away+subject.Radius <= reach {
		return ""
	}
	return fmt.Sprintf("--radius reaches %.0f cells, and the object's centre is %.0f away; leave it out to see it all", reach, away)
}

// missed says that the cut meets nothing of an object, and the way back.
func (v *visit) missed(remedy string) string {
	if v.shortfall() != "" {
		return "nothing of the object is within the radius"
	}
	if volume, ok := v.world.Source.(catalog.Sampled); ok && !v.look.ShowsField() && len(volume.Specks()) == 0 {
		return "little or nothing of the volume is solid; lower the threshold"
	}
	return "the cut misses the object; " + remedy
}
