package atomicfile

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// Identity tells whether two paths lead to one file, however they are spelt, and whether or not it is there yet.
type Identity struct {
	// Each is nil if it is not there.
	file, folder os.FileInfo
	name         string
}

// Identify looks a path up.
func Identify(path string) Identity {
	// The path is not cleaned, since ".." after a link leads elsewhere.
	folder, name := filepath.Split(path)
	id := Identity{name: name}
	id.file, _ = os.Stat(path)
	id.folder, _ = os.Stat(folder + ".")
	return id
}

// Is reports whether two identities are of one file.
func (id Identity) Is(other Identity) bool {
	if id.file != nil || other.file != nil {
		return os.SameFile(id.file, other.file)
	}
	// These systems' disks usually ignore letter case.
	foldsCase := runtime.GOOS == "darwin" || runtime.GOOS == "windows"
	sameName := id.name == other.name || foldsCase && strings.EqualFold(id.name, other.name)
	return sameName && os.SameFile(id.folder, other.folder)
}
