package bench

import (
	"runtime"
	"time"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/sim/world"
	"github.com/hypercut/hypercut/internal/stream/drawlist"
	"github.com/hypercut/hypercut/internal/stream/resident"
	"github.com/hypercut/hypercut/render"
)

// frameTimes are what whole frames cost, in milliseconds. They are medians unless they say otherwise.
type frameTimes struct {
	Renderer    string     `json:"renderer"`
	Still       float64    `json:"still_ms" help:"the player stands still"`
	StillP99    float64    `json:"still_p99_ms" help:"its 99th percentile"`
	Turning     float64    `json:"turning_ms" help:"the cut turns over cached bricks"`
	TurningP99  float64    `json:"turning_p99_ms" help:"its 99th percentile"`
	Travel      float64    `json:"travel_ms" help:"the cut travels over cached bricks"`
	TravelP99   float64    `json:"travel_p99_ms" help:"its 99th percentile"`
	NoFar       float64    `json:"no_far_ms" help:"a still frame with no far view"`
	Lifeless    float64    `json:"effects_off_ms" help:"a still frame with no clouds, weather, wind or wildlife"`
	Effects     float64    `json:"effects_ratio" help:"a still frame over the frame without them that follows it"`
	Lights      float64    `json:"lights_ratio,omitempty" help:"a still frame over the next one without its point lights"`
	Low         float64    `json:"low_quality_ms" help:"a still frame at low quality"`
	StillCPU    float64    `json:"still_cpu_ms" help:"the main thread's work outside GL, in a still frame"`
	TurningCPU  float64    `json:"turning_cpu_ms" help:"and in a turning one"`
	Allocations float64    `json:"allocations" help:"in a still frame, by all goroutines"`
	InRange     int        `json:"polygons_in_range"`
	Drawn       int        `json:"polygons_drawn" help:"by the camera"`
	ForLight    int        `json:"polygons_for_light" help:"drawn for shadows and sky light"`
	BufferBytes int        `json:"buffer_bytes" help:"the GL buffers that hold geometry, spare room included"`
	Passes      []passTime `json:"passes" help:"ms"`
}

// passTime is one pass's share of a turning frame.
type passTime struct {
	Name string  `json:"name"`
	Time float64 `json:"ms"`
}

const frameStep = 1.0 / 60

// viewer draws frames as the window does, and waits for each. After the first failure it draws no more.
type viewer struct {
	subject
	meshes   *resident.World
	renderer *render.Renderer
	frame    scene.Frame
	sight    resident.Sight
	// nearOnly leaves the far view out of the frames, but not out of the cache.
	nearOnly bool
	// unlit leaves the point lights out.
	unlit bool
	// work is the last frame's time outside GL.
	work time.Duration
	err  error
}

func (v *viewer) draw() {
	if v.err != nil {
		return
	}
	start := time.Now()
	v.shot.Time.Advance(1)
	v.sight = *v.meshes.Update(resident.RequestFor(&v.shot), frameStep)
	if v.nearOnly {
		v.sight = v.sight.Near()
	}
	v.frame = v.world.Frame(&v.shot, world.Onlooker{Pose: v.sight.Pose, Fog: v.sight.Detail})
	if v.unlit {
		v.frame.Toys.Lights = nil
	}
	v.work = time.Since(start)
	v.err = v.renderer.Draw(&v.sight, &v.frame)
	v.work += v.renderer.CutTime()
	v.renderer.Finish()
}

// drawNear times a still frame with no far view. The frames around it take the cost of building the lists anew.
func (v *viewer) drawNear(times *samples) {
	v.nearOnly = true
	v.draw()
	times.time(v.draw)
	v.nearOnly = false
	v.draw()
}

// rest waits until the workers have cached all that they will, and all of it shows.
func (v *viewer) rest() {
	for v.err == nil {
		request := resident.RequestFor(&v.shot)
		sight := v.meshes.Update(request, 1)
		v.err = v.meshes.Err()
		if v.meshes.Stats().Idle && sight.IsComplete(request) {
			return
		}
		time.Sleep(5 * time.Millisecond)
	}
}

// turn makes the i-th of some small turns to and fro.
func (v *viewer) turn(i int) {
	v.shot.Camera.Pose = v.turned(hyper.Angles{ZW: hyper.Angle(sway(i)) * action.Notch / 4})
}

// sway is 1 or -1, such that its running sum swings between 4 and -4.
func sway(i int) int { return 1 - (i+4)/8%2*2 }

// swayPeriod is after how many steps it repeats.
const swayPeriod = 16

// framesOf returns how many frames of each kind are timed.
func framesOf(settings config.Values) int {
	const usual = 30
	if n, given := config.Frames.Lookup(settings); given {
		return n
	}
	return usual
}

// Frames times frames of a shot, whose look is that of some settings.
func Frames(w *world.World, shot scene.Shot, setup resident.Config, r *render.Renderer, settings config.Values) (frameTimes, error) {
	v := &viewer{subject: subject{w, shot, setup}, meshes: resident.New(w.Edits, setup), renderer: r}
	defer v.meshes.Close()
	t := frameTimes{Renderer: r.Name(), Passes: []passTime{}}
	n := framesOf(settings)
	v.rest()
	// The first frames compile their shaders.
	for _, first := range [...]scene.Shot{shot.Lifeless(), shot, shot} {
		v.shot = first
		v.draw()
	}
	v.drawNear(new(samples))
	if v.err != nil {
		return t, v.err
	}
	t.countPolygons(v)

	low := scene.LookOf(config.Quality.With(settings, config.Low))
	low.Distance, low.Far, low.Cubes = shot.Look.Distance, shot.Look.Far, shot.Look.Cubes
	t.timeKinds(v, n, low)
	v.rest()
	t.Allocations = allocations(v)
	if config.PassBreakdown.Get(settings) {
		t.timePasses(v, (n+2)/3)
	}
	return t, v.err
}

func (t *frameTimes) countPolygons(v *viewer) {
	drawn := v.renderer.Geometry()
	t.InRange = len(new(drawlist.Builder).All(v.sight.View).Polygons)
	t.Drawn = drawn.Drawn()
	t.ForLight = drawn.Cover.Count()
	for _, list := range drawn.Casters {
		t.ForLight += list.Count()
	}
	t.BufferBytes = v.renderer.GeometryBytes()
}

// timeKinds times n frames of each kind. The kinds take turns, so that all meet the same scenes and the same noise.
func (t *frameTimes) timeKinds(v *viewer, n int, lowLook scene.Look) {
	var still, unlit, lights, noFar, lifeless, effects, low, turning, travel, stillCPU, turningCPU samples
	for i := range n {
		v.turn(i)
		turning.time(v.draw)
		turningCPU.add(v.work)
		still.time(v.draw)
		stillCPU.add(v.work)
		if v.unlit = len(v.frame.Toys.Lights) > 0; v.unlit {
			unlit.time(v.draw)
			lights = append(lights, still[i]/unlit[len(unlit)-1])
			v.unlit = false
		}

		lively := v.shot
		v.shot = lively.Lifeless()
		lifeless.time(v.draw)
		v.shot = lively
		effects = append(effects, still[i]/lifeless[i])
		v.drawNear(&noFar)

		v.shot.Camera.Pose = v.shot.Camera.Pose.Travel(hyper.Fixed(sway(i)) * hyper.Unit / 10)
		travel.time(v.draw)
		if i%4 == 0 {
			// The first frames at each quality make its targets, and touch their memory.
			v.shot.Look = lowLook
			v.draw()
			v.draw()
			low.time(v.draw)
			v.shot.Look = lively.Look
			v.rest()
			v.draw()
			v.draw()
		}
	}
	t.Still, t.StillP99, t.StillCPU = still.median(), still.quantile(0.99), stillCPU.median()
	t.Turning, t.TurningP99, t.TurningCPU = turning.median(), turning.quantile(0.99), turningCPU.median()
	t.Travel, t.TravelP99 = travel.median(), travel.quantile(0.99)
	t.Lifeless, t.Effects = lifeless.median(), effects.median()
	if len(lights) > 0 {
		t.Lights = lights.median()
	}
	t.Low, t.NoFar = low.median(), noFar.median()
}

// timePasses times each pass of n turning frames.
func (t *frameTimes) timePasses(v *viewer, n int) {
	times := map[string]*samples{}
	v.renderer.OnPass = func(name string, took time.Duration) {
		if times[name] == nil {
			times[name] = new(samples)
			t.Passes = append(t.Passes, passTime{Name: name})
		}
		times[name].add(took)
	}
	defer func() { v.renderer.OnPass = nil }()
	for i := range n {
		v.turn(i)
		v.draw()
	}
	for i, pass := range t.Passes {
		t.Passes[i].Time = times[pass.Name].median()
	}
}

// allocations returns how many there are in a still frame.
func allocations(v *viewer) float64 {
	const frames = 4
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for range frames {
		v.draw()
	}
	runtime.ReadMemStats(&after)
	return float64(after.Mallocs-before.Mallocs) / frames
}
