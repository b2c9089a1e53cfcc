package render

import (
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

// A software renderer draws joints only in a frame that shows such a block.
func TestBricksHaveMortarAndClayHasNone(t *testing.T) {
	shot := onStage(slice.Vec{-4, 3, 0}, 0, 0, 0.5)
	greyShare := func(b hyper.Block) float64 {
		f := shoot(t, open(t, stage(prop{hyper.Cell{-2, 8, -40, -40}, hyper.Cell{9, 40, 40, 40}, b})), shot)
		width, height := f.Rect.Dx(), f.Rect.Dy()
		grey := f.count(func(x, y int) bool {
			return x > width/3 && x <= 2*width/3 && y < height/2 && f.mean(x, y, 0).warmth() < 2
		})
		return float64(grey) / float64(width*height/6)
	}
	if brick, clay := greyShare(block.Brick), greyShare(terrain4d.Clay); brick < 0.05 || brick > 0.4 || clay > 0 {
		t.Errorf("%.2f of a brick wall is grey, and %.2f of a clay one", brick, clay)
	}
}
