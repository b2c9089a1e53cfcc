package bench

import (
	"image"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/event"
	"github.com/hypercut/hypercut/slice"
)

func TestRandomPlayLevelsASteepCutAndKeepsAGentleOne(t *testing.T) {
	for degrees, want := range map[float64]string{0: "", 28: "", -28: "", 29: "-0.506", 90: "-1.570", -120: "2.094"} {
		pose := slice.Pose{Angles: hyper.Angles{ZW: hyper.Degrees(25), YW: hyper.Degrees(degrees)}}
		var typed strings.Builder
		for _, e := range newRandomPlay(11, image.Pt(64, 36)).next(pose) {
			if e.Kind == event.Type {
				typed.WriteRune(e.Rune)
			}
		}
		_, turn, turns := strings.Cut(typed.String(), "turn yw ")
		if turns != (want != "") || !strings.HasPrefix(turn, want) {
			t.Errorf("at %v degrees it types %q", degrees, typed.String())
		}
	}
}
