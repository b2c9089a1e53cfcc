package bench

import (
	"fmt"
	"os"
	"runtime"
	"strings"
)

// residentMB returns the process's memory now and at its peak. Where the system has no /proc, both are what the Go
// runtime has taken, which leaves out the graphics driver.
func residentMB() (now, peak int) {
	if now, peak = residentMBOf("self"); peak > 0 {
		return now, peak
	}
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	return int((m.Sys - m.HeapReleased) >> 20), int(m.Sys >> 20)
}

// residentMBOf returns those of any process in /proc, or zeros.
func residentMBOf(process string) (now, peak int) {
	status, _ := os.ReadFile("/proc/" + process + "/status")
	for line := range strings.Lines(string(status)) {
		// A line that does not match leaves its number alone.
		_, _ = fmt.Sscanf(line, "VmRSS: %d", &now)
		_, _ = fmt.Sscanf(line, "VmHWM: %d", &peak)
	}
	return now >> 10, peak >> 10
}
