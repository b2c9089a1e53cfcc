package app

import (
	"cmp"
	"fmt"
	"image"
	"image/draw"
	"io"
	"log/slog"

	"github.com/hypercut/hypercut/internal/base/atomicfile"
	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/progress"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/format/clip"
	"github.com/hypercut/hypercut/internal/format/npy"
	"github.com/hypercut/hypercut/internal/format/picture"
	"github.com/hypercut/hypercut/internal/format/svg"
	"github.com/hypercut/hypercut/internal/shell/cli"
	"github.com/hypercut/hypercut/internal/shell/hud"
	"github.com/hypercut/hypercut/internal/sim/world"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/stream/field"
	"github.com/hypercut/hypercut/internal/stream/figure"
	"github.com/hypercut/hypercut/internal/stream/resident"
)

// overlayInPictures returns the parts of the HUD that pictures have in them. A window's never have any.
func (a *app) overlayInPictures() hud.Parts {
	if a.session != nil {
		return hud.Parts{}
	}
	return hud.Parts{Panels: config.HUD.Get(a.settings)}
}

// view is all that is drawn of a shot.
type view struct {
	sight *resident.Sight
	frame scene.Frame
	// Drawn has what stands in for the cells, if anything does.
	hud.Drawn
}

// viewOfCells returns that of a shot whose cells are in a sight.
func (v *visit) viewOfCells(shot *scene.Shot, sight *resident.Sight, patient bool) view {
	by := world.Onlooker{Pose: sight.Pose, Fog: sight.Detail, Patient: patient, SeesGhosts: v.player.Tools.ShowGhosts}
	by.Creature, by.Self = v.player.Pose, v.player.Self
	if !patient {
		by.Ago = v.ago
	}
	return view{sight: sight, frame: v.world.Frame(shot, by)}
}

// viewOfFigure returns that of a smooth shot.
func (v *visit) viewOfFigure(shot *scene.Shot, f *figure.Figure) view {
	made := v.viewOfCells(shot, resident.Bare(v.world.Edits, resident.RequestFor(shot)), false)
	made.Figure, made.frame.Figure = f, &f.Figure
	return made
}

// viewOfField returns that of a shot of a volume's own values.
func (v *visit) viewOfField(shot *scene.Shot, f *field.View) view {
	made := v.viewOfCells(shot, resident.Bare(v.world.Edits, resident.RequestFor(shot)), false)
	made.Field, made.frame.Field = f, &f.Field
	return made
}

// isMissed reports whether the view that was last drawn is of an object that its cut does not meet.
func (a *app) isMissed(v *view) bool {
	switch {
	case v.Figure != nil:
		return v.Figure.IsMissed()
	case v.Field != nil:
		return v.Field.IsMissed()
	}
	return a.graphics.renderer.Geometry().Missed
}

// settle waits for all that a shot needs. A request says which of its cells that is, if it has any.
func (a *app) settle(shot *scene.Shot, request resident.Request) (view, error) {
	if err := a.needGraphics(); err != nil {
		return view{}, err
	}
	if shot.Look.ShowsField() {
		f, err := a.fields.Settle(a.world.Source.(catalog.Sampled), shot, hud.Rooms(a.world.Source, shot, a.overlayInPictures()))
		return a.viewOfField(shot, f), cmp.Or(catalog.Check(a.world.Source), err)
	}
	if shot.Look.Smooth {
		f, err := a.figureMaker().Settle(shot)
		return a.viewOfFigure(shot, f), cmp.Or(catalog.Check(a.world.Source), err)
	}
	sight, err := a.meshes().Settle(request)
	if err = cmp.Or(catalog.Check(a.world.Source), err); err != nil {
		return view{}, err
	}
	return a.viewOfCells(shot, sight, true), nil
}

// picture settles the view, so that the same shot gives the same bytes.
func (a *app) picture(shot scene.Shot) (*image.RGBA, view, error) {
	// A sweep may have taken the eye farther from an object.
	a.fitDistances(&shot)
	a.note(shot)
	v, err := a.settle(&shot, resident.RequestFor(&shot))
	if err != nil {
		return nil, v, err
	}
	renderer, parts := a.graphics.renderer, a.overlayInPictures()
	img, err := renderer.Picture(v.sight, &v.frame)
	if err != nil || parts == (hud.Parts{}) && !hud.IsWanted(&shot) {
		return img, v, err
	}
	var overlay canvas.Canvas
	overlay.Begin(shot.Output.Width, shot.Output.Height)
	new(hud.HUD).Draw(&overlay, a.player, &shot, v.Drawn, parts)
	// The legend and the probe read the volume too.
	err = cmp.Or(renderer.Stamp(&overlay), catalog.Check(a.world.Source))
	return renderer.Pixels(), v, err
}

// takePicture writes one that a command or a key has asked for.
func (a *app) takePicture(path string, shot scene.Shot) error {
	if err := a.checkPicture(path); err != nil {
		return err
	}
	return a.writePicture(path, shot)
}

func (a *app) writePicture(path string, shot scene.Shot) error {
	img, v, err := a.picture(shot)
	if err != nil {
		return err
	}
	// An orthographic picture is not taken from the eye, so it does not matter what that is in.
	if medium := v.sight.Medium; medium.Opaque() && !shot.Camera.Ortho() {
		slog.Warn(fmt.Sprintf("the eye is inside %s, so the picture looks through the ground", a.world.Edits.Blocks().Name(medium)))
	}
	if a.isMissed(&v) {
		a.warnOfMiss()
	}
	if v.Field != nil && v.Field.Shortfall() != "" {
		slog.Info(v.Field.Shortfall())
	}
	if v.Field != nil && v.Field.Overflow() != "" {
		slog.Warn(v.Field.Overflow())
	}
	return a.writePNG(path, a.recipeOf(&shot, path), img)
}

func (a *app) warnOfMiss() {
	slog.Warn(a.missed("leave out --slice-w and the pose to pass through its centre"))
}

func (a *app) writePNG(path string, recipe *picture.Recipe, img image.Image) error {
	a.warnIfIncomplete(recipe, path)
	return atomicfile.Write(path, func(w io.Writer) error { return recipe.Encode(w, img) })
}

// writeShot writes what --shot-file asks for: one picture, or a sheet of them.
func (a *app) writeShot() error {
	path := config.ShotFile.Get(a.settings)
	switch {
	case svg.IsName(path):
		return a.writeSVG(path)
	case config.Sheet.Given(a.settings):
		return a.writeSheet(path)
	}
	return a.writePicture(path, a.shot())
}

func (a *app) writeSheet(path string) error {
	shot := a.shot()
	paper := canvas.Paper{RGBA: image.NewRGBA(image.Rectangle{Max: config.Size.Get(a.settings)})}
	err := a.drawSheet(paper, shot, func(tile scene.Shot, at image.Point) error {
		img, _, err := a.picture(tile)
		if err == nil {
			draw.Draw(paper.RGBA, img.Rect.Add(at), img, image.Point{}, draw.Src)
		}
		return err
	})
	if err != nil {
		return err
	}
	recipe := a.recipeOf(&shot, path)
	recipe.Settings = a.sheetSettings().Over(recipe.Settings)
	return a.writePNG(path, recipe, paper.RGBA)
}

// sheetSettings returns those that make the run's picture a sheet, if it is one.
func (a *app) sheetSettings() config.Values {
	if !config.Sheet.Given(a.settings) {
		return config.Values{}
	}
	return a.settings.Only(cli.SheetSettings...).Pin(config.Grid, config.SweepPlane)
}

// drawSheet draws the run's sheet, from a shot, with a function that draws one tile at a point of the paper.
func (a *app) drawSheet(paper clip.Paper, shot scene.Shot, draw func(scene.Shot, image.Point) error) error {
	sweep, err := clip.SweepOf(a.settings, config.Sheet, a.world.Source, shot.Camera.Pose)
	if err != nil {
		return err
	}
	sheet, err := clip.SheetOf(a.settings)
	if err != nil {
		return err
	}
	bar := progress.Start("sheet", int64(sweep.Tiles(sheet.Grid)))
	defer bar.Close()
	return sheet.Draw(paper, &sweep, shot, func(tile scene.Shot, at image.Point, captioned bool) ([]string, error) {
		defer bar.Add(1)
		if err := draw(tile, at); err != nil || !captioned || !tile.Look.Smooth {
			return nil, err
		}
		return a.caption(tile)
	})
}

func (a *app) writeDepth() error {
	shot := a.shot()
	shot.Look.Field.Mode = config.Surface
	if !a.farInDepths {
		shot.Look.Far = 0
	}
	v, err := a.settle(&shot, resident.RequestFor(&shot).Unlit())
	if err != nil {
		return err
	}
	distances, err := a.graphics.renderer.Distances(v.sight, &v.frame)
	if err != nil {
		return err
	}
	return npy.WriteDepth(config.DepthFile.Get(a.settings), distances, shot.Output.Width, shot.Output.Height)
}
