package render

import (
	"image/color"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/render/internal/glsl"
	"github.com/hypercut/hypercut/render/internal/gpu"
	"github.com/hypercut/hypercut/render/internal/passes"
	"github.com/hypercut/hypercut/slice"
)

func TestShadersDoNotPileUpAndComeBackTheSame(t *testing.T) {
	slow(t)
	e, shot := open(t, stage()), onStage(slice.Vec{0, 2, 0}, 0, -20, 0.4)
	shot = withRadius(sized(shot, 32, 18), 1)
	first := shoot(t, e, shot)
	for variant := range 32 {
		other := shot
		for i, effect := range [...]effect{shadows, ao, clouds, mist, wind} {
			other = with(other, effect, float64(variant>>i&1))
		}
		shoot(t, e, other)
	}
	var programs int
	onGL(t, func() error {
		_, programs = renderer.CountObjects()
		return nil
	})
	if differences := shoot(t, e, shot).differences(first); programs != 48 || differences > 0 {
		t.Errorf("there are %d programs, and %d pixels differ", programs, differences)
	}
}

// shaderFolder returns the embedded shaders with a change to the sky's.
func shaderFolder(old, new string) fstest.MapFS {
	folder := fstest.MapFS{}
	for name, text := range glsl.Embedded() {
		if name == "sky.frag" {
			text = strings.Replace(text, old, new, 1)
		}
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return folder
}

// withNewRenderer gives the rest of a test a renderer that has built no programs.
func withNewRenderer(t *testing.T) {
	shared := renderer
	onGL(t, func() (err error) {
		renderer, err = NewRenderer(sharedContext, 2)
		return err
	})
	t.Cleanup(func() {
		onGL(t, func() error {
			renderer.Close()
			return nil
		})
		renderer = shared
	})
}

func TestShadersReloadAndABrokenOneChangesNothing(t *testing.T) {
	withNewRenderer(t)
	e, shot := open(t, stage()), atQuality(towards(slice.Vec{1, 0, 0}, 0.5), config.Low)
	before := shoot(t, e, shot)
	use := func(folder fs.FS) (changed bool, err error) {
		onGL(t, func() error {
			changed, err = renderer.UseShaders(folder)
			return nil
		})
		return changed, err
	}
	if changed, err := use(fstest.MapFS{}); changed || err == nil {
		t.Errorf("an empty folder gave %v and %v", changed, err)
	}
	broken := shaderFolder("heavens(dir, 1.0)", "heavens(dir, 1.0")
	if _, err := use(broken); err == nil || !strings.Contains(err.Error(), "sky.frag") || shoot(t, e, shot).differences(before) != 0 {
		t.Errorf("a syntax error gave %v, or changed the picture", err)
	}
	for name, folder := range map[string]fs.FS{"the same": broken, "a missing": os.DirFS(filepath.Join(t.TempDir(), "gone"))} {
		if changed, err := use(folder); changed || err != nil {
			t.Errorf("%s folder gave %v and %v", name, changed, err)
		}
	}
	changed, err := use(shaderFolder("heavens(dir, 1.0)", "heavens(dir, 1.0).bgr"))
	if !changed || err != nil || shoot(t, e, shot).RGBAAt(160, 20).R < before.RGBAAt(160, 20).R+40 {
		t.Errorf("a red sky gave %v, or did not show", err)
	}
}

func TestClosingARendererFreesAllItsObjects(t *testing.T) {
	count := func() (counts [2]int) {
		onGL(t, func() error {
			counts[0], counts[1] = renderer.CountObjects()
			return nil
		})
		return counts
	}
	before := count()
	t.Run("with another", func(t *testing.T) {
		withNewRenderer(t)
		e, shot := open(t, stage()), atQuality(onStage(slice.Vec{0, 2, 0}, 0, -20, 0.4), config.Low)
		shoot(t, e, shot)
		validate(t, e, shot)
		plain := shoot(t, e, sized(shot, 64, 36))
		var stamped frame
		onGL(t, func() error {
			var c canvas.Canvas
			c.Begin(64, 36)
			c.Rect(0, 0, 8, 4, color.NRGBA{R: 255, A: 255})
			err := renderer.Stamp(&c)
			stamped.RGBA = renderer.Pixels()
			return err
		})
		if n := stamped.differences(plain); n != 32 || stamped.RGBAAt(7, 3) != (color.RGBA{R: 255, A: 255}) {
			t.Errorf("a stamp of 8 by 4 changes %d pixels", n)
		}
		if during := count(); during[0] <= before[0] || during[1] <= before[1] {
			t.Errorf("there were %v objects and programs, and %v with a second renderer", before, during)
		}
	})
	if after := count(); after != before {
		t.Errorf("there were %v objects and programs, and now there are %v", before, after)
	}
}

func TestAStillFrameAllocatesNothing(t *testing.T) {
	sight, asked := open(t, terrain).settle(t, sized(views[2].lively(), 32, 18), true)
	var allocations float64
	onGL(t, func() (err error) {
		allocations = testing.AllocsPerRun(5, func() { err = renderer.Draw(sight, asked) })
		return err
	})
	if allocations != 0 {
		t.Errorf("it allocates %v times", allocations)
	}
}

// card is a device that passes for a graphics card.
type card struct{ gpu.Device }

func (c card) Info() gpu.Info {
	info := c.Device.Info()
	info.Llvmpipe = false
	return info
}

func TestWhatSparesASoftwareRendererWorkChangesNoPixel(t *testing.T) {
	e := open(t, terrain)
	for _, v := range []view{views[0], views[3], views[13]}[:times(3, 1)] {
		shot := withFar(v.lively(), 256)
		want, own := shoot(t, e, shot), renderer.pipeline
		onGL(t, func() error {
			renderer.pipeline = passes.New(card{renderer.device})
			return nil
		})
		got := shoot(t, e, shot)
		onGL(t, func() error {
			renderer.pipeline.Close()
			renderer.pipeline = own
			return nil
		})
		// Sums may be rounded in another order.
		if n := got.count(func(x, y int) bool { return math.Abs(got.grey(x, y)-want.grey(x, y)) > 1.5 }); n > 0 {
			t.Errorf("%s: %d pixels differ", v.name, n)
		}
	}
}
