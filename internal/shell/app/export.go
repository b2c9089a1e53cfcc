package app

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/atomicfile"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/progress"
	"github.com/hypercut/hypercut/internal/format/model"
	"github.com/hypercut/hypercut/internal/format/npy"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/stream/resident"
	"github.com/hypercut/hypercut/internal/voxel/surface"
	"github.com/hypercut/hypercut/internal/voxel/traits"
	"github.com/hypercut/hypercut/slice"
)

// exported returns the cells that an export is made of, and its bounds. It says at once if they will not do.
func (a *app) exported() (hyper.Source, surface.Bounds, error) {
	src, pose := hyper.Source(a.world.Edits), a.player.Pose
	reach := a.viewDistance(pose.Eye)
	if a.player.Cubes {
		src = resident.Cubes(src, pose, reach)
		pose = pose.InCubes(new(pose.Cut()))
	}
	bounds := a.exportBounds(src, pose, reach)
	if err := bounds.Check(src); err != nil || config.ExportCentred.Get(a.settings) {
		return src, bounds, err
	}
	return src, bounds, model.CheckPlace(config.Export.Get(a.settings), bounds)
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
	if polytope, err := catalog.Exact(a.world.Source); err == nil && config.Exact.Get(a.settings) {
		pose := a.player.Pose
		section, cut := polytope.Section(pose), pose.Cut()
		return surface.Polyhedron(section.Faces, section.Blocks, cut.To3D(pose.Eye))
	}
	src, bounds, err := a.exported()
	if err != nil {
		return nil, err
	}
	bar := progress.Start("export", bounds.Steps(src))
	defer bar.Close()
	return surface.Build(context.Background(), src, bounds, bar.Add)
}

func (a *app) export() error {
	s, err := a.surface()
	if err != nil {
		return err
	}
	if config.ExportCentred.Get(a.settings) {
		s.Origin = slice.Vec{}
	}
	path := config.Export.Get(a.settings)
	if err := model.Write(path, s, a.world.Edits.Blocks()); err != nil {
		return err
	}
	volume := s.Volume()
	slog.Info(fmt.Sprintf("%d triangles enclose %.3f cubic cells", s.Count, volume), "file", path, "triangles", s.Count, "volume", volume)
	return nil
}

// printSection prints the exact section's figures, unless the output is for JSON alone.
func (a *app) printSection() error {
	polytope, err := catalog.Exact(a.world.Source)
	if err == nil && !config.JSON.Get(a.settings) {
		a.print(polytope.Section(a.player.Pose).String())
	}
	return cmp.Or(err, a.printErr)
}

func (a *app) writeSlice() error {
	path, cut := config.SliceFile.Get(a.settings), a.player.Pose.Cut()
	// The options refuse --slice-file for any other source.
	volume := a.world.Source.(catalog.Sampled).Volume()
	section, err := volume.Resample(&cut, config.SliceSmooth.Get(a.settings))
	if err != nil {
		return atomicfile.Describe(path, err)
	}
	if err := npy.WriteSection(path, section); err != nil {
		return err
	}
	first := section.First
	at := slice.Vec{float64(first[0]) + 0.5, float64(first[1]) + 0.5, float64(first[2]) + 0.5}
	slog.Info(fmt.Sprintf("element [0, 0, 0] is at %v, %v, %v in the cut, in the cell %v", at[0], at[1], at[2], cut.To4D(at).Cell()),
		"first_cube", first[:3])
	return nil
}

func (a *app) writeDump() error {
	return npy.WriteCells(config.DumpFile.Get(a.settings), a.world.Edits, config.DumpCells.Get(a.settings))
}
