package render

import (
	"image"
	"math"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

func TestAnOrthographicPictureFollowsParallelRays(t *testing.T) {
	src := stage(pillar, trunk, crown)
	shot := onStage(slice.Vec{-4, 3, 1}, 25, -40, 0.4)
	shot = sized(shot, 96, 54)
	shot.Camera.Span = 24
	got, wrong, behind := distances(t, open(t, src), shot), 0, 0
	forward, _, _ := shot.Camera.Axes()
	cut, rays := shot.Camera.Pose.Cut(), shot.Camera.Rays(shot.Output.Width, shot.Output.Height)
	for i, d := range got {
		const back = 40
		for at := range cut.Ray(shot.Camera.Pose.Walk(rays.Through(i%96, i/96).Sub(forward.Scale(1+back))).Eye, forward) {
			if hyper.BlockAt(src, at.Cell).Opaque() {
				wrong += one(math.Abs(at.Distance-back-float64(d)) > 0.01)
				behind += one(d < 0)
				break
			}
		}
	}
	if wrong > len(got)/500 || behind == 0 {
		t.Errorf("%d depths are wrong, and %d are behind the eye", wrong, behind)
	}
}

func TestSupersamplingGivesEdgesTheirTrueCoverage(t *testing.T) {
	e, shot := open(t, stage(trunk, crown)), onStage(slice.Vec{-12, 5, 0}, 0, 25, 0.4)
	shot.Output.Transparent = true
	shot.Camera.Fov = 40
	picture := func(scale, samples int) (img *image.RGBA) {
		shot := sized(shot, 80*scale, 45*scale)
		shot.Output.Samples = samples
		sight, asked := e.settle(t, shot, true)
		onGL(t, func() (err error) {
			img, err = renderer.Picture(sight, asked)
			return err
		})
		return img
	}
	large := picture(8, 2)
	off := func(img *image.RGBA) (sum float64) {
		for i := range 80 * 45 {
			covered := 0.0
			for k := range 64 {
				covered += float64(large.RGBAAt(i%80*8+k%8, i/80*8+k/8).A) / 64
			}
			sum += math.Abs(covered - float64(img.Pix[4*i+3]))
		}
		return sum
	}
	if plain, fine := picture(1, 1), picture(1, 4); off(fine) > off(plain)/3 || fine.RGBAAt(1, 1).A != 0 || fine.RGBAAt(40, 44).A != 255 {
		t.Errorf("coverage is off by %.0f with one sample and %.0f with sixteen", off(plain), off(fine))
	}
}
