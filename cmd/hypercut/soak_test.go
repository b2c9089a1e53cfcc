package main

import (
	"errors"
	"fmt"
	"slices"
	"testing"
)

// tolerance is how much a figure may rise in a soak without being called a leak.
type tolerance struct {
	// steady is allowed from each third of the run to the next. Play switches modes, which raises a figure once; only
	// a leak raises it every time.
	steady int
	// lasting is allowed for the whole of the last third over the first. It is more than any mode needs, and catches a
	// leak that starts late.
	lasting int
}

var (
	// Cube mode has about five workers of its own.
	goroutineTolerance = tolerance{steady: 2, lasting: 7}
	// The quality decides how many targets there are, and a run starts with nearly the most.
	objectTolerance = tolerance{steady: 5, lasting: 10}
	// These are megabytes. The caches fill as the run settles, and a cave full of lamps takes 50 more for a while, so the
	// peak can rise by 80 with no leak. The app's own tests find a far smaller one, in play that repeats.
	heapTolerance = tolerance{steady: 40, lasting: 80}
)

// checkLevel says whether a figure leaks, given its peak in each tenth of a run, or 0 for a tenth in which no frame ended.
// The first tenth is a warm-up: it counts towards the early peak, and a rise from it is no leak.
func checkLevel(tenths [10]int, allowed tolerance) error {
	sampled := func(part []int) []int {
		return slices.DeleteFunc(slices.Clone(part), func(n int) bool { return n == 0 })
	}
	early, middle, late := sampled(tenths[:4]), sampled(tenths[4:7]), sampled(tenths[7:])
	if len(early) == 0 || len(middle) == 0 || len(late) == 0 {
		return errors.New("a third of the run has no figure")
	}
	if slices.Max(middle) > slices.Max(early)+allowed.steady && slices.Max(late) > slices.Max(middle)+allowed.steady {
		return errors.New("it grows all through the run")
	}
	if slices.Min(late) > slices.Max(early)+allowed.lasting {
		return errors.New("it ends far above where it began")
	}
	return nil
}

func TestALeakIsToldFromALevelRun(t *testing.T) {
	for _, c := range []struct {
		name    string
		tenths  [10]int
		allowed tolerance
		level   bool
	}{
		{"constant", [10]int{5, 5, 5, 5, 5, 5, 5, 5, 5, 5}, goroutineTolerance, true},
		{"cube mode from half way", [10]int{5, 5, 5, 5, 5, 10, 11, 11, 12, 11}, goroutineTolerance, true},
		{"a spike at the end", [10]int{6, 5, 5, 5, 5, 5, 5, 5, 5, 30}, goroutineTolerance, true},
		{"low quality in the middle", [10]int{73, 45, 45, 45, 66, 66, 66, 80, 80, 80}, objectTolerance, true},
		{"a warm-up", [10]int{20, 94, 113, 121, 121, 106, 108, 109, 109, 110}, heapTolerance, true},
		{"a slow warm-up", [10]int{75, 84, 84, 87, 89, 92, 96, 103, 109, 110}, heapTolerance, true},
		{"lamps late in the run", [10]int{111, 126, 138, 141, 139, 158, 150, 142, 142, 178}, heapTolerance, true},
		{"a busy machine's gaps", [10]int{73, 0, 0, 0, 0, 74, 0, 0, 74, 0}, objectTolerance, true},
		{"just the steady rise", [10]int{5, 5, 5, 5, 7, 7, 7, 9, 9, 9}, goroutineTolerance, true},

		{"one goroutine a tenth", [10]int{5, 6, 7, 8, 9, 10, 11, 12, 13, 14}, goroutineTolerance, false},
		{"a leak under changes of quality", [10]int{73, 75, 49, 51, 81, 55, 85, 59, 89, 91}, objectTolerance, false},
		{"a leak that starts late", [10]int{73, 73, 73, 73, 73, 73, 73, 84, 95, 106}, objectTolerance, false},
		{"a leak with gaps", [10]int{73, 0, 0, 0, 0, 90, 0, 0, 0, 107}, objectTolerance, false},
		{"fifteen megabytes a tenth", [10]int{90, 105, 120, 135, 150, 165, 180, 195, 210, 225}, heapTolerance, false},
		{"a run that stalled", [10]int{73, 73, 73, 73, 73}, objectTolerance, false},
	} {
		if err := checkLevel(c.tenths, c.allowed); (err == nil) != c.level {
			t.Errorf("%s: got %v", c.name, err)
		}
	}
}

type soakFigures struct {
	Frames     int
	Goroutines [10]int
	Objects    [10]int `json:"gl_objects"`
	Heap       [10]int `json:"heap_mb"`
}

func TestAShortSoakHoldsLevel(t *testing.T) {
	slow(t)
	soak := func(seconds int) soakFigures {
		// The smallest cache is soon full, so that its filling does not look like a leak.
		return runJSON[soakFigures](t, fmt.Sprintf("--bench-soak %d --size 64x36 --radius 1 --threads 2 --cache-mb 16", seconds))
	}
	// The play goes by frames, so a busy machine is given longer to get past the warm-up.
	const seconds, enoughFrames = 20, 300
	got := soak(seconds)
	if got.Frames < enoughFrames {
		got = soak(min(2*seconds*enoughFrames/max(got.Frames, 1), 8*seconds))
	}
	t.Logf("%+v", got)
	if got.Frames < 20 || slices.Max(got.Objects[:]) < 20 {
		t.Fatal("it hardly drew")
	}
	if err := checkLevel(got.Goroutines, goroutineTolerance); err != nil {
		t.Errorf("goroutines: %v", err)
	}
	if err := checkLevel(got.Objects, objectTolerance); err != nil {
		t.Errorf("GL objects: %v", err)
	}
	if err := checkLevel(got.Heap, heapTolerance); err != nil {
		t.Errorf("the heap: %v", err)
	}
}
