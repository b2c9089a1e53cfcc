//go:build cgo

package volume

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/testenv"
)

// written is a file that another program wrote, with what must be made of it. What is empty is not checked.
type written struct {
	File, Array, Want, Refusal string
	Channel                    *int
	Axes, Cell, When, Letters  string
	Spacing                    []float64
}

func openPath(path string, c Choice) (*Array, error) {
	if filepath.Ext(path) == ".zarr" {
		return Zarr(path, c)
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	size, _ := f.Seek(0, io.SeekEnd)
	_, _ = f.Seek(0, io.SeekStart)
	formats := map[string]Format{".npy": NPY, ".tif": TIFF, ".h5": HDF5, ".nc": HDF5, ".nrrd": NRRD, ".nhdr": NRRD}
	return formats[filepath.Ext(path)](f, size, c)
}

func TestFilesAreReadAsTheLibrariesThatWroteThemDo(t *testing.T) {
	testenv.Need(t, "teem-unu")
	checkWritten(t, testenv.Python(t, "tifffile", "zarr", "h5py", "netCDF4"))
}

func TestSoAreThoseOfZarr3AndOfEveryTIFFCodec(t *testing.T) {
	python := os.Getenv("HYPERCUT_ZARR3_PYTHON")
	if python == "" {
		t.Skip("scripts/test sets HYPERCUT_ZARR3_PYTHON where it finds micromamba")
	}
	checkWritten(t, python)
}

func checkWritten(t *testing.T, python string) {
	if testing.Short() {
		t.Skip("it writes hundreds of files")
	}
	t.Parallel()
	dir := t.TempDir()
	script, _ := filepath.Abs("testdata/formats.py")
	cmd := exec.CommandContext(t.Context(), python, script)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	var cases []written
	list, _ := os.ReadFile(filepath.Join(dir, "cases.json"))
	if err := json.Unmarshal(list, &cases); err != nil || len(cases) < 300 {
		t.Fatalf("there are %d cases: %v", len(cases), err)
	}
	for _, w := range cases {
		if err := w.check(dir); err != nil {
			t.Errorf("%s: %v", w.File, err)
		}
	}
	t.Log(len(cases), "cases")
}

func (w *written) check(dir string) error {
	c := Choice{Array: w.Array, HasChannel: w.Channel != nil, CacheBytes: 1 << 20}
	if c.HasChannel {
		c.Channel = *w.Channel
	}
	got, err := openPath(filepath.Join(dir, w.File), c)
	switch {
	case w.Refusal != "" && (err == nil || !strings.Contains(err.Error(), w.Refusal)):
		return fmt.Errorf("it is not refused for %s: %w", w.Refusal, err)
	case w.Refusal != "":
		return nil
	case err != nil:
		return err
	}
	defer got.Close()
	want, err := openPath(filepath.Join(dir, w.Want), Choice{})
	if err != nil {
		return err
	}
	return cmp.Or(sameNumbers(got, want), w.checkAxes(got))
}

func (w *written) checkAxes(a *Array) error {
	v, err := New(a, a.Layout, Survey{}, Style{})
	if err != nil {
		return err
	}
	var axes []byte
	for _, axis := range a.Layout.Axes[:a.Rank] {
		axes = append(axes, "xyzw"[axis])
	}
	cell := v.Length(hyper.Vec{hyper.X: 0.6, hyper.Z: 0.8})
	got := [...]string{string(axes), fmt.Sprintf("%.6g %s", cell.Size, cell.Unit), v.Span(), v.Letters(hyper.Vec{hyper.X: 1})}
	for i, want := range [...]string{w.Axes, w.Cell, w.When, w.Letters} {
		if want != "" && got[i] != want {
			return fmt.Errorf("it has %q, not %q", got[i], want)
		}
	}
	if w.Spacing != nil && !slices.Equal(w.Spacing, a.Layout.Spacing[:]) {
		return fmt.Errorf("its spacing is %v, not %v", a.Layout.Spacing, w.Spacing)
	}
	return nil
}
