package volume

import "fmt"

// maxInBrowser is the most data that is read. WebAssembly has at most 4 GB for everything, and running out is fatal.
const maxInBrowser = 1 << 30

// loadLarge reads an array's data into memory, because a browser cannot map a file.
func (s *stream) loadLarge(a *Array, size int64) error {
	if size > maxInBrowser {
		return fmt.Errorf("it has %d MB of data, and the limit in a browser is %d", size>>20, maxInBrowser>>20)
	}
	return s.loadInMemory(a, size)
}
