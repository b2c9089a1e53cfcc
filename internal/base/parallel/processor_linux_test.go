package parallel

import (
	"runtime"
	"testing"

	"golang.org/x/sys/unix"
)

func TestAThreadLeavesAProcessorAndMayStillUseAll(t *testing.T) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var before, after unix.CPUSet
	if err := unix.SchedGetaffinity(0, &before); err != nil || before.Count() < 2 {
		t.Skip("there is no other processor", err)
	}
	// The system may move it back at any time, so this counts.
	left := 0
	for range 40 {
		own := processor()
		keepOff(own)
		if processor() != own {
			left++
		}
	}
	if err := unix.SchedGetaffinity(0, &after); err != nil || after != before || left < 20 {
		t.Errorf("it left %d times, and may use %d of %d processors: %v", left, after.Count(), before.Count(), err)
	}
}
