// Command hypercut explores 3D cuts of a 4D voxel world.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime"

	"github.com/hypercut/hypercut/internal/app"
	"github.com/hypercut/hypercut/internal/cli"
)

// GL and GLFW must be called from the first thread.
func init() { runtime.LockOSThread() }

func main() {
	options, err := cli.Parse(os.Args[1:])
	if err == nil {
		err = app.Run(options, os.Stdout)
	}
	if err == nil {
		return
	}
	fmt.Fprintln(os.Stderr, "hypercut:", err)
	if errors.As(err, new(cli.UsageError)) {
		os.Exit(2)
	}
	os.Exit(1)
}
