package parallel

import (
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// processor returns the number of the one that the caller is running on.
func processor() int {
	var number uint32
	_, _, _ = unix.RawSyscall(unix.SYS_GETCPU, uintptr(unsafe.Pointer(&number)), 0, 0)
	return int(number)
}

// keepOff moves the caller to another processor if it is on some one. When all have been busy of late, Linux wakes a thread beside
// its waker without looking for one that is idle, and the two then take turns for a millisecond or more.
func keepOff(number int) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var allowed unix.CPUSet
	if processor() != number || unix.SchedGetaffinity(0, &allowed) != nil {
		return
	}
	others := allowed
	others.Clear(number)
	// This fails if there are no others. The thread stays where it has gone when it is set free again.
	if unix.SchedSetaffinity(0, &others) == nil {
		_ = unix.SchedSetaffinity(0, &allowed)
	}
}
