package hyper

import "math"

// Angle is a fraction of a turn in 32 bits. It wraps and reverses exactly, and quarter turns are exact.
type Angle int32

// QuarterTurn is 90 degrees.
const QuarterTurn Angle = 1 << 30

const radiansPerStep = 2 * math.Pi / (1 << 32)

// Radians returns the angle nearest to r radians. Radians(-r) is exactly -Radians(r).
func Radians(r float64) Angle { return fromTurns(r / (2 * math.Pi)) }

// Degrees returns the angle nearest to d degrees.
func Degrees(d float64) Angle { return fromTurns(d / 360) }

func fromTurns(t float64) Angle { return Angle(int64(math.Round(math.Mod(t, 1) * (1 << 32)))) }

// Radians returns the angle in [-pi, pi).
func (a Angle) Radians() float64 { return float64(a) * radiansPerStep }

// NearestQuarter returns the multiple of 90 degrees that is nearest to a.
func (a Angle) NearestQuarter() Angle { return (a + QuarterTurn/2) &^ (QuarterTurn - 1) }

// Sincos returns the sine and cosine. Unlike [math.Sincos] it gives the same bits on every processor.
func (a Angle) Sincos() (sin, cos float64) {
	quarter := a.NearestQuarter()
	x := float64((a - quarter).Radians())
	xx := float64(x * x)
	// Taylor series; |x| <= pi/4, so the tenth term is below rounding. The conversions forbid fused operations.
	sin, cos = 1, 1
	for k := 18.0; k > 0; k -= 2 {
		sin = 1 - float64(sin*xx)/(k*(k+1))
		cos = 1 - float64(cos*xx)/(k*(k-1))
	}
	sin = float64(sin * x)
	for range uint32(quarter) >> 30 {
		sin, cos = cos, 0-sin
	}
	return sin, cos
}
