//go:build !amd64 && !arm64

package boxfilter

import "github.com/hypercut/hypercut/hyper"

func (r *reach) mark(visits []visit) { r.markPortable(visits) }

func copyMet(dst []hyper.Box, visits []visit) { copyMetPortable(dst, visits) }
