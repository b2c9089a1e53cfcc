package app

import (
	"cmp"
	"fmt"
	"image"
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
	"github.com/hypercut/hypercut/internal/shell/cli"
	"github.com/hypercut/hypercut/internal/shell/hud"
	"github.com/hypercut/hypercut/internal/sim/world"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/stream/resident"
)

// overlayInPictures returns the parts of the HUD that pictures have in them. A window's never have any.
func (a *app) overlayInPictures() hud.Parts {
	if a.session != nil {
		return hud.Parts{}
	}
	return hud.Parts{Panels: config.HUD.Get(a.settings), Ghosts: a.player.Tools.ShowGhosts}
}

// settle waits for all that a request needs, and returns it with a shot's frame.
func (a *app) settle(shot *scene.Shot, request resident.Request) (*resident.Sight, *scene.Frame, error) {
	if err := a.needGraphics(); err != nil {
		return nil, nil, err
	}
	sight, err := a.meshes().Settle(request)
	if err = cmp.Or(catalog.Check(a.world.Source), err); err != nil {
		return nil, nil, err
	}
	return sight, new(a.world.Frame(shot, world.Onlooker{Pose: sight.Pose, Fog: sight.Detail, Patient: true})), nil
}

// picture settles the view, so that the same shot gives the same bytes.
func (a *app) picture(shot scene.Shot) (*image.RGBA, error) {
	// A sweep may have taken the eye farther from an object.
	a.fitDistances(&shot)
	a.note(shot)
	sight, frame, err := a.settle(&shot, resident.RequestFor(&shot))
	if err != nil {
		return nil, err
	}
	renderer, parts := a.graphics.renderer, a.overlayInPictures()
	img, err := renderer.Picture(sight, frame)
	if err != nil || parts == (hud.Parts{}) && !shot.Look.Exact && !shot.Look.Legend {
		return img, err
	}
	var overlay canvas.Canvas
	overlay.Begin(shot.Output.Width, shot.Output.Height)
	new(hud.HUD).Draw(&overlay, a.player, &shot, parts)
	// The legend and the probe read the volume too.
	err = cmp.Or(renderer.Stamp(&overlay), catalog.Check(a.world.Source))
	return renderer.Pixels(), err
}

// takePicture writes one that a command or a key has asked for.
func (a *app) takePicture(path string, shot scene.Shot) error {
	if err := a.checkPicture(path); err != nil {
		return err
	}
	return a.writePicture(path, shot)
}

func (a *app) writePicture(path string, shot scene.Shot) error {
	img, err := a.picture(shot)
	if err != nil {
		return err
	}
	// An orthographic picture is not taken from the eye, so it does not matter what that is in.
	if medium := a.resident.Sight().Medium; medium.Opaque() && !shot.Camera.Ortho() {
		slog.Warn(fmt.Sprintf("the eye is inside %s, so the picture looks through the ground", a.world.Edits.Blocks().Name(medium)))
	}
	if a.graphics.renderer.Geometry().Missed {
		slog.Warn(a.missed("leave out --slice-w and the pose to pass through its centre"))
	}
	return a.writePNG(path, a.recipeOf(&shot, path), img)
}

func (a *app) writePNG(path string, recipe *picture.Recipe, img image.Image) error {
	a.warnIfIncomplete(recipe, path)
	return atomicfile.Write(path, func(w io.Writer) error { return recipe.Encode(w, img) })
}

// writeShot writes what --shot-file asks for: one picture, or a sheet of them.
func (a *app) writeShot() error {
	path := config.ShotFile.Get(a.settings)
	if config.Sheet.Given(a.settings) {
		return a.writeSheet(path)
	}
	return a.writePicture(path, a.shot())
}

func (a *app) writeSheet(path string) error {
	shot := a.shot()
	sweep, err := clip.SweepOf(a.settings, config.Sheet, a.world.Source, shot.Camera.Pose)
	if err != nil {
		return err
	}
	sheet, err := clip.NewSheet(config.Size.Get(a.settings), config.Grid.Get(a.settings))
	if err != nil {
		return err
	}
	bar := progress.Start("sheet", int64(sheet.Tiles()))
	defer bar.Close()
	img, err := sheet.Draw(&sweep, shot, func(tile scene.Shot) (*image.RGBA, error) {
		defer bar.Add(1)
		return a.picture(tile)
	})
	if err != nil {
		return err
	}
	recipe := a.recipeOf(&shot, path)
	recipe.Settings = a.settings.Only(cli.SheetSettings...).Pin(config.Grid, config.SweepPlane).Over(recipe.Settings)
	return a.writePNG(path, recipe, img)
}

func (a *app) writeDepth() error {
	shot := a.shot()
	if !a.farInDepths {
		shot.Look.Far = 0
	}
	sight, frame, err := a.settle(&shot, resident.RequestFor(&shot).Unlit())
	if err != nil {
		return err
	}
	distances, err := a.graphics.renderer.Distances(sight, frame)
	if err != nil {
		return err
	}
	return npy.WriteDepth(config.DepthFile.Get(a.settings), distances, shot.Output.Width, shot.Output.Height)
}
