// Command hypercut explores 3D cuts of a 4D voxel world.
package main

import (
	"os"
	"runtime"

	"github.com/hypercut/hypercut/internal/shell/app"
)

// GL and GLFW must be called from the first thread.
func init() { runtime.LockOSThread() }

func main() { os.Exit(app.Main(os.Args[1:], os.Stdout, system)) }
