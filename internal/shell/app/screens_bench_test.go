package app

import (
	"slices"
	"testing"
	"time"

	"github.com/hypercut/hypercut/internal/base/event"
)

// BenchmarkScreens reports the median of a frame with a screen open over the frame before it, which has none.
func BenchmarkScreens(b *testing.B) {
	for name, keys := range map[string][]event.Button{
		"menu": {"esc"}, "settings": {"esc", "up", "up", "up", "up", "enter"}, "picker": {"c"}, "panel": {"f4"},
	} {
		b.Run(name, func(b *testing.B) {
			s := newStage(b, "--quality high")
			s.width, s.height = 1280, 720
			frame := func() float64 {
				start := time.Now()
				s.play(0.01)
				s.graphics.renderer.Finish()
				return time.Since(start).Seconds()
			}
			for range 20 {
				frame()
			}
			var ratios []float64
			for b.Loop() {
				closed := frame()
				s.tap(keys...)
				ratios = append(ratios, frame()/closed)
				s.tap("esc")
			}
			slices.Sort(ratios)
			b.ReportMetric(ratios[len(ratios)/2], "open/closed")
		})
	}
}
