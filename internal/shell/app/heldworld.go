package app

import (
	"fmt"
	"os"
	"slices"

	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/format/save"
	"github.com/hypercut/hypercut/internal/source/catalog"
)

// heldWorld keeps the settings of a save's world while a run only looks at it with others.
type heldWorld struct {
	saved save.State
	// version is that of the edits when the run began.
	version uint64
	// cellsMoved is set if the run's world has its cells in other places, where the saved player's place means nothing.
	cellsMoved bool
}

// placingCells are the settings that decide which part of a world is in which cell.
var placingCells = [...]config.Key{config.Resolution, config.Axes, config.Spacing, config.Array}

// holdSavedWorld starts to keep a save's world, and warns if the run's own puts other cells under the edits.
func (v *visit) holdSavedWorld(saved *save.State) {
	held := &heldWorld{saved: *saved, version: v.world.Edits.Version()}
	settings := v.world.Source.Origin().Settings
	if name := config.World.Get(saved.Source); catalog.IsFile(name) {
		if _, err := os.Stat(name); err != nil {
			// The file has moved, and the save must learn where to.
			held.saved.Source = config.World.With(saved.Source, config.World.Get(settings))
		}
	}
	for _, key := range placingCells {
		if slices.Equal(saved.Source.Only(key).Args(), settings.Only(key).Args()) {
			continue
		}
		held.cellsMoved = true
		if !v.world.Edits.Empty() {
			v.warnings = append(v.warnings, fmt.Sprintf("the save %q was made with another --%s, so the cells under its edits have moved; "+
				"it keeps its own unless you change the world or save", v.keeper.path, key.Describe().Name))
		}
	}
	v.keeper.heldWorld = held
}

// over returns a state with the saved world in it, if that is still held and the edits have not changed. h may be nil.
func (h *heldWorld) over(state save.State, version uint64) save.State {
	if h == nil || version != h.version {
		return state
	}
	state.Source = h.saved.Source
	if h.cellsMoved {
		state.Player.Viewpoint = h.saved.Player.Viewpoint
	}
	return state
}
