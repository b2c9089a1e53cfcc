package volume

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/testenv"
	"github.com/hypercut/hypercut/slice"
)

func openBytes(t testing.TB, name string, data []byte) (*Array, error) {
	f, err := os.Create(filepath.Join(t.TempDir(), "a"))
	if err == nil {
		defer func() { _ = f.Close() }()
		_, err = f.WriteAt(data, 0)
	}
	if err != nil {
		t.Fatal(err)
	}
	formats := map[string]Format{".npy": NPY, ".npz": NPZ, ".nii": NIfTI, ".gz": NIfTI, ".nrrd": NRRD}
	return formats[filepath.Ext(name)](f, int64(len(data)), Choice{})
}

type painted struct{ *Volume }

func (p painted) Fill(columns []hyper.Column) { p.Paint(columns) }
func (painted) Heights() (low, high int64)    { return 0, 0 }

func cells(t testing.TB, a *Array, l Layout, threshold float64) (*Volume, *hyper.Grid) {
	survey := a.Survey(config.Guessed)
	v, err := New(a, l, survey, survey.Style(Above(threshold)))
	if err != nil {
		t.Fatal(err)
	}
	g := new(hyper.Grid)
	g.Load(painted{v}, v.Region)
	return v, g
}

func TestCellsAgreeWithNumPyAndNibabel(t *testing.T) {
	dir := t.TempDir()
	script, _ := filepath.Abs("testdata/write.py")
	python := exec.CommandContext(t.Context(), testenv.Python(t, "numpy", "nibabel"), script)
	python.Dir = dir
	if out, err := python.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	all, _ := filepath.Glob(filepath.Join(dir, "*.want"))
	for _, path := range all {
		name := strings.TrimSuffix(path, ".want")
		file, _ := os.ReadFile(name)
		a, err := openBytes(t, name, file)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		layout := Upright
		threshold := 0.0
		if strings.Contains(name, "oriented") {
			layout = a.Layout
		} else if strings.Contains(name, ".nii") {
			threshold = 40
		}
		v, g := cells(t, a, layout, threshold)
		want, _ := os.ReadFile(path)
		shape, want, _ := bytes.Cut(want, []byte("\n"))
		size := v.Region.Size()
		if fmt.Sprint(size) != "["+string(shape)+"]" {
			t.Fatalf("%s is %v, not %s", name, size, shape)
		}
		for c := range v.Region.Cells() {
			index := ((c[0]*size[1]+c[1])*size[2]+c[2])*size[3] + c[3]
			w := math.Float64frombits(binary.LittleEndian.Uint64(want[8*index:]))
			_, number := v.At(c)
			got := number.Value
			if fmt.Sprintf("%.12g", got) != fmt.Sprintf("%.12g", w) || g.At(c).Opaque() != (w > threshold) {
				t.Fatalf("%s: cell %v is %v and block %d, not %v", name, c, got, g.At(c), w)
			}
		}
	}
	if len(all) != 144+2+32+48 {
		t.Errorf("there were %d files", len(all))
	}
}

func TestTheSampleScansHaveNibabelsCounts(t *testing.T) {
	for name, want := range map[string]struct {
		threshold float64
		solid     int
	}{
		"functional.nii":        {3500, 14466},
		"example4d.nii.gz":      {300, 196457},
		"example_nifti2.nii.gz": {450, 6721},
		"anatomical.nii":        {8000, 21539},
	} {
		a, err := openBytes(t, name, testenv.Sample(t, "nifti/"+name))
		if err != nil {
			t.Fatal(err)
		}
		v, g := cells(t, a, Upright, want.threshold)
		air := strings.Count(string(g.Cells), "\x00")
		if len(g.Cells)-air != want.solid || v.Survey.Values != config.Continuous {
			t.Errorf("%s has %d air cells of %d, and is %+v", name, air, len(g.Cells), v.Survey.Values)
		}
	}
	_, err := openBytes(t, "a.nii", testenv.Sample(t, "nifti/row_major.dconn.nii"))
	if err == nil || !strings.Contains(err.Error(), "CIFTI") {
		t.Error(err)
	}
}

func npy(kind, shape string, data []byte) []byte {
	header := fmt.Sprintf("{'descr': %s, 'fortran_order': False, 'shape': (%s), }\n", kind, shape)
	return append(append(binary.LittleEndian.AppendUint16([]byte("\x93NUMPY\x01\x00"), uint16(len(header))), header...), data...)
}

func nifti(side uint16, data []byte) []byte {
	h := make([]byte, 352)
	for at, v := range map[int]uint16{0: 348, 40: 4, 42: side, 44: side, 46: side, 48: side, 70: 2} {
		binary.LittleEndian.PutUint16(h[at:], v)
	}
	copy(h[344:], "n+1")
	return append(h, data...)
}

func packed(data []byte, moreMB int) []byte {
	var first, more bytes.Buffer
	for b, part := range map[*bytes.Buffer][]byte{&first: data, &more: make([]byte, 1<<20)} {
		w := gzip.NewWriter(b)
		_, _ = w.Write(part)
		_ = w.Close()
	}
	return append(first.Bytes(), bytes.Repeat(more.Bytes(), moreMB)...)
}

func TestABadFileIsRefusedForItsCause(t *testing.T) {
	whole := packed(nifti(9, []byte(strings.Repeat("some data", 729))), 0)
	for _, c := range []struct {
		name, want string
		file       []byte
	}{
		{"a.npy", "claims 32000000000000 bytes", npy("'<f8'", "4000, 1000, 1000, 1000", nil)},
		{"a.npy", "limit is 4096", npy("'<f8'", "99999999999999999999, 1, 1", nil)},
		{"a.npy", "truncated", npy("'|u1'", "2, 2, 2", make([]byte, 7))},
		{"a.npy", "truncated", []byte("\x93NUM")},
		{"a.npy", "5 dimensions", npy("'|u1'", "2, 2, 2, 2, 2", make([]byte, 32))},
		{"a.npy", "empty", npy("'|u1'", "3, 0, 1", nil)},
		{"a.npy", "pickled", npy("'|O'", "1, 1, 1", nil)},
		{"a.npy", "pickle", []byte("\x80\x04\x95 and so on")},
		{"a.npy", "records", npy("[('a', '<i4')]", "1, 1, 1", nil)},
		{"a.npy", "c16", npy("'<c16'", "1, 1, 1", nil)},
		{"a.npz", "not a NumPy archive", []byte("PK\x03\x04")},
		{"a.nii", "not a NIfTI", npy("'|u1'", "1, 1, 1", []byte{1})},
		{"a.gz", "truncated", whole[:len(whole)-30]},
		{"a.gz", "damaged", append(whole[:len(whole)-8:len(whole)-8], 1, 2, 3, 4, 5, 6, 7, 8)},
		{"a.gz", "not a NIfTI", packed(nil, 5000)},
		{"a.gz", "far more than its header", packed(nifti(2, nil), 5000)},
		{"a.gz", "past the limit", packed(nifti(256, nil), 4096)},
		{"a.gz", "can unpack to", packed(nifti(4000, nil), 1)},
	} {
		if _, err := openBytes(t, c.name, c.file); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

// valuesOf returns a section's, in C's order.
func valuesOf(t testing.TB, s *Section) []float64 {
	t.Helper()
	var data bytes.Buffer
	if err := s.WriteValues(&data, false, func(int64) {}); err != nil {
		t.Fatal(err)
	}
	return floating(s.ValueBytes).Numbers(data.Bytes())
}

func TestAnObliqueCutIsResampled(t *testing.T) {
	var data []byte
	height := func(p hyper.Vec) float64 { return p.Dot(hyper.Vec{1, 10, 100, 1000}) }
	for i := range 6 * 7 * 8 * 9 {
		c := hyper.Cell{int64(i / 504), int64(i / 72 % 7), int64(i / 9 % 8), int64(i % 9)}
		data = binary.LittleEndian.AppendUint64(data, math.Float64bits(height(c.Vec())))
	}
	a, _ := openBytes(t, "a.npy", npy("'<f8'", "6, 7, 8, 9", data))
	v, _ := cells(t, a, Upright, 0)
	cut := slice.Through(hyper.Cell{3, 3, 4, 4}.Corner(), hyper.Facing(hyper.Vec{1, -2, 0.5, 3}))
	for _, smooth := range []bool{false, true} {
		section, err := v.Resample(&cut, smooth)
		if err != nil {
			t.Fatal(err)
		}
		values := valuesOf(t, section)
		size := hyper.Cell{int64(section.Size[0]), int64(section.Size[1]), int64(section.Size[2]), 1}
		found := 0
		for c := range (hyper.Region{Max: size}).Cells() {
			p := cut.To4D(section.Point([3]int{int(c[0]), int(c[1]), int(c[2])}))
			want := height(p.Cell().Vec())
			if smooth {
				index := p.Sub(hyper.Cell{}.Centre())
				for axis, last := range [...]float64{5, 6, 7, 8} {
					index[axis] = min(max(index[axis], 0), last)
				}
				want = height(index)
			}
			got := values[(c[0]*size[1]+c[1])*size[2]+c[2]]
			if v.Region.Contains(p.Cell()) == math.IsNaN(got) || math.Abs(got-want) > 1e-5 {
				t.Fatalf("%v is %v, not %v", c, got, want)
			}
			if !math.IsNaN(got) {
				found++
			}
		}
		for cube := range (hyper.Region{Min: hyper.Cell{-20, -20, -20, 0}, Max: hyper.Cell{20, 20, 20, 1}}).Cells() {
			if v.Region.Contains(cut.CubeCell(cube)) {
				found--
			}
		}
		if found != 0 {
			t.Errorf("the array lacks %d of the section's values", -found)
		}
	}
}

func FuzzArrays(f *testing.F) {
	f.Add(npy("'>f2'", "2, 1, 3", make([]byte, 12)))
	f.Add(nifti(2, []byte("sixteen of these")))
	f.Fuzz(func(t *testing.T, file []byte) {
		for _, read := range []func(*stream) (*Array, error){readNPY, readNIfTI} {
			a, err := read(&stream{Reader: bufio.NewReader(bytes.NewReader(file)), stored: 1})
			if err != nil {
				continue
			}
			s := a.Survey(config.Guessed)
			v, err := New(a, a.Layout, s, s.Style(s.Threshold))
			if err != nil {
				continue
			}
			b := hyper.BlockAt(painted{v}, v.Region.Max.Sub(hyper.Cell{1, 1, 1, 1}))
			if b == hyper.Water && s.Values != config.Blocks || b == 255 {
				t.Errorf("a value became block %d", b)
			}
		}
	})
}
