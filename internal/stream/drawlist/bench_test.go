package drawlist

import (
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/stream/cache"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

// BenchmarkNewCut turns back and forth over cached stacks, by about as much as a fast frame does.
func BenchmarkNewCut(b *testing.B) {
	b.Run("level", func(b *testing.B) { newCuts(b, 0) })
	b.Run("slanted", func(b *testing.B) { newCuts(b, hyper.Radians(0.5)) })
}

func newCuts(b *testing.B, lean hyper.Angle) {
	const radius = 192
	stream := cache.New(terrain4d.New(11), cache.Config{Workers: 2, Budget: 1 << 30})
	defer stream.Close()
	var poses [8]slice.Pose
	for i := range poses {
		turn := hyper.Angles{ZW: hyper.Radians(0.45 + 0.003*float64(i)), XW: hyper.Radians(0.45), YW: lean}
		poses[i] = slice.Pose{Eye: hyper.Cell{172, 90, 108, 0}.Centre(), Angles: turn}
		stream.Aim(cache.Goal{Pose: poses[i], Radius: radius})
		if err := stream.Wait(); err != nil {
			b.Fatal(err)
		}
	}

	var view cache.View
	b.Run("recut", func(b *testing.B) {
		var cutter Cutter
		for i := 0; b.Loop(); i++ {
			view.Update(stream, poses[i%len(poses)], radius)
			cutter.Begin(&view.Cut)
			cutter.NeedAll(&view)
			cutter.Run()
		}
	})
	b.Run("frame", func(b *testing.B) {
		var builder Builder
		request := Request{Aspect: 1.7, Fog: radius, Light: slice.Vec{1, 2, 1}.Unit(), Cover: true, Sway: true, Lawn: true}
		request.Camera = camera.Camera{Viewpoint: camera.Viewpoint{Pitch: -15}, Lens: camera.Lens{Fov: 70}}
		for i := 0; b.Loop(); i++ {
			view.Update(stream, poses[i%len(poses)], radius)
			builder.Build(&view, request)
		}
	})
}
