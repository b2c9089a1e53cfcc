package verify

import (
	"cmp"
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/sim/rigid"
	"github.com/hypercut/hypercut/internal/stream/cache"
	"github.com/hypercut/hypercut/internal/stream/drawlist"
	"github.com/hypercut/hypercut/internal/stream/resident"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

// parts are the pipeline's steps. The invariants reach it through these alone, so that a test can break one.
type parts struct {
	source     hyper.Source
	cut        func(slice.Pose) slice.Cut
	frame      func(*slice.Cut) hyper.Frame
	to4D       func(*slice.Cut, slice.Vec) hyper.Point
	solid      func(*slice.Cut, hyper.Region, hyper.Point) slice.Solid
	turn       func(slice.Pose, hyper.Angles) slice.Pose
	travel     func(slice.Pose, hyper.Fixed) slice.Pose
	walk       func(slice.Pose, slice.Vec) slice.Pose
	open       func(hyper.Source, resident.Config) *resident.World
	settle     func(*resident.World, resident.Request) (*resident.Sight, error)
	update     func(*resident.World, resident.Request, float64) *resident.Sight
	invalidate func(*resident.World, []hyper.Brick)
	build      func(*drawlist.Builder, *resident.Sight) *drawlist.Geometry
	cull       func(*drawlist.Builder, *cache.View, drawlist.Request) *drawlist.Geometry
	addBody    func(*rigid.System, int, rigid.State) (*rigid.Body, error)
	step       func(*rigid.System)
}

func realParts(source hyper.Source) parts {
	return parts{
		source:     source,
		cut:        slice.Pose.Cut,
		frame:      (*slice.Cut).Frame,
		to4D:       (*slice.Cut).To4D,
		solid:      (*slice.Cut).Solid,
		turn:       slice.Pose.Turn,
		travel:     slice.Pose.Travel,
		walk:       slice.Pose.Walk,
		open:       resident.New,
		settle:     (*resident.World).Settle,
		update:     (*resident.World).Update,
		invalidate: (*resident.World).Invalidate,
		build:      func(b *drawlist.Builder, sight *resident.Sight) *drawlist.Geometry { return b.All(sight.View) },
		cull:       (*drawlist.Builder).Build,
		addBody:    (*rigid.System).Add,
		step:       (*rigid.System).Step,
	}
}

// radius is of the views that are compared, in cells. The laws do not depend on it, and the time does.
const radius = 40

var (
	notch         = action.Notch
	quarterRadian = hyper.Radians(0.25)
	walk          = slice.Vec{13.37, 1.9, -7.21}
)

// rig is the pipeline that the invariants look through.
type rig struct {
	parts
	terrain *terrain4d.Terrain
	pose    slice.Pose
	config  resident.Config
	world   *resident.World
	lists   drawlist.Builder
	err     error // the first failure of the world's workers
}

func newRig(p parts, terrain *terrain4d.Terrain, pose slice.Pose, config resident.Config) *rig {
	for _, a := range [...]*hyper.Angle{&pose.Angles.ZW, &pose.Angles.XW} {
		if math.Abs((*a - a.NearestQuarter()).Radians()) < 0.3 {
			*a = a.NearestQuarter() + hyper.Radians(0.45)
		}
	}
	// Some of the laws are of the ground under the eye, and of prisms. Those of cuts that lean set their own angle.
	pose.Angles.YW = 0
	pose.Eye[hyper.Y] = min(max(pose.Eye[hyper.Y], 0), terrain4d.Height*hyper.Unit)
	return &rig{parts: p, terrain: terrain, pose: pose, config: config, world: p.open(p.source, config)}
}

func (r *rig) close() { r.world.Close() }

func (r *rig) look(pose slice.Pose) *picture {
	return r.lookIn(r.world, resident.Request{Pose: pose, Radius: radius})
}

func (r *rig) lookIn(w *resident.World, request resident.Request) *picture {
	return r.pictureOf(r.sightOf(w, request))
}

func (r *rig) sightOf(w *resident.World, request resident.Request) *resident.Sight {
	sight, err := r.settle(w, request)
	r.err = cmp.Or(r.err, err)
	return sight
}

// lookWith looks through a world of its own.
func (r *rig) lookWith(config resident.Config, pose slice.Pose) *picture {
	w := r.open(r.source, config)
	defer w.Close()
	return r.lookIn(w, resident.Request{Pose: pose, Radius: radius})
}

func (r *rig) pictureOf(sight *resident.Sight) *picture {
	return pictureFrom(r.build(&r.lists, sight), sight.View)
}

func pictureFrom(g *drawlist.Geometry, view *cache.View) *picture {
	p := &picture{pose: view.Pose, cut: view.Cut}
	for _, b := range g.Polygons {
		p.faces = append(p.faces, face{b.In(g.BrickOf(b, p.pose.Eye)), b.Dir(), b.Block()})
	}
	return p
}

// around returns the cells within n of c along every axis.
func around(c hyper.Cell, n int64) hyper.Region {
	return hyper.Region{Min: c.Sub(hyper.Cell{n, n, n, n}), Max: c.Add(hyper.Cell{n + 1, n + 1, n + 1, n + 1})}
}
