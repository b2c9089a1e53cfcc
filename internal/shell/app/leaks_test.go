package app

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/event"
)

// playRound travels to fresh ground, and does there the same as in every other round.
func (s *stage) playRound(round int) {
	x := -4096 * round
	lines := []string{
		fmt.Sprintf("goto %d,70,0,0", x), fmt.Sprintf("ball %d,66,0,0 2 glow", x+4),
		"quality high", "quality medium", "quality low", "undo",
	}
	for i, line := range lines {
		if err := s.runLine(line); err != nil {
			s.t.Fatal(err)
		}
		if i%3 == 2 {
			s.report(s.do(action.ToggleShape))
		}
		s.width, s.height = 64+i, 36+i
		for _, notches := range []float64{1, 0, -1, 0} {
			s.play(0.25, event.Event{Kind: event.Scroll, Y: notches})
			// Without this wait the machine's speed would decide how much is drawn.
			if _, _, err := s.picture(s.shot()); err != nil {
				s.t.Fatal(err)
			}
		}
	}
}

// held returns the heap's bytes and the GL objects that are in use, without the caches, which have budgets of their own.
func (s *stage) held() (bytes, objects int) {
	s.dropMeshes()
	// A pool is emptied by the second collection.
	runtime.GC()
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	objects, _ = s.graphics.renderer.CountObjects()
	return int(stats.HeapAlloc), objects
}

// Random play fills and empties the caches by tens of megabytes, which would hide a small leak. Play that repeats does not.
func TestRoundsOfTheSamePlayLeaveNothingBehind(t *testing.T) {
	// A worker's scratch takes a megabyte, and may or may not have been needed.
	const rounds, allowed = 8, 2 << 20
	// The creatures' homes are one more cache.
	s := newStage(t, "--world flat --radius 1 --threads 1 --slice-tilt 0.4 --slice-tilt-xw -2 --creatures 0 --birds 0")
	heldAfter := func(first int) (bytes, objects int) {
		for round := range rounds {
			s.playRound(first + round)
		}
		return s.held()
	}
	bytes, objects := heldAfter(0)
	bytesAfter, objectsAfter := heldAfter(rounds)
	if bytesAfter > bytes+allowed || objectsAfter != objects {
		t.Errorf("%d bytes and %d GL objects became %d and %d", bytes, objects, bytesAfter, objectsAfter)
	}
}
