package render

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"runtime"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/glcontext"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/stream/resident"
	"github.com/hypercut/hypercut/slice"
)

// Picture draws the cross-section of part of a source, as the hypercut program draws an object: whole, on a plain
// backdrop, and cut through its centre. The same source and options give the same pixels on the same driver.
//
// It needs no display and no GPU, but a build with cgo on Linux, and an EGL driver with OpenGL 4.1, such as Mesa's.
// Anywhere else it returns an error.
//
// It may be called from any goroutine, and from several at once. It calls the source's Fill from several goroutines,
// only for cells within the bounds, and never once it has returned. A panic there becomes an error. If ctx ends first,
// it returns [context.Cause] of ctx.
func Picture(ctx context.Context, source hyper.Source, options Options) (image.Image, error) {
	if source == nil {
		return nil, errNoSource
	}
	if err := options.check(); err != nil {
		return nil, err
	}
	frame, err := options.frame()
	if err != nil {
		return nil, err
	}
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	cells := &object{source: source, bounds: options.Bounds, blocks: paletteOf(source, options.Colours), ctx: ctx, fail: fail}

	// A context belongs to a thread, and the caller's may have one of its own.
	var img *image.RGBA
	done := make(chan struct{})
	go func() {
		defer close(done)
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		img, err = meshAndDraw(ctx, cells, &frame)
	}()
	<-done
	if err := cmp.Or(context.Cause(ctx), err); err != nil {
		return nil, err
	}
	if options.Background != nil {
		img = onBackground(img, options.Background)
	}
	return img, nil
}

func meshAndDraw(ctx context.Context, cells hyper.Source, frame *scene.Frame) (*image.RGBA, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	// The context comes first, so that a machine that cannot draw says so before the long part.
	gl, err := Headless()
	if err != nil {
		return nil, err
	}
	defer gl.Close()
	// The budget is for the meshes besides the view's own, which one picture has little use for.
	world := resident.New(cells, resident.Config{Workers: runtime.GOMAXPROCS(0), Budget: 64 << 20})
	defer world.Close()
	sight, err := world.Settle(resident.RequestFor(&scene.Shot{Camera: frame.Camera, Look: frame.Look}))
	if err != nil {
		return nil, err
	}
	return drawInTurn(ctx, gl, sight, frame)
}

// turn is held by the picture that is being drawn, since only one device may draw at a time.
var turn = make(chan struct{}, 1)

func drawInTurn(ctx context.Context, gl glcontext.Context, sight *resident.Sight, frame *scene.Frame) (*image.RGBA, error) {
	select {
	case turn <- struct{}{}:
		defer func() { <-turn }()
	case <-ctx.Done():
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	r, err := NewRenderer(gl, runtime.GOMAXPROCS(0))
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return r.picture(ctx, sight, frame)
}

func onBackground(img *image.RGBA, background color.Color) *image.RGBA {
	whole := image.NewRGBA(img.Rect)
	draw.Draw(whole, whole.Rect, image.NewUniform(background), image.Point{}, draw.Src)
	draw.Draw(whole, whole.Rect, img, image.Point{}, draw.Over)
	return whole
}

// frame returns what some options that have been checked ask for.
func (o *Options) frame() (scene.Frame, error) {
	var defaults config.Values
	f := scene.Frame{Look: scene.LookOf(defaults), Output: scene.OutputOf(defaults)}
	f.Output.Width = cmp.Or(o.Width, f.Output.Width)
	f.Output.Height = cmp.Or(o.Height, f.Output.Height)
	f.Output.Samples = cmp.Or(o.Supersample, f.Output.Samples)
	f.Output.Transparent = o.Background != nil
	if o.NoShadows {
		f.Look.Shadows, f.Look.NearShadows = 0, false
	}

	subject := camera.SubjectOf(o.Bounds)
	f.Camera = o.camera(subject, f.Output.Aspect())
	eye := f.Camera.Pose.Eye
	f.Look.Distance, f.Look.Far = subject.ViewDistance(eye), 0
	if away := subject.Centre.Sub(eye).Len(); 1.25*(away+subject.Radius) > f.Look.Distance {
		return f, fmt.Errorf("the camera would be %.0f cells away, which is too far: widen the picture or Options.FieldOfView", away)
	}
	if !eye.InBounds() {
		return f, fmt.Errorf("the camera would be at %v, more than %d cells from the origin along an axis", eye, int64(hyper.MaxCoord))
	}

	f.Surroundings = scene.Studio(subject, f.Camera.Viewpoint, scene.Time{Hour: config.TimeOfDay.Get(defaults)})
	if o.Light != (slice.Vec{}) {
		f.Light = lightFrom(o.Light.Unit())
	}
	return f, nil
}

func (o *Options) camera(subject camera.Subject, aspect float64) camera.Camera {
	c := camera.Camera{Viewpoint: camera.FirstLook}
	if o.View != nil {
		c.Yaw, c.Pitch = o.View.Yaw, o.View.Pitch
	}
	c.Fov = cmp.Or(o.FieldOfView, config.Fov.Get(config.Values{}))
	if o.Orthographic {
		c.Span = subject.WholeSpan(aspect)
	}
	c.Pose.Angles = o.Angles
	c.Pose = subject.Frame(c, aspect).Travel(hyper.ToFixed(o.Offset))
	return c
}

// lightFrom gives a light an axis that is well apart from its direction.
func lightFrom(towards slice.Vec) scene.Light {
	if towards[0]*towards[0] > 0.5 {
		return scene.Light{Towards: towards, Axis: slice.Vec{0, 0, 1}}
	}
	return scene.Light{Towards: towards, Axis: slice.Vec{1, 0, 0}}
}
