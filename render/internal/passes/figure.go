package passes

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/render/internal/glsl"
	"github.com/hypercut/hypercut/render/internal/gpu"
)

// A true section has normals too fine for the surface buffer, and may be translucent. So it is noted there as boxes are, for
// the occlusion, the lines and the depths, but then lit as it is drawn a second time.

var figureSurfacePass = pass{
	name: "figure", program: figureSurfaceProgram, when: glsl.Smooth,
	writes: []resource{surface, depth}, state: nearest, draw: (*Pipeline).drawSolid,
}

var figureShadowPass = pass{
	name: "shadows", program: figureShadowProgram, when: needShadowMap, with: glsl.Smooth,
	writes: []resource{shadowMap}, state: nearest, draw: inCascades(1, func(p *Pipeline, _ int) { p.drawTriangles() }),
}

var figureReads = []resource{palette, ambience, surface, occlusion, shadowMap}

var figurePasses = []pass{
	{
		name: "figure", program: hiddenLayersProgram, with: glsl.Smooth | glsl.Translucent,
		reads: figureReads, writes: []resource{behind}, state: gpu.State{DepthTest: gpu.Greater, Blend: gpu.Add}, clear: true,
		draw: (*Pipeline).drawSolid,
	},
	{
		name: "figure", program: layersProgram, with: glsl.Smooth | glsl.Translucent,
		reads: []resource{behind}, writes: []resource{sceneColour},
	},
	{
		name: "figure", program: figureProgram, with: glsl.Smooth | glsl.Translucent,
		reads: figureReads, writes: []resource{sceneColour}, state: gpu.State{DepthTest: gpu.LessOrEqual, Blend: gpu.Premultiplied},
		draw: (*Pipeline).drawSolid,
	},
	{
		name: "figure", program: figureProgram, with: glsl.Smooth, unless: glsl.Translucent,
		reads: figureReads, writes: []resource{sceneColour}, state: gpu.State{DepthTest: gpu.LessOrEqual}, clear: true,
		draw: (*Pipeline).drawSolid,
	},
}

var linePass = pass{
	name: "lines", program: lineProgram, when: glsl.Smooth,
	reads: []resource{lines, surface}, writes: []resource{picture}, state: gpu.State{Blend: gpu.Over}, draw: (*Pipeline).drawLines,
}

// figure is what the GPU holds of one, besides its lines.
type figure struct {
	vertices gpu.Buffer
	uploaded *scene.Solid
	lines    [][glsl.LineTexels]mgl32.Vec4
}

func (g *figure) free() {
	if g.vertices != nil {
		g.vertices.Free()
	}
	*g = figure{}
}

// panels returns how many share the picture's width.
func (f *Frame) panels() int {
	if f.Figure == nil {
		return 1
	}
	return len(f.Figure.Panels)
}

// aspect returns that of what the camera takes in.
func (f *Frame) aspect() float64 { return f.Output.Aspect() / float64(f.panels()) }

func (p *Pipeline) uploadFigure() {
	g, f := &p.figure, p.frame.Figure
	if f == nil {
		g.free()
		return
	}
	if g.vertices == nil {
		g.vertices = p.device.NewBuffer(gpu.BufferSpec{Use: gpu.Vertices, Attributes: []gpu.Attribute{gpu.FourFloats, gpu.FourFloats}})
	}
	if g.uploaded != f.Solid && len(f.Solid.Vertices) > 0 {
		g.vertices.Write(gpu.Bytes(f.Solid.Vertices))
	}
	g.uploaded = f.Solid

	u := p.uniforms
	u.PanelCount = float32(len(f.Panels))
	u.Opacity = float32(p.frame.Look.Figure.Opacity)
	u.Reach = float32(p.frame.Subject.Radius)
	g.lines = g.lines[:0]
	for i, panel := range f.Panels {
		u.Panels[i] = direction(panel.Offset).Add(mgl32.Vec4{3: float32(panel.Scale)})
		for _, line := range panel.Lines {
			g.lines = append(g.lines, packLine(&line))
		}
	}
	p.uploadArray(lines, glsl.LineTexels*len(g.lines), gpu.Bytes(g.lines))
}

func packLine(line *scene.Line) [glsl.LineTexels]mgl32.Vec4 {
	from, to := direction(line.From), direction(line.To)
	from[3], to[3] = float32(line.Width), float32(line.Hidden)
	if line.Dashed {
		to[3] = -to[3]
	}
	return [...]mgl32.Vec4{from, to, unitColour(line.Colour)}
}

// inPanels repeats a draw in each panel of a target of some size.
func (p *Pipeline) inPanels(size image.Point, draw func(*scene.Panel)) {
	panels := p.frame.Figure.Panels
	width := max(size.X/len(panels), 1)
	for i := range panels {
		p.call.Viewport = image.Rect(i*width, 0, (i+1)*width, size.Y)
		p.call.Ints[glsl.Step] = int32(i)
		draw(&panels[i])
	}
}

func (p *Pipeline) drawSolid() { p.inPanels(p.layout.scene, func(*scene.Panel) { p.drawTriangles() }) }

func (p *Pipeline) drawTriangles() {
	if count := len(p.frame.Figure.Solid.Vertices); count > 0 {
		p.call.Vertices = p.figure.vertices
		p.drawVertices(gpu.Triangles, count)
	}
}

func (p *Pipeline) drawLines() {
	p.inPanels(p.layout.picture, func(panel *scene.Panel) {
		if len(panel.Lines) > 0 {
			p.drawVertices(gpu.Triangles, 6*len(panel.Lines))
		}
		p.call.Ints[glsl.First] += int32(len(panel.Lines))
	})
}
