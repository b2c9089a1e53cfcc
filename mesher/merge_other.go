//go:build !amd64

package mesher

import "github.com/hypercut/hypercut/hyper"

// layer is for AVX-512 alone.
type layer struct{}

func (g *merger) appendBoxes(dst []hyper.Box) []hyper.Box { return g.appendPortable(dst) }
