package catalog

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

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

func (s *sampled) Err() error { return s.volume.Array.Err() }

func (s *sampled) Close() { s.volume.Array.Close() }

func (s *sampled) With(settings config.Values) (Source, error) {
	return s.Resurveyed(s.volume.Survey, settings)
}

func (s *sampled) Resurveyed(survey volume.Survey, settings config.Values) (Source, error) {
	origin := s.origin
	origin.Settings = settings
	return newSampled(origin, s.volume.Array, survey)
}

func openVolume(read volume.Format) opener {
	return single(func(o Origin, f *os.File, size int64) (Source, error) {
		a, err := read(f, size, config.Array.Get(o.Settings))
		return fromArray(o, a, err)
	})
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
		src, err = newSampled(o, a, a.Survey(config.ValuesAre.Get(o.Settings)))
		err = cmp.Or(a.Err(), err)
	}
	if err != nil && a != nil {
		a.Close()
	}
	return src, err
}

func newSampled(o Origin, a *volume.Array, survey volume.Survey) (Source, error) {
	layout, err := layoutOf(a, o.Settings)
	if err != nil {
		return nil, err
	}
	threshold := thresholdOf(o.Settings, survey.Threshold)
	v, err := volume.New(a, layout, survey, threshold)
	if err != nil {
		return nil, err
	}
	o.Settings = withThreshold(o.Settings, threshold)
	o.Settings = config.ValuesAre.With(o.Settings, survey.Values)
	shape := strings.ReplaceAll(strings.Trim(fmt.Sprint(a.Shape[:a.Rank]), "[]"), " ", "x")
	o.About = fmt.Sprintf("%s, %s: %s; %v", Identity(o.Name()), shape, describeValues(&survey), threshold)

	subject := subjectOf(v.Region, v.Region.Size().Vec().Len()/2+0.5)
	// The first cut is through the middle of a layer, not between two.
	subject.Centre[hyper.W] = subject.Centre.Cell().Centre()[hyper.W]
	f := form{paint: v.Paint, field: v.Field(), finest: contour.FinestFor(v.Region, slices.Min(layout.Spacing[:]))}
	s := &sampled{newObject(o, f, subject, &block.Table), v}
	// A scan is mostly air at its corners. The surface is only sampled, so the frame never closes in very far.
	if reach := reachOf(s.Specks()); reach > 0 {
		s.subject.Bare = min(max(subject.Radius-reach, 0), 0.4*subject.Radius)
	}
	return s, nil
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
	return fmt.Sprintf("values from about %s to %s", survey.Format(survey.Low), survey.Format(survey.High))
}
