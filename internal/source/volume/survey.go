package volume

import (
	"cmp"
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
	// Partial is set if there are too many labels to count, or too many chunks to search, so that Labels has only some.
	Partial bool

	// rounds is set if every element stands for the whole number that it nearly is.
	rounds bool
	// recoloured has the colours of the labels that touch others, if there are more labels than colours.
	recoloured map[Number]uint8
	// sampled are the values that were looked at.
	sampled histogram
}

// Survey looks at the array. Unless values says what they are, it guesses. If the file changes meanwhile the survey
// means nothing, and Err says so.
func (a *Array) Survey(values config.ValueKind) Survey {
	defer a.recoverFault(debug.SetPanicOnFault(true))
	s := cmp.Or(a.excerpt, a).sample()
	s.isExcerpt = a.excerpt != nil
	survey := s.survey(cmp.Or(values, a.values))
	survey.sampled = s.values.thinned()
	switch {
	case a.excerpt != nil:
		// The rest of the array may have other labels, or numbers that are not whole.
		survey.Partial, survey.rounds = true, false
	case survey.Values == config.Labels && (survey.Partial || len(survey.Labels) > block.Labels):
		survey.recolour(a)
	}
	return survey
}

func (s *sample) survey(values config.ValueKind) Survey {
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

// number returns what the bits of an element of the array stand for.
func (s *Survey) number(a *Array, bits uint64) Number {
	n := a.number(bits)
	if s.rounds {
		return n.rounded()
	}
	return n
}

// labelNumber returns which colour a label has: its own number if those are small, and otherwise its rank.
func (s *Survey) labelNumber(label Number) int {
	if colour, found := s.recoloured[label]; found {
		return int(colour)
	}
	n := len(s.Labels)
	if n > 0 && max(s.Labels[n-1].Value, -s.Labels[0].Value) > block.Labels {
		if rank, found := slices.BinarySearchFunc(s.Labels, label, Number.Compare); found {
			return rank
		}
	}
	return int(math.Mod(min(max(label.Value, -1e15), 1e15)-1, block.Labels)) + int(label.rest)
}

// FormatValue writes a value with as many digits as tell it from others in a range.
func FormatValue(v float64, among config.Interval) string {
	width := among.High - among.Low
	if width > 0 && isFinite(width) {
		v = Round(v, width/10)
	}
	return fmt.Sprintf("%.12g", v+0)
}

// Histogram counts the values that were looked at in each of some equal parts of a range.
func (s *Survey) Histogram(r config.Interval, counts []float64) {
	clear(counts)
	width := (r.High - r.Low) / float64(len(counts))
	inside := s.sampled.within(math.Nextafter(r.Low, math.Inf(-1)), r.High)
	for i, t := range inside {
		if !(width > 0) || !isFinite(width) {
			return
		}
		// Values in even steps, such as whole numbers, are spread over their step, or they would leave a comb.
		from, to := t.value, t.value
		if i > 0 && i+1 < len(inside) && t.value-inside[i-1].value == inside[i+1].value-t.value {
			from, to = (inside[i-1].value+t.value)/2, (t.value+inside[i+1].value)/2
		}
		first, last := (from-r.Low)/width, (to-r.Low)/width
		for part := max(int(first), 0); part <= int(last); part++ {
			share := 1.0
			if last > first {
				share = (min(last, float64(part+1)) - max(first, float64(part))) / (last - first)
			}
			counts[min(part, len(counts)-1)] += share * t.count
		}
	}
}
