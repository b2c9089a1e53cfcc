package volume

import (
	"math"
	"slices"

	"github.com/hypercut/hypercut/internal/base/config"
)

// fewLabels is as many whole values as are taken for labels however they lie.
const fewLabels = 64

// enoughPairs is as many pairs of neighbours as settle whether values lie in patches.
const enoughPairs = 2000

// neighbours counts the pairs that are the same, that differ by 1, and that differ by more.
type neighbours struct{ same, near, far int }

func (n *neighbours) add(a, b float64) {
	switch math.Abs(math.Round(a) - math.Round(b)) {
	case 0:
		n.same++
	case 1:
		n.near++
	default:
		n.far++
	}
}

func (n *neighbours) differing() int { return n.near + n.far }

// liesInPatches reports whether whole values lie in even patches that do not form a slope, as labels do, and how many
// pairs of neighbours say so.
func (s *sample) liesInPatches(places []int) (patches bool, pairs int) {
	var all neighbours
	var byAxis [4]neighbours
	s.eachPair(places, func(a, b float64, axis int) {
		all.add(a, b)
		byAxis[axis].add(a, b)
	})
	rows := byAxis[s.fastestAxis()]
	// Slices or frames may each be numbered afresh.
	alongRows := rows.same > 2*rows.differing() && rows.far > rows.near
	mostlySame := 2*all.same >= 3*all.differing() && all.far >= all.near
	// Tiles that are numbered row by row rise as a slope does, but are even along every axis.
	tiled := !slices.ContainsFunc(byAxis[:], func(n neighbours) bool { return n.same < n.differing() })
	return alongRows || mostlySame && (rows.far >= rows.near || tiled), all.same + all.differing()
}

// wholeValues returns the sample with its values rounded, or nil if one of them is not nearly whole.
func (s *sample) wholeValues() (whole histogram) {
	tolerance := s.wholeTolerance()
	exact := true
	for _, t := range s.values {
		if !isNearlyWhole(t.value, tolerance) {
			return nil
		}
		exact = exact && t.value == math.Round(t.value)
		whole = whole.add(tally{math.Round(t.value), t.count})
	}
	// Values that vary only in their small digits are measurements.
	if !exact && len(whole) == 1 && len(s.values) > fewLabels {
		return nil
	}
	return whole
}

// countWhole counts every number of the array as the whole one that it nearly is. It reports false if one is not.
func (s *sample) countWhole() ([]Number, map[Number]int, bool) {
	tolerance := s.wholeTolerance()
	numbers, counts, ok := census{judge: func(n Number) (Number, verdict) {
		if !isNearlyWhole(n.Value, tolerance) {
			return n, abandoned
		}
		return n.rounded(), counted
	}}.take(s.Array)
	// With nothing else in the array, what is nearly 0 is a measurement, and not a background.
	onlyZeros := len(numbers) == 1 && numbers[0].Value == 0
	return numbers, counts, ok && !onlyZeros
}

// guessLabels returns the survey of an array whose numbers look like labels.
func (s *sample) guessLabels() (Survey, bool) {
	whole := s.wholeValues()
	if whole == nil {
		return Survey{}, false
	}
	if _, spotted := s.withoutPadding().spotsAmongCounts(); spotted {
		return Survey{}, false
	}
	patches, pairs := s.liesInPatches(s.places)
	settled := pairs >= enoughPairs || s.share == 1 && len(s.places) == s.count()
	// Identifiers are the only use of integers that floats cannot hold.
	wide := s.element.Kind != 'f' && !s.isScaled() && max(-whole.least(), whole.greatest()) > maxExact
	if !wide && settled && !patches && (len(whole) > fewLabels || s.isExcerpt || s.looksLikeSpots(whole)) {
		return Survey{}, false
	}
	numbers, counts, ok := s.countWhole()
	if !ok || !wide && isSigned(numbers) {
		return Survey{}, false
	}
	if !wide && len(numbers) > fewLabels {
		if !settled {
			patches, _ = s.liesInPatches(s.foregroundPlaces())
		}
		if !patches {
			return Survey{}, false
		}
	}
	return s.surveyOfLabels(numbers, counts), true
}

// looksLikeSpots reports whether some whole values are counts of noise, with a few far brighter ones or a camera's offset.
func (s *sample) looksLikeSpots(whole histogram) bool {
	const fewestLevels = 8
	low, high := whole.middle(backgroundShare)
	if len(whole) < fewestLevels || !s.isNoise(low, high) {
		return false
	}
	// Noise has tails, and labels that are scattered evenly have none.
	noise := whole.within(math.Inf(-1), 2*high-low)
	if noise[len(noise)-1].count > noise.commonest().count/10 {
		return false
	}
	return noise.least() > 1 || s.surveyOfContinuous().Threshold.Low > noise.greatest()
}

// isSigned reports whether whole numbers measure something on both sides of 0. Labels have at most one negative
// number, which marks what is not labelled: -1, or one that is far larger than they are.
func isSigned(numbers []Number) bool {
	if len(numbers) < 2 || numbers[0].Value >= 0 {
		return false
	}
	size, greatest := -numbers[0].Value, numbers[len(numbers)-1].Value
	isMark := greatest > 0 && (size > 2*greatest || size == 1 && (greatest > 1 || numbers[1].Value != 0))
	return numbers[1].Value < 0 || !isMark
}

// asLabels returns the survey of an array that is said to hold labels, whatever its numbers are.
func (s *sample) asLabels() Survey {
	if numbers, counts, ok := s.countWhole(); ok {
		return s.surveyOfLabels(numbers, counts)
	}
	numbers, _, ok := census{judge: func(n Number) (Number, verdict) { return n, counted }}.take(s.Array)
	if !ok {
		survey := s.fromSampleAlone(config.Labels)
		survey.Partial = true
		return survey
	}
	survey := s.newSurvey(config.Labels)
	survey.Labels = slices.DeleteFunc(numbers, func(n Number) bool { return n.Value <= 0 })
	return survey
}

// fromSampleAlone returns a survey that has only the labels of the sample.
func (s *sample) fromSampleAlone(kind config.ValueKind) Survey {
	survey := s.newSurvey(kind)
	for _, t := range s.values.within(0, math.Inf(1)) {
		survey.Labels = append(survey.Labels, Number{Value: t.value})
	}
	return survey
}

// surveyOfLabels returns the survey of an array of some nearly whole numbers.
func (s *sample) surveyOfLabels(numbers []Number, counts map[Number]int) Survey {
	survey := s.newSurvey(config.Labels)
	survey.rounds = true
	if len(numbers) > 1 {
		least := numbers[0]
		// Identifiers of 64 bits often overflow into the sign.
		survey.Threshold.Abs = least.Value < -maxExact && numbers[1].Value < 0
		// A least value that is nearly everywhere is a background, though it is not 0.
		if least.Value > 1 && least.Value < maxExact && float64(counts[least]) > (1-backgroundShare)*float64(s.count()) {
			survey.Threshold.Low = least.Value
		}
	}
	survey.Labels = slices.DeleteFunc(numbers, func(n Number) bool { return n.Value == 0 || n.Value < 0 && !survey.Threshold.Abs })
	return survey
}
