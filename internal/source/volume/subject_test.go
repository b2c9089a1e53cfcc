package volume

import (
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/testenv"
	"github.com/hypercut/hypercut/internal/source/dataset"
	"github.com/hypercut/hypercut/slice"
)

func TestTheSubjectIsWhatIsSolid(t *testing.T) {
	if testing.Short() {
		t.Skip("it surveys arrays that are larger than a sample")
	}
	script, _ := filepath.Abs("testdata/subjects.py")
	python := exec.CommandContext(t.Context(), testenv.Python(t, "numpy", "nibabel"), script)
	python.Dir = t.TempDir()
	python.Stderr = os.Stderr
	out, err := python.Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(out)) {
		name := strings.Fields(line)[0]
		file, _ := os.ReadFile(filepath.Join(python.Dir, name))
		a, err := openBytes(t, name, file)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		s := a.Survey(config.Guessed)
		v, _ := New(a, Upright, s, s.Style(s.Threshold))
		solid, greatest := 0, 0.0
		for i := range a.count() {
			n := v.number(a.bits(i * a.element.Size))
			greatest = max(greatest, n.Value)
			if v.Block(n) != hyper.Air {
				solid++
			}
		}
		if got := fmt.Sprintln(name, len(s.Labels), solid); got != line {
			t.Errorf("with %v, got %q, want %q", s.Threshold, got, line)
		}
		if strings.HasPrefix(name, "spots") && s.High < 0.99*greatest {
			t.Errorf("%s: the colours end at %v, and the spots at %v", name, s.High, greatest)
		}
	}
}

func TestWideIntegersAreWrittenExactly(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for i := range 1000 {
		bits := rng.Uint64() >> (i % 16)
		if i < 8 {
			bits = uint64(i/4)<<63 + uint64(i%4) - 2
		}
		for kind, want := range map[dataset.Type]string{unsigned(8): strconv.FormatUint(bits, 10), signed(8): fmt.Sprint(int64(bits))} {
			a := Array{numbering: numbering{element: kind, slope: 1}}
			if got := a.number(bits).String(); got != want {
				t.Fatalf("%s is written as %s", want, got)
			}
		}
	}
}

func TestASearchFindsTheLabelsOfTheCellsThatACutMeets(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	data := make([]byte, 5*6*7*4)
	for i := range data {
		data[i] = byte(rng.IntN(60))
	}
	a, _ := openBytes(t, "a.npy", npy("'|u1'", "5, 6, 7, 4", data))
	v, _ := cells(t, a, Layout{Axes: [4]int{2, 0, 3, 1}, Flipped: [4]bool{true}, Spacing: [4]float64{1, 2, 1, 1}}, 9)
	hidden := hyper.Region{Max: hyper.Cell{3, 2, 2, 9}}
	for range 100 {
		normal := hyper.Vec{float64(rng.IntN(5) - 2), float64(rng.IntN(5) - 2), float64(rng.IntN(5) - 2), float64(rng.IntN(2)*4 - 3)}
		cut := slice.Through(hyper.Cell{rng.Int64N(14) - 1, 2, 2, rng.Int64N(9) - 1}.Corner(), hyper.Facing(normal))
		want := map[Number]int{}
		for c := range v.Region.Cells() {
			if _, n := v.At(c); n.Value > 9 && cut.Meets(c.Region()) && !hidden.Contains(c) {
				want[n]++
			}
		}
		search := v.SearchLabels(cut, hidden)
		for complete := false; !complete; {
			complete = search.Continue(20)
		}
		if !maps.EqualFunc(want, search.Found, func(cells int, e *Extent) bool { return cells == e.Cells }) {
			t.Fatalf("with the normal %v it finds %d labels, and there are %v", normal, len(search.Found), want)
		}
	}
}

func TestCellsHaveASizeOnlyIfTheyAreCubes(t *testing.T) {
	file := nifti(2, make([]byte, 16))
	for i, side := range [...]float32{3, 3, 6} {
		binary.LittleEndian.PutUint32(file[80+4*i:], math.Float32bits(side))
	}
	const metres, microns, seconds = 1, 3, 8
	timeAlongX := Layout{Axes: [4]int{3, 1, 2, 0}, Spacing: [4]float64{1, 1, 2, 1}}
	for _, c := range []struct {
		units  byte
		layout Layout
		want   float64
	}{
		{0, Layout{}, 3},
		{metres | seconds, Layout{}, 3000},
		{microns, Layout{}, 0.003},
		{0, Layout{Axes: Upright.Axes, Spacing: [4]float64{2, 2, 4, 1}}, 1.5},
		{0, Upright, 0},
		{0, timeAlongX, 0},
	} {
		file[123] = c.units
		a, _ := openBytes(t, "a.nii", file)
		if c.layout == (Layout{}) {
			c.layout = a.Layout
		}
		v, _ := cells(t, a, c.layout, 0)
		if got, ok := v.MillimetresPerCell(); got != c.want || ok != (c.want > 0) {
			t.Errorf("%+v gives %v, %v", c, got, ok)
		}
	}
}
