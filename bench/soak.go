package bench

import (
	"math"
	"runtime"
	"slices"
	"time"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/engine"
	"github.com/hypercut/hypercut/internal/shot"
	"github.com/hypercut/hypercut/slice"
)

// Memory is what a long run used.
type Memory struct {
	Renderer string  `json:"renderer"`
	Frames   int     `json:"frames"`
	Built    int     `json:"stacks_built" help:"of bricks, generated and meshed"`
	ByTenth  []int   `json:"rss_mb" help:"the most in each tenth of the run"`
	PeakRSS  int     `json:"peak_rss_mb"`
	Pause    float64 `json:"longest_gc_pause_ms" help:"of the last 256"`
}

// Soak turns, travels and flies into unseen world for a while, with stops in which the ball is filled.
func Soak(e *engine.Engine, spec shot.Spec, length time.Duration) (Memory, error) {
	m := Memory{Renderer: e.Renderer.Name(), ByTenth: make([]int, 10)}
	start := time.Now()
	for last := time.Duration(0); ; m.Frames++ {
		now := time.Since(start)
		if now >= length {
			break
		}
		t, dt := now.Seconds(), (now - last).Seconds()
		if last = now; math.Mod(t, 60) < 45 {
			turn := hyper.Angles{ZW: hyper.Radians(0.25 * dt * math.Cos(t/7)), XW: hyper.Radians(0.1 * dt * math.Sin(t/11))}
			spec.Pose = spec.Pose.Turn(turn).Travel(hyper.ToFixed(4 * dt)).Walk(slice.Vec{6 * dt, 0, 0})
		}
		spec.Advance(int64(dt * shot.TicksPerSecond))
		if err := e.Draw(&spec, dt); err != nil {
			return m, err
		}
		e.Renderer.Finish()
		rss, _ := residentMB()
		m.ByTenth[10*now/length] = max(m.ByTenth[10*now/length], rss)
	}
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	m.Built, m.Pause = e.World.Stats().Built, rounded(float64(slices.Max(stats.PauseNs[:]))/1e6)
	_, m.PeakRSS = residentMB()
	return m, e.World.Err()
}
