package clip

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/slice"
)

func TestEveryFrameOfAClipThroughAnObjectMeetsIt(t *testing.T) {
	pair := filepath.Join(t.TempDir(), "pair.lua")
	if err := os.WriteFile(pair, []byte("return ball(9):move(0, 0, 0, -30) + ball(12):move(5, 0, 0, 25)"), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"5-cell", "tiger", "julia", pair} {
		src, err := catalog.Open(config.World.With(config.Values{}, name))
		if err != nil {
			t.Fatal(err)
		}
		object := src.(catalog.Object)
		pose := slice.Pose{Eye: object.Subject().Centre, Angles: hyper.Facing(hyper.Vec{0.3, -0.2, 0.1, 1})}.Travel(hyper.ToFixed(7))
		sweep, err := SweepOf(config.Clip.With(config.Values{}, config.SweepTravel), config.Clip, src, pose)
		if err != nil {
			t.Fatal(err)
		}
		const frames = 25
		for frame := range frames {
			cut := pose.Travel(hyper.ToFixed(sweep.InLoop(frame, frames))).Cut()
			if !meets(t, object, cut) {
				t.Errorf("frame %d misses %s", frame, name)
			}
		}
		if passage := PassageOf(object, pose); sweep.InLoop(frames/2, frames)-sweep.InLoop(0, frames) < 0.4*(passage.last-passage.first) {
			t.Errorf("the clip sees little of %s", name)
		}
	}
}

func meets(t *testing.T, object catalog.Object, cut slice.Cut) bool {
	if shape, ok := object.(catalog.Polyhedral); ok {
		return shape.Polytope().Section(cut).Faces > 0
	}
	vertices, err := object.Curve().Surface(t.Context(), cut, 48)
	if err != nil {
		t.Fatal(err)
	}
	return len(vertices) > 0
}
