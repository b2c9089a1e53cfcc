package app

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/hypercut/hypercut/bench"
	"github.com/hypercut/hypercut/internal/base/event"
	"github.com/hypercut/hypercut/internal/shell/engine"
	"github.com/hypercut/hypercut/internal/shell/soak"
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

// soakDisplay has a random player at it.
type soakDisplay struct {
	blind
	*soak.Player
	app            *app
	figures        soakFigures
	start, sampled time.Time
	length         time.Duration
}

func (d *soakDisplay) Size() (width, height int) { return d.Width, d.Height }

func (d *soakDisplay) Closing() bool { return time.Since(d.start) >= d.length }

// Poll makes every frame a tenth of a second of the game's, so that the play does not depend on the machine's speed.
func (d *soakDisplay) Poll(float64) ([]event.Event, float64) {
	eye := d.app.game.Spec.Pose.Eye.Cell()
	return d.Next(eye[0], eye[1], eye[2], eye[3]), 0.1
}

func (d *soakDisplay) Swap() {
	f, renderer := &d.figures, d.app.engine.Renderer
	renderer.Finish()
	if f.Frames++; time.Since(d.sampled) < d.length/500 {
		return
	}
	d.sampled = time.Now()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	rss, _ := bench.ResidentMB()
	objects, programs := renderer.CountObjects()
	tenth := min(10*time.Since(d.start)/d.length, 9)
	for list, now := range map[*[10]int]int{&f.RSS: rss, &f.Heap: int(stats.HeapInuse >> 20), &f.Goroutines: runtime.NumGoroutine(), &f.Objects: objects, &f.Programs: programs} {
		list[tenth] = max(list[tenth], now)
	}
	f.Pause = float64(slices.Max(stats.PauseNs[:])/1000) / 1000
}

// soak plays a session as a window would, with a save of its own so that no real one is built over.
func (a *app) soak(e *engine.Engine) error {
	folder, err := os.MkdirTemp("", "hypercut")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	defer a.closeSave()
	a.closeSave()
	a.savePath = filepath.Join(folder, "soak.hypercut")
	if err := a.createSave(a.game.State()); err != nil {
		return err
	}
	spec := &a.game.Spec
	d := &soakDisplay{
		blind: blind{a.context}, Player: soak.NewPlayer(a.options.Seed, spec.Width, spec.Height), app: a,
		figures: soakFigures{Renderer: e.Renderer.Name()}, start: time.Now(), length: time.Duration(a.options.Soak) * time.Second,
	}
	a.options.AutoQuality, a.quiet = new(false), true
	err = a.playOn(d)
	d.figures.Edits = a.game.Edits.Version()
	_, d.figures.PeakRSS = bench.ResidentMB()
	return report(a, d.figures, err)
}
