//go:build cgo && !js

package gpu

import "github.com/go-gl/gl/v4.1-core/gl"

// queue hands llvmpipe its work. That places triangles on the caller's thread, and its own threads do not start to fill them until it
// is flushed.
type queue struct {
	// flushed and unflushed count the indices of a run of draws.
	flushed, unflushed int
	// The driver can free a flush's fence while one of its threads is still signalling that, which corrupts the heap. So we hold
	// the latest too: twice as many as it can have in flight.
	fences [128]uintptr
	oldest int
}

// add follows a draw of some indices. Each flush stalls the driver's threads, so the further ahead of them the caller is, the rarer
// those become.
func (q *queue) add(indices int) {
	const least = 4096
	q.unflushed += indices
	if q.unflushed >= max(least, q.flushed/3) {
		q.flush()
		q.flushed, q.unflushed = q.flushed+q.unflushed, 0
	}
}

// handOverAll ends a run of draws.
func (q *queue) handOverAll() {
	q.flush()
	q.flushed, q.unflushed = 0, 0
}

func (q *queue) flush() {
	gl.DeleteSync(q.fences[q.oldest])
	q.fences[q.oldest] = gl.FenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)
	q.oldest = (q.oldest + 1) % len(q.fences)
	gl.Flush()
}

func (q *queue) free() {
	gl.Finish()
	for _, fence := range &q.fences {
		gl.DeleteSync(fence)
	}
	*q = queue{}
}
