//go:build !amd64 && !arm64

package filter

import "github.com/hypercut/hypercut/hyper"

func (r *reach) mark(visits []visit) { r.markPortable(visits) }

func copyMet(dst []hyper.Box, visits []visit) { copyMetPortable(dst, visits) }
