package parse

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/hypercut/hypercut/hyper"
)

// Length reads a number of cells, exactly to a billionth.
func Length(text string) (hyper.Fixed, error) {
	if _, err := Number(text, -hyper.MaxCoord, hyper.MaxCoord); err != nil {
		return 0, err
	}
	exact, _ := new(big.Rat).SetString(strings.TrimSpace(text))
	units, err := strconv.ParseInt(exact.Mul(exact, big.NewRat(int64(hyper.Unit), 1)).FloatString(0), 10, 64)
	return hyper.Fixed(units), err
}

// Point reads up to four coordinates.
func Point(fields []string) (p hyper.Point, err error) {
	for i := 0; i < len(fields) && err == nil; i++ {
		p[i], err = Length(fields[i])
	}
	return p, err
}

// Cell reads four whole coordinates.
func Cell(fields []string) (c hyper.Cell, err error) {
	for i := 0; i < len(c) && err == nil; i++ {
		c[i], err = Integer(fields[i], -hyper.MaxCoord, hyper.MaxCoord)
	}
	return c, err
}

// Region reads the corners of a half-open region that holds from 1 to most cells.
func Region(low, high []string, most float64) (r hyper.Region, err error) {
	r.Min, err = Cell(low)
	if err != nil {
		return r, err
	}
	r.Max, err = Cell(high)
	if err != nil {
		return r, err
	}
	cells := 1.0
	for a, n := range r.Size() {
		if n <= 0 {
			return r, fmt.Errorf("the region is empty: %[1]c1 must be greater than %[1]c0", "xyzw"[a])
		}
		cells *= float64(n)
	}
	if cells > most {
		return r, fmt.Errorf("the region has %.10g cells, and the limit is %s", cells, Plain(most))
	}
	return r, nil
}
