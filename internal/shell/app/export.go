package app

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/progress"
	"github.com/hypercut/hypercut/internal/format/model"
	"github.com/hypercut/hypercut/internal/stream/resident"
	"github.com/hypercut/hypercut/internal/voxel/surface"
	"github.com/hypercut/hypercut/internal/voxel/traits"
	"github.com/hypercut/hypercut/slice"
)

// exported returns the cells that an export is made of, and its bounds. It says at once if they will not do.
func (a *app) exported() (hyper.Source, surface.Bounds, error) {
	o, spec := a.options, &a.game.Spec
	src, pose := hyper.Source(a.game.Edits), spec.Pose
	if cut := pose.Cut(); spec.Cubes {
		src, pose = resident.Cubes(src, pose, spec.Reach()), pose.InCubes(&cut)
	}
	cut := pose.Cut()
	low, high := src.Heights()
	eye := pose.Eye[hyper.Y].Float()
	below, above := float64(low)-eye-2, float64(high)-eye+2
	if cut.Frame().Up[hyper.Y] != 1 {
		below, above = -spec.Reach(), spec.Reach()
	}
	bounds := surface.Around(pose, spec.Reach(), below, above)
	if region, ok := traits.Bounds(src); ok && spec.Radius == 0 {
		from, to := traits.InCut(&cut, region)
		bounds = surface.Box(cut, from.Sub(slice.Vec{1, 1, 1}), to.Add(slice.Vec{1, 1, 1}))
	}
	if o.ExportBox != nil {
		bounds = surface.Box(cut, o.ExportBox[0], o.ExportBox[1])
	}
	if o.ExportCentred {
		return src, bounds, bounds.Check(src)
	}
	return src, bounds, cmp.Or(bounds.Check(src), model.CheckPlace(o.Export, bounds))
}

func (a *app) surface() (*surface.Surface, error) {
	if pose := a.game.Spec.Pose; a.game.Spec.Exact {
		section, cut := a.game.World.Polytope.Section(pose), pose.Cut()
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
	surface, err := a.surface()
	if err != nil {
		return err
	}
	if a.options.ExportCentred {
		surface.Origin = slice.Vec{}
	}
	if err = model.Write(a.options.Export, surface, a.game.Edits.Blocks()); err == nil {
		volume := surface.Volume()
		slog.Info(fmt.Sprintf("%d triangles enclose %.3f cubic cells", surface.Count, volume), "file", a.options.Export, "triangles", surface.Count, "volume", volume)
	}
	return err
}
