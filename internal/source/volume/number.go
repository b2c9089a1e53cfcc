package volume

import (
	"cmp"
	"math"
	"math/big"
	"strconv"

	"github.com/hypercut/hypercut/internal/base/parse"
)

// Number is an element's value exactly, which a float is not for an integer of more than 53 bits.
type Number struct {
	// Value is the nearest float, and rest what the number has beyond it.
	Value float64
	rest  int64
}

// maxExact is where floats stop holding every integer.
const maxExact = 1 << 53

// Compare orders numbers as [cmp.Compare] does.
func (n Number) Compare(o Number) int {
	return cmp.Or(cmp.Compare(n.Value, o.Value), cmp.Compare(n.rest, o.rest))
}

// String writes a whole number of up to 64 bits in full.
func (n Number) String() string {
	if n.Value != math.Trunc(n.Value) || math.Abs(n.Value) > 1<<64 {
		return parse.Short(n.Value)
	}
	whole, _ := big.NewFloat(n.Value).Int(nil)
	return whole.Add(whole, big.NewInt(n.rest)).String()
}

// NumberOf returns the one that some digits stand for, which a setting has checked.
func NumberOf(text string) (n Number) {
	n.Value, _ = strconv.ParseFloat(text, 64)
	if whole, isWhole := new(big.Int).SetString(text, 10); isWhole && whole.BitLen() <= 64 {
		nearest, _ := big.NewFloat(n.Value).Int(nil)
		n.rest = whole.Sub(whole, nearest).Int64()
	}
	return n
}

func (a *Array) isScaled() bool { return a.slope != 1 || a.intercept != 0 }

// number returns what an element's bits stand for.
func (a *Array) number(bits uint64) Number {
	n := Number{Value: a.value(bits)}
	size := math.Abs(n.Value)
	if size < maxExact || a.element.Kind == 'f' || a.isScaled() {
		return n
	}
	// Halving keeps 2^64 in range, and the arithmetic wraps as two's complement does.
	nearest := 2 * uint64(size/2)
	if n.Value < 0 {
		nearest = -nearest
	}
	n.rest = int64(bits - nearest)
	return n
}

// wholeTolerance returns how far from a whole number a label may have been moved by how it was stored.
func (a *Array) wholeTolerance() float64 {
	const arithmetic, most = 1e-3, 0.2
	if a.element.Kind == 'f' || !a.isScaled() {
		return arithmetic
	}
	// A writer that scales rounds to the nearest step of its slope.
	return min(arithmetic+0.55*math.Abs(a.slope), most)
}

// rounded returns the nearest whole number. It is never a negative zero.
func (n Number) rounded() Number {
	n.Value = math.Round(n.Value) + 0
	return n
}

func isNearlyWhole(v, tolerance float64) bool { return math.Abs(v-math.Round(v)) <= tolerance }
