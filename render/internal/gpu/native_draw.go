//go:build cgo && !js

package gpu

import "github.com/go-gl/gl/v4.1-core/gl"

var (
	nativeComparisons = [...]uint32{Less: gl.LESS, LessOrEqual: gl.LEQUAL, Greater: gl.GREATER}
	nativePrimitives  = [...]uint32{Triangles: gl.TRIANGLES, Lines: gl.LINES, Points: gl.POINTS}
	nativeBlends      = [...]struct{ source, target, targetAlpha uint32 }{
		Over:          {gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA},
		Premultiplied: {gl.ONE, gl.ONE_MINUS_SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA},
		Under:         {gl.ONE_MINUS_DST_ALPHA, gl.ONE, gl.ONE_MINUS_SRC_ALPHA},
		Add:           {gl.ONE, gl.ONE, gl.ONE},
	}
)

func (d *native) Begin(p Pass) {
	if d.info.Llvmpipe && p.Target != d.target {
		// It would flush by itself, and we would not hold that fence.
		d.queue.flush()
	}
	d.target = p.Target.(*nativeTarget)
	d.program = p.Program.(*nativeProgram)
	gl.BindFramebuffer(gl.FRAMEBUFFER, d.target.name)
	gl.UseProgram(d.program.name)
	gl.BindBufferBase(gl.UNIFORM_BUFFER, blockBinding, p.Uniforms.(*nativeBuffer).name)
	for unit, texture := range p.Textures {
		gl.ActiveTexture(gl.TEXTURE0 + uint32(unit))
		if t, ok := texture.(*nativeTexture); ok {
			gl.BindTexture(t.binding, t.name)
		} else {
			gl.BindTexture(gl.TEXTURE_2D, 0)
			gl.BindTexture(gl.TEXTURE_3D, 0)
		}
	}
	setState(p.State)
	if p.Clear {
		gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)
	}
}

func setState(s State) {
	enable(gl.CULL_FACE, s.Cull)
	gl.DepthMask(s.DepthWrite)
	enable(gl.DEPTH_TEST, s.DepthTest != NoTest)
	if s.DepthTest != NoTest {
		gl.DepthFunc(nativeComparisons[s.DepthTest])
	}
	enable(gl.BLEND, s.Blend != Replace)
	if s.Blend != Replace {
		factors := nativeBlends[s.Blend]
		gl.BlendFuncSeparate(factors.source, factors.target, gl.ONE, factors.targetAlpha)
	}
}

func enable(capability uint32, on bool) {
	if on {
		gl.Enable(capability)
	} else {
		gl.Disable(capability)
	}
}

func (d *native) Draw(c Call) {
	if v := c.Viewport; v.Empty() {
		gl.Viewport(0, 0, d.target.width, d.target.height)
	} else {
		gl.Viewport(int32(v.Min.X), int32(v.Min.Y), int32(v.Dx()), int32(v.Dy()))
	}
	for i, location := range d.program.ints {
		if location >= 0 {
			gl.Uniform1i(location, c.Ints[i])
		}
	}
	primitive := nativePrimitives[c.Primitive]
	instances := int32(max(c.Instances, 1))
	if c.Indices != nil {
		c.Indices.(*nativeBuffer).bind()
		gl.DrawElementsInstanced(primitive, int32(c.Count), gl.UNSIGNED_SHORT, nil, instances)
		if d.info.Llvmpipe {
			d.queue.add(c.Count * int(instances))
		}
		return
	}
	if c.Vertices != nil {
		c.Vertices.(*nativeBuffer).bind()
	} else {
		gl.BindVertexArray(d.noVertices)
	}
	gl.DrawArraysInstanced(primitive, 0, int32(c.Count), instances)
	if d.info.Llvmpipe {
		// Few triangles may cover many pixels.
		d.queue.handOverAll()
	}
}

func (d *native) Capture(c Call, into []byte) {
	buffer := generate(gl.GenBuffers)
	defer release(gl.DeleteBuffers, buffer)
	gl.BindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, buffer)
	// The buffer starts as zeros, so that a vertex that is not written cannot pass for a good one.
	clear(into)
	gl.BufferData(gl.TRANSFORM_FEEDBACK_BUFFER, len(into), pointer(into), gl.STREAM_READ)
	gl.Enable(gl.RASTERIZER_DISCARD)
	gl.BeginTransformFeedback(gl.POINTS)
	d.Draw(c)
	gl.EndTransformFeedback()
	gl.Disable(gl.RASTERIZER_DISCARD)
	gl.GetBufferSubData(gl.TRANSFORM_FEEDBACK_BUFFER, 0, len(into), pointer(into))
}
