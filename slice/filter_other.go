//go:build !amd64 && !arm64

package slice

import "github.com/hypercut/hypercut/hyper"

const hasVector = false

func keepVector(_, _ *hyper.Box, _ int, _ *vectorTerms, _ int32) int {
	panic("slice: no vector routine for this processor")
}
