package main

import (
	"bytes"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestASaveInAReadOnlyFolderIsRefused(t *testing.T) {
	dir := t.TempDir()
	script(t, dir, nowhere+"--save w.db", "")
	before := read(t, dir, "w.db")
	for name, want := range map[string]string{"w.db": "read-only", "new.db": "permission denied"} {
		cmd := program(t, dir, "--save", name, "--script", "-")
		if os.Geteuid() == 0 {
			// Root may write anywhere, so the program runs as nobody, from a copy that nobody may read.
			self, err := os.ReadFile(cmd.Path)
			if cmd.Path = filepath.Join(dir, "hypercut"); err != nil || os.WriteFile(cmd.Path, self, 0o755) != nil || os.Chmod(filepath.Dir(dir), 0o755) != nil {
				t.Fatal("cannot copy the program")
			}
			cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
		}
		if os.Chmod(filepath.Join(dir, "w.db"), 0o666) != nil || os.Chmod(dir, 0o555) != nil {
			t.Fatal("cannot change the modes")
		}
		finish(t, cmd).wantOneLine(t, 1, name, want)
		if err := os.Chmod(dir, 0o755); err != nil || !bytes.Equal(before, read(t, dir, "w.db")) {
			t.Errorf("the save changed, or %v", err)
		}
	}
}
