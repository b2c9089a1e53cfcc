package passes

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/stream/drawlist"
	"github.com/hypercut/hypercut/internal/stream/lamps"
	"github.com/hypercut/hypercut/internal/stream/resident"
	"github.com/hypercut/hypercut/render/internal/glsl"
)

// Frame is what to draw.
type Frame struct {
	scene.Frame
	Sight    resident.Sight
	Geometry *drawlist.Geometry
	// Lamplight is the sight's, or nil.
	Lamplight *lamps.Atlas
	// Sample is which of a pixel's samples this is, if there are several.
	Sample int
}

// Behind returns a distance from the eye that nothing drawn is past. An orthographic picture's depths count from there.
func (f *Frame) Behind() float64 {
	low, high := f.Sight.Source.Heights()
	eye := f.Sight.View.Pose.Eye[hyper.Y].Float()
	return 2*max(f.Look.Distance, f.Sight.Fog) + 32 + math.Min(math.Max(math.Abs(eye-float64(low)), math.Abs(eye-float64(high))), 4096)
}

func (f *Frame) features() glsl.Features {
	quality := f.Look.Quality
	if mode := f.Look.Field.Mode; f.Field != nil {
		return glsl.Field | glsl.Maximum.If(mode == config.Maximum) | glsl.Slices.If(mode == config.Planes)
	}
	return f.natureFeatures() |
		glsl.Shadows.If(f.Look.Shadows > 0) |
		glsl.NearShadows.If(f.Look.NearShadows && f.Backdrop == scene.OpenSky) |
		glsl.Bloom.If(f.Look.Bloom > 0 && f.Figure == nil) |
		glsl.AO.If(f.Look.AO > 0) |
		glsl.HighQuality.If(quality == config.High) |
		glsl.SmoothLamps.If(quality > config.Low) |
		glsl.Antialias.If(quality > config.Low && f.Output.Samples <= 1) |
		glsl.Enlarge.If(quality == config.Low) |
		glsl.Studio.If(f.Backdrop == scene.Plain) |
		glsl.Transparent.If(!f.Output.HasSky()) |
		glsl.Translucent.If(f.Figure != nil && f.Look.Figure.Opacity < 1) |
		glsl.ShowWireframe.If(f.Look.Wireframe) |
		glsl.Underwater.If(f.Sight.Medium == hyper.Water) |
		glsl.ShowLamplight.If(f.Lamplight != nil && !f.Lamplight.IsDark()) |
		glsl.ShowGlass.If(f.Geometry.Glass.Count() > 0) |
		glsl.PointLights.If(len(f.Toys.Lights) > 0) |
		glsl.ShowBodyGhosts.If(len(f.Toys.Ghosts) > 0) |
		glsl.ShowWater.If(f.Geometry.Water.Count() > 0)
}

// surfaceFeatures returns those that decide what each pixel sees.
func (p *Pipeline) surfaceFeatures(f *Frame) glsl.Features {
	return p.polygons.nearFeatures() | f.farFeatures() | glsl.Ortho.If(f.Camera.Ortho()) | glsl.Smooth.If(f.Figure != nil) |
		glsl.Bodies.If(len(f.Toys.Solids) > 0)
}

// natureFeatures returns those that the sky, the weather and wildlife add.
func (f *Frame) natureFeatures() glsl.Features {
	features := glsl.Godrays.If(f.Air.Godrays > 0) |
		glsl.Clouds.If(f.Sky.Clouds > 0) |
		glsl.Aurora.If(f.Sky.Aurora > 0 && f.Output.HasSky()) |
		glsl.Wind.If(f.Air.Wind > 0) |
		glsl.Swaying.If(f.Geometry.Foliage.Count() > 0) |
		glsl.WetGround.If(f.Air.Wet > 0) |
		glsl.ShowGrass.If(f.Geometry.Lawn.Count > 0) |
		glsl.ShowCreatures.If(len(f.Life.Bodies) > 0) |
		glsl.ShowGhosts.If(len(f.Life.Ghosts) > 0)
	if f.Sight.Medium == hyper.Water {
		return features
	}
	return features |
		glsl.Mist.If(f.Air.Mist > 0) |
		glsl.Rain.If(f.Air.Rain > 0) |
		glsl.Rainbow.If(f.Air.Rain > 0 && f.Sky.Overcast < glsl.Sunless && f.Sky.Sun[1] > 0) |
		glsl.Snow.If(f.Air.Snow > 0) |
		glsl.ShowMotes.If(f.Life.Motes > 0) |
		glsl.DropsLeaves.If(f.Life.Leaves > 0) |
		glsl.ShowButterflies.If(f.Life.Butterflies > 0) |
		glsl.ShowBirds.If(f.Life.Birds > 0)
}
