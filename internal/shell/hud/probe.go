package hud

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"time"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/parallel"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/sim/player"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/source/volume"
	"github.com/hypercut/hypercut/slice"
)

// Aim is the element of a volume that a player points at, or how to find that. It may be used on any goroutine.
type Aim struct {
	source catalog.Sampled
	index  [4]int
	found  bool
	// In a volume of chunks, whose cells may take a while, it is the first solid one on a ray that has a reach.
	from      slice.Pose
	direction slice.Vec
	reach     float64
}

// PixelOf returns the one under a cursor.
func PixelOf(cursor [2]float64, out scene.Output) image.Point {
	return image.Pt(int((1+cursor[0])/2*float64(out.Width)), int((1-cursor[1])/2*float64(out.Height)))
}

// AimOf returns a player's in a volume. Among slices it is the crosshair, unless the cursor is in one.
func AimOf(p *player.Player, shot *scene.Shot, drawn Drawn) Aim {
	aim := Aim{source: p.World.Source.(catalog.Sampled)}
	v, f, pose := aim.source.Volume(), drawn.Field, shot.Camera.Pose
	from, direction := p.LineOfSight(pose)
	var point hyper.Vec
	switch {
	case f != nil && f.HasPanes():
		point, aim.found = f.AtCrosshair(), true
		pixel := PixelOf(p.Screen.Cursor, shot.Output)
		if pane := f.PaneAt(pixel); pane >= 0 && p.Screen.Cursor != [2]float64{} {
			point = f.InPane(pane, pixel)
		}
	case f != nil:
		point, aim.found = f.Cast(new(pose.Cut()).Project(from.Eye.Sub(pose.Eye)), direction, shot.Camera.Ortho())
	case v.Array.IsChunked():
		aim.from, aim.direction, aim.reach = from, direction, p.Reach()
	default:
		if target, ok := p.Pick(pose); ok && v.Region.Contains(target.Cell) {
			aim.index, _ = v.At(target.Cell)
			aim.found = true
		}
		return aim
	}
	if aim.found {
		aim.index, aim.found = v.Element(point)
	}
	return aim
}

// Element returns its index, and reports false if there is none.
func (a Aim) Element(ctx context.Context) ([4]int, bool) {
	if a.reach > 0 {
		return a.source.Volume().Cast(ctx, a.from, a.direction, a.reach, a.source.Cutaway())
	}
	return a.index, a.found
}

// probe reads what a player points at beside the frames, since its chunks may be far away. The value comes before its course.
type probe struct {
	value  parallel.Task[Aim, *volume.Reading]
	course parallel.Task[*volume.Reading, volume.Reading]
	aim    Aim
	// reading is nil if there is none, or none yet.
	reading    *volume.Reading
	unfinished bool
}

func (p *probe) update(v *view, hurried bool) {
	aim, wait := AimOf(v.player, v.shot, Drawn{v.figure, v.field}), parallel.Forever
	if hurried {
		wait = 4 * time.Millisecond
	}
	if aim != p.aim {
		p.aim = aim
		p.value.Cancel()
		p.course.Cancel()
	}
	p.reading = nil
	p.unfinished = !p.value.Seek(aim, wait, func(ctx context.Context) (*volume.Reading, error) {
		if index, found := aim.Element(ctx); found {
			return new(aim.source.Volume().Read(index)), nil
		}
		return nil, ctx.Err()
	})
	read := p.value.Value
	if p.unfinished || read == nil {
		return
	}
	p.reading = read
	p.unfinished = !p.course.Seek(read, wait, func(ctx context.Context) (volume.Reading, error) {
		return aim.source.Volume().Follow(ctx, *read)
	})
	if !p.unfinished {
		p.reading = new(p.course.Value)
	}
}

// describe returns a line about what was read.
func (p *probe) describe(source catalog.Sampled) string {
	v, title := source.Volume(), source.Origin().Title()
	switch err := v.Array.Err(); {
	case errors.Is(err, volume.ErrChanged):
		return title + " has changed; open it again"
	case err != nil:
		return title + " cannot be read; open it again"
	case p.reading == nil:
		return title
	case v.Survey.Values == config.Labels:
		return fmt.Sprintf("%v = %v", p.reading.Index[:v.Array.Rank], p.reading.Number)
	}
	return fmt.Sprintf("%v = %.7g", p.reading.Index[:v.Array.Rank], p.reading.Number.Value)
}

// course plots the values along w of what was read, under the panel that names it.
func (v *view) course(vol *volume.Volume, p *probe) {
	if p.reading == nil || vol.Array.Err() != nil {
		return
	}
	values, r := p.reading.Course, config.Interval{Low: math.Inf(1), High: math.Inf(-1)}
	isKnown := func(value float64) bool { return math.Abs(value) < 1e300 }
	for _, value := range values {
		if isKnown(value) {
			r = config.Interval{Low: min(r.Low, value), High: max(r.High, value)}
		}
	}
	if r.Low > r.High {
		return
	}
	pad, line := 0.5*v.Em, v.LineHeight()
	left, top, height := 0.6*v.Em+pad, 2.5*v.Em+3*line, 4*v.Em
	v.Rect(left-pad, top-pad, legendWidth*v.Em+2*pad, height+line+2*pad, canvas.Faded(canvas.Glass, 0.75))
	high, low := fmt.Sprintf("%.4g", r.High), fmt.Sprintf("%.4g", r.Low)
	indent := max(v.Measure(high), v.Measure(low)) + pad
	v.Text(left+indent-pad-v.Measure(high), top-0.3*v.Em, high, canvas.Faint)
	v.Text(left+indent-pad-v.Measure(low), top+height-v.Em, low, canvas.Faint)
	left, width := left+indent, legendWidth*v.Em-indent
	at := func(along, value float64) canvas.Point {
		share := 0.5
		if r.High > r.Low {
			share = (value - r.Low) / (r.High - r.Low)
		}
		return canvas.Point{X: left + float32(along)*width, Y: top + float32(1-share)*height}
	}
	now := at(p.reading.Along, 0).X
	v.Rect(now, top, max(1, v.Em/14), height, canvas.Accent)
	for i, last := 1, float64(len(values)-1); i < len(values); i++ {
		if isKnown(values[i-1]) && isKnown(values[i]) {
			v.Line(at(float64(i-1)/last, values[i-1]), at(float64(i)/last, values[i]), max(1, v.Em/10), canvas.Ink)
		}
	}
	span := vol.Span()
	v.Text(left+(width-v.Measure(span))/2, top+height+0.3*v.Em, span, canvas.Faint)
}
