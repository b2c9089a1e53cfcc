package render

import (
	"image"
	"os"
	"runtime"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/glcontext"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/base/testenv"
	"github.com/hypercut/hypercut/internal/shell/verify"
	"github.com/hypercut/hypercut/internal/sim/life"
	"github.com/hypercut/hypercut/internal/sim/world"
	"github.com/hypercut/hypercut/internal/stream/drawlist"
	"github.com/hypercut/hypercut/internal/stream/resident"
	"github.com/hypercut/hypercut/terrain4d"
)

// Tests run on other threads, so they hand their GL work to the main one.
var (
	calls         = make(chan func())
	sharedContext glcontext.Context
	renderer      *Renderer
	errNoGL       error
)

func init() { runtime.LockOSThread() }

func TestMain(m *testing.M) {
	sharedContext, errNoGL = Headless()
	if errNoGL == nil {
		renderer, errNoGL = NewRenderer(sharedContext, 2)
	}
	go func() { os.Exit(m.Run()) }()
	for f := range calls {
		f()
	}
}

func needGL(t *testing.T) {
	t.Helper()
	if errNoGL != nil {
		testenv.Lacks(t, errNoGL)
	}
}

func onGL(t *testing.T, f func() error) {
	t.Helper()
	needGL(t)
	done := make(chan error)
	calls <- func() { done <- f() }
	if err := <-done; err != nil {
		t.Fatal(err)
	}
}

// slow skips a test in a short run.
func slow(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("it draws many pictures")
	}
}

// times returns how often to repeat something, which is less in a short run.
func times(full, short int) int {
	if testing.Short() {
		return short
	}
	return full
}

// rig is a world to draw: a landscape, or an object if it has a subject.
type rig struct {
	world    *resident.World
	outdoors *world.Outdoors
	subject  camera.Subject
	// last is the frame that was last asked for.
	last scene.Frame
}

const seed = 1

func open(t *testing.T, src hyper.Source) *rig {
	if land, ok := src.(*terrain4d.Terrain); ok {
		return openIn(t, land, src)
	}
	return openIn(t, plain(terrain4d.Meadow), src)
}

func openIn(t *testing.T, land life.Land, src hyper.Source) *rig {
	r := &rig{world: resident.New(src, resident.Config{Workers: 2, Budget: 200 << 20}), outdoors: world.NewOutdoors(seed, land, src)}
	t.Cleanup(r.world.Close)
	t.Cleanup(r.outdoors.Close)
	return r
}

// plain is the land of a stage.
type plain terrain4d.Biome

func (p plain) Survey(_, _, _ int64) (int64, terrain4d.Biome) { return 8, terrain4d.Biome(p) }

// settle waits for a shot's view, with or without the lamps' light, and makes its frame.
func (r *rig) settle(t *testing.T, shot scene.Shot, lit bool) (*resident.Sight, *scene.Frame) {
	t.Helper()
	needGL(t)
	if r.subject.Radius > 0 {
		shot.Look.Distance = r.subject.ViewDistance(shot.Camera.Pose.Eye)
	}
	request := resident.RequestFor(&shot)
	request.Lamps = lit
	sight, err := r.world.Settle(request)
	if err != nil {
		t.Fatal(err)
	}
	r.last = scene.Frame{Camera: shot.Camera, Look: shot.Look, Output: shot.Output}
	if r.subject.Radius > 0 {
		r.last.Surroundings = scene.Studio(r.subject, shot.Camera.Viewpoint, shot.Time)
	} else {
		r.last.Surroundings = r.outdoors.Surroundings(&shot, world.Onlooker{Pose: sight.Pose, Fog: sight.Fog, Patient: true})
	}
	return sight, &r.last
}

// frame is a settled picture.
type frame struct {
	*image.RGBA
	light []float32
	drawn int
}

func shoot(t *testing.T, r *rig, shot scene.Shot) (f frame) {
	t.Helper()
	sight, asked := r.settle(t, shot, true)
	onGL(t, func() error {
		err := renderer.Draw(sight, asked)
		if err == nil {
			f = frame{renderer.Pixels(), renderer.pipeline.Light(), renderer.Geometry().Drawn()}
		}
		return err
	})
	return f
}

func distances(t *testing.T, r *rig, shot scene.Shot) (d []float32) {
	t.Helper()
	sight, asked := r.settle(t, shot, false)
	onGL(t, func() (err error) {
		d, err = renderer.Distances(sight, asked)
		return err
	})
	return d
}

// validate checks every triangle in range, as the vertex shader makes it, against the cells.
func validate(t *testing.T, r *rig, shot scene.Shot) *verify.Triangles {
	t.Helper()
	sight, asked := r.settle(t, shot, false)
	all := new(drawlist.Builder).All(sight.View)
	result := verify.NewTriangles(sight, all)
	onGL(t, func() error { return renderer.Triangles(sight, asked, all, result.Visit) })
	return result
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
