package bench

import (
	"time"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/sim/world"
	"github.com/hypercut/hypercut/internal/stream/cache"
	"github.com/hypercut/hypercut/internal/stream/drawlist"
	"github.com/hypercut/hypercut/internal/stream/resident"
	"github.com/hypercut/hypercut/internal/voxel/detail"
	"github.com/hypercut/hypercut/slice"
)

// cutTimes are what a new cut costs the CPU. Times are medians in milliseconds.
type cutTimes struct {
	ColdView    float64 `json:"cold_view_ms" help:"generate, mesh and filter the whole view on one thread: a new cut in other engines"`
	PerColumn   float64 `json:"cold_us_per_column" help:"the same, in microseconds for each column of cells"`
	FirstView   float64 `json:"first_view_ms" help:"the same on all threads"`
	FarView     float64 `json:"far_view_ms" help:"the same with the far view, complete"`
	Recut       float64 `json:"recut_ms" help:"find and filter the whole view's cached boxes for a new cut, on one thread"`
	RecutP99    float64 `json:"recut_p99_ms" help:"its 99th percentile"`
	RecutScalar float64 `json:"recut_scalar_ms" help:"the same with the plain twin, which tests every box one at a time"`
	CubeRebuild float64 `json:"cube_rebuild_ms" help:"a whole view of cubes on one thread"`
	StaleFrames int     `json:"stale_frames" help:"frames that showed any cut but the current one, at 0.25 to 20 rad/s"`
	MinComplete float64 `json:"min_complete_radius" help:"in cells, turning steadily at 0.25 rad/s into unseen world with one worker"`
	MinHorizon  float64 `json:"min_horizon" help:"the least distance at which the land ends, in all those turns, with the far view"`
	PeakRSS     int     `json:"peak_rss_mb" help:"of all this"`
}

// subject is what is measured.
type subject struct {
	world *world.World
	shot  scene.Shot
	setup resident.Config
}

// Cut measures what new cuts of a shot's view cost.
func Cut(w *world.World, shot scene.Shot, setup resident.Config) (t cutTimes, err error) {
	s := subject{w, shot, setup}
	var cold, first, far, cubes samples
	near := resident.RequestFor(&shot).Near().Unlit()
	near.Cubes = false
	withFar, inCubes := near, near
	withFar.Far = resident.RequestFor(&shot).Far
	inCubes.Cubes = true
	columns, one, all := 0, crew{1, false}, crew{setup.Workers, true}
	for range 3 {
		for _, run := range [...]struct {
			times   *samples
			workers crew
			request resident.Request
		}{{&cubes, one, inCubes}, {&far, all, withFar}, {&first, all, near}, {&cold, one, near}} {
			if columns, err = s.coldView(run.times, run.workers, run.request); err != nil {
				return t, err
			}
		}
	}
	t.FarView = far.median()
	t.ColdView = cold.median()
	t.FirstView = first.median()
	t.CubeRebuild = cubes.median()
	t.PerColumn = rounded(1000 * t.ColdView / float64(max(columns, 1)))
	if err := t.recut(s); err != nil {
		return t, err
	}
	err = t.streaming(s)
	_, t.PeakRSS = residentMB()
	return t, err
}

// crew is some workers. All of them includes a browser's.
type crew struct {
	count  int
	areAll bool
}

func (s subject) coldView(times *samples, workers crew, request resident.Request) (columns int, err error) {
	if s.setup.Workers = workers.count; !workers.areAll {
		s.setup.Farm = nil
	}
	meshes := resident.New(coldCells(s.world), s.setup)
	defer meshes.Close()
	times.time(func() {
		var sight *resident.Sight
		if sight, err = meshes.Settle(request); err == nil {
			recut(new(drawlist.Cutter), sight.View)
			columns = len(sight.View.Stacks) * hyper.BrickSide * hyper.BrickSide * hyper.BrickSide
		}
	})
	return columns, err
}

// turned returns the shot's pose with the cut turned.
func (s *subject) turned(by hyper.Angles) slice.Pose {
	return s.world.Source.Pivot().Turn(s.shot.Camera.Pose, by)
}

func recut(c *drawlist.Cutter, v *cache.View) {
	c.Begin(&v.Cut)
	c.NeedAll(v)
	c.Run()
}

// recut turns back and forth over cached stacks, by about as much as a fast frame does.
func (t *cutTimes) recut(s subject) error {
	const steps = 8
	pose := func(i int) slice.Pose {
		step := hyper.Angle(min(i%(2*steps), 2*steps-i%(2*steps)))
		return s.turned(hyper.Angles{ZW: step * action.Notch / 4, XW: step * action.Notch / 16})
	}
	// No budget: every one of these cuts must stay cached.
	unlimited := cache.Config{Style: cache.Style{Naive: s.setup.Naive}, Workers: s.setup.Workers, Budget: 1 << 46}
	stacks := cache.New(coldCells(s.world), unlimited)
	defer stacks.Close()
	for i := range steps + 1 {
		stacks.Aim(cache.Goal{Pose: pose(i), Radius: s.shot.Look.Distance})
		if err := stacks.Wait(); err != nil {
			return err
		}
	}
	var (
		view    cache.View
		cutters = [2]drawlist.Cutter{{}, {Scalar: true}}
		times   [2]samples
	)
	for i, start := 0, time.Now(); i < 64 || i < 1600 && time.Since(start) < 3*time.Second; i++ {
		// Interleaved, so that both meet the same noise.
		k := i / (2 * steps) % 2
		times[k].time(func() {
			view.Update(stacks, pose(i), s.shot.Look.Distance)
			recut(&cutters[k], &view)
		})
	}
	t.Recut, t.RecutP99 = times[0].median(), times[0].quantile(0.99)
	t.RecutScalar = times[1].median()
	return nil
}

// streaming turns the cut, first with the world's own cells alone and then with the far view.
func (t *cutTimes) streaming(s subject) error {
	near := s
	near.shot.Look.Far = 0
	t.MinComplete = s.shot.Look.Distance
	t.MinHorizon = max(s.shot.Look.Distance, s.shot.Look.Far)
	err := t.turns(near, func(leg int, sight *resident.Sight) {
		// The first second is for the turn to become steady.
		if leg == 1 {
			t.MinComplete = min(t.MinComplete, rounded(sight.View.Complete))
		}
		if s.shot.Look.Far == 0 {
			t.MinHorizon = min(t.MinHorizon, rounded(sight.View.Complete))
		}
	})
	if err != nil || s.shot.Look.Far == 0 {
		return err
	}
	return t.turns(s, func(_ int, sight *resident.Sight) { t.MinHorizon = min(t.MinHorizon, rounded(sight.Fog)) })
}

// turns plays at 60 frames a second by the clock, from a view that is settled and has nothing cached around it.
func (t *cutTimes) turns(s subject, each func(leg int, sight *resident.Sight)) error {
	s.setup.Workers, s.setup.Farm = 1, nil
	s.shot.Look.Cubes = false
	meshes := resident.New(coldCells(s.world), s.setup)
	defer meshes.Close()
	if _, err := meshes.Settle(resident.RequestFor(&s.shot)); err != nil {
		return err
	}
	// Only the light and the wind bear on the lists, and neither changes. Creatures would take the one worker's core.
	s.shot.Look.Nature.Creatures = 0
	frame := s.world.Frame(&s.shot, world.Onlooker{Pose: s.shot.Camera.Pose})
	lists := drawlist.Builder{}
	frames := time.NewTicker(time.Second / 60)
	defer frames.Stop()
	last := time.Now()
	for leg, turn := range [...]struct{ rate, seconds float64 }{{0.25, 1}, {0.25, 6}, {1, 0.5}, {4, 0.5}, {20, 0.5}} {
		for start := last; last.Sub(start).Seconds() < turn.seconds; {
			<-frames.C
			dt := time.Since(last)
			last = last.Add(dt)
			s.shot.Camera.Pose = s.turned(hyper.Angles{ZW: hyper.Radians(turn.rate * dt.Seconds())})
			frame.Camera = s.shot.Camera
			sight := meshes.Update(resident.RequestFor(&s.shot), dt.Seconds())
			if isStale(lists.Build(sight.View, drawlist.RequestFor(&frame, sight)), sight.View, frame.Camera.Pose) {
				t.StaleFrames++
			}
			each(leg, sight)
		}
	}
	return meshes.Err()
}

// isStale checks the cuts that the shaders would get, and a sample of each level's polygons against its own.
func isStale(g *drawlist.Geometry, v *cache.View, pose slice.Pose) bool {
	const every = 37
	cut := pose.Cut()
	for i := g.Opaque.Walls.First; i < len(g.Polygons); i += every {
		if b := g.Polygons[i]; !cut.Meets(b.In(g.BrickOf(b, pose.Eye))) {
			return true
		}
	}
	for level := range detail.Level(detail.Levels) {
		l := &g.Far[level]
		own := level.Pose(pose).Cut()
		for i := l.Opaque.Walls.First; i < l.Opaque.Walls.First+l.Opaque.Count(); i += every {
			if b := g.Polygons[i]; l.Cut != own || !own.Meets(b.In(g.FarBrickOf(b, level))) {
				return true
			}
		}
	}
	return v.Cut != cut
}
