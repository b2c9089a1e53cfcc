// Package testenv decides what a test does when the machine lacks something that it needs.
package testenv

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Lacks skips the test, or fails it where HYPERCUT_NO_SKIP is set, as it is in CI.
func Lacks(t testing.TB, cause error) {
	t.Helper()
	if os.Getenv("HYPERCUT_NO_SKIP") != "" {
		t.Fatal(cause)
	}
	t.Skip(cause)
}

// Need calls Lacks unless the programs are on the PATH.
func Need(t testing.TB, programs ...string) {
	t.Helper()
	for _, name := range programs {
		if _, err := exec.LookPath(name); err != nil {
			Lacks(t, err)
		}
	}
}

// Python returns an interpreter that has some modules, or calls Lacks.
func Python(t testing.TB, modules ...string) string {
	t.Helper()
	for _, python := range [...]string{"/usr/bin/python3", "python3"} {
		if exec.Command(python, "-c", "import "+strings.Join(modules, ", ")).Run() == nil {
			return python
		}
	}
	Lacks(t, fmt.Errorf("no Python has %v", modules))
	return ""
}

// Sample returns a file that other programs wrote, for a test of a package under internal. Such files have licences
// of their own, so they are kept beside the project, or where HYPERCUT_SAMPLES says. Without them the test skips.
func Sample(t testing.TB, name string) []byte {
	t.Helper()
	folder := cmp.Or(os.Getenv("HYPERCUT_SAMPLES"), "../../../../shared/samples")
	data, err := os.ReadFile(filepath.Join(folder, name))
	if err != nil {
		t.Skip(err)
	}
	return data
}
