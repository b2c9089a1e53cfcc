package slice

import (
	"golang.org/x/sys/cpu"

	"github.com/hypercut/hypercut/hyper"
)

var hasVector = cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT

// packOrders[m] is the permutation that moves the boxes marked in the 4-bit mask m to the front of a vector.
var packOrders = func() (orders [16][8]int32) {
	for m := range orders {
		n := 0
		for i := range int32(4) {
			if m>>i&1 != 0 {
				orders[m][n], orders[m][n+1] = 2*i, 2*i+1
				n += 2
			}
		}
	}
	return orders
}()

func keepVector(dst, src *hyper.Box, n int, t *vectorTerms, level int32) int {
	return keepAVX2(dst, src, n, t, level, &packOrders)
}

// keepAVX2 needs n >= 8, and room in dst for n + 8.
//
//go:noescape
func keepAVX2(dst, src *hyper.Box, n int, t *vectorTerms, level int32, orders *[16][8]int32) int
