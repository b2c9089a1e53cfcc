package bench

import (
	"runtime"
	"slices"
	"time"

	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/event"
	"github.com/hypercut/hypercut/internal/sim/player"
	"github.com/hypercut/hypercut/render"
)

// soakFigures are what a long run held on to. Each list has the most in each tenth of it.
type soakFigures struct {
	Renderer   string  `json:"renderer"`
	Frames     int     `json:"frames"`
	Edits      uint64  `json:"edits" help:"changes, undos and loads"`
	RSS        [10]int `json:"rss_mb" help:"the most in each tenth of the run"`
	Heap       [10]int `json:"heap_mb" help:"the part that is Go's"`
	Goroutines [10]int `json:"goroutines"`
	Objects    [10]int `json:"gl_objects" help:"textures, buffers, framebuffers and vertex arrays"`
	Programs   [10]int `json:"gl_programs" help:"the variants of shaders that were used last"`
	PeakRSS    int     `json:"peak_rss_mb"`
	Pause      float64 `json:"longest_gc_pause_ms" help:"of the last 256"`
}

// soak stands where a person would at a window: it plays at random, and watches what the program holds on to.
type soak struct {
	random         *randomPlay
	player         *player.Player
	renderer       *render.Renderer
	figures        soakFigures
	start, sampled time.Time
	length         time.Duration
}

// Soak returns a random player for a window, who plays for as long as some settings say.
func Soak(p *player.Player, r *render.Renderer, settings config.Values) *soak {
	return &soak{
		random: newRandomPlay(p.World.Source.Origin().Seed(), config.Size.Get(settings)),
		player: p, renderer: r, figures: soakFigures{Renderer: r.Name()},
		start: time.Now(), length: time.Duration(config.BenchSoak.Get(settings)) * time.Second,
	}
}

// Size returns the window's size, which the play changes.
func (s *soak) Size() (width, height int) { return s.random.size.X, s.random.size.Y }

// Closing reports whether the time is up.
func (s *soak) Closing() bool { return time.Since(s.start) >= s.length }

// Poll makes every frame a tenth of a second of the game's, so that the play does not depend on the machine's speed.
func (s *soak) Poll(float64) ([]event.Event, float64) {
	return s.random.next(s.player.Pose), 0.1
}

// Swap ends a frame, and now and then takes a sample.
func (s *soak) Swap() {
	s.renderer.Finish()
	s.figures.Frames++
	if time.Since(s.sampled) >= s.length/500 {
		s.sampled = time.Now()
		s.sample()
	}
}

func (s *soak) sample() {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	rss, _ := residentMB()
	objects, programs := s.renderer.CountObjects()
	f, tenth := &s.figures, min(10*time.Since(s.start)/s.length, 9)
	f.RSS[tenth] = max(f.RSS[tenth], rss)
	f.Heap[tenth] = max(f.Heap[tenth], int(stats.HeapInuse>>20))
	f.Goroutines[tenth] = max(f.Goroutines[tenth], runtime.NumGoroutine())
	f.Objects[tenth] = max(f.Objects[tenth], objects)
	f.Programs[tenth] = max(f.Programs[tenth], programs)
	f.Pause = float64(slices.Max(stats.PauseNs[:])/1000) / 1000
}

// Figures returns what the run has held on to.
func (s *soak) Figures() soakFigures {
	s.figures.Edits = s.player.World.Edits.Version()
	_, s.figures.PeakRSS = residentMB()
	return s.figures
}
