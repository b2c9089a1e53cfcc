package volume

import (
	"fmt"
	"math"
	"runtime/debug"
	"slices"

	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/voxel/block"
)

// Threshold says which values are solid: those in the interval, or with Abs, those whose sizes are.
type Threshold struct {
	config.Interval
	Abs bool
}

// Above returns the threshold above which all is solid.
func Above(low float64) Threshold {
	return Threshold{Interval: config.Interval{Low: low, High: math.Inf(1)}}
}

// Holds reports whether a value is solid. NaN is not.
func (t Threshold) Holds(value float64) bool {
	if t.Abs {
		value = math.Abs(value)
	}
	return value > t.Low && value <= t.High
}

// String names the setting that gives the threshold, with its value.
func (t Threshold) String() string {
	if t.Abs {
		return fmt.Sprint(config.ThresholdAbs.Name, " ", t.Interval)
	}
	return fmt.Sprint(config.Threshold.Name, " ", t.Interval)
}

// Survey is what an array's numbers are, and how to show them.
type Survey struct {
	Values config.ValueKind
	// Low and High are the range of the colour map.
	Low, High float64
	// Threshold is what is solid unless the user says otherwise.
	Threshold Threshold
	// Labels are those that the array holds, in order, without the background.
	Labels []Number
	// Partial is set if there are too many labels to count, so that Labels has only some.
	Partial bool

	// rounds is set if every element stands for the whole number that it nearly is.
	rounds bool
}

// Survey looks at the array. Unless values says what they are, it guesses. If the file changes meanwhile the survey
// means nothing, and Err says so.
func (a *Array) Survey(values config.ValueKind) Survey {
	defer a.recoverFault(debug.SetPanicOnFault(true))
	s := a.sample()
	if values == config.Guessed {
		values = a.values
	}
	switch values {
	case config.Labels:
		return s.asLabels()
	case config.Blocks:
		return s.fromSampleAlone(config.Blocks)
	case config.Guessed:
		if survey, ok := s.guessLabels(); ok {
			return survey
		}
	}
	survey := s.surveyOfContinuous()
	survey.Threshold = s.keepingSolid(survey.Threshold)
	return survey
}

// newSurvey returns a survey in which all above 0 is solid.
func (s *sample) newSurvey(kind config.ValueKind) Survey {
	survey := Survey{Values: kind, Threshold: Above(0)}
	survey.Low, survey.High = s.values.colourRange()
	return survey
}

// labelNumber returns which colour a label has: its own number if those are small, and otherwise its rank.
func (s *Survey) labelNumber(label Number) int {
	n := len(s.Labels)
	if n > 0 && max(s.Labels[n-1].Value, -s.Labels[0].Value) > block.Labels {
		if rank, found := slices.BinarySearchFunc(s.Labels, label, Number.Compare); found {
			return rank
		}
	}
	return int(math.Mod(min(max(label.Value, -1e15), 1e15)-1, block.Labels)) + int(label.rest)
}

// Format writes a value with as many digits as tell it from others in the range.
func (s *Survey) Format(v float64) string {
	width := s.High - s.Low
	if width > 0 && isFinite(width) {
		v = Round(v, width/10)
	}
	return fmt.Sprintf("%.12g", v+0)
}
