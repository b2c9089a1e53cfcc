package polytope

import (
	"bytes"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/internal/base/testenv"
	"github.com/hypercut/hypercut/internal/voxel/block"
)

func TestTheSampleFilesHaveTheirVolumesByBothRules(t *testing.T) {
	for name, want := range map[string]float64{
		"5cell-nocomments": math.Sqrt(5) / 96, "tesseract": 1, "16cell": 1.0 / 6, "24cell": 2,
		"120cell": 787.856981, "tetrakis-16cell-miratope0415": 0.367871,
	} {
		if testing.Short() && name != "16cell" {
			continue
		}
		file := testenv.Sample(t, "off/"+name+".off")
		for _, evenOdd := range []bool{false, true} {
			p, err := ReadOFF(bytes.NewReader(file))
			if err != nil {
				t.Fatal(err)
			}
			p.halfSpaces = p.halfSpaces && !evenOdd
			_, volume := fill(t, p, 64)
			t.Logf("%s, convex %v: off by %.2f%%", name, p.halfSpaces, 100*(volume/want-1))
			if math.Abs(volume/want-1) > 0.02 {
				t.Errorf("%s holds %v", name, volume)
			}
		}
	}
}

// duoprism writes the product of a star polygon {n/step} in xy and a square in zw.
func duoprism(n, step int) string {
	var b strings.Builder
	corner := func(i, k int) int { return i%n*4 + k%4 }
	line := func(format string, args ...any) { fmt.Fprintf(&b, format+"\n", args...) }
	line("4OFF\n%d %d 0 %d", 4*n, 5*n+4, n+4)
	for i := range 4 * n {
		sin, cos := math.Sincos(2 * math.Pi * float64(i/4*step) / float64(n))
		line("%v %v %v %v", cos, sin, []float64{-0.5, 0.5, 0.5, -0.5}[i%4], []float64{-0.5, -0.5, 0.5, 0.5}[i%4])
	}
	for i := range 4 * n {
		line("4 %d %d %d %d", corner(i/4, i), corner(i/4+1, i), corner(i/4+1, i+1), corner(i/4, i+1))
	}
	for i := range n {
		line("4 %d %d %d %d", 4*i, 4*i+1, 4*i+2, 4*i+3)
	}
	each := func(first, stride int) (words string) {
		for i := range n {
			words += fmt.Sprint(" ", first+stride*i)
		}
		return words
	}
	for k := range 4 {
		line("%d%s", n, each(k, 4))
	}
	for i := range n {
		line("6 %d %d %d %d %d %d", 4*i, 4*i+1, 4*i+2, 4*i+3, 4*n+i, 4*n+(i+1)%n)
	}
	for k := range 4 {
		line("%d%s %d %d 255 0 %d", n+2, each(k, 4), 5*n+k, 5*n+(k+1)%4, 40*k)
	}
	return b.String()
}

func read(t *testing.T, text string) *Polytope {
	t.Helper()
	p, err := ReadOFF(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestAStarIsFilledByTheEvenOddRule(t *testing.T) {
	// A pentagram's points, without the pentagon that it winds round twice.
	inner := 1 / (math.Phi * math.Phi)
	points := 5*inner*math.Sin(math.Pi/5) - 2.5*inner*inner*math.Sin(2*math.Pi/5)
	p := read(t, duoprism(5, 2))
	cells, volume := fill(t, p, 57)
	if p.IsConvex() || math.Abs(volume/points-1) > 0.02 {
		t.Errorf("it holds %v, not %v", volume, points)
	}
	if len(p.Own) != 4 || p.Own[1].Light != 0xff0028 || !strings.Contains(string(cells), string([]byte{block.FirstOwn + 3})) {
		t.Errorf("its colours are %v", p.Own)
	}
}

func TestAFileAsPeopleSaveItReadsTheSame(t *testing.T) {
	clean := duoprism(6, 1)
	want := read(t, clean)
	for name, text := range map[string]string{
		"BOM and CRLF": "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"tabs":         strings.ReplaceAll(clean, " ", " \t"),
		"comments":     "# first\n\n" + strings.ReplaceAll(clean, "\n", "# é\n\n  "),
		"header":       strings.Replace(strings.TrimSpace(clean), "4OFF\n", "4off ", 1),
		"edges":        strings.Replace(clean, " 0 10\n", " 999 10\n", 1),
	} {
		if !want.IsConvex() || text == clean || !reflect.DeepEqual(read(t, text), want) {
			t.Errorf("with %s it differs", name)
		}
	}
}

func TestLineEndsAreOnlyWhiteSpace(t *testing.T) {
	coloured := duoprism(6, 1)
	plain := regexp.MustCompile(` 255 0 \d+\n`).ReplaceAllString(coloured, "\n")
	wrapped := func(text string, width int) string {
		var b strings.Builder
		for line := range slices.Chunk(strings.Fields(text), width) {
			b.WriteString(strings.Join(line, " ") + " # more\n")
		}
		return b.String()
	}
	for _, width := range []int{1, 2, 3, 4, 5, 7, 20, 1000} {
		if !reflect.DeepEqual(read(t, wrapped(plain, width)), read(t, plain)) {
			t.Errorf("with %d words to a line it differs", width)
		}
	}
	for name, text := range map[string]string{
		"vertices on one line": strings.Replace(coloured, "\n", " ", 26),
		"long cells wrapped":   strings.ReplaceAll(coloured, "\n8 ", "\n8\n"),
	} {
		if !reflect.DeepEqual(read(t, text), read(t, coloured)) {
			t.Errorf("with %s it differs", name)
		}
	}
	for want, text := range map[string]string{
		"line 1: the index": wrapped(strings.Replace(plain, "\n4 0 4 5 1\n", "\n4 0 4 99 1\n", 1), 1000),
		"more after":        wrapped(plain+"7", 1000),
		"line 3: a vertex":  strings.Replace(plain, "\n1 0 ", "\n1 ", 1),
	} {
		if _, err := ReadOFF(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestABadFileIsRefusedForItsCause(t *testing.T) {
	clean := duoprism(3, 1)
	for want, text := range map[string]string{
		"3D OFF":       "OFF\n4 4 6\n",
		"Geomview":     "4OFF\n5 10 10\n",
		"not a 4OFF":   "ply\n",
		"dimensions":   "5OFF\n6 20 15 15 6\n",
		"1000000":      "4OFF\n2000000000 1 1 1\n",
		"truncated":    clean[:len(clean)/2],
		"ends before":  strings.Replace(clean, " 0 7\n", " 0 900000\n", 1),
		"line 15: the": strings.Replace(clean, "\n4 0 4 5 1\n", "\n4 0 4 12 1\n", 1),
		"not a number": strings.Replace(clean, "\n1 0 ", "\nNaN 0 ", 1),
		"not closed":   strings.Replace(clean, " 0 7\n", " 0 6\n", 1),
		"flat":         strings.ReplaceAll(clean, "-0.5\n", "0.5\n"),
	} {
		if _, err := ReadOFF(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzReadOFF(f *testing.F) {
	f.Add(duoprism(3, 1))
	f.Add(duoprism(5, 2))
	f.Fuzz(func(t *testing.T, text string) {
		if p, err := ReadOFF(strings.NewReader(text)); err == nil {
			if _, volume := fill(t, p, 6); math.IsNaN(volume) {
				t.Error("its volume is NaN")
			}
		}
	})
}
