package passes

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/stream/drawlist"
	"github.com/hypercut/hypercut/internal/voxel/detail"
	"github.com/hypercut/hypercut/render/internal/glsl"
	"github.com/hypercut/hypercut/render/internal/gpu"
)

// hasHorizon reports whether a landscape goes on past the radius.
func (f *Frame) hasHorizon() bool {
	return f.Sight.Far != nil && f.Look.Far > f.Look.Distance && f.Backdrop == scene.OpenSky
}

func (f *Frame) farFeatures() glsl.Features {
	opaque, water := f.Geometry.FarCounts()
	return glsl.Horizon.If(f.hasHorizon()) | glsl.FarOpaque.If(opaque > 0) | (glsl.FarWater | glsl.ShowWater).If(water > 0)
}

// farNearPlane returns the least near plane that tells far water from its bed. From the ground, a line of sight is so flat
// that the two are far apart along it. From high up it is not, but there nothing is near.
func (f *Frame) farNearPlane() float64 {
	if !f.hasHorizon() {
		return 0
	}
	_, top := f.Sight.Source.Heights()
	return (f.Sight.View.Pose.Eye[hyper.Y].Float() - float64(top)) / 64 / f.longestRay()
}

// setFarCuts is setCut for each level of the far view.
func (p *Pipeline) setFarCuts() {
	u := p.uniforms
	for level := range p.frame.Geometry.Far {
		l := &p.frame.Geometry.Far[level]
		cell := l.Eye.Cell()
		u.FarEye[level] = lattice(l.Eye.Sub(cell.Corner()))
		u.FarSize[level] = lattice(detail.Level(level).Size().Vec())
		u.FarLevel[level][0] = int32(l.Cut.Level(cell))
		for a, n := range l.Cut.Normal() {
			u.FarNormal[level][a] = int32(n)
		}
	}
}

// inLevels draws one of the lists of each level, nearest first.
func inLevels(listOf func(*drawlist.FarLevel) drawlist.List) func(*Pipeline) {
	return func(p *Pipeline) {
		for level := range p.frame.Geometry.Far {
			p.call.Ints[glsl.Step] = int32(level)
			p.drawList(listOf(&p.frame.Geometry.Far[level]))
		}
	}
}

// setRelief gives the GPU the far land's heights, and says where its rings are.
func (p *Pipeline) setRelief() {
	u, f := p.uniforms, p.frame
	u.Radius = float32(f.Look.Distance)
	u.Far = float32(f.Look.Far)
	inner, outer := drawlist.RingsOf(f.Look.Distance, f.Sight.Fog)
	perDoubling := (drawlist.ReliefRings - 1) / math.Log2(outer/inner)
	u.Rings = mgl32.Vec4{float32(math.Log2(inner)), float32(perDoubling), float32(f.Sight.View.EyeHeight())}
	r := &f.Geometry.Relief
	if r.Version == p.relief {
		return
	}
	if p.relief == 0 {
		p.allocate(relief, drawlist.ReliefRings, drawlist.ReliefSpokes, 0)
	}
	p.relief = r.Version
	p.textures[relief].fill(gpu.Bytes(r.Heights))
}
