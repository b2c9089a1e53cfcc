package render

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"math"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

var (
	farCorner = hyper.Cell{-3e9 - 5, -2e9 - 70, -1e9 - 3, -7}
	farBounds = hyper.Region{Min: farCorner, Max: farCorner.Add(hyper.Cell{14, 11, 12, 13})}
	red       = color.RGBA{R: 220, A: 255}
	blue      = color.RGBA{B: 220, A: 255}
)

const slab, post hyper.Block = 30, 255

// table is an endless slab with posts on it. Its Heights are wrong, which must not matter.
var table = hyper.FuncSource{At: func(c hyper.Cell) hyper.Block {
	c = c.Sub(farCorner)
	switch {
	case c[hyper.Y] < 3:
		return slab
	case c[hyper.X]&7 < 3 && c[hyper.Z]&7 < 4:
		return post
	}
	return hyper.Air
}}

func tableOptions() Options {
	return Options{Width: 96, Height: 64, Bounds: farBounds, Angles: compound, Colours: map[hyper.Block]color.Color{slab: red, post: blue}}
}

func picture(t *testing.T, source hyper.Source, options Options) frame {
	t.Helper()
	needGL(t)
	img, err := Picture(t.Context(), source, options)
	if err != nil {
		t.Fatal(err)
	}
	return frame{RGBA: img.(*image.RGBA)}
}

// blockSeen walks a pixel's ray through the table's cells within the bounds.
func blockSeen(t *testing.T, options Options, x, y int) hyper.Block {
	f, err := options.frame()
	if err != nil {
		t.Fatal(err)
	}
	rays := f.Camera.Rays(options.Width, options.Height)
	from, ray := f.Camera.Pose, rays.Through(x, y)
	if options.Orthographic {
		forward, _, _ := f.Camera.Axes()
		from, ray = from.Walk(ray.Sub(forward)), forward
	}
	// The cut is worked out afresh, from what the options promise.
	centre := farCorner.Corner().Add(farBounds.Size().Vec().Scale(0.5))
	cut := slice.Pose{Eye: centre, Angles: options.Angles}.Travel(hyper.ToFixed(options.Offset)).Cut()
	for at := range cut.Ray(from.Eye, ray.Unit()) {
		if at.Distance > 100 {
			break
		}
		if b := table.At(at.Cell); b != hyper.Air && farBounds.Contains(at.Cell) {
			return b
		}
	}
	return hyper.Air
}

func TestAPictureShowsTheCellsThatItsRaysMeet(t *testing.T) {
	for name, change := range map[string]func(*Options){
		"as it comes": func(*Options) {},
		"off centre and slanted": func(o *Options) {
			o.Offset = -2.5
			o.Angles.YW = hyper.Degrees(20)
			o.View = &View{Yaw: 200, Pitch: -50}
			o.Orthographic = true
		},
	} {
		options := tableOptions()
		options.Width, options.Height = 240, 160
		options.Background = color.Transparent
		change(&options)
		f := picture(t, table, options)
		seen := map[hyper.Block]int{}
		wrong := f.count(func(x, y int) bool {
			c, shown := f.RGBAAt(x, y), hyper.Air
			if c.A > 127 && c.R > c.B {
				shown = slab
			} else if c.A > 127 {
				shown = post
			}
			want := blockSeen(t, options, x, y)
			seen[want]++
			if border := x == 0 || y == 0 || x == 239 || y == 159; border && want != hyper.Air {
				t.Fatalf("%s: the object runs out of the picture", name)
			}
			return shown != want
		})
		if wrong > (seen[slab]+seen[post])/100 || seen[slab] < 800 || seen[post] < 800 {
			t.Errorf("%s: %d pixels are wrong, of %v by block", name, wrong, seen)
		}
	}
}

func TestEachOptionHasItsEffect(t *testing.T) {
	usual := picture(t, table, tableOptions())
	covered := func(f frame) int {
		return f.count(func(x, y int) bool { return max(f.RGBAAt(x, y).R, f.RGBAAt(x, y).B) > 100 })
	}
	brightness := func(f frame) (sum int) {
		for _, v := range f.Pix {
			sum += int(v)
		}
		return sum
	}
	differs := func(f frame) bool { return f.differences(usual) > 100 }
	for name, c := range map[string]struct {
		change func(*Options)
		holds  func(frame) bool
	}{
		"the defaults, spelt out": {
			func(o *Options) { o.View, o.FieldOfView, o.Supersample = &View{Yaw: 56, Pitch: -24}, 70, 1 },
			func(f frame) bool { return f.differences(usual) == 0 },
		},
		"angles":        {func(o *Options) { o.Angles.YW = hyper.Degrees(30) }, differs},
		"view":          {func(o *Options) { o.View = &View{} }, differs},
		"field of view": {func(o *Options) { o.FieldOfView = 20 }, differs},
		"orthographic":  {func(o *Options) { o.Orthographic = true }, differs},
		"supersample":   {func(o *Options) { o.Supersample = 2 }, differs},
		"a missing cut": {func(o *Options) { o.Offset = 40 }, func(f frame) bool { return covered(f) == 0 && covered(usual) > 300 }},
		"no shadows":    {func(o *Options) { o.NoShadows = true }, func(f frame) bool { return brightness(f) > brightness(usual) }},
		"light opposite": {
			func(o *Options) { o.Light = slice.Vec{9, -9, 9} },
			func(f frame) bool { return brightness(f) < brightness(usual)-9000 },
		},
		"background": {
			func(o *Options) { o.Background = color.NRGBA{G: 255, A: 128} },
			func(f frame) bool { return f.RGBAAt(0, 0) == color.RGBA{G: 128, A: 128} && f.RGBAAt(48, 36).A == 255 },
		},
		"no colours": {func(o *Options) { o.Colours = nil }, func(f frame) bool {
			return differs(f) && f.count(func(x, y int) bool { return f.grey(x, y) < usual.grey(0, 0)-5 }) == 0
		}},
	} {
		options := tableOptions()
		c.change(&options)
		if !c.holds(picture(t, table, options)) {
			t.Errorf("%s: the picture is not as it should be", name)
		}
	}
}

func TestTheDefaultSizeIs1280By720(t *testing.T) {
	options := Options{Bounds: farBounds}
	f, err := options.frame()
	if err != nil || options.check() != nil || f.Output.Width != 1280 || f.Output.Height != 720 {
		t.Errorf("got %+v and %v", f.Output, err)
	}
}

// settled waits for the goroutines that have just been told to end, and returns how many are left.
func settled(want int) int {
	for range 200 {
		if runtime.NumGoroutine() <= want {
			break
		}
		time.Sleep(10 * time.Millisecond)
	}
	return runtime.NumGoroutine()
}

func TestPicturesAtOnceAreThoseMadeInTurn(t *testing.T) {
	var options [3]Options
	var want [3]frame
	for i := range options {
		options[i] = tableOptions()
		options[i].Width += 8 * i
		options[i].Colours[post] = color.Gray{Y: uint8(100 * i)}
		want[i] = picture(t, table, options[i])
	}
	goroutines := runtime.NumGoroutine()
	var all sync.WaitGroup
	for i := range times(9, 3) {
		all.Go(func() {
			img, err := Picture(t.Context(), table, options[i%3])
			if err != nil || !bytes.Equal(img.(*image.RGBA).Pix, want[i%3].Pix) {
				t.Errorf("picture %d differs, or gives %v", i, err)
			}
		})
	}
	all.Wait()
	if left := settled(goroutines); left > goroutines {
		t.Errorf("there were %d goroutines, and now there are %d", goroutines, left)
	}
}

// sourceFunc is a source that does something else than fill its columns.
type sourceFunc func([]hyper.Column)

func (f sourceFunc) Fill(columns []hyper.Column) { f(columns) }
func (sourceFunc) Heights() (low, high int64)    { panic("Heights is not needed") }

func TestTheSourceIsAskedOnlyForCellsWithinTheBounds(t *testing.T) {
	var asked atomic.Int64
	picture(t, sourceFunc(func(columns []hyper.Column) {
		for _, c := range columns {
			asked.Add(1)
			if !farBounds.Contains(c.Foot) || !farBounds.Contains(c.Foot.Step(hyper.Y, int64(len(c.Cells)-1))) {
				t.Errorf("it is asked for %d cells from %v", len(c.Cells), c.Foot)
			}
			// The light of a lamp spreads past the bounds.
			clear(c.Cells)
			c.Cells[0] = terrain4d.Glow
		}
	}), tableOptions())
	if asked.Load() == 0 {
		t.Error("it is asked for nothing")
	}
}

func TestCancellingStopsTheSource(t *testing.T) {
	needGL(t)
	reason := errors.New("enough")
	ctx, cancel := context.WithCancelCause(t.Context())
	var fills atomic.Int64
	source := sourceFunc(func([]hyper.Column) {
		fills.Add(1)
		cancel(reason)
	})
	side := int64(times(maxSide, 100))
	options := Options{Bounds: hyper.Region{Max: hyper.Cell{side, side, side, side}}, Angles: compound}
	img, err := Picture(ctx, source, options)
	if img != nil || !errors.Is(err, reason) || fills.Load() > int64(runtime.GOMAXPROCS(0)) {
		t.Errorf("after %d fills it gives %v", fills.Load(), err)
	}
	fills.Store(0)
	if _, err := Picture(ctx, source, tableOptions()); !errors.Is(err, reason) || fills.Load() > 0 {
		t.Errorf("cancelled beforehand, it fills %d times and gives %v", fills.Load(), err)
	}
}

func TestAPanicInTheSourceIsAnError(t *testing.T) {
	needGL(t)
	reason := errors.New("no such cell")
	if _, err := Picture(t.Context(), sourceFunc(func([]hyper.Column) { panic(reason) }), tableOptions()); !errors.Is(err, reason) {
		t.Errorf("got %v", err)
	}
	_, err := Picture(t.Context(), sourceFunc(func([]hyper.Column) { panic("in words") }), tableOptions())
	if err == nil || !strings.Contains(err.Error(), "in words") {
		t.Errorf("got %v", err)
	}
}

func TestBadOptionsAreRefusedByName(t *testing.T) {
	for i, c := range []struct {
		want   string
		change func(*Options)
	}{
		{"Options.Width or Options.Height: -1 is not between 1 and 8192", func(o *Options) { o.Width = -1 }},
		{"Height: 0 is not", func(o *Options) { o.Height = 0 }},
		{"Height: 8193 is not", func(o *Options) { o.Height = 8193 }},
		{"Supersample: 5 is not", func(o *Options) { o.Supersample = 5 }},
		{"Bounds spans 0 cells along x", func(o *Options) { o.Bounds = hyper.Region{} }},
		{"Bounds spans 1025 cells along w", func(o *Options) { o.Bounds.Max[hyper.W] = o.Bounds.Min[hyper.W] + 1025 }},
		{"from the origin along y", func(o *Options) { o.Bounds.Min[hyper.Y] = math.MinInt64 }},
		{"Offset is NaN", func(o *Options) { o.Offset = math.NaN() }},
		{"View.Pitch is 91", func(o *Options) { o.View = &View{Pitch: 91} }},
		{"View.Yaw is +Inf", func(o *Options) { o.View = &View{Yaw: math.Inf(1)} }},
		{"FieldOfView: 0.5 is not", func(o *Options) { o.FieldOfView = 0.5 }},
		{"Light is", func(o *Options) { o.Light[1] = math.NaN() }},
		{"air and water", func(o *Options) { o.Colours[hyper.Water] = red }},
		{"block 30", func(o *Options) { o.Colours[slab] = color.Transparent }},
		{"block 30", func(o *Options) { o.Colours[slab] = nil }},
		{"too far", func(o *Options) { o.Width, o.Height = 1, 8192 }},
		{"the camera would be at", func(o *Options) { o.Bounds.Min[0], o.Bounds.Max[0] = -hyper.MaxCoord, 9-hyper.MaxCoord }},
	} {
		options := tableOptions()
		c.change(&options)
		if img, err := Picture(t.Context(), table, options); img != nil || err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("case %d gives %v, not %q", i, err, c.want)
		}
	}
	if _, err := Picture(t.Context(), nil, tableOptions()); err == nil {
		t.Error("no source gives a picture")
	}
}
