package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
)

// asNobody makes a command run as the user nobody, from a copy of the program in dir that nobody may read.
func asNobody(t *testing.T, cmd *exec.Cmd, dir string) {
	self, err := os.ReadFile(cmd.Path)
	check(t, err)
	cmd.Path = filepath.Join(dir, "hypercut")
	check(t, os.WriteFile(cmd.Path, self, 0o755))
	check(t, os.Chmod(filepath.Dir(dir), 0o755))
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
}

func TestASaveInAReadOnlyFolderIsRefused(t *testing.T) {
	dir := t.TempDir()
	script(t, dir, nowhere+"--save w.db", "")
	before := read(t, dir, "w.db")
	for name, want := range map[string]string{"w.db": "read-only", "new.db": "permission denied"} {
		cmd := program(t, dir, "--save", name, "--script", "-")
		// Root may write anywhere.
		if os.Geteuid() == 0 {
			asNobody(t, cmd, dir)
		}
		check(t, os.Chmod(filepath.Join(dir, "w.db"), 0o666))
		check(t, os.Chmod(dir, 0o555))
		finish(t, cmd).wantOneLine(t, 1, name, want)
		check(t, os.Chmod(dir, 0o755))
		if !bytes.Equal(before, read(t, dir, "w.db")) {
			t.Error("the save changed")
		}
	}
}
