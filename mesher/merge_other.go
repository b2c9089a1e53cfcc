//go:build !amd64

package mesher

import "github.com/hypercut/hypercut/hyper"

func (g *merger) join(here, before *layer, w int) { g.joinPortable(here, before, w) }

func (l *layer) take(dst []hyper.Box, corner hyper.Box, busy uint64) int {
	return l.takePortable(dst, corner, busy)
}
