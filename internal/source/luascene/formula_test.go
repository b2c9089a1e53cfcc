package luascene

import (
	"sync/atomic"
	"testing"
)

func BenchmarkFormula(b *testing.B) {
	for name, body := range map[string]string{
		"waves":      "return math.sin(x) * math.cos(y) + math.sin(z + w) < 0.4",
		"fractal":    "for _ = 1, 20 do x, y = (x*x - y*y + z) / 9, (2*x*y + w) / 9 end return x < 1",
		"remainders": "return (x % 4 + y % 3 + z^3 % 5) % 2 < math.abs(w)^1.5",
	} {
		b.Run(name, func(b *testing.B) {
			script := "return formula(16, function(x, y, z, w) " + body + " end)"
			for b.Loop() {
				if failure := evaluate(b.Context(), request{Script: script}, new(atomic.Int64)).Failure; failure != "" {
					b.Fatal(failure)
				}
			}
		})
	}
}
