package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/testenv"
	"github.com/hypercut/hypercut/slice"
)

// withScience runs some Python in a folder.
func withScience(t *testing.T, dir, code string) {
	t.Helper()
	python := testenv.Python(t, "scipy", "nibabel", "tifffile", "zarr")
	tool(t, dir, python, "-c", "import json, numpy as np, nibabel as nib, tifffile, zarr\n"+code)
}

// series has a stack whose pages are two and a half pixels apart, and a scan whose axes are shuffled and flipped.
const series = `
a = np.random.default_rng(1).random((7, 6, 2, 15, 20)).astype('f4')
fiji = dict(axes='TZCYX', spacing=1.25, unit='um', finterval=30)
tifffile.imwrite('stack.tif', a, imagej=True, resolution=(2, 2), metadata=fiji)
affine = np.array([[0, 0, -2, 40], [3, 0, 0, -7], [0, -2, 0, 11], [0, 0, 0, 1.0]])
nib.Nifti1Image(a[:, :, 1].T, affine).to_filename('scan.nii')
zarr.array(a[:, :, 1], chunks=(2, 4, 4, 7), store='bare.zarr')
`

func TestSciPyReproducesASectionFromItsMatrix(t *testing.T) {
	slow(t)
	dir := t.TempDir()
	withScience(t, dir, series)
	checks := `
from scipy.ndimage import map_coordinates
sources = {'stack.tif': tifffile.imread('stack.tif')[:, :, 1], 'scan.nii': nib.load('scan.nii').get_fdata()}
sources['bare.zarr'] = zarr.load('bare.zarr')
def check(world, file, order, printed):
    got = np.load(file) if file.endswith('.npy') else tifffile.imread(file) if file.endswith('.tif') else nib.load(file).get_fdata()
    source, matrix = sources[world], np.array(printed['index_to_source'])
    assert list(got.shape) == printed['shape'], file
    at = np.tensordot(matrix[:, :3], np.indices(got.shape), 1) + matrix[:, 3, None, None, None]
    inside = np.all([(i >= -0.5) & (i < n - 0.5) for i, n in zip(at, source.shape)], 0)
    assert inside.sum() > 300 and (np.isnan(got) == ~inside).all(), file
    assert np.abs(got - map_coordinates(source, at, order=order, mode='nearest'))[inside].max() <= 2e-7 * order, file
    if world == 'scan.nii' and '.nii' in file:
        image, want = nib.load(file), nib.load(world).affine @ np.vstack([matrix[:3], [0, 0, 0, 1]])
        assert np.allclose(image.affine, want, atol=1e-4) and np.allclose(image.header.get_zooms(), printed['spacing']), file
        assert np.allclose(np.linalg.norm(want[:3, :3], axis=0), printed['spacing'], rtol=1e-3), file
    if file.endswith('.tif'):
        stack = tifffile.TiffFile(file)
        sizes = [stack.imagej_metadata['spacing']] + [(r := stack.pages[0].tags[n + 'Resolution'].value)[1] / r[0] for n in 'YX']
        assert np.allclose(sizes, printed['spacing']), file
`
	worlds := []string{"stack.tif --channel 1", "scan.nii", "bare.zarr --axes wzyx --spacing 1,1.5,1,0.8"}
	cuts := []string{"", "--normal 1,-2,0.5,3", "--normal 1,1,1,1 --slice-w -1.5", "--slice-tilt 0.6 --slice-tilt-xw -0.4"}
	for i := range 2 * len(worlds) * len(cuts) {
		world, smooth := worlds[i%len(worlds)], i/(len(worlds)*len(cuts))
		file := fmt.Sprint(i, []string{".npy", ".nii", ".tif", ".nii.gz"}[(i+i/4+smooth)%4])
		flags := fmt.Sprintf("--world %s %s --slice-smooth=%v", world, cuts[i%len(cuts)], smooth == 1)
		printed := run(t, dir, flags+" --json --slice-file "+file)
		checks += fmt.Sprintf("check(%q, %q, %d, %s)\n", strings.Fields(world)[0], file, smooth, strings.TrimSpace(printed))
		if i == 0 && (!strings.Contains(printed, `[0,0,0,3]`) || !strings.Contains(printed, `[0.5,0.5,0.5],"unit":"µm"`)) {
			t.Errorf("the flat cut of a stack is not its middle frame, in its own units: %s", printed)
		}
	}
	withScience(t, dir, checks)
}

// greys returns a picture's reds, which are 0 where it is transparent.
func greys(t *testing.T, dir, name string) (levels []byte) {
	img := pixels(t, dir, name)
	for y := range img.Bounds().Dy() {
		for x := range img.Bounds().Dx() {
			levels = append(levels, color.RGBAModel.Convert(img.At(x, y)).(color.RGBA).R)
		}
	}
	return levels
}

func TestAMaximumProjectionIsNumPys(t *testing.T) {
	slow(t)
	dir := t.TempDir()
	withScience(t, dir, `
a = np.random.default_rng(2).normal(0, 1, (24, 16, 20, 30))
a[3, 4, 5] = np.nan
np.save('f4.npy', a.astype('f4'))
np.save('far.npy', 1e12 + a)
np.save('i2.npy', np.nan_to_num(100 * a).astype('>i2'))`)
	checks := `
def check(name, low, high, axis, centre):
    section = np.load(name + '.npy')
    greatest = np.fmax.reduce(section.astype('f8'), axis)
    want = np.nan_to_num(255 * np.clip((greatest - low) / (high - low), 0, 1))
    # Along c the picture has a to the left, and along a it has c to the right. Three pixels are a cell.
    rows, columns = (np.indices((150, 150)) + 0.5 - 75) / 3
    across = centre[0] - columns if axis == 2 else centre[2] + columns
    up, want = centre[1] - rows, np.pad(want if axis == 2 else want.T, 60)
    clear = (abs(across - np.round(across)) > 1e-3) & (abs(up - np.round(up)) > 1e-3)
    want = want[np.floor(across).astype(int) + 60, np.floor(up).astype(int) + 60]
    got = np.fromfile(name + '.grey', 'u1').reshape(150, 150)
    assert clear.mean() > 0.9 and len(np.unique(got)) > 50 and abs(got - want)[clear].max() <= 0.51, name
`
	for i, c := range []struct {
		world     string
		low, high float64
		normal    hyper.Vec
		axis      int
	}{
		{"f4.npy", -1, 3.5, hyper.Vec{3: 1}, 2}, {"f4.npy", 0, 3, hyper.Vec{1, -2, 0.5, 3}, 0},
		{"i2.npy", 50, 300, hyper.Vec{-1, 0, 2, 2}, 2}, {"far.npy", 1e12, 1e12 + 3, hyper.Vec{1, 1, 1, 1}, 2},
	} {
		name, n := fmt.Sprint(i), c.normal
		o := attempt(t, dir, fmt.Sprintf("--world %s --normal %v,%v,%v,%v --look %d,0 --volume mip --colormap gray --range %v:%v "+
			"--transparent --ortho --ortho-span 50 --size 150x150 --shot-file %[9]s.png --slice-file %[9]s.npy --log-format json",
			c.world, n[0], n[1], n[2], n[3], 45*c.axis, c.low, c.high, name))
		var logged struct {
			First slice.Vec `json:"first_cube"`
		}
		for line := range strings.Lines(o.stderr) {
			check(t, json.Unmarshal([]byte(line), &logged))
		}
		middle := hyper.Point{}.Add(hyper.Vec{12, 8, 10, 15.5})
		centre := new(slice.Through(middle, hyper.Facing(n))).To3D(middle).Sub(logged.First)
		write(t, dir, name+".grey", string(greys(t, dir, name+".png")))
		checks += fmt.Sprintf("check(%q, %v, %v, %d, (%v, %v, %v))\n", name, c.low, c.high, c.axis, centre[0], centre[1], centre[2])
	}
	withScience(t, dir, checks)
}

func TestAProjectionLosesNoSpotThatIsSmallerThanAPixel(t *testing.T) {
	slow(t)
	dir := t.TempDir()
	withScience(t, dir, "a = np.zeros((300, 300, 3), 'f4'); a[5::29, 7::31, 1] = 1.5; np.save('a.npy', a)")
	run(t, dir, "--world a.npy --volume mip --ortho --look 90,0 --colormap gray --range 0:1 --size 90x90 --transparent --shot-file a.png")
	if got := bytes.Count(greys(t, dir, "a.png"), []byte{255}); got < 110 || got > 4*110 {
		t.Errorf("110 spots light %d pixels", got)
	}
}

// coloursOf counts a picture's pixels of each.
func coloursOf(t *testing.T, dir, name string) map[color.NRGBA]int {
	img, counts := pixels(t, dir, name), map[color.NRGBA]int{}
	for y := range img.Bounds().Dy() {
		for x := range img.Bounds().Dx() {
			counts[color.NRGBAModel.Convert(img.At(x, y)).(color.NRGBA)]++
		}
	}
	return counts
}

func TestInTheUnlitModesAValueHasOneColourEverywhere(t *testing.T) {
	slow(t)
	dir := t.TempDir()
	withScience(t, dir, `
i = np.indices((20, 20, 20, 20))
np.save('a.npy', np.float32([-2, 0, 0.4, 2])[(i // 5).sum(0) % 4 * (i[1] < 10)])`)
	// These are Matplotlib's, at 0, 128, 153 and 255.
	coolwarm := []color.NRGBA{{59, 76, 192, 255}, {221, 220, 220, 255}, {242, 203, 183, 255}, {180, 4, 38, 255}}
	for flags, want := range map[string][]color.NRGBA{
		"--volume planes --no-caption --crosshair 3,2,9,9": append(coolwarm, color.NRGBA{104, 112, 128, 255}),
		"--volume mip --threshold -3:0.5 --mask=false":     coolwarm,
		"--volume mip --threshold -3:0.2":                  coolwarm[:2],
		"--volume mip --threshold-abs 1 --ortho":           {coolwarm[0], coolwarm[3]},
		"--volume mip --cutaway-plane -y:0.5":              coolwarm[:1],
		"--volume blend --threshold 1 --opacity 1":         coolwarm[3:],
	} {
		run(t, dir, "--world a.npy --normal 1,0,-1,4 --colormap coolwarm --range -2:2 --transparent --size 300x200 "+
			"--shot-file a.png "+flags)
		got := coloursOf(t, dir, "a.png")
		delete(got, color.NRGBA{})
		// A ray that only grazes a cloud is not opaque.
		maps.DeleteFunc(got, func(c color.NRGBA, count int) bool { return c.A < 255 && strings.Contains(flags, "blend") })
		if len(got) != len(want) || slices.ContainsFunc(want, func(c color.NRGBA) bool { return got[c] == 0 }) {
			t.Errorf("%s has the colours %v", flags, got)
		}
	}
}

func TestAFieldsPictureIsMadeAgainFromItselfAndByCommands(t *testing.T) {
	slow(t)
	dir := t.TempDir()
	withScience(t, dir, series)
	const start = "--world stack.tif --legend --size 320x200 --pose-4d -20,20,-30,3.5,56,-24 --slice-tilt-xw 0.05 --fov 30"
	for _, settings := range [][]string{
		{"volume blend", "opacity 0.3", "colormap magma", "cutaway-plane x:0.4"},
		{"channel 1", "volume mip", "range 0.5:1", "threshold 0.9"},
		{"volume planes", "colormap blue-orange"},
	} {
		run(t, dir, start+" --"+strings.Join(settings, " --")+" --shot-file flags.png")
		run(t, dir, "--from flags.png --shot-file again.png --cache-mb 16 --threads 1")
		wantSame(t, dir, "flags.png", "again.png")
		if o := script(t, dir, start, "shot before.png\n"+strings.Join(settings, "\n")+"\nshot commands.png"); o.code != 0 {
			t.Fatal(o)
		}
		if !samePixels(t, dir, "flags.png", "commands.png") || samePixels(t, dir, "flags.png", "before.png") {
			t.Errorf("the commands %q do not do what the flags do", settings)
		}
	}
}

func TestPlayingGoesThroughEachLayerOnce(t *testing.T) {
	slow(t)
	dir := t.TempDir()
	withScience(t, dir, "np.save('a.npy', np.ones((4, 4, 4, 1)) * [10.5, 20, 30, 40, 50])")
	const grey = "--world a.npy --volume mip --colormap gray --range 0:255 --transparent --size 16x16 --spacing 1,1,1,2.5 "
	for flags, want := range map[string]string{"": "[11 20 30 40 50]", "--sweep 3:1 --frames 6": "[40 40 30 30 20 20]"} {
		run(t, dir, grey+flags+" --clip play --clip-file f%d.png")
		var got []int
		for i := range strings.Count(want, " ") + 1 {
			got = append(got, int(slices.Max(greys(t, dir, fmt.Sprintf("f%d.png", i)))))
		}
		if fmt.Sprint(got) != want {
			t.Errorf("with %q the frames are %v", flags, got)
		}
	}
	o := script(t, dir, "--world a.npy", "play\nwait 0.2\nwhere\nwait 0.1\nwhere\nplay\nwait 1\nwhere")
	var layers []string
	for line := range strings.Lines(o.stdout) {
		layers = append(layers, strings.Fields(line)[3])
	}
	if fmt.Sprint(layers) != "[4.5 0.5 0.5]" {
		t.Errorf("the key goes through w = %v: %+v", layers, o)
	}
}

func TestOneLabelCanBePickedOut(t *testing.T) {
	slow(t)
	dir := t.TempDir()
	withScience(t, dir, "a = np.zeros((8, 4, 4), 'u8'); a[1], a[2:5] = 2**63, 2**63 + 1; np.save('a.npy', a)")
	if got := solidCells(t, dir, "--world a.npy --label 9223372036854775809"); got != 48 {
		t.Errorf("%d cells are left", got)
	}
	for _, mode := range strings.Fields("surface blend planes") {
		o := script(t, dir, "--world a.npy --look 180,0 --volume "+mode, "pick-label\npick-label")
		if o.stdout != "label 9223372036854775809\nlabel all\n" {
			t.Errorf("in %s, picking gives %+v", mode, o)
		}
	}
}

func TestAVolumeFillsItsPicture(t *testing.T) {
	slow(t)
	dir := t.TempDir()
	withScience(t, dir, "i = np.indices((30, 30, 30, 200)) - 14.5; np.save('a.npy', np.maximum(144 - (i[:3]**2).sum(0), 0))")
	for _, flags := range []string{
		"", "--ortho", "--volume blend", "--volume mip", "--volume mip --ortho --look 10,70", "--volume planes",
	} {
		run(t, dir, "--world a.npy --transparent --size 100x100 --shot-file a.png "+flags)
		img, filled := pixels(t, dir, "a.png"), image.Rectangle{}
		for i := range 100 * 100 {
			if _, _, _, alpha := img.At(i%100, i/100).RGBA(); alpha > 0 {
				filled = filled.Union(image.Rect(0, 0, 1, 1).Add(image.Pt(i%100, i/100)))
			}
		}
		if max(filled.Dx(), filled.Dy()) < 65 || !filled.In(img.Bounds().Inset(1)) {
			t.Errorf("with %q it takes %v", flags, filled)
		}
	}
}

func TestAZarrOnAServerIsReadWhereTheCutGoes(t *testing.T) {
	slow(t)
	dir := t.TempDir()
	withScience(t, dir, `
a = zarr.open('a.zarr', 'w', shape=(24, 24, 24, 160), chunks=(8, 8, 8, 4), dtype='f4', fill_value=0.25)
a[:16] = np.random.default_rng(1).random((16, 24, 24, 160))
np.save('a.npy', a[:])`)
	var requests atomic.Int32
	var broken atomic.Bool
	files := http.FileServer(http.Dir(dir))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		if broken.Load() && strings.HasSuffix(r.URL.Path, ".3") {
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		files.ServeHTTP(w, r)
	}))
	defer server.Close()
	const cut = " --normal 1,-0.5,1,6 --volume mip --range 0:1 --size 64x64 --log-level warn"
	run(t, dir, "--world "+server.URL+"/a.zarr/?secret=1 --slice-file far.npy --shot-file far.png"+cut)
	if got := requests.Load(); got > 27*40/10 {
		t.Errorf("it made %d requests", got)
	}
	run(t, dir, "--world a.npy --slice-file near.npy --shot-file near.png"+cut)
	run(t, dir, "--from far.png --shot-file again.png")
	wantSame(t, dir, "far.npy", "near.npy")
	if !samePixels(t, dir, "far.png", "near.png") || !samePixels(t, dir, "far.png", "again.png") {
		t.Error("the pictures differ")
	}
	if bytes.Contains(read(t, dir, "far.png"), []byte("secret")) {
		t.Error("the picture has the URL's query")
	}
	broken.Store(true)
	attempt(t, dir, "--world "+server.URL+"/a.zarr --slice-w -66 --slice-file none.npy"+cut).wantOneLine(t, 1, "502", "chunk")
	attempt(t, dir, "--world "+server.URL+"/b.zarr --slice-file none.npy").wantOneLine(t, 1, "no Zarr there")
	if _, err := os.Stat(filepath.Join(dir, "none.npy")); err == nil {
		t.Error("a section was written without its chunks")
	}
}

func TestWhatAVolumeCannotDoIsRefused(t *testing.T) {
	slow(t)
	dir := t.TempDir()
	withScience(t, dir, series+"np.save('labels.npy', np.ones((3, 3, 3), 'u1')); np.save('tzyx.npy', np.zeros((5, 4, 32, 32)))")
	write(t, dir, "a.h5", "not HDF5")
	for _, r := range []refusal{
		{"--world ball --volume mip", 2, []string{"needs a volume"}},
		{"--world stack.tif --channel 2", 1, []string{"0 to 1"}},
		{"--world scan.nii --channel 1", 1, []string{"only one channel"}},
		{"--world stack.tif --range 2:1", 2, []string{"does not rise"}},
		{"--world stack.tif --colormap jet", 2, []string{"viridis"}},
		{"--world stack.tif --volume mip --smooth", 2, []string{"draws values"}},
		{"--world stack.tif --volume mip --opacity 0.5", 2, []string{"--volume blend"}},
		{"--world stack.tif --volume planes --crosshair 7,0,0,0", 2, []string{"no element"}},
		{"--world stack.tif --cutaway 0.5 --cutaway-plane z:0.5", 2, []string{"give one"}},
		{"--world stack.tif --label 3", 1, []string{"continuous"}},
		{"--world stack.tif --sheet play --sweep 0:7", 2, []string{"0 to 6"}},
		{"--world labels.npy --label 3", 1, []string{"no label 3"}},
		{"--world labels.npy --sheet play", 2, []string{"only one layer"}},
		{"--world gone.zarr", 1, []string{"no such file"}},
		{"--world a.h5", 1, []string{"HDF5"}},
	} {
		attempt(t, dir, r.args+" --shot-file a.png").wantOneLine(t, r.code, r.words...)
	}
	attempt(t, dir, "--world tzyx.npy --slice-file s.npy --log-level warn").wantOneLine(t, 0, "--axes wzyx")
	lacking := program(t, dir, "--world", "a.h5", "--bench")
	lacking.Env = append(lacking.Env, "HYPERCUT_HDF5="+filepath.Join(dir, "none.so"))
	finish(t, lacking).wantOneLine(t, 1, "install", "hdf5")
}

func TestAVolumeInTheRealWindow(t *testing.T) {
	d := newDesktop(t)
	withScience(t, d.dir, series)
	g := d.start("--world stack.tif")
	g.xdo("key", "u", "key", "i", "key", "9", "key", "period", "key", "F8")
	blend := g.until("the keys", func(c command) bool { return c.flag("--opacity") == "0.6" && c.has("--volume") })
	if text := strings.Join(blend, " "); !regexp.MustCompile(`blend.*range=.*colormap=gray.*cutaway-plane=-z`).MatchString(text) {
		t.Errorf("the keys lead to %v", blend)
	}
	g.xdo("key", "u", "key", "u")
	planes := g.until("U", func(c command) bool { return c.flag("--volume") == "planes" })
	again := t.TempDir()
	write(t, again, "stack.tif", string(read(t, d.dir, "stack.tif")))
	run(t, again, strings.Join(planes[1:], " "))
	if !samePixels(t, "", filepath.Join(again, planes.picture()), filepath.Join(d.dir, planes.picture())) {
		t.Errorf("%v does not give the same picture", planes)
	}
	g.xdo("key", "Return")
	g.until("playing", func(c command) bool { return c.pose(hyper.W) != planes.pose(hyper.W) })
	g.quit()
}
