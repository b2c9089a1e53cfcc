// Package luascene runs a Lua script that describes a 4D scene.
//
// The script runs in a process of its own, with no way to reach files, programs or the network. An interpreter cannot
// be stopped in the middle of one call, such as a huge concatenation or a pattern that backtracks, and a process can.
// A browser has no processes, so there the script runs in the program itself.
package luascene

import (
	"errors"
	"log/slog"

	"github.com/hypercut/hypercut/internal/source/solid"
	"github.com/hypercut/hypercut/internal/voxel/block"
)

// Scene is what a script made.
type Scene struct {
	Shape *solid.Node
	// InTerrain is set if the shape is placed in the terrain, and does not stand alone.
	InTerrain bool
	// First is the first shape that was placed in the terrain.
	First *solid.Node
	// Own are the blocks that the script defined, numbered from block.FirstOwn. Unused numbers have no name.
	Own []block.Info
}

// request is what the script's process is sent.
type request struct {
	Script string
	Seed   uint32
}

// reply is what it sends back. Failure is empty if the script made a scene.
type reply struct {
	Scene
	Printed []string
	Failure string
}

// Run runs a script, for the terrain of a seed.
func Run(script string, seed uint32) (*Scene, error) {
	r, err := execute(request{script, seed})
	if err != nil {
		return nil, err
	}
	for _, line := range r.Printed {
		slog.Info("the scene says: " + line)
	}
	if r.Failure != "" {
		return nil, errors.New(r.Failure)
	}
	return &r.Scene, nil
}
