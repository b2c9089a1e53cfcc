package catalog

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/source/luascene"
	"github.com/hypercut/hypercut/internal/source/polytope"
	"github.com/hypercut/hypercut/internal/source/solid"
	"github.com/hypercut/hypercut/internal/source/volume"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/internal/voxel/edit"
)

func tooLarge(size, limit int64) error {
	if size > limit {
		return fmt.Errorf("it has %d bytes, and the limit is %d", size, limit)
	}
	return nil
}

func openOFF(w *World, f *os.File, size int64) error {
	if err := tooLarge(size, polytope.MaxOFFBytes); err != nil {
		return err
	}
	p, err := polytope.ReadOFF(f)
	if err != nil {
		return err
	}
	return w.setPolytope(p)
}

func openVolume(read volume.Format) func(*World, *os.File, int64) error {
	return func(w *World, f *os.File, size int64) error {
		a, err := read(f, size, w.Array)
		if err == nil {
			err = w.setVolume(a, a.Survey(w.Values))
		}
		if err != nil && a != nil {
			a.Close()
		}
		return err
	}
}

func (w *World) setVolume(a *volume.Array, survey volume.Survey) (err error) {
	layout := a.Layout
	if w.Axes != "" {
		if len(w.Axes) < a.Rank {
			return fmt.Errorf("it has %d dimensions, and --axes names %d", a.Rank, len(w.Axes))
		}
		layout = volume.Upright
		layout.Axes[3] = hyper.X + hyper.Y + hyper.Z + hyper.W
		for i, letter := range w.Axes[:3] {
			layout.Axes[i] = strings.IndexRune("xyzw", letter)
			layout.Axes[3] -= layout.Axes[i]
		}
	}
	copy(layout.Spacing[:], w.Spacing)
	if w.Values = survey.Values; w.Threshold == nil {
		w.Threshold = &config.Interval{Low: survey.Threshold, High: math.Inf(1)}
	}
	if w.Volume, err = volume.New(a, layout, survey, *w.Threshold); err != nil {
		return err
	}
	shape := strings.ReplaceAll(strings.Trim(fmt.Sprint(a.Shape[:a.Rank]), "[]"), " ", "x")
	w.About = fmt.Sprintf("%s, %s: %s; threshold %s", Identity(w.Name), shape, map[config.ValueKind]string{
		config.Labels: fmt.Sprint(len(survey.Labels), " labels"), config.Blocks: "blocks",
		config.Continuous: fmt.Sprintf("values from about %s to %s", survey.Format(survey.Low), survey.Format(survey.High)),
	}[survey.Values], FormatThreshold(w.Threshold))
	w.setObject(w.Volume.Paint, w.Volume.Region, &block.Table, w.Volume.Region.Size().Vec().Len()/2+0.5)
	// The first cut is through the middle of a layer, not between two.
	w.Subject.Centre[hyper.W] = w.Subject.Centre.Cell().Centre()[hyper.W]
	// A scan is mostly air at its corners. The surface is only sampled, so the frame never closes in very far.
	if reach := reachOf(w.Specks()); reach > 0 {
		w.Subject.Bare = min(max(w.Subject.Radius-reach, 0), 0.4*w.Subject.Radius)
	}
	return nil
}

// FormatThreshold writes one as its flag takes it.
func FormatThreshold(t *config.Interval) string {
	if math.IsInf(t.High, 1) {
		return parse.Short(t.Low)
	}
	return parse.Short(t.Low) + ":" + parse.Short(t.High)
}

// maxScene is the most cells along a side of a scene that stands alone.
const maxScene = 1024

func openScene(w *World, f *os.File, size int64) error {
	if err := tooLarge(size, luascene.MaxBytes); err != nil {
		return err
	}
	scene, err := runScene(f, w.Seed)
	if err != nil {
		return err
	}
	shape, blocks := scene.Shape, block.With(scene.Own)
	sides := shape.High.Sub(shape.Low)
	if scene.InTerrain {
		if shape.High[hyper.Y] > edit.Ceiling {
			return fmt.Errorf("what it places reaches y = %.0f, and the limit is %d", shape.High[hyper.Y], edit.Ceiling)
		}
		_ = openTerrain(w)
		w.Source, w.Focus = &dressed{w.Terrain, shape, blocks}, new(scene.First.Region())
		return nil
	}
	if slices.Min(sides[:]) <= 0 {
		return errors.New("its shape is empty")
	}
	if w.Resolution > 0 {
		scale := float64(w.Resolution) / slices.Max(sides[:])
		shape = shape.Place(solid.Identity, scale, shape.Low.Add(shape.High).Scale(-scale/2))
	}
	bounds := shape.Region()
	longest := slices.Max(new(bounds.Size())[:])
	if longest > maxScene || max(-bounds.Min[hyper.Y], bounds.Max[hyper.Y]) > maxScene {
		return fmt.Errorf("its shape spans %v to %v; the limit is %d cells a side, and as far from y = 0, so scale it or give --resolution", bounds.Min, bounds.Max, maxScene)
	}
	w.About = fmt.Sprintf("%s, %d cells across", Identity(w.Name), longest)
	w.setObject(shape.Stamp, bounds, blocks, radiusOf(shape.Stamp, bounds))
	return nil
}

func runScene(f io.Reader, seed uint32) (*luascene.Scene, error) {
	var text strings.Builder
	lines := parse.Lines(f)
	lines.Buffer(nil, 2*luascene.MaxBytes)
	for lines.Scan() {
		text.WriteString(lines.Text() + "\n")
	}
	if err := lines.Err(); err != nil {
		return nil, err
	}
	return luascene.Run(text.String(), seed)
}

// radiusOf returns the reach of a shape's surface from the middle of its bounds, so that it can fill the picture.
func radiusOf(paint painter, bounds hyper.Region) float64 {
	half := bounds.Size().Vec().Scale(0.5)
	return min(reachOf((&object{paint: paint, bounds: bounds}).specks(bounds.Min.Corner().Add(half))), half.Len())
}

// reachOf returns about how far a surface goes from its specks' centre, or 0 if they are too few to tell.
func reachOf(specks []hyper.Vec) (radius float64) {
	for i := 0; len(specks) > 200 && i < len(specks); i++ {
		radius = max(radius, 1.08*specks[i].Len()+1)
	}
	return radius
}

// dressed is the terrain with a scene's shapes in it.
type dressed struct {
	hyper.Source
	shape  *solid.Node
	blocks *block.Palette
}

func (d *dressed) Blocks() *block.Palette { return d.blocks }

func (d *dressed) Heights() (low, high int64) {
	low, high = d.Source.Heights()
	return low, max(high, d.shape.Region().Max[hyper.Y])
}

func (d *dressed) Fill(columns []hyper.Column) {
	d.Source.Fill(columns)
	// The bedrock stays.
	bounds := d.shape.Region()
	bounds.Min[hyper.Y] = max(bounds.Min[hyper.Y], edit.Floor)
	var parts []hyper.Column
	for _, col := range columns {
		if part, ok := within(col, &bounds); ok {
			parts = append(parts, part)
		}
	}
	if len(parts) > 0 {
		d.shape.Stamp(parts)
	}
}
