package slice

import (
	"golang.org/x/sys/cpu"

	"github.com/hypercut/hypercut/hyper"
)

var hasVector = cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT

func (r *reach) mark(visits []visit) {
	if hasVector && len(visits) > 0 {
		markAVX2(&visits[0], len(visits), r)
	} else {
		r.markPortable(visits)
	}
}

// copyMet may write over a group's worth of dst after the last box.
func copyMet(dst []hyper.Box, visits []visit) {
	if hasVector && len(visits) > 0 {
		copyAVX2(&dst[0], &visits[0], len(visits), &packOrders)
	} else {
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
