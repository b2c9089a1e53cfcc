//go:build !amd64 && !arm64

package boxfilter

import "github.com/hypercut/hypercut/hyper"

func (r *reach) mark(visits []visit) { r.markPortable(visits) }

func (r *reach) keep(dst []hyper.Box, heads []visit) { r.keepByHeads(dst, heads) }
