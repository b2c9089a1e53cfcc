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
	if hasAVX2 {
		return f.keepByList(dst, meshes)
	}
	return f.keepByMarks(dst, meshes)
}

func (r *reach) mark(visits []visit) { r.markPortable(visits) }
