package clip

import (
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/slice"
)

func TestLoopsAreSeamless(t *testing.T) {
	spec := scene.Shot{Time: scene.Time{Hour: 0.36}}
	spec.Camera.Pose = slice.Pose{Eye: hyper.Cell{-3e9, 60, 5, 1e9}.Centre(), Angles: hyper.Angles{ZW: 1e8, XW: -7e8}}
	spec.Camera.Yaw = 33
	terrain, _ := catalog.Open(config.Values{})
	for kind := range config.SweepKind(len(config.Clip.Choices)) {
		for _, frames := range []int{1, 2, 7, 40} {
			s, _ := SweepOf(config.Clip.With(config.Values{}, kind), config.Clip, terrain, spec.Camera.Pose)
			at := func(frame int) scene.Shot { return s.At(spec, s.InLoop(frame, frames)) }
			if at(0) != spec {
				t.Errorf("%s does not start at the picture", kind)
			}
			for frame := range frames {
				if s.closes() {
					if step := s.InLoop(frame+1, frames) - s.InLoop(frame, frames); math.Abs(step*float64(frames)-1) > 1e-9 {
						t.Errorf("%s steps by %v of %d", kind, step, frames)
					}
				} else if at(frame) != at(frames-1-frame) || frames > 2 && s.InLoop(frames/2, frames) != s.To {
					t.Errorf("%s does not come back the way that it went, at frame %d of %d", kind, frame, frames)
				}
			}
		}
	}
}

func TestAGIFHasItsColoursAndDoesNotFlicker(t *testing.T) {
	const frames = 7
	var pictures []*image.RGBA
	for i := range frames {
		img := image.NewRGBA(image.Rect(0, 0, 121, 90))
		for p := range 121 * 90 {
			img.SetRGBA(p%121, p/121, color.RGBA{uint8(p % 121), uint8(p / 121 * 2), uint8(255 - p/121), 255})
		}
		draw.Draw(img, image.Rect(9*i, 0, 9*i+9, 9), image.NewUniform(color.RGBA{250, uint8(30 * i), 0, 255}), image.Point{}, draw.Src)
		pictures = append(pictures, img)
	}
	o := Output{Path: filepath.Join(t.TempDir(), "a.GIF"), Width: 121, Height: 90, Rate: 30}
	w, err := o.Open(func() ([]*image.RGBA, error) { return pictures, nil })
	for i := 0; err == nil && i < frames; i++ {
		err = w.Add(Frame{Picture: pictures[i]})
	}
	if err != nil || w.Finish() != nil {
		t.Fatal(err)
	}
	f, _ := os.Open(o.Path)
	defer func() { _ = f.Close() }()
	g, err := gif.DecodeAll(f)
	if err != nil || len(g.Image) != frames || g.LoopCount != 0 || g.Delay[0]+g.Delay[1]+g.Delay[2] != 10 {
		t.Fatalf("%v, %+v", err, g)
	}
	screen := image.NewRGBA(pictures[0].Rect)
	for i, frame := range g.Image {
		before := string(screen.Pix[9*screen.Stride:])
		draw.Draw(screen, screen.Rect, frame, image.Point{}, draw.Over)
		off := 0.0
		for k, v := range screen.Pix {
			off += math.Abs(float64(v)-float64(pictures[i].Pix[k])) / float64(len(screen.Pix))
		}
		if off > 3 || i > 0 && before != string(screen.Pix[9*screen.Stride:]) {
			t.Errorf("frame %d is off by %.1f, or what stands still has changed", i, off)
		}
	}
}
