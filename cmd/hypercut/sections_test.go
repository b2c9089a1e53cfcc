package main

import (
	"math"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/internal/base/testenv"
)

func TestExactSectionsNearVerticesExportClosed(t *testing.T) {
	testenv.Need(t, "admesh")
	dir := t.TempDir()
	for flags, want := range map[string]string{
		"--world 120-cell --normal 1,0.618,1.618,0": "42 faces, 120 edges, 80 corners, volume 514102",
		"--world 600-cell --slice-w 38.83":          "110 faces, 180 edges, 72 corners, volume 56985.7",
		"--world 24-cell --normal 1,1,0,0":          "14 faces, 24 edges, 12 corners, volume 260668",
	} {
		o := attempt(t, dir, flags+" --exact --export a.stl")
		if strings.TrimSpace(o.stdout) != want {
			t.Errorf("%s: %v", flags, o)
		}
		report := tool(t, dir, "admesh", "--exact", "a.stl")
		badFacets := numberAfter(t, report, "Total disconnected facets") + numberAfter(t, report, "Degenerate facets")
		volumeRatio := numberAfter(t, report, "Volume") / numberAfter(t, want, "volume")
		if badFacets != 0 || math.Abs(volumeRatio-1) > 1e-5 {
			t.Errorf("%s: %s", flags, report)
		}
	}
}
