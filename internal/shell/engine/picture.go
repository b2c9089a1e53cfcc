package engine

import (
	"image"

	"github.com/hypercut/hypercut/internal/shot"
)

// Picture returns the settled view. If it has more than one sample to a pixel, it is the mean of that many frames,
// each shifted by part of a pixel, which takes no more memory on the GPU than one.
func (e *Engine) Picture(spec *shot.Spec) (*image.RGBA, error) {
	if err := e.Settle(spec); err != nil {
		return nil, err
	}
	img, n := e.Renderer.Picture(), spec.Samples*spec.Samples
	if n <= 1 {
		return img, nil
	}
	sums := make([]uint16, len(img.Pix))
	for frame := e.Last; ; {
		for i, v := range img.Pix {
			sums[i] += uint16(v)
		}
		if frame.Sample++; frame.Sample == n {
			break
		}
		if err := e.Renderer.Draw(frame); err != nil {
			return nil, err
		}
		img = e.Renderer.Picture()
	}
	for i, sum := range sums {
		img.Pix[i] = uint8((int(sum) + n/2) / n)
	}
	e.Renderer.SetPicture(img)
	return img, nil
}
