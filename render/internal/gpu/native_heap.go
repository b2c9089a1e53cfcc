//go:build cgo && !js

package gpu

/*
#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

static void trim(void) {
#ifdef __GLIBC__
	malloc_trim(0);
#endif
}
*/
import "C"

// trimHeap gives the system back what the driver has freed. Compiling and resizing leave tens of megabytes of holes in
// the C heap, which glibc would keep.
func trimHeap() { C.trim() }
