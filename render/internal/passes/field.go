package passes

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/render/internal/glsl"
	"github.com/hypercut/hypercut/render/internal/gpu"
)

// A field's colours stand for values, so they go straight to the picture, past the light and the smoothing.
var fieldPasses = []pass{
	{name: "field", program: fieldProgram, with: glsl.Field, reads: []resource{fieldTexels, fieldColours}, writes: []resource{jagged}},
	{name: "enlarge", with: glsl.Field, reads: []resource{jagged}, writes: []resource{picture}},
}

// fieldBackdrop is behind a field unless the picture has a background of its own.
var fieldBackdrop = color.NRGBA{27, 31, 41, 255}

func (p *Pipeline) uploadField() error {
	f := p.frame.Field
	if f == nil {
		p.freeTexture(fieldTexels)
		p.texels = nil
		return nil
	}
	if count := len(f.Texels.Values); count > p.maxArray() {
		return fmt.Errorf("%s holds at most %d values, and the cut has %d; lower the quality", p.device.Info().Name, p.maxArray(), count)
	}
	if p.texels != f.Texels {
		p.texels = f.Texels
		p.uploadArray(fieldTexels, len(f.Texels.Values), gpu.Bytes(f.Texels.Values))
	}
	if p.textures[fieldColours].Texture == nil {
		p.allocate(fieldColours, len(f.Colours), 1, 0)
	}
	p.textures[fieldColours].fill(gpu.Bytes(slices.Clone(f.Colours[:])))
	p.setField(f)
	return nil
}

// raysAcross returns how many a projection needs along each side of a pixel, so that no texel falls between them.
func (p *Pipeline) raysAcross(f *scene.Field) float64 {
	// A software renderer gives up on a pixel after about so many steps.
	const mostSteps, slack = 60_000, 0.05
	pixel := float64(p.uniforms.Pixel)
	if !p.frame.Camera.Ortho() {
		centre, _ := p.frame.Subject.ToCentre(p.frame.Camera.Pose)
		pixel *= centre.Len()
	}
	steps := max(f.Box.Size[0]+f.Box.Size[1]+f.Box.Size[2], 1)
	return max(min(math.Ceil(pixel/max(slices.Min(f.Step[:]), 1e-9)-slack), math.Floor(math.Sqrt(float64(mostSteps/steps)))), 1)
}

func (p *Pipeline) setField(f *scene.Field) {
	u, out := p.uniforms, p.frame.Output
	if out.HasSky() {
		u.Background = unitColour(fieldBackdrop)
	}
	u.FieldRange = mgl32.Vec4{f.Low, float32(len(f.Colours)-1) / max(f.High-f.Low, 1e-30)}
	u.FieldWindow = mgl32.Vec4{f.Shown.Low, f.Shown.High}
	if f.Shown.BySize {
		u.FieldWindow[2], u.FieldWindow[3] = f.Shown.Zero, 1
	}
	u.FieldBox = [2]mgl32.Vec4{direction(f.Corner).Add(mgl32.Vec4{3: float32(f.Density)}), direction(f.Step)}
	u.FieldBox[1][3] = float32(p.raysAcross(f))
	u.FieldHole = [2]mgl32.Vec4{lattice(f.HoleLow), lattice(f.HoleHigh)}
	width, height := float32(out.Width), float32(out.Height)
	for i, pane := range f.Panes {
		if p.frame.Look.Field.Mode != config.Planes {
			pane.Array = f.Box
		}
		for axis := range pane.Size {
			u.FieldSizes[i][axis], u.FieldStrides[i][axis] = int32(pane.Size[axis]), int32(pane.Strides[axis])
		}
		u.FieldSizes[i][3] = int32(pane.First)
		at, size := pane.Place.Min, pane.Place.Size()
		u.FieldPanes[i] = mgl32.Vec4{
			float32(at.X) / width, float32(at.Y) / height, width / float32(max(size.X, 1)), height / float32(max(size.Y, 1)),
		}
	}
}
