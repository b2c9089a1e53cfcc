//go:build !amd64 && !arm64

package boxfilter

import "github.com/hypercut/hypercut/hyper"

func (r *reach) mark(visits []visit) { r.markPortable(visits) }

// groupList is for amd64 alone.
type groupList struct{}

func (f *Filter) keep(dst []hyper.Box, meshes []Mesh) []hyper.Box { return f.keepByMarks(dst, meshes) }
