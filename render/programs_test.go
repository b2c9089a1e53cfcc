//go:build ignore

package render

import (
	"testing"

	"github.com/hypercut/hypercut/internal/shot"
	"github.com/hypercut/hypercut/slice"
)

func TestShadersDoNotPileUpAndComeBackTheSame(t *testing.T) {
	e, spec := open(t, stage()), onStage(slice.Vec{0, 2, 0}, 0, -20, 0.4)
	spec.Width, spec.Height, spec.Radius = 32, 18, 1
	first := draw(t, e, spec)
	for variant := range 32 {
		other := spec
		for i, effect := range [...]shot.Effect{shot.Shadows, shot.AO, shot.Clouds, shot.Mist, shot.Wind} {
			other = with(other, effect, float64(variant>>i&1))
		}
		draw(t, e, other)
	}
	var programs int
	onGL(t, func() error {
		_, programs = renderer.CountObjects()
		return nil
	})
	if differences := draw(t, e, spec).differences(first); programs != 48 || differences > 0 {
		t.Errorf("there are %d programs, and %d pixels differ", programs, differences)
	}
}
