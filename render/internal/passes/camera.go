package passes

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/render/internal/glsl"
	"github.com/hypercut/hypercut/slice"
)

// crackGrowth is how many pixels a polygon grows by. Rasterisers snap corners to 1/256 of a pixel, which moves an edge
// by up to 0.0028; much more growth would show at silhouettes.
const crackGrowth = 0.005

// nearPlane returns the depth that spreads the depth buffer's precision. Nearer surfaces are drawn all the same.
func (f *Frame) nearPlane() float64 {
	const least = 0.1
	if f.Subject.Radius == 0 {
		return max(least, f.farNearPlane())
	}
	forward, _, _ := f.Camera.Axes()
	centre, _ := f.Subject.ToCentre(f.Camera.Pose)
	return max(least, (centre.Dot(forward)-f.Subject.Radius)/8)
}

// longestRay returns the length of the ray through a corner of the picture, up to depth 1.
func (f *Frame) longestRay() float64 {
	return math.Hypot(1, math.Hypot(f.Camera.Spread(f.aspect())))
}

// samplePlace returns how far the sample is from its pixel's middle, in half pixels. The samples' grid is sheared so
// that no two share a row or a column.
func (f *Frame) samplePlace() (x, y float64) {
	n := float64(max(f.Output.Samples, 1))
	i := math.Mod(float64(f.Sample), n)
	j := math.Floor(float64(f.Sample) / n)
	return 2*(i+(j+0.5)/n)/n - 1, 2*(j+(n-0.5-i)/n)/n - 1
}

// setCamera fills in the uniforms that place polygons in the picture.
func (p *Pipeline) setCamera(growth float32) {
	u, f := p.uniforms, p.frame
	p.setCut()
	p.setFarCuts()
	u.Growth = growth
	u.Background = unitColour(f.Output.Background)
	u.Sample = int32(f.Sample)
	u.Fog = float32(f.Sight.Fog)
	u.Medium = int32(f.Sight.Medium)

	width, height := float64(p.layout.scene.X), float64(p.layout.scene.Y)
	forward, right, up := f.Camera.Axes()
	spreadX, spreadY := f.Camera.Spread(f.aspect())
	sampleX, sampleY := f.samplePlace()
	shiftX, shiftY := float32(sampleX*float64(f.panels())/width), float32(sampleY/height)
	u.Forward = direction(forward)
	u.Right = direction(right.Scale(spreadX))
	u.Up = direction(up.Scale(spreadY))
	u.Right[3], u.Up[3] = float32(1/spreadX), float32(1/spreadY)
	cut := &f.Sight.View.Cut
	u.LatticeView = mgl32.Mat4x3FromCols(lattice(cut.Lift(right)), lattice(cut.Lift(up)), lattice(cut.Lift(forward)))
	u.Picture = mgl32.Vec4{1 / float32(f.Output.Width), 1 / float32(f.Output.Height), shiftX, shiftY}
	u.Size = mgl32.Vec4{float32(width), float32(height), float32(1 / width), float32(1 / height)}
	u.Pixel = float32(2 * spreadY / height)

	z, w := p.setDepths(forward)
	x := direction(right.Scale(1 / spreadX)).Sub(w.Mul(shiftX))
	y := direction(up.Scale(1 / spreadY)).Sub(w.Mul(shiftY))
	u.ViewProjection = mgl32.Mat4FromRows(x, y, z, w)
}

func (p *Pipeline) setCut() {
	u, view := p.uniforms, p.frame.Sight.View
	cell := view.Pose.Eye.Cell()
	u.Axes = axesOf(view.Cut.Frame())
	u.EyeInCell = lattice(view.Pose.Eye.Sub(cell.Corner()))
	u.Level = int32(view.Cut.Level(cell))
	for a, n := range view.Cut.Normal() {
		u.Normal[a] = int32(n)
		u.Anchor[a] = int32(cell[a] & (glsl.Period - 1))
	}
	u.Anchor[hyper.Y] = int32(min(max(cell[hyper.Y], -1<<20), 1<<20))
}

// setDepths fills in the uniforms that say what depths mean, and returns the last two rows of the projection.
func (p *Pipeline) setDepths(forward slice.Vec) (z, w mgl32.Vec4) {
	u, f := p.uniforms, p.frame
	if f.Camera.Ortho() {
		u.Ortho = 1
		u.Behind = float32(f.Behind())
		return u.Forward.Mul(1 / u.Behind), mgl32.Vec4{3: 1}
	}
	near := f.nearPlane()
	u.Ortho = 0
	u.Behind = 0
	u.Near = float32(near)
	// The far plane is at infinity, less a little so that nothing reaches the sky's depth.
	z = direction(forward.Scale(1 - 1e-6))
	z[3] = float32(-2 * near)
	return z, u.Forward
}

func axesOf(f hyper.Frame) mgl32.Mat4x3 {
	return mgl32.Mat4x3FromCols(lattice(f.U), lattice(f.Up), lattice(f.V))
}

func lattice(v hyper.Vec) mgl32.Vec4 {
	return mgl32.Vec4{float32(v[0]), float32(v[1]), float32(v[2]), float32(v[3])}
}

func unitColour(c color.NRGBA) mgl32.Vec4 {
	return mgl32.Vec4{float32(c.R), float32(c.G), float32(c.B), float32(c.A)}.Mul(1.0 / 255)
}

func direction(v slice.Vec) mgl32.Vec4 {
	return mgl32.Vec4{float32(v[0]), float32(v[1]), float32(v[2])}
}
