//go:build cgo

package hdf5

import "golang.org/x/sys/windows"

func libraryNames() []string { return []string{"hdf5.dll", "libhdf5.dll"} }

func loadLibrary(name string) (uintptr, error) {
	library, err := windows.LoadLibrary(name)
	return uintptr(library), err
}

func findSymbol(library uintptr, name string) (uintptr, error) {
	return windows.GetProcAddress(windows.Handle(library), name)
}
