package passes

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/stream/drawlist"
	"github.com/hypercut/hypercut/render/internal/glsl"
	"github.com/hypercut/hypercut/slice"
)

// setLighting fills in the uniforms of the sun, the maps and the lamps.
func (p *Pipeline) setLighting() {
	u, f := p.uniforms, p.frame
	u.Sun = direction(f.Sky.Sun)
	u.SunAxis = direction(scene.SunAxis())
	u.Light = direction(f.Light.Towards)
	u.LatticeLight = lattice(f.Sight.View.Cut.Lift(f.Light.Towards))
	u.ShadowScale = float32(f.Look.Shadows)
	u.BloomScale = float32(f.Look.Bloom)
	u.AOScale = float32(f.Look.AO)
	u.GodrayScale = float32(f.Air.Godrays)

	origin := f.gridOrigin()
	p.setCascades(origin)
	u.CoverMap = mgl32.Vec4{snap(0, origin[0], glsl.CoverTexel), snap(0, origin[2], glsl.CoverTexel), 1.0 / drawlist.CoverRadius}

	cut := f.Sight.Pose.Cut()
	u.WorldAxes = axesOf(cut.Frame())
	u.Cubes = int32(flag(f.Sight.Cubes))
	eye := f.Sight.Pose.Eye
	for _, a := range [...]int{hyper.X, hyper.Z, hyper.W} {
		eye[a] %= glsl.Period * hyper.Unit
	}
	u.Eye = lattice(eye.Sub(hyper.Point{}))
	if f.Lamplight != nil {
		u.LampEye = lattice(f.Sight.Pose.Eye.Sub(f.Lamplight.Origin.Corner()))
		p.uploadLamps(f.Lamplight)
	}
}

// gridOrigin returns a lattice corner near the eye, in the cut. The maps' texels stay on a grid through it, so that they
// do not crawl as the eye moves, and move little as the cut turns.
func (f *Frame) gridOrigin() slice.Vec {
	view := f.Sight.View
	corner := view.Pose.Eye.Cell()
	for a := range corner {
		corner[a] = (corner[a] + 128) &^ 255
	}
	return view.Cut.Project(corner.Corner().Sub(view.Pose.Eye))
}

func snap(v, origin, texel float64) float32 {
	return float32(origin + texel*math.Round((v-origin)/texel))
}

func (p *Pipeline) setCascades(origin slice.Vec) {
	u, light := p.uniforms, p.frame.Light.Towards
	right := p.frame.Light.Axis.Cross(light).Unit()
	up := light.Cross(right)
	u.LightAxes = [2]mgl32.Vec4{direction(right), direction(up)}
	u.ShadowSize = float32(p.layout.shadowSize)
	for i, c := range p.frame.Geometry.Cascades {
		texel := 2 * c.Radius / float64(p.layout.shadowSize)
		u.Cascades[i] = mgl32.Vec4{
			snap(c.Centre.Dot(right), origin.Dot(right), texel),
			snap(c.Centre.Dot(up), origin.Dot(up), texel),
			float32(c.Centre.Dot(light)),
			float32(1 / c.Radius),
		}
	}
}
