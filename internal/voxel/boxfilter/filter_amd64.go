package boxfilter

import (
	"golang.org/x/sys/cpu"

	"github.com/hypercut/hypercut/hyper"
)

// Tests turn these off in turn.
var (
	hasAVX2   = cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT && cpu.X86.HasBMI1
	hasAVX512 = hasAVX2 && cpu.X86.HasAVX512F
)

func (f *Filter) keep(dst []hyper.Box, meshes []Mesh) []hyper.Box {
	if hasAVX512 {
		return f.keepByList(dst, meshes)
	}
	return f.keepByMarks(dst, meshes)
}

func (r *reach) mark(visits []visit) {
	switch {
	case len(visits) == 0:
	case hasAVX2:
		markAVX2(&visits[0], len(visits), r)
	default:
		r.markPortable(visits)
	}
}

// headsAhead is how many heads ahead keepAVX2 starts to read groups. It is less than readAhead.
const headsAhead = 3 //nolint:unused // the assembly reads it

func (r *reach) keep(dst []hyper.Box, heads []visit) {
	switch {
	case len(heads) == 0:
	case hasAVX2:
		keepAVX2(&dst[0], &heads[0], len(heads), r, &packOrders)
	default:
		r.keepByHeads(dst, heads)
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
func keepAVX2(dst *hyper.Box, heads *visit, n int, r *reach, orders *[256][8]uint8)
