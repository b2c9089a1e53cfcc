package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/stream/cache"
	"github.com/hypercut/hypercut/internal/stream/drawlist"
	"github.com/hypercut/hypercut/shaders"
)

// setLighting fills the frame block's sun, maps and lamps.
func (r *Renderer) setLighting() {
	b, f, sight := r.block, &r.frame, &r.frame.Sight
	light := f.Light.Towards
	b.Sun, b.Light, b.SunAxis = direction(f.Sky.Sun), direction(light), direction(scene.SunAxis())
	b.Clock = float32(f.Clock%(shaders.Period*scene.TicksPerSecond)) / scene.TicksPerSecond
	b.ShadowScale, b.BloomScale, b.AOScale = float32(f.Look.Shadows), float32(f.Look.Bloom), float32(f.Look.AO)
	b.GodrayScale, b.CloudScale = float32(f.Air.Godrays), float32(f.Sky.Clouds)

	// The maps' texels stay on a grid that is fixed to a lattice corner near the eye, so that they do not crawl as
	// the eye moves, and move little as the cut turns.
	view := sight.View
	corner := view.Pose.Eye.Cell()
	for a := range corner {
		corner[a] = (corner[a] + 128) &^ 255
	}
	fixedPoint := view.Cut.Project(corner.Corner().Sub(view.Pose.Eye))
	snap := func(v, origin, texel float64) float32 { return float32(origin + texel*math.Round((v-origin)/texel)) }

	right := f.Light.Axis.Cross(light).Unit()
	up := light.Cross(right)
	b.LightSpace = mgl32.Mat4FromRows(direction(right), direction(up), direction(light), mgl32.Vec4{})
	b.ShadowSize = float32(r.shadowSize)
	for i, c := range r.frame.Geometry.Cascades {
		centre, texel := c.Centre, 2*c.Radius/float64(r.shadowSize)
		b.Cascades[i] = mgl32.Vec4{
			snap(centre.Dot(right), fixedPoint.Dot(right), texel), snap(centre.Dot(up), fixedPoint.Dot(up), texel),
			float32(centre.Dot(light)), float32(1 / c.Radius),
		}
		b.ShadowDepth = float32(1 / (2*c.Radius + c.Centre.Len()))
	}

	const texel = 2.0 * drawlist.CoverRadius / coverSize
	b.CoverMap = mgl32.Vec4{snap(0, fixedPoint[0], texel), snap(0, fixedPoint[2], texel), 1.0 / drawlist.CoverRadius, texel}

	cut, eye := sight.Pose.Cut(), sight.Pose.Eye
	for _, a := range cache.Axes {
		eye[a] %= shaders.Period * hyper.Unit
	}
	b.Lift, b.Eye = frameMatrix(cut.Frame()).Transpose(), lattice(eye.Sub(hyper.Point{}))
	if sight.Light != nil {
		b.LampEye = lattice(sight.Pose.Eye.Sub(sight.Light.Origin.Corner()))
		r.uploadLamps(sight.Light)
	}
}

func frameMatrix(f hyper.Frame) mgl32.Mat4 {
	return mgl32.Mat4FromRows(lattice(f.U), lattice(f.Up), lattice(f.V), lattice(f.N))
}
