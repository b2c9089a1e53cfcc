package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/hypercut/hypercut/hyper"
)

func TestAFailedWriteKeepsTheOlderFile(t *testing.T) {
	dir := t.TempDir()
	path, full := filepath.Join(dir, "a b é.png"), errors.New("disk full")
	write := func(text string, result error) error {
		return Write(path, func(w io.Writer) error {
			_, err := io.WriteString(w, text)
			return errors.Join(err, result)
		})
	}
	if err := write("old", nil); err != nil {
		t.Fatal(err)
	}
	err := write("new", full)
	text, _ := os.ReadFile(path)
	if files, _ := os.ReadDir(dir); !errors.Is(err, full) || string(text) != "old" || len(files) != 1 {
		t.Errorf("%v; the file holds %q, among %v", err, text, files)
	}
}

func TestRunsAreContiguousAndBounded(t *testing.T) {
	for _, size := range []hyper.Cell{{3, 4, 5, 6}, {1000, 100, 100, 100}, {2, 5, 1e4, 1e4}, {1, 1, 2, 5e8}} {
		done := int64(0)
		for run := range tiles(hyper.Region{Max: size}, runShape(size)) {
			c, n := run.Min, run.Size()
			cells := n[0] * n[1] * n[2] * n[3]
			if ((c[0]*size[1]+c[1])*size[2]+c[2])*size[3]+c[3] != done || cells > runBytes {
				t.Fatalf("%v: %v does not follow %d cells", size, run, done)
			}
			done += cells
		}
		if done != size[0]*size[1]*size[2]*size[3] {
			t.Errorf("%v: %d cells", size, done)
		}
	}
}
