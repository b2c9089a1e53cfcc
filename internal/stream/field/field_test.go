package field

import (
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/parallel"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/source/catalog"
)

// writeZarr writes an image of bytes with some levels, each half as wide as the last. A value is a function of its level and index.
func writeZarr(t *testing.T, side, levels int, value func(level, frame, z, y, x int) byte) catalog.Sampled {
	const frames = 2
	folder := filepath.Join(t.TempDir(), "a.zarr")
	put := func(name string, data []byte) {
		path := filepath.Join(folder, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, data, 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	var paths []string
	for level := range levels {
		n := side >> level
		paths = append(paths, fmt.Sprintf(`{"path": "%d"}`, level))
		put(fmt.Sprint(level, "/.zarray"), fmt.Appendf(nil,
			`{"zarr_format": 2, "shape": [%d, %[2]d, %[2]d, %[2]d], "chunks": [1, 5, %[2]d, %[2]d], "dtype": "|u1"}`, frames, n))
		for chunk := range frames * (n + 4) / 5 {
			data := make([]byte, 5*n*n)
			for i := range data {
				data[i] = value(level, chunk%frames, chunk/frames*5+i/n/n, i/n%n, i%n)
			}
			put(fmt.Sprintf("%d/%d.%d.0.0", level, chunk%frames, chunk/frames), data)
		}
	}
	put(".zgroup", []byte(`{"zarr_format": 2}`))
	put(".zattrs", fmt.Appendf(nil, `{"multiscales": [{"axes": ["t", "z", "y", "x"], "datasets": [%s]}]}`, strings.Join(paths, ",")))
	src, err := catalog.Open(config.ValuesAre.With(config.World.With(config.Values{}, folder), config.Continuous))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { catalog.Close(src) })
	return src.(catalog.Sampled)
}

func shotOf(source catalog.Sampled, mode config.VolumeMode, normal hyper.Vec) *scene.Shot {
	shot := &scene.Shot{Look: scene.LookOf(config.Volume.With(config.Values{}, mode)), Output: scene.Output{Width: 600, Height: 400}}
	shot.Camera = camera.Camera{Viewpoint: camera.FirstLook, Lens: camera.Lens{Fov: 30}}
	shot.Camera.Pose.Angles = hyper.Facing(normal)
	shot.Camera.Pose = source.Subject().Frame(shot.Camera, 1.5)
	return shot
}

var (
	flat   = hyper.Vec{3: 1}
	window = Timing{Seconds: 1, Wait: parallel.Forever}
	rooms  = []image.Rectangle{image.Rect(0, 0, 600, 400)}
)

func TestACoarseLevelStandsInUntilTheFinestHasCome(t *testing.T) {
	source := writeZarr(t, 210, 3, func(level, _, _, _, x int) byte { return byte(10*level + x%2) })
	shot := shotOf(source, config.Maximum, flat)
	var m Maker
	defer m.Close()
	view := m.Update(source, shot, rooms, window)
	if !view.Current || view.Settled || slices.Max(view.Texels.Values) < 10 {
		t.Errorf("the first picture is of values up to %v", slices.Max(view.Texels.Values))
	}
	for !view.Settled {
		view = m.Update(source, shot, rooms, window)
	}
	if slices.Max(view.Texels.Values) != 1 || view.Shortfall() != "" {
		t.Errorf("the last is of values up to %v: %s", slices.Max(view.Texels.Values), view.Shortfall())
	}

	// Other colours and another threshold need no other samples.
	restyled, _ := source.With(config.Range.With(source.Origin().Settings, config.Interval{Low: 3, High: 4}))
	restyled, _ = catalog.StepThreshold(restyled, 1)
	shot.Look.Field.Mask = true
	next := m.Update(restyled.(catalog.Sampled), shot, rooms, Timing{})
	if !next.Settled || next.Texels != view.Texels || next.Low != 3 || next.Shown == view.Shown {
		t.Errorf("after a new range it has %v to %v, and shows %v", next.Low, next.High, next.Shown)
	}
}

func TestAProjectionOfFewerSamplesLosesNoBrightElement(t *testing.T) {
	source := writeZarr(t, 48, 1, func(_, _, z, y, x int) byte {
		if z%11 == 4 && y%13 == 5 && x%15 == 2 {
			return byte(1 + z/11*16 + y/13*4 + x/15)
		}
		return 0
	})
	v := source.Volume()
	for _, normal := range []hyper.Vec{flat, {0.01, 0.005, -0.01, 1}} {
		r := request{cut: shotOf(source, config.Maximum, normal).Camera.Pose.Cut(), most: 5000, pooled: true}
		s, err := r.sample(t.Context(), v, newEncoder(v, labelling{}), nil, nil)
		if got := len(slices.Compact(slices.Sorted(slices.Values(s.Values)))); err != nil || len(s.Values) > r.most || got < 65 {
			t.Errorf("%d samples have %d values: %v", len(s.Values), got, err)
		}
	}
}

func TestThePanesShowWhatIsUnderThemAndMeetAtTheCrosshair(t *testing.T) {
	value := func(_, frame, z, y, x int) byte { return byte(frame + 3*z + 7*y + 13*x) }
	source := writeZarr(t, 12, 1, value)
	for _, normal := range []hyper.Vec{flat, {0.1, -0.05, 0.2, 1}} {
		shot := shotOf(source, config.Planes, normal)
		shot.Look.Field.Crosshair = config.Index{At: [4]float64{1, 8, 2, 3}, Rank: 4}
		view, _ := new(Maker).Settle(source, shot, rooms)
		cross, _ := source.Volume().Element(view.AtCrosshair())
		if normal == flat && cross != [4]int{1, 8, 2, 3} {
			t.Errorf("the crosshair is at %v", cross)
		}
		for i, pane := range view.Panes {
			if got, _ := source.Volume().Element(view.InPane(i, view.Slices[i].Cross)); got != cross || !pane.Place.In(rooms[0]) {
				t.Errorf("pane %d, at %v, has its crosshair at %v", i, pane.Place, got)
			}
			for n := range pane.Size[0] * pane.Size[1] {
				at, size := [3]int{n % pane.Size[0], n / pane.Size[0]}, pane.Place.Size()
				pixel := image.Pt((2*at[0]+1)*size.X/pane.Size[0]/2, (2*at[1]+1)*size.Y/pane.Size[1]/2).Add(pane.Place.Min)
				want := float32(scene.Nothing)
				if index, inside := source.Volume().Element(view.InPane(i, pixel)); inside {
					want = float32(value(0, index[0], index[1], index[2], index[3]))
				}
				if got := view.Texels.Values[pane.At(at)]; got != want {
					t.Fatalf("pane %d has %v at %v, not %v", i, got, at, want)
				}
			}
		}
		// A stack's first page is seen as it was taken.
		if corner, _ := source.Volume().Element(view.InPane(0, view.Panes[0].Place.Min)); normal == flat && corner != [4]int{1, 8, 0, 0} {
			t.Errorf("the top left is %v", corner)
		}
	}
}
