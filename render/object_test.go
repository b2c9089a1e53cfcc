package render

import (
	"testing"

	"github.com/hypercut/hypercut/hyper"
)

func TestBlocksWithNoNameHaveColoursOfTheirOwn(t *testing.T) {
	palette := paletteOf(hyper.FuncSource{}, nil)
	for b := 28; b < len(palette); b++ {
		if palette[b].Light == 0 || palette[b].Light == palette[b-1].Light {
			t.Errorf("blocks %d and %d have the colours %06x and %06x", b-1, b, palette[b-1].Light, palette[b].Light)
		}
	}
}
