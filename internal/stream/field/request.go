package field

import (
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/source/volume"
	"github.com/hypercut/hypercut/slice"
)

// request is all that some samples depend on.
type request struct {
	cut slice.Cut
	// most is how many there may be: in all, or along a side of a slice.
	most int
	// pooled makes each the greatest of the elements that it stands for, and not the nearest.
	pooled bool
	// Slices are wanted if sliced is set, and pass through a point of the cut.
	sliced  bool
	through slice.Vec
	labels  labelling
	// isFine is set for a picture that is to be kept.
	isFine bool
}

// mostSamples are those of a settled field, by quality.
var mostSamples = [...]int{config.Low: 9_000_000, config.Medium: 18_000_000, config.High: 36_000_000}

func requestFor(source catalog.Sampled, shot *scene.Shot) request {
	v, look := source.Volume(), &shot.Look.Field
	r := request{cut: shot.Camera.Pose.Cut(), most: mostSamples[shot.Look.Quality], labels: labellingOf(v, look.Mode)}
	cubes, _ := v.Finest(&r.cut)
	switch {
	case look.Mode == config.Planes:
		r.sliced, r.through = true, r.cut.To3D(hyper.Point{}.Add(Crosshair(v, look.Crosshair)))
		r.most = min(max(shot.Output.Width, shot.Output.Height), slices.Max(cubes.Size[:]))
	case cubes.Count() > r.most:
		r.pooled = look.Mode == config.Maximum
	default:
		r.most = cubes.Count()
	}
	return r
}

// Crosshair returns the point of the lattice at an index. What that leaves out is in the middle.
func Crosshair(v *volume.Volume, index config.Index) hyper.Vec {
	for i := index.Rank; i < len(index.At); i++ {
		index.At[i] = float64(v.Array.Shape[i] / 2)
	}
	return v.PointOf(index.At)
}

// part is the texels of a grid, and how they are read.
type part struct {
	volume.Plan
	array scene.Array
	// each is how many samples a texel is the greatest of, along each axis.
	each [3]int
}

// parts returns one for a box, three for slices, and none if the cut misses.
func (r *request) parts(v *volume.Volume) []part {
	cubes, meets := v.Finest(&r.cut)
	switch {
	case !meets:
		return nil
	case r.sliced:
		return r.slices(v, cubes)
	}
	p := part{Plan: v.Plan(cubes, r.most), each: [3]int{1, 1, 1}}
	for axis, passed := range v.Pace(&r.cut, p.Level) {
		if r.pooled {
			p.each[axis] = max(int(math.Ceil(passed*p.Step[axis]-1e-6)), 1)
		}
	}
	return []part{p}
}

// slices returns those across the cut's c, a and b.
func (r *request) slices(v *volume.Volume, cubes volume.Grid) (parts []part) {
	var every [3]int
	for axis, size := range cubes.Size {
		every[axis] = (size + r.most - 1) / r.most
	}
	level := 0
	for _, across := range [...]int{2, 0, 1} {
		g := cubes.Thinned(every)
		// A point on the border of two cubes is in the higher, as it is in the lattice.
		cube := math.Floor((r.through[across]-cubes.First[across])/cubes.Step[across] + 0.5 + 1e-6)
		g.First[across] = cubes.First[across] + min(max(cube, 0), float64(cubes.Size[across]-1))*cubes.Step[across]
		g.Size[across], g.Step[across] = 1, cubes.Step[across]
		parts = append(parts, part{Plan: volume.Plan{Grid: g}, each: [3]int{1, 1, 1}})
		level = max(level, v.LevelFor(g, 3))
	}
	// They are all of one level, so that they agree where they meet.
	for i := range parts {
		parts[i].Level = level
	}
	return parts
}
