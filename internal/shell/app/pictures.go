package app

import (
	"cmp"
	"fmt"
	"image"
	"io"
	"log/slog"

	"github.com/hypercut/hypercut/internal/base/atomicfile"
	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/base/progress"
	"github.com/hypercut/hypercut/internal/format/npy"
	"github.com/hypercut/hypercut/internal/shell/engine"
	"github.com/hypercut/hypercut/internal/shell/hud"
	"github.com/hypercut/hypercut/internal/shot"
	"github.com/hypercut/hypercut/slice"
)

// Shot implements game.Host.
func (a *app) Shot(path string) error { return a.writePicture(path, &a.game.Spec) }

// showsOverlay reports whether pictures have the HUD or ghosts in them. A window's never do.
func (a *app) showsOverlay() bool { return a.session == nil && (a.game.HUD || a.game.Ghosts) }

// picture settles the view, so that the same settings give the same bytes.
func (a *app) picture(spec *shot.Spec) (*image.RGBA, error) {
	e, err := a.engineNow()
	if err != nil {
		return nil, err
	}
	a.note(spec)
	img, err := e.Picture(spec)
	if err != nil || !a.showsOverlay() && !spec.Exact && !spec.Legend {
		return img, err
	}
	var canvas canvas.Canvas
	canvas.Begin(spec.Width, spec.Height)
	if a.showsOverlay() {
		new(hud.HUD).Draw(&canvas, a.game, spec)
	} else {
		hud.DrawFigure(&canvas, a.game, spec)
	}
	err = e.Renderer.Stamp(&canvas)
	return e.Renderer.Pixels(), err
}

func (a *app) writePicture(path string, spec *shot.Spec) error {
	if err := a.checkOutput(path); err != nil {
		return err
	}
	img, err := a.picture(spec)
	if err != nil {
		return err
	}
	if medium := a.engine.Last.Sight.Medium; medium.Opaque() {
		slog.Warn(fmt.Sprintf("the eye is inside %s, so the picture looks through the ground", a.game.Edits.Blocks().Name(medium)))
	}
	if a.engine.Last.Geometry.Missed {
		slog.Warn(a.missed("leave out --slice-w and the pose to pass through its centre"))
	}
	return atomicfile.Write(path, func(w io.Writer) error { return a.recipeOf(spec, path).Encode(w, img) })
}

// missed says that the cut meets nothing of an object, and the way back.
func (a *app) missed(remedy string) string {
	if a.shortfall() != "" {
		return "nothing of the object is within the radius"
	}
	if len(a.game.World.Specks()) == 0 && a.game.World.Volume != nil {
		return "little or nothing of the volume is solid; lower the threshold"
	}
	return "the cut misses the object; " + remedy
}

// printSection prints the exact section's figures, unless the output is for JSON alone.
func (a *app) printSection() error {
	line, err := a.game.Section()
	if err == nil && !a.options.JSON {
		a.Print(line)
	}
	return cmp.Or(err, a.printErr)
}

func (a *app) writeSlice() error {
	cut := a.game.Spec.Pose.Cut()
	section, err := a.game.World.Volume.Resample(&cut, a.options.SliceSmooth)
	if err != nil {
		return atomicfile.Describe(a.options.SliceFile, err)
	}
	first := section.First
	err = npy.WriteSection(a.options.SliceFile, section)
	if err == nil {
		at := slice.Vec{float64(first[0]) + 0.5, float64(first[1]) + 0.5, float64(first[2]) + 0.5}
		slog.Info(fmt.Sprintf("element [0, 0, 0] is at %v, %v, %v in the cut, in the cell %v", at[0], at[1], at[2], cut.To4D(at).Cell()), "first_cube", first[:3])
	}
	return err
}

// writeShot writes what --shot-file asks for: one picture, or a sheet of them.
func (a *app) writeShot() error {
	path, spec := a.options.ShotFile, &a.game.Spec
	sheet := a.options.Sheet(spec)
	if sheet == nil {
		return a.writePicture(path, spec)
	}
	bar := progress.Start("sheet", int64(sheet.Columns*sheet.Rows))
	defer bar.Close()
	img, err := sheet.Draw(*spec, func(tile *shot.Spec) (*image.RGBA, error) {
		defer bar.Add(1)
		return a.picture(tile)
	})
	if err != nil {
		return err
	}
	r := a.recipeOf(spec, path)
	r.Flags = append(r.Flags, a.options.SheetFlags()...)
	return atomicfile.Write(path, func(w io.Writer) error { return r.Encode(w, img) })
}

func (a *app) writeDepth(e *engine.Engine) error {
	distances, err := e.Distances(a.game.Spec)
	if err != nil {
		return err
	}
	return npy.WriteDepth(a.options.DepthFile, distances, a.game.Spec.Width, a.game.Spec.Height)
}
