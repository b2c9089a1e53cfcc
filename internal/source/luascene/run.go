// Package luascene runs a Lua script that describes a 4D scene.
//
// The script runs in a process of its own, with no way to reach files, programs or the network. An interpreter cannot
// be stopped in the middle of one call, such as a huge concatenation or a pattern that backtracks, and a process can.
// A browser has no processes, so there the script runs in the program itself.
package luascene

import (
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
	// Behaves is set if the script has handlers. Then it may have no shape.
	Behaves bool
	// Lesson is nil unless the scene is one.
	Lesson *Lesson

	request request
	// workers is nil unless some formulas are worked out as they are needed.
	workers *workers
}

// Err returns the first failure of a formula that is worked out as it is needed. Its cells are air from then on.
func (s *Scene) Err() error {
	if s.workers == nil || s.workers.failure.Load() == nil {
		return nil
	}
	return *s.workers.failure.Load()
}

// Close ends the scene's processes.
func (s *Scene) Close() {
	if s.workers != nil {
		s.workers.fail(errClosed)
	}
}

// request is what the script's process is sent.
type request struct {
	Script string
	Seed   uint32
	// IsLive is set if the process is to run the handlers, and not the formulas.
	IsLive bool
}

// reply is what it sends back. Failure is empty if the script made a scene.
type reply struct {
	Scene
	Printed []string
	Failure string
}

// Run runs a script, for the terrain of a seed. The caller closes the scene.
func Run(script string, seed uint32) (*Scene, error) {
	asked := request{Script: script, Seed: seed}
	w, r, err := startWorker(asked)
	logPrinted(r.Printed)
	if err != nil {
		return nil, err
	}
	if r.Behaves {
		r.request = asked
	}
	if all := newWorkers(asked, w); r.Shape != nil && r.Shape.Connect(all.fetch) {
		r.workers = all
	} else {
		w.stop()
	}
	return &r.Scene, nil
}

func logPrinted(lines []string) {
	for _, line := range lines {
		slog.Info("the scene says: " + line)
	}
}
