package volume

import "math"

// stepAt returns the distance between the array's floats about a value. It reports false if the array's values are
// compared as 64-bit floats, as NumPy compares integers, and nibabel's scaled numbers.
func (a *Array) stepAt(v float64) (float64, bool) {
	if a.element.Kind != 'f' || a.element.Size == 8 || a.isScaled() || !isFinite(v) {
		return 0, false
	}
	digits, leastExponent := 24, -149
	if a.element.Size == 2 {
		digits, leastExponent = 11, -24
	}
	_, exponent := math.Frexp(v)
	return math.Ldexp(1, max(exponent-digits, leastExponent)), true
}

// nearest returns a limit in the array's own precision, so that an element that was stored as 0.1 is not above 0.1.
func (a *Array) nearest(limit float64) float64 {
	step, narrow := a.stepAt(limit)
	if !narrow {
		return limit
	}
	nearest := math.RoundToEven(limit/step) * step
	// The least amount below a value is how the automatic threshold takes that value in.
	if math.Nextafter(limit, math.Inf(1)) == nearest {
		return limit
	}
	return nearest
}

// inOwnPrecision returns a threshold as the array's elements are compared with it.
func (a *Array) inOwnPrecision(t Threshold) Threshold {
	t.Low = a.nearest(t.Low)
	t.High = a.nearest(t.High)
	return t
}

// keepingSolid lowers a chosen threshold that would otherwise be rounded up to a value which it was to make solid.
func (s *sample) keepingSolid(t Threshold) Threshold {
	nearest := s.nearest(t.Low)
	isHeld := s.values.countOf(nearest) > 0 || t.Abs && s.values.countOf(-nearest) > 0
	if nearest > t.Low && isHeld {
		step, _ := s.stepAt(t.Low)
		t.Low = math.Floor(t.Low/step) * step
	}
	return t
}
