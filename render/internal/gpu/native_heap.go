//go:build cgo && !js

package gpu

/*
#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

static void keep(void) {
#ifdef __GLIBC__
	mallopt(M_MMAP_THRESHOLD, 1 << 20);
	mallopt(M_TRIM_THRESHOLD, 128 << 20);
#endif
}

static void trim(void) {
#ifdef __GLIBC__
	malloc_trim(0);
#endif
}
*/
import "C"

// keepHeap stops glibc from giving the system back, after every frame, the lists that llvmpipe makes anew for the next.
func keepHeap() { C.keep() }

// trimHeap gives the system back what the driver has freed. Compiling and resizing leave tens of megabytes of holes in
// the C heap, which glibc would keep.
func trimHeap() { C.trim() }
