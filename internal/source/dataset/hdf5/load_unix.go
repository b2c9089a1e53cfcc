//go:build cgo && unix

package hdf5

import "github.com/ebitengine/purego"

// libraryNames are those that systems give versions 1.10 and later.
func libraryNames() (names []string) {
	for _, version := range []string{"", ".320", ".310", ".200", ".103", ".100"} {
		names = append(names, "libhdf5_serial.so"+version, "libhdf5.so"+version)
	}
	return append(names, "libhdf5.dylib", "/opt/homebrew/lib/libhdf5.dylib", "/usr/local/lib/libhdf5.dylib")
}

func loadLibrary(name string) (uintptr, error) { return purego.Dlopen(name, purego.RTLD_NOW) }

func findSymbol(library uintptr, name string) (uintptr, error) { return purego.Dlsym(library, name) }
