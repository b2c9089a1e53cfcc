package boxfilter

import (
	"golang.org/x/sys/cpu"

	"github.com/hypercut/hypercut/hyper"
)

// Tests turn these off in turn.
var (
	hasAVX2   = cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT
	hasAVX512 = hasAVX2 && cpu.X86.HasAVX512F
)

func (r *reach) mark(visits []visit) {
	switch {
	case len(visits) == 0:
	case hasAVX512 && r.normal[hyper.Y] == 0:
		markLevelAVX512(&visits[0], len(visits), r)
	case hasAVX2:
		markAVX2(&visits[0], len(visits), r)
	default:
		r.markPortable(visits)
	}
}

// copyMet may write over a group's worth of dst after the last box.
func copyMet(dst []hyper.Box, visits []visit) {
	switch {
	case len(visits) == 0:
	case hasAVX512:
		copyAVX512(&dst[0], &visits[0], len(visits))
	case hasAVX2:
		copyAVX2(&dst[0], &visits[0], len(visits), &packOrders)
	default:
		copyMetPortable(dst, visits)
	}
}

// packOrders[m] is the permutation that moves the lanes marked in m to the front of a vector.
var packOrders = func() (orders [256][8]uint8) {
	for m := range orders {
		n := 0
		for i := range uint8(8) {
			if m>>i&1 != 0 {
				orders[m][n] = i
				n++
			}
		}
	}
	return orders
}()

//go:noescape
func markAVX2(visits *visit, n int, r *reach)

//go:noescape
func copyAVX2(dst *hyper.Box, visits *visit, n int, orders *[256][8]uint8)

//go:noescape
func markLevelAVX512(visits *visit, n int, r *reach)

//go:noescape
func copyAVX512(dst *hyper.Box, visits *visit, n int)
