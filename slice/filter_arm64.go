package slice

import "github.com/hypercut/hypercut/hyper"

// Every arm64 processor has NEON.
const hasVector = true

// keepVector needs n >= 4, and room in dst for n + 4.
//
//go:noescape
func keepVector(dst, src *hyper.Box, n int, t *vectorTerms, level int32) int
