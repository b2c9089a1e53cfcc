// Package testenv decides what a test does when the machine lacks something that it needs.
package testenv

import (
	"os"
	"os/exec"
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
