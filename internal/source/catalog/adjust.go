package catalog

import (
	"errors"
	"math"

	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/source/volume"
)

// cutaways are the shares that NextCutaway goes through, before it starts again from none.
var cutaways = [...]float64{0.5, 0.625, 0.75}

// NextCutaway returns an object with more of its corner taken away, or whole again after the most.
func NextCutaway(src Source) (Source, error) {
	object, ok := src.(Object)
	if !ok {
		return nil, errors.New("only an object has a cutaway")
	}
	settings := src.Origin().Settings.Without(config.CutawayPlane)
	for _, share := range cutaways {
		if share > config.Cutaway.Get(settings) {
			return object.With(config.Cutaway.With(settings, share))
		}
	}
	return object.With(settings.Without(config.Cutaway))
}

// StepThreshold returns a volume with its threshold moved by some fiftieths of its range, or by some labels.
func StepThreshold(src Source, steps float64) (Source, error) {
	s, ok := src.(*sampled)
	if !ok {
		return nil, errors.New("only a volume has a threshold")
	}
	t, survey := s.volume.Threshold, &s.volume.Survey
	width := s.volume.Range.High - s.volume.Range.Low
	if survey.Values == config.Continuous && width > 0 && !math.IsInf(width, 0) {
		t.Low = volume.Round(t.Low+steps*width/50, width)
	} else {
		t.Low += steps
	}
	if t.Low >= t.High {
		return nil, errors.New("the threshold's lower end would pass its upper end")
	}
	if t.Abs && t.Low < 0 {
		if s.volume.Threshold.Low == 0 {
			return nil, errors.New("a threshold of size goes no lower than 0")
		}
		t.Low = 0
	}
	return s.With(withThreshold(s.origin.Settings, t))
}

// StepRange returns a volume's range with its ends moved by some twentieths of its width.
func StepRange(v *volume.Volume, low, high float64) (config.Interval, error) {
	r := v.Range
	width := r.High - r.Low
	r = config.Interval{Low: volume.Round(r.Low+low*width/20, width), High: volume.Round(r.High+high*width/20, width)}
	if config.Range.Check(r) != nil || r.Low >= r.High {
		return r, errors.New("the range can go no farther; the command range sets it")
	}
	return r, nil
}

// StepPlane returns a volume's cutaway plane moved in by some steps, each of which is a fiftieth of the way, or a cell if that is
// more. With no steps it is from the next side, or half way in if there was none.
func StepPlane(src Sampled, steps float64) config.Portion {
	portion := config.CutawayPlane.Get(src.Origin().Settings)
	switch {
	case steps == 0 && portion.Share == 0:
		return config.Portion{Side: portion.Side, Share: 0.5}
	case steps == 0:
		return config.Portion{Side: (portion.Side + 1) % config.Sides, Share: portion.Share}
	}
	axis, _ := portion.Side.Axis()
	count := min(float64(src.Subject().Bounds.Size()[axis]), 50)
	portion.Share = math.Round(1e4*min(max(math.Round(portion.Share*count)+steps, 0), count)/count) / 1e4
	return portion
}
