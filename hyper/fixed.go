package hyper

import (
	"fmt"
	"math"
	"strings"
)

// Fixed is a length in billionths of a cell. It is decimal so that a position that is typed or printed is exact.
type Fixed int64

// Unit is the side of a cell.
const Unit Fixed = 1_000_000_000

// MaxCoord is how far the lattice reaches from its origin along each axis, in cells.
const MaxCoord = 4_000_000_000

// ToFixed returns the length nearest to that many cells.
func ToFixed(cells float64) Fixed {
	whole, frac := math.Modf(cells)
	return Fixed(whole)*Unit + Fixed(math.Round(frac*float64(Unit)))
}

// Split returns the cell that f lies in and how far into it, in [0, Unit).
func (f Fixed) Split() (cell int64, frac Fixed) {
	cell, frac = int64(f/Unit), f%Unit
	if frac < 0 {
		return cell - 1, frac + Unit
	}
	return cell, frac
}

// Float returns the length in cells.
func (f Fixed) Float() float64 { return float64(f/Unit) + float64(f%Unit)/float64(Unit) }

// String writes the length in cells, exactly and with no trailing zeros.
func (f Fixed) String() string {
	sign := ""
	if f < 0 {
		sign = "-"
		f = -f
	}
	digits := fmt.Sprintf("%s%d.%09d", sign, int64(f/Unit), int64(f%Unit))
	return strings.TrimSuffix(strings.TrimRight(digits, "0"), ".")
}
