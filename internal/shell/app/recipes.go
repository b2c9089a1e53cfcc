package app

import (
	"errors"
	"fmt"
	"log/slog"

	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/format/picture"
	"github.com/hypercut/hypercut/internal/shell/cli"
	"github.com/hypercut/hypercut/internal/sim/player"
	"github.com/hypercut/hypercut/internal/sim/toys"
	"github.com/hypercut/hypercut/internal/sim/world"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/voxel/edit"
)

// recipeOf returns how to make a shot again that is to be written to a path.
func (a *app) recipeOf(shot *scene.Shot, path string) *picture.Recipe {
	r := &picture.Recipe{Settings: cli.Describe(a.asPlayed(*shot), a.world.Source, a.settings), Toys: []byte(a.world.Toys.ForPicture())}
	if shot.Camera.Pose.Cut() == a.firstCut {
		r.Settings = a.named.Over(r.Settings)
	}
	if origin := a.world.Source.Origin(); origin.Sum != nil {
		r.World = picture.NewFile(origin.Name(), origin.Sum(), path)
	}
	switch edits := a.world.Edits; {
	case edits.Empty():
	case a.keeper.path != "":
		r.Save = picture.NewFile(a.keeper.path, edits.Snapshot().Sum(), path)
	default:
		r.Embed(edits.Snapshot())
	}
	if parts := a.overlayInPictures(); parts.Panels || a.player.Tools.ShowGhosts {
		tools := a.player.Tools
		r.Overlay = &picture.Overlay{
			Marks: a.world.Marks.All(), Slot: tools.Slot, Brush: tools.Brush, Flying: a.player.Flying, Ghosts: tools.ShowGhosts,
			ToyBox: tools.ToyBox, Toy: tools.Toy, Caption: a.world.Caption, Hotbar: tools.Blocks, Signs: a.world.Signs,
		}
		if lesson := a.world.Lesson; lesson != nil {
			r.Overlay.Hinted, r.Overlay.Solved = lesson.Hinted, lesson.IsSolved
		}
		r.Settings = config.HUD.With(r.Settings, parts.Panels)
	}
	return r
}

// warnIfIncomplete says so if the recipe of the picture at a path cannot make it again.
func (a *app) warnIfIncomplete(r *picture.Recipe, path string) {
	if r.Unsaved {
		a.warn(fmt.Sprintf("the edits are too many to keep in %q, so --from cannot make it again; keep them with --save", path))
	}
}

// sourcePicture is the picture that --from names. Its methods take a nil one too, for a run that has none.
type sourcePicture struct {
	path   string
	recipe *picture.Recipe
	edits  *edit.Bricks
}

// readRecipe lays the options over the settings of the picture that they name, if they name one.
func readRecipe(options *cli.Options) (*sourcePicture, error) {
	path, given := config.From.Lookup(options.Typed)
	if !given {
		return nil, nil
	}
	r, err := picture.Read(path)
	if err != nil {
		return nil, err
	}
	p := &sourcePicture{path: path, recipe: r}
	if p.edits, err = r.Bricks(); err != nil {
		return nil, p.damaged(err)
	}
	own := config.World.Get(r.Settings)
	if r.World != nil {
		own = r.World.Path
		options.PictureWorldSum = r.World.SHA256
	}
	typed, isTyped := config.World.Lookup(options.Typed)
	options.OtherObject = isTyped && catalog.Identity(typed) != catalog.Identity(own)

	stored, err := p.withFile(r.Settings, options.Typed, config.World, r.World)
	if err != nil {
		return nil, err
	}
	if stored, err = p.withFile(stored, options.Typed, config.Save, r.Save); err != nil {
		return nil, err
	}
	return p, options.LayOver(stored, path)
}

// withFile adds where a file that the picture depends on is now, unless another was typed.
func (p *sourcePicture) withFile(stored, typed config.Values, setting *config.Setting[string], file *picture.File) (config.Values, error) {
	if file == nil || setting.Given(typed) {
		return stored, nil
	}
	found, err := file.Find(p.path)
	if err != nil {
		return stored, fmt.Errorf("%w; name it with --%s", err, setting.Name)
	}
	return setting.With(stored, found), nil
}

func (p *sourcePicture) damaged(cause error) error {
	return fmt.Errorf("cannot take the settings from %q: %w", p.path, cause)
}

// carriesEdits reports whether the picture holds edits that no save does.
func (p *sourcePicture) carriesEdits() bool { return p != nil && p.edits.Len() > 0 }

// compare warns of what is no longer as it was when the picture was made.
func (p *sourcePicture) compare(options *cli.Options, src catalog.Source, edits *edit.Bricks, savePath string) {
	if p == nil {
		return
	}
	r, origin := p.recipe, src.Origin()
	switch {
	case r.World == nil || origin.Sum == nil:
	case origin.Sum() == r.World.SHA256:
		// The file has only been renamed.
		options.OtherObject = false
	case !options.OtherObject:
		slog.Warn(fmt.Sprintf("%q has changed since %q was made, so the picture may differ", origin.Name(), p.path))
	}
	switch {
	case r.Unsaved:
		slog.Warn(fmt.Sprintf("%q shows edits that were never saved, and were too many to keep in it", p.path))
	case r.Save != nil && edits.Sum() != r.Save.SHA256:
		slog.Warn(fmt.Sprintf("the save %q has changed since %q was made, so the picture may differ", savePath, p.path))
	}
}

// restoreOverlay gives a player what the picture's HUD showed.
func (p *sourcePicture) restoreOverlay(to *player.Player) error {
	if p == nil || p.recipe.Overlay == nil {
		return nil
	}
	o := p.recipe.Overlay
	if o.Slot < 0 || o.Slot >= len(player.Hotbar) || o.Brush < 1 || o.Brush > player.MaxBrush ||
		o.Toy < 0 || o.Toy >= len(toys.Box) || !o.Hotbar.IsSound() || len(o.Signs) > world.MaxSigns || o.Hinted < 0 {
		return p.damaged(errors.New("its HUD is damaged"))
	}
	to.World.Marks.Merge(o.Marks)
	to.Tools = player.Tools{Slot: o.Slot, Brush: o.Brush, ShowGhosts: o.Ghosts, ToyBox: o.ToyBox, Toy: o.Toy, Blocks: o.Hotbar.OrUsual()}
	to.World.Caption, to.World.Signs = o.Caption, o.Signs
	if lesson := to.World.Lesson; lesson != nil && o.Hinted <= len(lesson.Hints) {
		// It is solved only in a picture that is made again, and not for a script that goes on from one.
		lesson.Hinted, lesson.IsSolved = o.Hinted, o.Solved && !lesson.IsOnShow
	}
	to.SetFlying(o.Flying)
	return nil
}
