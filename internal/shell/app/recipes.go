package app

import (
	"errors"
	"fmt"
	"log/slog"
	"maps"

	"github.com/hypercut/hypercut/internal/format/picture"
	"github.com/hypercut/hypercut/internal/format/save"
	"github.com/hypercut/hypercut/internal/shell/cli"
	"github.com/hypercut/hypercut/internal/shot"
	"github.com/hypercut/hypercut/internal/sim/player"
	"github.com/hypercut/hypercut/internal/source/catalog"
)

// recipeOf returns how to make a picture again that is to be written to a path.
func (a *app) recipeOf(spec *shot.Spec, path string) *picture.Recipe {
	g := a.game
	r := picture.New(a.options.Flags(spec, true))
	if w := g.World; w.Sum != nil {
		r.World = picture.NewFile(w.Name, w.Sum(), path)
	}
	switch {
	case g.Edits.Empty():
	case a.savePath != "":
		r.Save = picture.NewFile(a.savePath, g.Edits.Snapshot().Sum(), path)
	default:
		r.Embed(g.Edits.Snapshot())
	}
	if a.showsOverlay() {
		r.Overlay = &picture.Overlay{Marks: maps.Clone(g.Marks), Slot: g.Slot, Brush: g.Brush, Flying: g.Flying, Ghosts: g.Ghosts}
		r.Flags = append(r.Flags, fmt.Sprint("--hud=", g.HUD))
	}
	return r
}

// readRecipe lays the command line over the settings of the picture that --from names.
func (a *app) readRecipe() (err error) {
	from := a.options.From
	if from == "" {
		return nil
	}
	if a.recipe, err = picture.Read(from); err != nil {
		return err
	}
	if a.options, err = a.options.Over(a.recipe.Flags, from); err != nil {
		return err
	}
	own, _ := cli.Parse(nil)
	if own, err = own.Over(a.recipe.Flags, from); err != nil {
		return err
	} else if a.recipe.World != nil {
		own.World.Name = a.recipe.World.Path
	}
	a.options.OtherObject = a.options.WorldGiven() && catalog.Identity(a.options.World.Name) != catalog.Identity(own.World.Name)
	if o := a.options; a.recipe.World != nil && !o.WorldGiven() {
		if o.World.Name, err = a.recipe.World.Find(from); err != nil {
			return fmt.Errorf("%w; name it with --world", err)
		}
	}
	if o := a.options; a.recipe.Save != nil && o.Save == "" {
		if o.Save, err = a.recipe.Save.Find(from); err != nil {
			return fmt.Errorf("%w; name it with --save", err)
		}
		// A picture must not lock or change the world that it only looks at.
		a.onlyLooking = o.Batch()
	}
	return nil
}

// followRecipe gives a game's first state the picture's own edits, and says what is no longer as it was.
func (a *app) followRecipe(w *catalog.World, state *save.State) (err error) {
	switch r := a.recipe; {
	case r == nil || r.World == nil || w.Sum == nil:
	case w.Sum() == r.World.SHA256:
		// It has only been renamed.
		a.options.OtherObject = false
	case !a.options.OtherObject:
		slog.Warn(fmt.Sprintf("%q has changed since %q was made, so the picture may differ", w.Name, a.options.From))
	}
	switch r, from := a.recipe, a.options.From; {
	case r == nil:
	case r.Unsaved:
		slog.Warn(fmt.Sprintf("%q shows edits that were never saved, and were too many to keep in it", from))
	case r.Save != nil && state.Edits.Sum() != r.Save.SHA256:
		slog.Warn(fmt.Sprintf("the save %q has changed since %q was made, so the picture may differ", a.savePath, from))
	case len(r.Edits) > 0 && a.save == nil:
		if state.Edits, err = r.Bricks(); err != nil {
			return fmt.Errorf("cannot take the settings from %q: %w", from, err)
		}
	}
	return nil
}

// restoreOverlay gives a batch run's HUD what the picture's showed.
func (a *app) restoreOverlay() error {
	if a.recipe == nil || a.recipe.Overlay == nil || !a.options.Batch() {
		return nil
	}
	g, o := a.game, a.recipe.Overlay
	if o.Slot < 0 || o.Slot >= len(player.Hotbar) || o.Brush < 1 || o.Brush > player.MaxBrush {
		return fmt.Errorf("cannot take the settings from %q: %w", a.options.From, errors.New("its HUD is damaged"))
	}
	maps.Copy(g.Marks, o.Marks)
	g.Slot, g.Brush, g.Ghosts = o.Slot, o.Brush, o.Ghosts
	g.SetFlying(o.Flying)
	return nil
}
