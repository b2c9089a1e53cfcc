package main

import (
	"strings"
	"testing"
)

func TestRatiosAreTakenWithinEachPairOfRuns(t *testing.T) {
	// The machine is ten times slower in the second pair, which must not show in the spread.
	var pairs [][2]figures
	for _, outputs := range [][2]string{
		{
			`{"renderer": "x", "a_ms": 10, "zero": 0, "passes": [{"name": "sky", "ms": 4}]}`,
			`{"a_ms": 5, "b_ms": 1, "zero": 0, "passes": [{"name": "sky", "ms": 1}]}`,
		},
		{
			`{"a_ms": 100, "zero": 0, "passes": [{"name": "sky", "ms": 40}]}`,
			`{"a_ms": 70, "b_ms": 3, "zero": 0, "passes": [{"name": "sky", "ms": 10}]}`,
		},
	} {
		var pair [2]figures
		for i, output := range outputs {
			var err error
			if pair[i], err = parse([]byte(output)); err != nil {
				t.Fatal(err)
			}
		}
		pairs = append(pairs, pair)
	}
	var out strings.Builder
	if err := report(&out, pairs); err != nil {
		t.Fatal(err)
	}
	const want = "figure base new ratio spread a_ms 55 37.5 0.60 0.50 to 0.70 b_ms - 2 pass sky 22 5.5 0.25 0.25 to 0.25 zero 0 0"
	if got := strings.Join(strings.Fields(out.String()), " "); got != want {
		t.Errorf("it printed %q", got)
	}
	if _, err := parse([]byte("a picture")); err == nil {
		t.Error("text was taken for figures")
	}
}
