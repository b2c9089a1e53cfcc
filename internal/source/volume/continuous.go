package volume

import (
	"math"
	"slices"

	"github.com/hypercut/hypercut/internal/base/config"
)

// backgroundShare is what is left out at each end to find the range of a background.
const backgroundShare = 0.05

// measurements are the values of an array that is continuous, less its padding.
type measurements struct {
	*sample
	values histogram
	// Values that are at most floor, or above ceiling, are padding.
	floor, ceiling float64
	// noisy is set if the background is noise, and constant if nearly all the array is one value.
	noisy, constant bool
	// rare is what one element counts for among the rarest values: less than 1 if all the array was searched for them.
	rare float64
}

// surveyOfContinuous chooses the colours and the threshold that show the subject.
func (s *sample) surveyOfContinuous() Survey {
	m := s.withoutPadding()
	if survey, ok := m.spotsAmongCounts(); ok {
		return survey
	}
	if survey, ok := m.spotsWithinZeros(); ok {
		return survey
	}
	m.findRareValues()
	if survey, ok := m.signed(); ok {
		return survey
	}
	survey, _ := m.surveyOf(m.values)
	return survey
}

// spotsWithinZeros returns the survey of noise with bright spots that has been padded with zeros. Otherwise zeros
// around something are its background.
func (m measurements) spotsWithinZeros() (Survey, bool) {
	if m.values.least() != 0 || len(m.values) < 3 {
		return Survey{}, false
	}
	m.floor = 0
	m.values = m.values[1:]
	if low, high := m.values.middle(backgroundShare); low < high-low || !m.isNoise(low, high) {
		return Survey{}, false
	}
	m.findRareValues()
	return m.surveyOf(m.values)
}

// findRareValues searches the whole array if the sample shows only a background, which is constant or is noise.
func (m *measurements) findRareValues() {
	if low, high := m.values.middle(0.005); low == high {
		m.countOutside(low, high)
		m.balance(low)
		m.constant = true
		return
	}
	low, high := m.values.middle(backgroundShare)
	m.noisy = m.isNoise(low, high)
	if m.noisy && !m.values.hasTwoClasses() {
		margin := 0.75 * (high - low)
		m.countOutside(low-margin, high+margin)
	}
}

// countOutside replaces what the sample has outside a range with what the array has. If that is too many different
// values to count, the sample has enough of them.
func (m *measurements) countOutside(low, high float64) {
	if m.share == 1 {
		return
	}
	numbers, counts, ok := census{
		judge: func(n Number) (Number, verdict) {
			if n.Value >= low && n.Value <= high || n.Value <= m.floor || n.Value > m.ceiling {
				return n, ignored
			}
			return n, counted
		},
		ignores: func(least, greatest float64) bool { return least >= low && greatest <= high },
	}.take(m.Array)
	if !ok {
		return
	}
	var outside histogram
	for _, n := range numbers {
		outside = outside.add(tally{n.Value, float64(counts[n]) * m.share})
	}
	below, above := outside.split(low)
	m.values = slices.Concat(below, m.values.within(math.Nextafter(low, math.Inf(-1)), high), above)
	m.rare = m.share
}

// balance makes a constant background count for as much as all the other values, which it would drown.
func (m *measurements) balance(background float64) {
	m.values = slices.Clone(m.values)
	at := slices.IndexFunc(m.values, func(t tally) bool { return t.value == background })
	m.values[at].count = 0
	m.values[at].count = m.values.total() + m.rare
}

// surveyOf returns the survey of some values, and whether their subject is spots.
func (m *measurements) surveyOf(values histogram) (survey Survey, spotted bool) {
	survey = Survey{Values: config.Continuous}
	survey.Threshold.High = m.ceiling
	survey.Low, survey.High = values.colourRange()
	survey.Threshold.Low, _ = values.otsu()
	if m.constant {
		survey.Threshold.Low = min(survey.Threshold.Low, aboveGap(values, m.background, (survey.High-survey.Low)/100))
		return survey, false
	}
	threshold, spotted := m.spotThreshold(values)
	if spotted {
		_, spots := values.split(threshold)
		_, survey.High = spots.middle(0.001)
		survey.Threshold.Low = threshold
	}
	return survey, spotted
}

// aboveGap returns the middle of the gap above a background, so that all the rest is solid. It returns infinity if
// the values fade into the background with no gap of some width.
func aboveGap(values histogram, background, width float64) float64 {
	_, rest := values.split(background)
	if len(rest) == 0 || !(rest.least()-background > width) {
		return math.Inf(1)
	}
	return Round((background+rest.least())/2, rest.least()-background)
}

// spotThreshold returns a value between a featureless background and a few elements that are far brighter.
func (m *measurements) spotThreshold(values histogram) (float64, bool) {
	const fewestSpots, largestShare, mostSteps = 4, 0.01, 50
	low, high := values.middle(backgroundShare)
	step := (high - low) / 2
	if len(values.within(low, high)) == 1 {
		// No step may fit between two levels.
		step *= 2
	}
	if step == 0 || !isFinite(step) {
		return 0, false
	}
	// The fence starts 5.8 deviations up a bell curve, and rises until what is above it is not the background's tail.
	fence := high + 2.5*step
	band := func(top float64) float64 { return values.within(top-step, top).total() }
	background, spots := values.split(fence)
	for range mostSteps {
		if spots.total() > 2*band(fence) && (band(fence+step) == 0 || band(fence+step) >= band(fence)/2) {
			break
		}
		fence += step
		background, spots = values.split(fence)
	}
	count, all := spots.total(), values.total()
	if count < (fewestSpots-0.5)*m.rare || count > largestShare*all || count <= 2*band(fence) || background.hasTwoClasses() {
		return 0, false
	}
	// A background that is not noise may be the subject, and then a few hot elements are a fault in it.
	if !m.noisy && (count < 1e-4*all || spots.median() < high+10*step) {
		return 0, false
	}
	return Round((fence+spots.least())/2, step), true
}

// signed returns the survey of a map whose background is about 0, and whose subject is negative at least in part.
func (m *measurements) signed() (Survey, bool) {
	if m.values.least() >= 0 || m.background != 0 || isFinite(m.floor) || isFinite(m.ceiling) {
		return Survey{}, false
	}
	sizes := m.values.sizes()
	survey, _ := m.surveyOf(sizes)
	threshold := survey.Threshold.Low
	// A map that has been thresholded has nothing between its zeros and its subject, all of which is wanted.
	if sizes.least() == 0 && sizes[0].count >= sizes.total()/2 {
		threshold = min(threshold, aboveGap(sizes, 0, survey.High/20))
	}
	negative, _ := m.values.split(-threshold)
	_, subject := sizes.split(threshold)
	isSolid := func(v float64) bool { return math.Abs(v) > threshold }
	if math.Abs(m.values.median()) > threshold/4 || negative.total() < 0.005*subject.total() || m.cornerShare(isSolid) > 0.5 {
		return Survey{}, false
	}
	if len(negative) == 1 && m.fillsACorner(negative.least()) {
		return Survey{}, false
	}
	survey.Threshold = Threshold{config.Interval{Low: threshold, High: math.Inf(1)}, true}
	survey.Low = max(m.values.least(), -survey.High)
	survey.High = min(m.values.greatest(), survey.High)
	return survey, len(negative) > 0
}
