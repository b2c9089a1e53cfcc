package app

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/atomicfile"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/format/model"
	"github.com/hypercut/hypercut/internal/format/npy"
	"github.com/hypercut/hypercut/internal/format/section"
	"github.com/hypercut/hypercut/internal/shell/cli"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/stream/resident"
	"github.com/hypercut/hypercut/internal/voxel/surface"
	"github.com/hypercut/hypercut/internal/voxel/traits"
	"github.com/hypercut/hypercut/slice"
)

// exportPlan is what an export of cells is made of.
type exportPlan struct {
	layout surface.Layout
	cells  hyper.Source
	bounds surface.Bounds
}

// exportLayout returns the unit and the axes that were asked for. It says at once if the source or the format has no such.
func (a *app) exportLayout() (surface.Layout, error) {
	options := model.Options{
		ZUp:     config.ExportUp.Get(a.settings) == config.ZUp,
		Centred: config.ExportCentred.Get(a.settings),
	}
	if config.ExportUnits.Get(a.settings) == config.Millimetres {
		if source, ok := a.world.Source.(catalog.Sampled); ok && source.Volume().Array.Shear > 0 {
			return surface.Layout{}, errors.New("--export-units mm would give false sizes, because the scan is sheared; " +
				"resample it to axes at right angles first")
		}
		known := false
		if source, ok := a.world.Source.(catalog.Measured); ok {
			options.MillimetresPerCell, known = source.MillimetresPerCell()
		}
		if !known {
			return surface.Layout{}, errors.New("--export-units mm needs cells of a known physical size, the same along x, y and z, " +
				"and this world has none; a NIfTI file gives one")
		}
	}
	return model.LayoutOf(config.Export.Get(a.settings), options)
}

// planExport returns the plan for an export of cells. It says at once if they will not do.
func (a *app) planExport(layout surface.Layout) (plan exportPlan, err error) {
	src, pose := hyper.Source(a.world.Edits), a.player.Pose
	reach := a.viewDistance(pose.Eye)
	if a.player.Cubes {
		src = resident.Cubes(src, pose, reach)
		pose = pose.InCubes(new(pose.Cut()))
	}
	plan = exportPlan{cells: src, bounds: a.exportBounds(src, pose, reach)}
	if err := plan.bounds.Check(src); err != nil {
		return plan, err
	}
	plan.layout, err = model.Place(config.Export.Get(a.settings), layout, plan.bounds)
	return plan, err
}

// checkExport says before any work if the export cannot be made.
func (a *app) checkExport() error {
	layout, err := a.exportLayout()
	// A script may yet move the eye, and a true section has no bounds.
	if err != nil || config.Script.Given(a.settings) || a.player.Smooth {
		return err
	}
	_, err = a.planExport(layout)
	return err
}

// exportBounds returns the box that was asked for, or all of an object, or what is within reach of the eye.
func (a *app) exportBounds(src hyper.Source, pose slice.Pose, reach float64) surface.Bounds {
	cut := pose.Cut()
	if box, given := config.ExportBox.Lookup(a.settings); given {
		return surface.Box(cut, box.Low, box.High)
	}
	if _, whole := a.wholeObject(); whole {
		region, _ := traits.Bounds(src)
		from, to := traits.InCut(&cut, region)
		return surface.Box(cut, from.Sub(slice.Vec{1, 1, 1}), to.Add(slice.Vec{1, 1, 1}))
	}
	if cut.Frame().Up[hyper.Y] != 1 {
		return surface.Around(pose, reach, -reach, reach)
	}
	low, high := src.Heights()
	eye := pose.Eye[hyper.Y].Float()
	return surface.Around(pose, reach, float64(low)-eye-2, float64(high)-eye+2)
}

func (a *app) surface() (*surface.Surface, error) {
	layout, err := a.exportLayout()
	if err != nil {
		return nil, err
	}
	if a.player.Smooth {
		return a.figureMaker().Surface(a.player.Pose.Cut(), a.look.Quality, layout)
	}
	plan, err := a.planExport(layout)
	if err != nil {
		return nil, err
	}
	advance, finish := a.track("export", plan.bounds.Steps(plan.cells))
	defer finish()
	return surface.Build(a.context(), plan.cells, plan.bounds, plan.layout, advance)
}

func (a *app) export() error {
	s, err := a.surface()
	if err = cmp.Or(catalog.Check(a.world.Source), err, a.context().Err()); err != nil {
		return err
	}
	path := config.Export.Get(a.settings)
	if err := model.Write(path, s, a.world.Edits.Blocks()); err != nil {
		return err
	}
	volume := s.Volume()
	slog.Info(fmt.Sprintf("%d triangles enclose %.3f cubic cells, in %s", s.Count, volume, describeShells(s)),
		"file", path, "triangles", s.Count, "volume", volume, "shells", s.Shells, "cavities", s.Cavities)
	return nil
}

func describeShells(s *surface.Surface) string {
	switch {
	case s.Shells == 1:
		return "1 shell"
	case s.Cavities == 0:
		return fmt.Sprintf("%d shells, of which none is a cavity", s.Shells)
	case s.Cavities == 1:
		return fmt.Sprintf("%d shells, of which 1 is a cavity", s.Shells)
	}
	return fmt.Sprintf("%d shells, of which %d are cavities", s.Shells, s.Cavities)
}

func (a *app) writeSlice() error {
	path, cut := config.SliceFile.Get(a.settings), a.player.Pose.Cut()
	// The options refuse --slice-file for any other source.
	volume := a.world.Source.(catalog.Sampled).Volume()
	s, err := volume.Resample(&cut, config.SliceSmooth.Get(a.settings))
	if err != nil {
		return atomicfile.Describe(path, err)
	}
	if err := section.Write(path, s); err != nil {
		return err
	}
	at := s.First
	slog.Info(fmt.Sprintf("element [0, 0, 0] is at %v, %v, %v in the cut, in the cell %v", at[0], at[1], at[2], cut.To4D(at).Cell()),
		"first_cube", at.Sub(slice.Vec{0.5, 0.5, 0.5}))
	if cli.PrintsSection(a.settings) {
		return json.NewEncoder(a.out).Encode(section.FiguresOf(s))
	}
	return nil
}

func (a *app) writeDump() error {
	check := func() error { return catalog.Check(a.world.Source) }
	return npy.WriteCells(config.DumpFile.Get(a.settings), a.world.Edits, config.DumpCells.Get(a.settings), check)
}
