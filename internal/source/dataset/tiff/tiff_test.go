package tiff

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/internal/source/dataset/datasettest"
)

// samples were written by tifffile. The tests of package volume compare many more with what it reads.
func samples(t testing.TB) (files [][]byte) {
	paths, _ := filepath.Glob("testdata/*.tif")
	for _, path := range paths {
		file, _ := os.ReadFile(path)
		files = append(files, file)
	}
	if len(files) < 4 {
		t.Fatal("the samples are missing")
	}
	return files
}

func read(t *testing.T, file []byte) error {
	d, err := Open(bytes.NewReader(file), int64(len(file)), "")
	if err != nil {
		return err
	}
	return datasettest.ReadEnds(t, d)
}

func TestAFileThatIsCutShortIsRefused(t *testing.T) {
	for i, file := range samples(t) {
		if err := read(t, file); err != nil {
			t.Errorf("sample %d: %v", i, err)
		}
		for _, size := range [...]int{0, 3, 9, 100, len(file) / 3} {
			if read(t, file[:size]) == nil {
				t.Errorf("%d bytes of sample %d are read", size, i)
			}
		}
	}
}

func TestPagesThatLeadRoundInACircleAreRefused(t *testing.T) {
	if err := read(t, []byte("II*\x00\x08\x00\x00\x00\x00\x00\x08\x00\x00\x00")); err == nil || !strings.Contains(err.Error(), "circle") {
		t.Errorf("it gives %v", err)
	}
}

func FuzzStacks(f *testing.F) {
	for _, file := range samples(f) {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file []byte) { _ = read(t, file) })
}
