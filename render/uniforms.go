package render

import (
	"math"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/shaders"
	"github.com/hypercut/hypercut/slice"
)

const (
	// crackGrowth is how many pixels a polygon grows by. Rasterisers snap corners to 1/256 of a pixel, which moves an
	// edge by up to 0.0028; much more growth would show at silhouettes.
	crackGrowth = 0.005
	// nearPlane spreads the depth buffer's precision. Depth is clamped, so nothing nearer is cut away.
	nearPlane = 0.1
)

func (r *Renderer) setCamera(growth float32) {
	b, f, sight := r.block, &r.frame, &r.frame.Sight
	cut, eye := &sight.View.Cut, sight.View.Pose.Eye
	cell := eye.Cell()
	b.Project = frameMatrix(cut.Frame())
	b.EyeInCell = lattice(eye.Sub(cell.Corner()))
	b.Level = int32(cut.Level(cell))
	for a, n := range cut.Normal() {
		b.Normal[a], b.Anchor[a] = int32(n), int32(cell[a]&(shaders.Period-1))
	}
	b.Anchor[hyper.Y] = int32(min(max(cell[hyper.Y], -1<<20), 1<<20))

	camera, w, h := f.Camera, float64(r.width), float64(r.height)
	forward, right, up := camera.Axes()
	spreadX, spreadY := camera.Spread(f.Output.Aspect())
	// A sample's place in its pixel, on a grid that is sheared so that no two share a row or a column.
	n := float64(max(f.Output.Samples, 1))
	i, j := math.Mod(float64(r.frame.Sample), n), math.Floor(float64(r.frame.Sample)/n)
	shiftX, shiftY := (2*(i+(j+0.5)/n)/n-1)/w, (2*(j+(n-0.5-i)/n)/n-1)/h
	b.Forward, b.Right, b.Up = direction(forward), direction(right.Scale(spreadX)), direction(up.Scale(spreadY))
	b.Picture = mgl32.Vec4{1 / float32(f.Output.Width), 1 / float32(f.Output.Height), float32(shiftX), float32(shiftY)}
	b.Size, b.Pixel, b.Growth = mgl32.Vec4{float32(w), float32(h), float32(1 / w), float32(1 / h)}, float32(2*spreadY/h), growth
	b.Fog, b.Medium = float32(sight.Fog), int32(sight.Medium)

	near := nearPlane
	if to, _ := f.Subject.ToCentre(camera.Pose); f.Subject.Radius > 0 {
		near = max(near, (to.Dot(forward)-f.Subject.Radius)/8)
	}
	// The far plane is at infinity, less a little so that nothing reaches the sky's depth.
	z, divisor := direction(forward.Scale(1-1e-6)), b.Forward
	z[3] = float32(-2 * near)
	// No ray is longer for its depth than a corner's.
	clear := shaders.FogStart * sight.Fog / math.Hypot(1, math.Hypot(spreadX, spreadY))
	b.FogDepth, b.Ortho, b.Behind = float32(max(-1, 1-1e-5-2*near/clear)), 0, 0
	if camera.Ortho() {
		b.FogDepth, b.Ortho, b.Behind = -1, 1, float32(r.frame.behind())
		z, divisor = b.Forward.Mul(1/b.Behind), mgl32.Vec4{3: 1}
	}
	b.ViewProjection = mgl32.Mat4FromRows(
		direction(right.Scale(1/spreadX)).Sub(divisor.Mul(float32(shiftX))), direction(up.Scale(1/spreadY)).Sub(divisor.Mul(float32(shiftY))), z, divisor)
}

// behind returns a distance from the eye that nothing drawn is past. An orthographic picture's depths count from there.
func (f *job) behind() float64 {
	low, high := f.Sight.Source.Heights()
	eye := f.Sight.View.Pose.Eye[hyper.Y].Float()
	return 2*f.Look.Distance + 32 + math.Min(math.Max(math.Abs(eye-float64(low)), math.Abs(eye-float64(high))), 4096)
}

func (r *Renderer) sendUniforms() {
	gl.BindBuffer(gl.UNIFORM_BUFFER, r.uniforms)
	gl.BufferData(gl.UNIFORM_BUFFER, int(unsafe.Sizeof(*r.block)), unsafe.Pointer(r.block), gl.STREAM_DRAW)
}

func lattice(v hyper.Vec) mgl32.Vec4 {
	return mgl32.Vec4{float32(v[0]), float32(v[1]), float32(v[2]), float32(v[3])}
}

func direction(v slice.Vec) mgl32.Vec4 {
	return mgl32.Vec4{float32(v[0]), float32(v[1]), float32(v[2])}
}
