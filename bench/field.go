package bench

import (
	"image"
	"time"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/parallel"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/sim/world"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/stream/field"
	"github.com/hypercut/hypercut/internal/stream/resident"
	"github.com/hypercut/hypercut/render"
)

// fieldTimes are what whole frames of a volume's values cost, in milliseconds. They are medians unless they say otherwise.
type fieldTimes struct {
	Renderer       string  `json:"renderer"`
	Still          float64 `json:"still_ms" help:"nothing changes"`
	StillP99       float64 `json:"still_p99_ms" help:"its 99th percentile"`
	Turning        float64 `json:"turning_ms" help:"the cut turns over cached chunks, with as many samples as a window would take"`
	TurningP99     float64 `json:"turning_p99_ms" help:"its 99th percentile"`
	TurningFull    float64 `json:"turning_full_ms" help:"the same with all of them, up to nine million"`
	Travel         float64 `json:"travel_ms" help:"the cut travels"`
	TravelP99      float64 `json:"travel_p99_ms" help:"its 99th percentile"`
	Range          float64 `json:"range_ms" help:"the range changes"`
	Threshold      float64 `json:"threshold_ms" help:"the threshold changes"`
	StillCPU       float64 `json:"still_cpu_ms" help:"the work outside GL, in a still frame"`
	TurningCPU     float64 `json:"turning_cpu_ms" help:"and in a turning one"`
	Samples        int     `json:"samples" help:"that a still frame has of the cut"`
	TurningSamples int     `json:"turning_samples" help:"and a turning one"`
}

// fieldViewer draws frames of a field as the window does, and waits for each. After the first failure it draws no more.
type fieldViewer struct {
	subject
	source   catalog.Sampled
	maker    field.Maker
	rooms    []image.Rectangle
	renderer *render.Renderer
	view     *field.View
	timing   field.Timing
	work     time.Duration
	err      error
}

func (v *fieldViewer) draw() {
	if v.err != nil {
		return
	}
	start := time.Now()
	v.view = v.maker.Update(v.source, &v.shot, v.rooms, v.timing)
	sight := resident.Bare(v.world.Edits, resident.RequestFor(&v.shot))
	frame := v.world.Frame(&v.shot, world.Onlooker{Pose: sight.Pose})
	frame.Field = &v.view.Field
	v.work = time.Since(start)
	v.err = v.renderer.Draw(sight, &frame)
	v.renderer.Finish()
	v.timing.Seconds = time.Since(start).Seconds()
}

// rest draws frames until the samples are as fine as they will be.
func (v *fieldViewer) rest() {
	for v.draw(); v.err == nil && !v.view.Settled; v.draw() {
		v.timing.Seconds = 1
	}
}

func (v *fieldViewer) turn(i int) {
	v.shot.Camera.Pose = v.turned(hyper.Angles{ZW: hyper.Angle(sway(i)) * action.Notch / 4})
}

// timeTurn times the second frame of a turn, since the first has to find its memory.
func (v *fieldViewer) timeTurn(i int, thorough bool, times *samples) {
	v.timing.Thorough = thorough
	v.turn(i + swayPeriod/2)
	v.draw()
	v.turn(i)
	times.time(v.draw)
}

// drawOf draws a frame of a source that has just been changed.
func (v *fieldViewer) drawOf(changed catalog.Source, err error) {
	// A step that the source refuses leaves it as it was.
	if err == nil {
		v.source = changed.(catalog.Sampled)
	}
	v.draw()
}

// Field times frames of a shot of a volume's values.
func Field(w *world.World, shot scene.Shot, rooms []image.Rectangle, r *render.Renderer, settings config.Values) (fieldTimes, error) {
	v := &fieldViewer{subject: subject{world: w, shot: shot}, source: w.Source.(catalog.Sampled), rooms: rooms, renderer: r}
	defer v.maker.Close()
	v.timing.Wait = parallel.Forever
	// The first round compiles the shader, and reads the chunks.
	for i := range swayPeriod {
		v.turn(i)
		v.draw()
	}
	t := fieldTimes{Renderer: r.Name()}
	t.timeKinds(v, framesOf(settings))
	return t, v.err
}

// timeKinds times n frames of each kind. The kinds take turns, so that all meet the same cuts and the same noise.
func (t *fieldTimes) timeKinds(v *fieldViewer, n int) {
	var still, turning, full, travel, ranges, thresholds, stillCPU, turningCPU samples
	for i := 0; i < n && v.err == nil; i++ {
		v.rest()
		still.time(v.draw)
		stillCPU.add(v.work)
		t.Samples = len(v.view.Texels.Values)

		before := v.source
		r, _ := catalog.StepRange(before.Volume(), 0, -1)
		ranges.time(func() { v.drawOf(before.With(config.Range.With(before.Origin().Settings, r))) })
		thresholds.time(func() { v.drawOf(catalog.StepThreshold(before, 1)) })
		v.source = before

		v.timeTurn(i, true, &full)
		v.timeTurn(i, false, &turning)
		turningCPU.add(v.work)
		t.TurningSamples = len(v.view.Texels.Values)
		v.shot.Camera.Pose = v.shot.Camera.Pose.Travel(hyper.Fixed(sway(i)) * hyper.Unit / 10)
		travel.time(v.draw)
	}
	t.Still, t.StillP99, t.StillCPU = still.median(), still.quantile(0.99), stillCPU.median()
	t.Turning, t.TurningP99, t.TurningCPU = turning.median(), turning.quantile(0.99), turningCPU.median()
	t.Travel, t.TravelP99 = travel.median(), travel.quantile(0.99)
	t.TurningFull, t.Range, t.Threshold = full.median(), ranges.median(), thresholds.median()
}
