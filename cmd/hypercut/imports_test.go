package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestTheImportRule(t *testing.T) {
	const module = "github.com/hypercut/hypercut/"
	out, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	// What the foundations may import of ours, and who alone may import GL or what needs it.
	mayImport := map[string][]string{"hyper": {}, "slice": {"hyper"}, "mesher": {"hyper", "internal/mesh"}, "internal/mesh": {"hyper"}, "terrain4d": {"hyper"}}
	importedOnlyBy := map[string][]string{
		"github.com/go-gl/gl/v4.1-core/gl": {"internal/render"},
		"github.com/go-gl/glfw/v3.3/glfw":  {"internal/window"},
		"internal/render":                  {"internal/engine", "internal/app"},
		"internal/window":                  {"internal/app"},
		"internal/engine":                  {"internal/app", "internal/bench"},
	}
	found := 0
	for line := range strings.Lines(strings.ReplaceAll(string(out), module, "./")) {
		fields := strings.Fields(line)
		from := strings.TrimPrefix(fields[0], "./")
		if _, public := mayImport[from]; !public && !strings.HasPrefix(from, "internal/") && from != "cmd/hypercut" {
			t.Errorf("%s can be imported by anyone", from)
		}
		for _, path := range fields[1:] {
			name, ours := strings.CutPrefix(path, "./")
			allowed, foundation := mayImport[from]
			only, guarded := importedOnlyBy[name]
			if foundation && ours && !slices.Contains(allowed, name) || guarded && !slices.Contains(only, from) {
				t.Errorf("%s imports %s", from, name)
			}
			if guarded {
				found++
			}
		}
	}
	if found < len(importedOnlyBy) {
		t.Errorf("only %d of the guarded imports were seen", found)
	}
}
