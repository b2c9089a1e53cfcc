package app

import (
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/sim/world"
	"github.com/hypercut/hypercut/internal/stream/resident"
)

// farMegabytes is what the cache gets more by default, for the far view.
const farMegabytes = 20

// streaming returns how the workers and their cache are set up.
func (v *visit) streaming() resident.Config {
	// By default the cache holds what turns need at radius 12, and about two views at a large radius.
	megabytes, given := config.CacheMB.Lookup(v.settings)
	if radius := config.Radius.Get(v.settings); !given {
		megabytes = max(megabytes, radius*radius/3)
		if v.look.Far > 0 {
			megabytes += farMegabytes
		}
	}
	return resident.Config{
		Workers: config.Threads.Get(v.settings), Budget: megabytes << 20,
		Naive: config.NaiveMesh.Get(v.settings), Ortho: config.Ortho.Get(v.settings) && v.look.Far > 0,
	}
}

// farming is streaming, with the Web Workers if there are any.
func (v *visit) farming() resident.Config {
	streaming := v.streaming()
	streaming.Farm = v.hands.FarmFor(v.world.Source, v.world.Edits)
	return streaming
}

// meshes returns the world's meshes, told of every edit so far.
func (v *visit) meshes() *resident.World {
	if v.resident == nil {
		v.resident = resident.New(v.world.Edits, v.farming())
	}
	v.resident.Invalidate(v.world.TakeChanged())
	return v.resident
}

// anticipate starts work on the first view's meshes and creatures, to be done while the graphics driver loads.
func (v *visit) anticipate(withFar bool) {
	if !v.drawsCells() {
		return
	}
	shot := v.shot()
	request := resident.RequestFor(&shot)
	if !withFar {
		request = request.Near()
	}
	v.meshes().Prepare(request)
	v.world.Frame(&shot, world.Onlooker{Pose: shot.Camera.Pose})
}

func (v *visit) dropMeshes() {
	if v.resident != nil {
		v.resident.Close()
		v.resident = nil
	}
	if v.maker != nil {
		v.maker.Close()
		v.maker = nil
	}
}
