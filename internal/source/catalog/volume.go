package catalog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/source/volume"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/internal/voxel/contour"
	"github.com/hypercut/hypercut/slice"
)

// sampled is an object that keeps the volume that it was made from.
type sampled struct {
	*object
	volume *volume.Volume
}

func (s *sampled) Volume() *volume.Volume { return s.volume }

func (s *sampled) MillimetresPerCell() (float64, bool) { return s.volume.MillimetresPerCell() }

func (s *sampled) SearchLabels(cut slice.Cut) *volume.LabelSearch {
	return s.volume.SearchLabels(cut, s.cutaway)
}

func (s *sampled) CurveIn(ctx context.Context, cut slice.Cut, steps int) (*contour.Shape, error) {
	if !s.volume.Array.IsChunked() {
		return s.Curve(), nil
	}
	field, err := s.volume.FieldIn(ctx, cut, steps*steps*steps)
	return s.shapeOf(field), err
}

func (s *sampled) Err() error { return s.volume.Array.Err() }

func (s *sampled) Close() { s.volume.Array.Close() }

func (s *sampled) With(settings config.Values) (Source, error) {
	origin := s.origin
	origin.Settings = settings
	next, err := newSampled(origin, s.volume.Array, s.volume.Survey)
	if err != nil {
		return nil, err
	}
	next.subject = s.subject
	return next, nil
}

func (s *sampled) Resurveyed(survey volume.Survey, settings config.Values) (Source, error) {
	origin := s.origin
	origin.Settings = settings
	return firstSampled(origin, s.volume.Array, survey)
}

func choiceOf(o Origin) volume.Choice {
	c := volume.Choice{Array: config.Array.Get(o.Settings), Values: config.ValuesAre.Get(o.Settings), CacheBytes: o.cacheBytes}
	c.Channel, c.HasChannel = config.Channel.Lookup(o.Settings)
	return c
}

func openVolume(read volume.Format) opener {
	return func(o Origin, all files) (Source, error) {
		a, err := read(all[0].File, all[0].size, choiceOf(o))
		return fromArray(o, a, err)
	}
}

func openZarr(o Origin) (Source, error) {
	a, err := volume.Zarr(o.Name(), choiceOf(o))
	return fromArray(o, a, err)
}

func openPair(o Origin, pair files) (Source, error) {
	header, data := pair[0], pair[1]
	a, err := volume.NIfTIPair(header.File, header.size, data.File, data.size)
	return fromArray(o, a, err)
}

// fromArray makes a source of what a reader returned. If either fails, it closes the array.
func fromArray(o Origin, a *volume.Array, err error) (Source, error) {
	var src Source
	if err == nil {
		err = a.CheckChannel(config.Channel.Get(o.Settings))
	}
	if err == nil {
		if a.Sum != nil {
			o.Sum = a.Sum
		}
		src, err = firstSampled(o, a, a.Survey(config.ValuesAre.Get(o.Settings)))
		err = cmp.Or(a.Err(), err)
	}
	if err != nil && a != nil {
		a.Close()
	}
	return src, err
}

// firstSampled is newSampled with the work that need not be done again for another threshold or other colours.
func firstSampled(o Origin, a *volume.Array, survey volume.Survey) (Source, error) {
	s, err := newSampled(o, a, survey)
	if err != nil {
		return nil, err
	}
	// A scan is mostly air at its corners. The surface is only sampled, so the frame never closes in very far.
	if radius, reach := s.subject.Radius, reachOf(s.Specks()); reach > 0 {
		s.subject.Bare = min(max(radius-reach, 0), 0.4*radius)
	}
	return s, nil
}

func newSampled(o Origin, a *volume.Array, survey volume.Survey) (*sampled, error) {
	layout, err := layoutOf(a, o.Settings)
	if err != nil {
		return nil, err
	}
	style, err := styleOf(o.Settings, &survey)
	if err != nil {
		return nil, err
	}
	v, err := volume.New(a, layout, survey, style)
	if err != nil {
		return nil, err
	}
	o.Settings = withThreshold(o.Settings, style.Threshold)
	o.Settings = config.ValuesAre.With(o.Settings, survey.Values)
	shape := strings.ReplaceAll(strings.Trim(fmt.Sprint(a.Shape[:a.Rank]), "[]"), " ", "x")
	if a.Channels > 0 {
		shape += fmt.Sprintf(", --channel %d of 0 to %d", config.Channel.Get(o.Settings), a.Channels-1)
	}
	o.About = fmt.Sprintf("%s, %s: %s; %v", Identity(o.Name()), shape, describeValues(&survey), style.Threshold)

	subject := subjectOf(v.Region, v.Region.Size().Vec().Len()/2+0.5)
	// The first cut is through the middle of a layer, not between two.
	subject.Centre[hyper.W] = subject.Centre.Cell().Centre()[hyper.W]
	f := form{paint: v.Paint, field: v.Field(), finest: contour.FinestFor(v.Region, slices.Min(layout.Spacing[:]))}
	s := &sampled{newObject(o, f, subject, block.WithLevels(style.Map)), v}
	if a.IsChunked() {
		s.specks = sync.OnceValue(s.edgeSpecks)
	}
	return s, nil
}

// styleOf returns the one that some settings give to the values of a survey.
func styleOf(settings config.Values, survey *volume.Survey) (volume.Style, error) {
	style := survey.Style(thresholdOf(settings, survey.Threshold))
	style.Map = config.Colormap.Get(settings)
	if r := config.Range.Get(settings); r != (config.Interval{}) {
		style.Range = r
	} else if reach := max(-survey.Low, survey.High); style.Map.IsDiverging() && survey.Low < 0 && survey.High > 0 {
		style.Range = config.Interval{Low: -reach, High: reach}
	}
	text := config.Label.Get(settings)
	if text == "" {
		return style, nil
	}
	style.Picked = new(volume.NumberOf(text))
	if survey.Values == config.Continuous {
		return style, errors.New("its values are continuous, so --label picks nothing; --values labels says that they are labels")
	}
	if _, found := slices.BinarySearchFunc(survey.Labels, *style.Picked, volume.Number.Compare); !found && !survey.Partial {
		return style, fmt.Errorf("it has no label %s", text)
	}
	return style, nil
}

// thresholdOf returns the threshold that some settings give, or else the automatic one.
func thresholdOf(settings config.Values, automatic volume.Threshold) volume.Threshold {
	if size, given := config.ThresholdAbs.Lookup(settings); given {
		t := volume.Above(size)
		t.Abs = true
		return t
	}
	if interval := config.Threshold.Get(settings); interval != (config.Interval{}) {
		return volume.Threshold{Interval: interval}
	}
	return automatic
}

// withThreshold returns some settings with the one that gives a threshold, and without the other.
func withThreshold(settings config.Values, t volume.Threshold) config.Values {
	if t.Abs {
		return config.ThresholdAbs.With(settings.Without(config.Threshold), t.Low)
	}
	return config.Threshold.With(settings.Without(config.ThresholdAbs), t.Interval)
}

// layoutOf returns an array's own layout, with what some settings say of it.
func layoutOf(a *volume.Array, settings config.Values) (volume.Layout, error) {
	layout := a.Layout
	if order, given := config.Axes.Lookup(settings); given {
		if len(order) < a.Rank {
			return layout, fmt.Errorf("it has %d dimensions, and --axes names %d", a.Rank, len(order))
		}
		layout = volume.Upright
		// The fourth axis is the one that the first three leave.
		layout.Axes[3] = hyper.X + hyper.Y + hyper.Z + hyper.W
		for i, letter := range order[:3] {
			layout.Axes[i] = strings.IndexRune("xyzw", letter)
			layout.Axes[3] -= layout.Axes[i]
		}
	}
	copy(layout.Spacing[:], config.Spacing.Get(settings))
	return layout, nil
}

func describeValues(survey *volume.Survey) string {
	switch survey.Values {
	case config.Labels:
		if survey.Partial {
			return fmt.Sprint("at least ", len(survey.Labels), " labels")
		}
		if len(survey.Labels) == 1 {
			return "1 label"
		}
		return fmt.Sprint(len(survey.Labels), " labels")
	case config.Blocks:
		return "blocks"
	}
	all := config.Interval{Low: survey.Low, High: survey.High}
	return fmt.Sprintf("values from about %s to %s", volume.FormatValue(all.Low, all), volume.FormatValue(all.High, all))
}
