//go:build cgo

package bench

import (
	"runtime"
	"slices"
	"time"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/shell/engine"
	"github.com/hypercut/hypercut/internal/shot"
	"github.com/hypercut/hypercut/internal/stream/drawlist"
)

// FrameTimes are what whole frames cost, in milliseconds. They are medians unless they say otherwise.
type FrameTimes struct {
	Renderer    string     `json:"renderer"`
	Still       float64    `json:"still_ms" help:"the player stands still"`
	StillP99    float64    `json:"still_p99_ms" help:"its 99th percentile"`
	Turning     float64    `json:"turning_ms" help:"the cut turns over cached bricks"`
	TurningP99  float64    `json:"turning_p99_ms" help:"its 99th percentile"`
	Travel      float64    `json:"travel_ms" help:"the cut travels over cached bricks"`
	TravelP99   float64    `json:"travel_p99_ms" help:"its 99th percentile"`
	Lifeless    float64    `json:"effects_off_ms" help:"a still frame with no clouds, weather, wind or wildlife"`
	Effects     float64    `json:"effects_ratio" help:"a still frame over the frame without them that follows it"`
	Low         float64    `json:"low_quality_ms" help:"a still frame at low quality"`
	StillCPU    float64    `json:"still_cpu_ms" help:"the main thread's work outside GL, in a still frame"`
	TurningCPU  float64    `json:"turning_cpu_ms" help:"and in a turning one"`
	Allocations float64    `json:"allocations" help:"in a still frame, by all goroutines"`
	InRange     int        `json:"polygons_in_range"`
	Drawn       int        `json:"polygons_drawn" help:"by the camera"`
	ForLight    int        `json:"polygons_for_light" help:"drawn for shadows and sky light"`
	BufferBytes int        `json:"buffer_bytes" help:"the GL buffers that hold geometry, spare room included"`
	Passes      []PassTime `json:"passes" help:"ms"`
}

// PassTime is one pass's share of a turning frame.
type PassTime struct {
	Name string  `json:"name"`
	Time float64 `json:"ms"`
}

const frameStep = 1.0 / 60

// player draws frames as the window does, and waits for each.
type player struct {
	*engine.Engine
	spec shot.Spec
	err  error
}

func (p *player) frame() {
	if p.err == nil {
		p.spec.Advance(1)
		p.err = p.Draw(&p.spec, frameStep)
		p.Renderer.Finish()
	}
}

// rest waits until the workers have cached all that they will, and the fog is out.
func (p *player) rest() {
	for p.err == nil {
		sight := p.World.Update(p.spec.LitRequest(), 1)
		if p.err = p.World.Err(); p.World.Stats().Idle && sight.Fog == p.spec.Reach() && sight.Cubes == p.spec.Cubes {
			return
		}
		time.Sleep(5 * time.Millisecond)
	}
}

// Frames times n frames of each kind. The kinds take turns, so that all meet the same scenes and the same noise.
func Frames(e *engine.Engine, spec shot.Spec, n int, byPass bool) (FrameTimes, error) {
	p := &player{Engine: e, spec: spec}
	t := FrameTimes{Renderer: e.Renderer.Name(), Passes: []PassTime{}}
	p.rest()
	// The first frames compile their shaders.
	for _, p.spec = range [...]shot.Spec{spec.Lifeless(), spec, spec} {
		p.frame()
	}
	if p.err != nil {
		return t, p.err
	}
	t.InRange, t.Drawn = len(new(drawlist.Builder).All(e.Last.Sight.View).Polygons), e.Last.Geometry.Drawn()
	t.ForLight = e.Last.Geometry.Cover.Count()
	for _, list := range e.Last.Geometry.Casters {
		t.ForLight += list.Count()
	}
	t.BufferBytes = e.Renderer.GeometryBytes()

	var still, lifeless, effects, low, turning, travel, stillCPU, turningCPU samples
	turn := func(i int) { p.spec.Pose = p.spec.Turned(hyper.Angles{ZW: hyper.Angle(sway(i)) * action.Notch / 4}) }
	for i := range n {
		turn(i)
		turning.time(p.frame)
		turningCPU.add(e.Work)
		still.time(p.frame)
		stillCPU.add(e.Work)
		lively := p.spec
		p.spec = lively.Lifeless()
		lifeless.time(p.frame)
		p.spec, effects = lively, append(effects, still[i]/lifeless[i])
		p.spec.Pose = p.spec.Pose.Travel(hyper.Fixed(sway(i)) * hyper.Unit / 10)
		travel.time(p.frame)
		if i%4 == 0 {
			// The first frames at each quality make its targets, and touch their memory.
			p.spec.Quality = shot.Low
			p.frame()
			p.frame()
			low.time(p.frame)
			p.spec.Quality = spec.Quality
			p.frame()
			p.frame()
		}
	}
	t.Still, t.Turning, t.Travel = still.median(), turning.median(), travel.median()
	t.StillP99, t.TurningP99, t.TravelP99 = still.quantile(0.99), turning.quantile(0.99), travel.quantile(0.99)
	t.Lifeless, t.Effects = lifeless.median(), effects.median()
	t.Low, t.StillCPU, t.TurningCPU = low.median(), stillCPU.median(), turningCPU.median()

	p.rest()
	t.Allocations = allocations(p)

	if byPass {
		times := map[string]samples{}
		e.Renderer.OnPass = func(name string, took time.Duration) {
			if !slices.ContainsFunc(t.Passes, func(p PassTime) bool { return p.Name == name }) {
				t.Passes = append(t.Passes, PassTime{Name: name})
			}
			s := times[name]
			s.add(took)
			times[name] = s
		}
		for i := range (n + 2) / 3 {
			turn(i)
			p.frame()
		}
		e.Renderer.OnPass = nil
		for i := range t.Passes {
			t.Passes[i].Time = times[t.Passes[i].Name].median()
		}
	}
	return t, p.err
}

// sway is 1 or -1, such that its running sum swings between 4 and -4.
func sway(i int) int { return 1 - (i+4)/8%2*2 }

func allocations(p *player) float64 {
	const frames = 4
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for range frames {
		p.frame()
	}
	runtime.ReadMemStats(&after)
	return float64(after.Mallocs-before.Mallocs) / frames
}
