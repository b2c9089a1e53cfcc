package app

import (
	"encoding/json"
	"errors"
	"image"
	"io"
	"log/slog"
	"path/filepath"

	"github.com/hypercut/hypercut/internal/base/atomicfile"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/format/clip"
	"github.com/hypercut/hypercut/internal/format/svg"
	"github.com/hypercut/hypercut/internal/shell/cli"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/source/polytope"
	"github.com/hypercut/hypercut/internal/stream/figure"
	"github.com/hypercut/hypercut/slice"
)

// figureMaker returns the maker of the world's true sections. The world must be an object.
func (v *visit) figureMaker() *figure.Maker {
	if v.maker == nil {
		v.maker = figure.NewMaker(v.world.Source.(catalog.Object))
	}
	return v.maker
}

// toggleExact shows or hides a polytope's edges and counts. They are of the true section, so that is shown with them.
func (a *app) toggleExact() error {
	if _, err := catalog.Exact(a.world.Source); err != nil {
		return err
	}
	a.toggleOfFigure(config.Exact, "Edges and counts", "No edges")
	return nil
}

func (a *app) toggleProjection() error {
	object, isObject := a.world.Source.(catalog.Object)
	if !isObject {
		return errors.New("only an object has a projection")
	}
	a.toggleOfFigure(config.Projection, "The whole shape, with kata blue and ana orange", "The section alone")
	return a.player.Refit(object)
}

// toggleOfFigure turns a part of the true section on, with the section itself, or else off. A script goes back to cells with
// the last such part, unless it was to be smooth anyway.
func (a *app) toggleOfFigure(setting *config.Setting[bool], on, off string) {
	now := !a.player.Smooth || !setting.Get(a.settings)
	a.configure(setting.With(a.settings.Without(config.Volume), now))
	a.player.Smooth = a.staysSmooth || config.Exact.Get(a.settings) || config.Projection.Get(a.settings)
	a.fitScreen()
	a.sayIf(now, on, off)
}

// printSection prints the exact section's figures, or those at each stop of a sheet. Another report's JSON goes alone.
func (a *app) printSection() error {
	if config.JSON.Get(a.settings) && !cli.PrintsMeasures(a.settings) {
		return nil
	}
	if !config.Stops.Given(a.settings) {
		return a.printMeasures(a.player.Pose.Cut())
	}
	sweep, err := clip.SweepOf(a.settings, config.Sheet, a.world.Source, a.player.Pose)
	tiles := sweep.Tiles(config.Grid.Get(a.settings))
	for i := 0; i < tiles && err == nil; i++ {
		err = a.printMeasures(sweep.At(a.shot(), sweep.OnSheet(i, tiles)).Camera.Pose.Cut())
	}
	return err
}

func (a *app) printMeasures(cut slice.Cut) error {
	measures, err := a.figureMaker().Measure(cut)
	if err != nil {
		return err
	}
	if config.JSON.Get(a.settings) {
		return json.NewEncoder(a.out).Encode(measures)
	}
	a.print(measures.String())
	slog.Info("in the shape's own units that volume is "+polytope.Rounded(measures.UnitVolume), "unit_volume", measures.UnitVolume)
	return a.printErr
}

// caption returns the lines that go under a polytope's tile.
func (a *app) caption(tile scene.Shot) ([]string, error) {
	tile.Look.Figure = scene.FigureLook{Caption: true}
	f, err := a.figureMaker().Settle(&tile)
	return f.Caption(), err
}

// writeSVG writes the section, or a sheet of them, as vectors.
func (a *app) writeSVG(path string) error {
	shot := a.shot()
	if !shot.Look.Smooth {
		return errors.New("an SVG is of the true section, and the script has left cells showing")
	}
	shot.Output.Transparent = shot.Output.Background.A == 0
	shot.Look.Figure.EdgesSuit = !config.EdgeWidth.Given(a.settings)
	page := svg.NewPage(config.Size.Get(a.settings))
	draw := func(tile scene.Shot, at image.Point) error {
		f, err := a.figureMaker().Settle(&tile)
		if err != nil {
			return err
		}
		if f.IsMissed() && !config.Sheet.Given(a.settings) {
			a.warnOfMiss()
		}
		return page.Figure(at, f, &tile, a.world.Edits.Blocks())
	}
	var err error
	if config.Sheet.Given(a.settings) {
		err = a.drawSheet(page, shot, draw)
	} else {
		if !shot.Output.Transparent {
			page.Fill(image.Rectangle{Max: config.Size.Get(a.settings)}, shot.Output.Background)
		}
		err = draw(shot, image.Point{})
	}
	if err != nil {
		return err
	}
	command := cli.ViewCommand(new(a.shot()), a.world.Source, a.settings, config.ShotFile.With(a.sheetSettings(), filepath.Base(path)))
	return atomicfile.Write(path, func(w io.Writer) error { return page.Write(w, command) })
}
