package lua51

import "math"

// Go's powers and logarithms can be a few last places out, so that log10(1000) is under 3 and its floor is 2.
// C's are all but always the nearest number. The functions here get there by working in twice the precision.

// wide is a number with about 106 bits: the sum of high and a much smaller low.
type wide struct{ high, low float64 }

var (
	ln2      = wide{math.Ln2, math.Ln2 - 0x1.62e42fefa39efp-1}
	log10OfE = wide{math.Log10E, math.Log10E - 0x1.bcb7b1526e50ep-2}
	third    = wide{1.0 / 3, 1.0/3 - 0x1.5555555555555p-2}
)

// seriesTail has the coefficients of atanh whose terms are too small to need a wide, from the last.
var seriesTail = [...]float64{1. / 25, 1. / 23, 1. / 21, 1. / 19, 1. / 17, 1. / 15, 1. / 13, 1. / 11, 1. / 9, 1. / 7, 1. / 5}

// exactSum returns a + b with its rounding error.
func exactSum(a, b float64) wide {
	sum := a + b
	fromB := sum - a
	return wide{sum, (a - (sum - fromB)) + (b - fromB)}
}

func (a wide) plus(b wide) wide {
	sum := exactSum(a.high, b.high)
	return exactSum(sum.high, sum.low+a.low+b.low)
}

func (a wide) times(b wide) wide {
	product := float64(a.high * b.high)
	return wide{product, math.FMA(a.high, b.high, -product) + float64(a.high*b.low) + float64(a.low*b.high)}
}

// isOrdinary reports whether a number is positive, and far enough from 0 and infinity for a wide to hold.
func isOrdinary(x float64) bool { return x > 1e-307 && x < 1e308 }

// wideLog returns the logarithm of an ordinary number, from the series for 2 atanh((m-1) / (m+1)).
func wideLog(x float64) wide {
	m, exponent := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m *= 2
		exponent--
	}
	divisor := exactSum(m, 1)
	s := wide{high: (m - 1) / divisor.high}
	s.low = (math.FMA(-s.high, divisor.high, m-1) - float64(s.high*divisor.low)) / divisor.high
	square := s.times(s)
	tail := 0.0
	for _, coefficient := range seriesTail {
		tail = float64((tail + coefficient) * square.high)
	}
	atanh := s.plus(s.times(square).times(third.plus(wide{high: tail})))
	return ln2.times(wide{high: float64(exponent)}).plus(wide{2 * atanh.high, 2 * atanh.low})
}

// refine corrects an estimate of the number that has a logarithm.
func refine(estimate float64, logarithm wide) float64 {
	got := wideLog(estimate)
	return math.FMA(estimate, logarithm.plus(wide{-got.high, -got.low}).high, estimate)
}

func log(x float64) float64 {
	if !isOrdinary(x) {
		return math.Log(x)
	}
	return wideLog(x).high
}

func log10(x float64) float64 {
	if !isOrdinary(x) {
		return math.Log10(x)
	}
	product := wideLog(x).times(log10OfE)
	return product.high + product.low
}

func exp(x float64) float64 {
	estimate := math.Exp(x)
	if !isOrdinary(estimate) {
		return estimate
	}
	return refine(estimate, wide{high: x})
}

func pow(x, y float64) float64 {
	estimate := math.Pow(x, y)
	if y == 2 || y == 0.5 || !isOrdinary(math.Abs(x)) || !isOrdinary(math.Abs(y)) || !isOrdinary(math.Abs(estimate)) {
		return estimate
	}
	// Small whole powers are the commonest, and multiplying is quicker than two logarithms.
	if y > 0 && y <= 8 && y == math.Trunc(y) {
		product := wide{high: x}
		for range int(y) - 1 {
			product = product.times(wide{high: x})
		}
		return product.high + product.low
	}
	return math.Copysign(refine(math.Abs(estimate), wideLog(math.Abs(x)).times(wide{high: y})), estimate)
}
