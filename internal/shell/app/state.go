package app

import (
	"github.com/hypercut/hypercut/internal/format/save"
)

// state returns what a save holds.
func (v *visit) state() save.State {
	if v.host != nil {
		v.host.NotePlaces()
	}
	return save.State{Source: v.world.Source.Origin().Settings, World: v.world.State(), Player: v.player.State()}
}

// stateToKeep is the state, except that a look at a picture, a view or other cells changes neither the saved player nor
// the saved world until they build or ask to save.
func (v *visit) stateToKeep() save.State {
	version := v.world.Edits.Version()
	return v.keeper.withHeldPlace(v.keeper.heldWorld.over(v.state(), version), version)
}

// hasMarked reports whether the player has changed the marks.
func (v *visit) hasMarked() bool { return v.world.Marks.Version() != v.marksAtStart }

// hasWorkToSave reports whether there is a save, or edits, marks or toys that should have one.
func (v *visit) hasWorkToSave() bool {
	return v.keeper.wants(!v.world.Edits.Empty() || v.hasMarked() || v.keeper.editsOnly && v.world.Toys.ForSave() != "")
}

// saveWork saves, if there is anything to. A guest's work is safe once the server has it.
func (v *visit) saveWork() error {
	if v.guest != nil {
		return named("your last changes may be lost", v.guest.Flush())
	}
	if !v.hasWorkToSave() {
		return nil
	}
	return v.keeper.keepIfNew(v.stateToKeep())
}
