//go:build ignore

package render

import (
	"image"
	"os"
	"runtime"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/testenv"
	"github.com/hypercut/hypercut/internal/shell/window"
	"github.com/hypercut/hypercut/internal/shot"
	"github.com/hypercut/hypercut/internal/sim/life"
	"github.com/hypercut/hypercut/internal/stream/resident"
	"github.com/hypercut/hypercut/render"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

// Tests run on other threads, so they hand their GL work to the main one.
var (
	calls    = make(chan func())
	renderer *render.Renderer
	noGL     error
)

func init() { runtime.LockOSThread() }

func TestMain(m *testing.M) {
	context, err := window.Headless()
	if noGL = err; err == nil {
		renderer, noGL = render.New(context.ProcAddress)
	}
	go func() { os.Exit(m.Run()) }()
	for f := range calls {
		f()
	}
}

func onGL(t *testing.T, f func() error) {
	t.Helper()
	if noGL != nil {
		testenv.Lacks(t, noGL)
	}
	done := make(chan error)
	calls <- func() { done <- f() }
	if err := <-done; err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, src hyper.Source) *Engine {
	w := resident.New(src, resident.Config{Workers: 2, Budget: 200 << 20})
	t.Cleanup(w.Close)
	var land life.Land = plain(terrain4d.Meadow)
	if t, ok := src.(*terrain4d.Terrain); ok {
		land = t
	}
	return New(w, life.New(1, land, src), renderer, 2)
}

// plain is the land of a stage.
type plain terrain4d.Biome

func (p plain) Survey(_, _, _ int64) (int64, terrain4d.Biome) { return 8, terrain4d.Biome(p) }

// frame is a settled picture.
type frame struct {
	*image.RGBA
	light []float32
	drawn int
}

func draw(t *testing.T, e *Engine, spec shot.Spec) (f frame) {
	t.Helper()
	onGL(t, func() error {
		err := e.Settle(&spec)
		if err == nil {
			f = frame{e.Renderer.Picture(), e.Renderer.Light(), e.Last.Geometry.Drawn()}
		}
		return err
	})
	return f
}

func distances(t *testing.T, e *Engine, spec shot.Spec) (d []float32) {
	t.Helper()
	onGL(t, func() (err error) {
		d, err = e.Distances(spec)
		return err
	})
	return d
}

var compound = hyper.Angles{ZW: hyper.Radians(0.45), XW: hyper.Radians(0.45)}

// small returns the settings of a quick picture, in which nothing lives or moves.
func small(eye hyper.Point, angles hyper.Angles, yaw, pitch float64) shot.Spec {
	spec := shot.Default().Lifeless()
	spec.Pose, spec.Yaw, spec.Pitch = slice.Pose{Eye: eye, Angles: angles}, yaw, pitch
	spec.Width, spec.Height, spec.Radius = 320, 180, 4
	return spec
}

// differences counts the pixels that are not the same in another frame.
func (f frame) differences(o frame) (n int) {
	for i := 0; i < len(f.Pix); i += 4 {
		if [4]uint8(f.Pix[i:]) != [4]uint8(o.Pix[i:]) {
			n++
		}
	}
	return n
}
