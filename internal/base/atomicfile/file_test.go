package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestAReplacedFileKeepsItsPermissions(t *testing.T) {
	for _, mode := range []os.FileMode{0o600, 0o444, 0o777} {
		path := filepath.Join(t.TempDir(), "a")
		err := errors.Join(os.WriteFile(path, nil, 0o600), os.Chmod(path, mode))
		before, _ := os.Stat(path)
		err = errors.Join(err, Write(path, func(io.Writer) error { return nil }))
		if after, _ := os.Stat(path); err != nil || after.Mode() != before.Mode() {
			t.Errorf("%v became %v: %v", mode, after.Mode(), err)
		}
	}
}

func TestAFailedWriteKeepsTheOlderFile(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "a b é.png")
	full := errors.New("disk full")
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
	files, _ := os.ReadDir(dir)
	if !errors.Is(err, full) || string(text) != "old" || len(files) != 1 {
		t.Errorf("%v; the file holds %q, among %v", err, text, files)
	}
}
