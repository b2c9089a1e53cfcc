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
	settings := src.Origin().Settings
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
	width := survey.High - survey.Low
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
