package boxfilter

import "github.com/hypercut/hypercut/hyper"

// Every arm64 processor has NEON.
func (r *reach) mark(visits []visit) {
	if len(visits) > 0 {
		markNEON(&visits[0], len(visits), r)
	}
}

// groupList is for amd64 alone.
type groupList struct{}

func (f *Filter) keep(dst []hyper.Box, meshes []Mesh) []hyper.Box { return f.keepByMarks(dst, meshes) }

//go:noescape
func markNEON(visits *visit, n int, r *reach)
