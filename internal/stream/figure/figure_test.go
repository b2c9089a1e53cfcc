package figure

import (
	"testing"
	"time"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/slice"
)

func makerOf(t testing.TB, name string) *Maker {
	t.Helper()
	src, err := catalog.Open(config.World.With(config.Values{}, name))
	if err != nil {
		t.Fatal(err)
	}
	m := NewMaker(src.(catalog.Object))
	t.Cleanup(m.Close)
	return m
}

// shotAt returns one from outside an object, on a compound cut that is some cells from its centre.
func shotAt(off float64) *scene.Shot {
	shot := &scene.Shot{Look: scene.LookOf(config.Quality.With(config.Values{}, config.Low)), Output: scene.Output{Width: 800, Height: 400}}
	shot.Camera.Lens = camera.Lens{Fov: 50}
	shot.Camera.Pose = slice.Pose{Angles: hyper.Facing(hyper.Vec{1, -2, 3, 4})}.Travel(hyper.ToFixed(off)).Walk(slice.Vec{-300, 0, 0})
	return shot
}

func TestAWindowsFigureBecomesTheSettledOneWhenTheCutRests(t *testing.T) {
	want, err := makerOf(t, "ball").Settle(shotAt(40))
	if err != nil {
		t.Fatal(err)
	}
	m := makerOf(t, "ball")
	for off := range 5 {
		m.Update(shotAt(float64(off)), 0.2)
	}
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(time.Millisecond) {
		got := m.Update(shotAt(40), 0.2)
		if got.Section == m.fine.Value && got.Current && len(got.Solid.Vertices) == len(want.Solid.Vertices) {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("it has %d vertices, not %d", len(got.Solid.Vertices), len(want.Solid.Vertices))
		}
	}
}

func TestInAProjectionTheEdgesChangeColourAtTheSolidsCorners(t *testing.T) {
	shot := shotAt(-11)
	shot.Look.Figure.Projection = true
	f, err := makerOf(t, "24-cell").Settle(shot)
	if err != nil {
		t.Fatal(err)
	}
	panel := &f.Panels[1]
	kata, ana := SideColours(shot.Output)
	for _, face := range f.Solid.Faces {
		for _, corner := range face.Corners {
			var sides []uint8
			for _, line := range panel.Lines {
				if at := panel.Place(corner); min(line.From.Sub(at).Len(), line.To.Sub(at).Len()) < 1e-3 {
					sides = append(sides, line.Colour.R)
				}
			}
			if len(sides) != 2 || sides[0]^sides[1] != kata.R^ana.R {
				t.Fatalf("the lines at %v have reds of %v", corner, sides)
			}
		}
	}
	if len(panel.Lines) != 96+f.Exact.Corners {
		t.Errorf("there are %d lines", len(panel.Lines))
	}
}

// BenchmarkNewCut is all that a window's thread does for a new cut, but for drawing it.
func BenchmarkNewCut(b *testing.B) {
	for _, name := range []string{"120-cell", "omnitruncated-120-cell", "grand-600-cell", "tiger"} {
		b.Run(name, func(b *testing.B) {
			m, cuts := makerOf(b, name), 0
			for b.Loop() {
				cuts++
				shot := shotAt(float64(cuts%37 - 18))
				shot.Look.Figure.EdgesSuit = true
				if _, err := m.Settle(shot); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
