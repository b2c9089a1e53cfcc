//go:build !js

package volume

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
)

func TestLargeFilesAreMappedAndMayBeCutShort(t *testing.T) {
	if testing.Short() {
		t.Skip("it writes two files of 68 MB")
	}
	data := make([]byte, 92*92*92*92)
	data[len(data)-1] = 7
	for name, file := range map[string][]byte{"a.nii": nifti(92, data), "a.gz": packed(nifti(92, data), 0)} {
		path := filepath.Join(t.TempDir(), name)
		_ = os.WriteFile(path, file, 0o600)
		f, _ := os.Open(path)
		a, err := NIfTI(f, int64(len(file)), Choice{})
		_ = f.Close()
		if err != nil || a.release == nil {
			t.Fatalf("%s: %v", name, err)
		}
		v, _ := New(a, Upright, a.Survey(config.Guessed), Style{Threshold: Above(0)})
		last := hyper.Cell{91, 91, 91, 91}
		if !hyper.BlockAt(painted{v}, last).Opaque() {
			t.Errorf("%s lacks its last cell", name)
		}
		if name == "a.nii" && os.Truncate(path, 9) == nil && hyper.BlockAt(painted{v}, last) != hyper.Air {
			t.Error("what is gone is not air")
		}
		a.Survey(config.Guessed)
		if info, _ := os.Stat(path); (a.Err() != nil) != (info.Size() == 9) {
			t.Errorf("%s has %d bytes, and its error is %v", name, info.Size(), a.Err())
		}
		a.Close()
	}
}
