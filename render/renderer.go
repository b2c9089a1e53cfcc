package render

import (
	"context"
	"errors"
	"image"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/base/glcontext"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/stream/drawlist"
	"github.com/hypercut/hypercut/internal/stream/resident"
	"github.com/hypercut/hypercut/render/internal/glsl"
	"github.com/hypercut/hypercut/render/internal/gpu"
	"github.com/hypercut/hypercut/render/internal/passes"
)

// Renderer draws frames for the hypercut program, on the thread where its context is current. Other programs use
// [Picture].
type Renderer struct {
	// OnPass, if set, is told how long each pass took. That makes the renderer wait for each.
	OnPass func(name string, took time.Duration)

	device   gpu.Device
	pipeline *passes.Pipeline
	lists    drawlist.Builder
	frame    passes.Frame
	cutTime  time.Duration
	// triedShaders are those last read from a folder, whether or not they compiled.
	triedShaders glsl.Files
}

// Headless returns a context for the hypercut program that needs no display. It is current on the calling thread.
func Headless() (glcontext.Context, error) { return gpu.Headless() }

// checkShaders is the environment variable that makes NaN, infinity and undefined operations in a shader errors.
const checkShaders = "HYPERCUT_CHECK_SHADERS"

// NewRenderer sets a renderer up in a context. It builds its lists on up to that many threads.
func NewRenderer(c glcontext.Context, threads int) (*Renderer, error) {
	device, err := gpu.Open(c)
	if err != nil {
		return nil, err
	}
	r := &Renderer{device: device, pipeline: passes.New(device)}
	r.lists.Threads = threads
	if os.Getenv(checkShaders) != "" {
		r.pipeline.CheckShaders()
	}
	return r, nil
}

// Close frees the GL objects, but not the context, which must still be current.
func (r *Renderer) Close() {
	r.pipeline.Close()
	r.device.Close()
}

// Draw renders a frame into the renderer's own picture.
func (r *Renderer) Draw(sight *resident.Sight, f *scene.Frame) error {
	r.buildLists(sight, f)
	return r.pipeline.Draw(&r.frame, r.OnPass)
}

func (r *Renderer) buildLists(sight *resident.Sight, f *scene.Frame) {
	start := time.Now()
	r.frame = passes.Frame{Frame: *f, Sight: *sight}
	if f.Camera.Ortho() {
		// The picture is not taken from the eye, so it does not matter what that is in.
		r.frame.Sight.Medium = hyper.Air
	}
	if request := drawlist.RequestFor(f, &r.frame.Sight); f.Figure != nil || f.Field != nil {
		r.frame.Geometry = r.lists.None(request)
	} else {
		r.frame.Geometry = r.lists.Build(sight.View, request)
	}
	if sight.Light != nil {
		r.frame.Lamplight = sight.Light.Atlas()
	}
	r.cutTime = time.Since(start)
}

// Picture draws a frame and returns it. If it has more than one sample to a pixel, it is the mean of that many frames,
// each shifted by part of a pixel, which takes no more memory on the GPU than one.
func (r *Renderer) Picture(sight *resident.Sight, f *scene.Frame) (*image.RGBA, error) {
	return r.picture(context.Background(), sight, f)
}

// picture gives up between samples once ctx is done.
func (r *Renderer) picture(ctx context.Context, sight *resident.Sight, f *scene.Frame) (*image.RGBA, error) {
	if err := r.Draw(sight, f); err != nil {
		return nil, err
	}
	img := r.Pixels()
	samples := f.Output.Samples * f.Output.Samples
	if samples <= 1 {
		return img, nil
	}
	sums := make([]uint16, len(img.Pix))
	addPixels(sums, img)
	for sample := 1; sample < samples; sample++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		r.frame.Sample = sample
		if err := r.pipeline.Draw(&r.frame, r.OnPass); err != nil {
			return nil, err
		}
		img = r.Pixels()
		addPixels(sums, img)
	}
	for i, sum := range sums {
		img.Pix[i] = uint8((int(sum) + samples/2) / samples)
	}
	r.pipeline.SetPixels(img)
	return img, nil
}

func addPixels(sums []uint16, img *image.RGBA) {
	for i, v := range img.Pix {
		sums[i] += uint16(v)
	}
}

// Pixels returns the last frame.
func (r *Renderer) Pixels() *image.RGBA { return r.pipeline.Pixels() }

// Present copies the last frame to the window, and draws a canvas over it.
func (r *Renderer) Present(c *canvas.Canvas) error { return r.pipeline.Present(c) }

// Stamp draws a canvas into the last frame itself.
func (r *Renderer) Stamp(c *canvas.Canvas) error { return r.pipeline.Stamp(c) }

// Triangles runs the vertex shader over a geometry's polygons for the camera, and reads back what it made. It calls
// visit for each polygon with its place in the geometry and three vertices for each of its triangles. Polygons are not
// grown as they are when drawn.
func (r *Renderer) Triangles(sight *resident.Sight, f *scene.Frame, g *drawlist.Geometry, visit func(int, []drawlist.Vertex)) error {
	return r.pipeline.Triangles(&passes.Frame{Frame: *f, Sight: *sight, Geometry: g}, visit)
}

// UseShaders reads the shaders in a folder, and builds the programs again if they differ from those last tried. If one
// fails, all stay as they were. An error without a change means that the folder has no shaders.
func (r *Renderer) UseShaders(folder fs.FS) (changed bool, err error) {
	files, err := glsl.Read(folder)
	if r.triedShaders != nil && (err != nil || maps.Equal(files, r.triedShaders)) {
		return false, nil //nolint:nilerr // an editor may take a file away for a moment while it saves
	}
	if len(files) == 0 {
		return false, errors.New("there are no shaders")
	}
	r.triedShaders = files
	return true, r.pipeline.UseShaders(files)
}

// Geometry returns the last frame's lists.
func (r *Renderer) Geometry() *drawlist.Geometry { return r.frame.Geometry }

// CutTime returns how long the last frame's lists took to build.
func (r *Renderer) CutTime() time.Duration { return r.cutTime }

// GeometryBytes returns how much of the GPU's memory holds polygons, their slots and indices.
func (r *Renderer) GeometryBytes() int { return r.pipeline.GeometryBytes() }

// Name returns what the driver calls itself.
func (r *Renderer) Name() string { return r.device.Info().Name }

var softwareDrivers = []string{"llvmpipe", "softpipe", "swiftshader", "software", "basic render"}

// IsSoftware reports whether the driver draws without a GPU.
func (r *Renderer) IsSoftware() bool {
	name := strings.ToLower(r.Name())
	return slices.ContainsFunc(softwareDrivers, func(driver string) bool { return strings.Contains(name, driver) })
}

// CountObjects asks the driver how many textures, buffers, framebuffers and vertex arrays there are, and how many programs.
func (r *Renderer) CountObjects() (objects, programs int) { return r.device.CountObjects() }

// Finish waits until all that was drawn is done.
func (r *Renderer) Finish() { r.device.Finish() }
