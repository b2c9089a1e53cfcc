//go:build cgo

package gpu

/*
#cgo LDFLAGS: -ldl
#include <dlfcn.h>
#include <stdlib.h>

// libEGL is loaded by hand, so that the program builds without its headers and starts without it.
static void *(*getProc)(const char *);

static void *eglProc(const char *name) { return getProc(name); }

typedef struct { void *display, *context; } headless;

static int tryDisplay(headless *h, void *display) {
	const int attributes[] = {
		0x3098, 4, // EGL_CONTEXT_MAJOR_VERSION
		0x30FB, 1, // EGL_CONTEXT_MINOR_VERSION
		0x30FD, 1, // EGL_CONTEXT_OPENGL_PROFILE_MASK: core
		0x3038,    // EGL_NONE
	};
	unsigned (*initialize)(void *, int *, int *) = getProc("eglInitialize");
	unsigned (*bindAPI)(unsigned) = getProc("eglBindAPI");
	void *(*createContext)(void *, void *, void *, const int *) = getProc("eglCreateContext");
	unsigned (*makeCurrent)(void *, void *, void *, void *) = getProc("eglMakeCurrent");
	if (!display || !initialize(display, NULL, NULL) || !bindAPI(0x30A2)) return 2; // EGL_OPENGL_API
	h->display = display;
	h->context = createContext(display, NULL, NULL, attributes);
	return h->context && makeCurrent(display, NULL, NULL, h->context) ? 0 : 3;
}

// openHeadless returns 0, or 1 for no library, 2 for no driver and 3 for no 4.1 context.
static int openHeadless(headless *h) {
	void *library = dlopen("libEGL.so.1", RTLD_NOW | RTLD_GLOBAL);
	if (!library || !(getProc = dlsym(library, "eglGetProcAddress"))) return 1;
	void *(*getDisplay)(unsigned, void *, const int *) = getProc("eglGetPlatformDisplayEXT");
	if (!getDisplay) return 2;
	int failure = tryDisplay(h, getDisplay(0x31DD, NULL, NULL)); // EGL_PLATFORM_SURFACELESS_MESA
	if (failure != 2) return failure;

	// Drivers other than Mesa's offer their devices instead.
	unsigned (*queryDevices)(int, void **, int *) = getProc("eglQueryDevicesEXT");
	void *device;
	int count;
	if (!queryDevices || !queryDevices(1, &device, &count) || count < 1) return 2;
	return tryDisplay(h, getDisplay(0x313F, device, NULL)); // EGL_PLATFORM_DEVICE_EXT
}

static void closeHeadless(headless *h) {
	unsigned (*makeCurrent)(void *, void *, void *, void *) = getProc("eglMakeCurrent");
	unsigned (*destroyContext)(void *, void *) = getProc("eglDestroyContext");
	makeCurrent(h->display, NULL, NULL, NULL);
	destroyContext(h->display, h->context);
}
*/
import "C"

import (
	"errors"
	"unsafe"

	"github.com/hypercut/hypercut/internal/base/glcontext"
)

type eglContext struct{ handle C.headless }

// Headless returns a context that needs no display, current on the calling thread.
func Headless() (glcontext.Context, error) {
	c := new(eglContext)
	switch C.openHeadless(&c.handle) {
	case 0:
		return c, nil
	case 1:
		return nil, errors.New("OpenGL 4.1 is needed, and libEGL.so.1 is not installed")
	case 2:
		return nil, errors.New("OpenGL 4.1 is needed, and EGL finds no driver (Mesa has one that needs no GPU)")
	}
	return nil, glcontext.ErrVersion
}

func (c *eglContext) ProcAddress(name string) unsafe.Pointer {
	text := C.CString(name)
	defer C.free(unsafe.Pointer(text))
	return C.eglProc(text)
}

func (c *eglContext) Close() { C.closeHeadless(&c.handle) }
