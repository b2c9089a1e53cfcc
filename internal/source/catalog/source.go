// Package catalog opens what --world names: the terrain, a shape, a volume or a scene. What a source can do besides
// giving cells, it says by implementing the small interfaces here.
package catalog

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/source/luascene"
	"github.com/hypercut/hypercut/internal/source/polytope"
	"github.com/hypercut/hypercut/internal/source/volume"
	"github.com/hypercut/hypercut/internal/voxel/contour"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

// Source is the cells of an open world. It never changes. Each is either a [Landscape] or an [Object].
type Source interface {
	hyper.Source
	Origin() Origin
	// Pivot returns what the cut turns about.
	Pivot() camera.Pivot
}

// Landscape is a source with ground to walk on, under a sky.
type Landscape interface {
	Survey(x, z, w int64) (ground int64, biome terrain4d.Biome)
}

// Generated is a landscape that the terrain generator made, in which the named views can be found.
type Generated interface {
	Terrain() *terrain4d.Terrain
}

// Focused is a landscape with something to look at first.
type Focused interface {
	Focus() hyper.Region
}

// Object is a finite source, which is looked at from outside.
type Object interface {
	Subject() camera.Subject
	// Specks returns points of the surface, from the subject's centre.
	Specks() []hyper.Vec
	// Extent returns the heights from the centre, along a unit vector, between which it lies. For a volume, a fractal or
	// what is left of a solid they may be wider apart than need be.
	Extent(normal hyper.Vec) (low, high float64)
	// Curve returns its true shape without the cutaway, or nil if it is [Polyhedral].
	Curve() *contour.Shape
	// CurveIn returns one that will do in its place for a grid in one cut, with some steps across the object.
	CurveIn(ctx context.Context, cut slice.Cut, steps int) (*contour.Shape, error)
	// Cutaway returns the cells that are taken away, which may be none.
	Cutaway() hyper.Region
	// With returns the same object with the cutaway of some other settings, and a volume with their threshold and colours too.
	With(settings config.Values) (Source, error)
}

// Polyhedral is an object that was made from a polytope.
type Polyhedral interface {
	Object
	Polytope() *polytope.Polytope
}

// Sampled is an object that was made from an array of values.
type Sampled interface {
	Source
	Object
	Volume() *volume.Volume
	// Resurveyed returns the same array with another survey of it, and the threshold of some settings or else of that.
	Resurveyed(survey volume.Survey, settings config.Values) (Source, error)
	// SearchLabels starts a search for the labels that a cut meets, outside the cutaway.
	SearchLabels(cut slice.Cut) *volume.LabelSearch
	// Fit returns how a camera takes in the section of the array's box, and FitSolid what is solid of that. They report false if
	// the cut misses it.
	Fit(c camera.Camera, aspect float64) (camera.Fit, bool)
	FitSolid(c camera.Camera, aspect float64) (camera.Fit, bool)
}

// Scripted is a source that a Lua scene made.
type Scripted interface {
	Scene() *luascene.Scene
}

// Behaves reports whether a source has a script that acts as time passes.
func Behaves(src Source) bool {
	scripted, ok := src.(Scripted)
	return ok && scripted.Scene().Behaves
}

// Fallible is a source that reads or works out its cells as they are asked for, and may fail to: its file may change, or its
// formula have a mistake.
type Fallible interface {
	// Err is not nil once it has failed. Cells that were read since then may be wrong.
	Err() error
}

// Check returns an error if a source's cells can no longer be trusted. Ask after reading them, and before using them.
func Check(src Source) error {
	fallible, ok := src.(Fallible)
	if !ok {
		return nil
	}
	if err := fallible.Err(); err != nil {
		return fmt.Errorf("cannot read %q: %w", parse.WithoutSecrets(src.Origin().Name()), err)
	}
	return nil
}

// Measured is a source whose cells may have a size in the world.
type Measured interface {
	// MillimetresPerCell reports false if the file gives no size, or if the cells are not one size along x, y and z.
	MillimetresPerCell() (float64, bool)
}

// Origin is where a source came from.
type Origin struct {
	// Settings open the source again. They hold its name, its seed and all else that applies to it, with the defaults
	// that were chosen for it filled in.
	Settings config.Values
	// About is a line for the user.
	About string
	// Sum returns the SHA-256 of the source's files. It is nil for a built-in world.
	Sum func() string
	// Text is what the file of a scene or a polytope holds, unless that is more than [MaxText]. IsSent is set if that has come from
	// elsewhere, so that its name is no file's here.
	Text   []byte
	IsSent bool

	cacheBytes int
	// title is empty unless it is a lesson's.
	title string
}

// Name returns a built-in world's name, or a file's path.
func (o Origin) Name() string { return config.World.Get(o.Settings) }

// Seed returns the world's seed.
func (o Origin) Seed() uint32 { return config.Seed.Get(o.Settings) }

// Title returns a few words that name the world.
func (o Origin) Title() string {
	if o.Name() == Terrain {
		return o.About
	}
	return cmp.Or(o.title, Identity(o.Name()))
}

// ErrNoExactSection says which sources have one.
var ErrNoExactSection = errors.New("only a polytope has an exact section")

// Exact returns the polytope that gives a source's exact sections.
func Exact(src Source) (*polytope.Polytope, error) {
	if p, ok := src.(Polyhedral); ok {
		return p.Polytope(), nil
	}
	return nil, ErrNoExactSection
}

// Close lets go of a source's file or processes, for it and for all that With has made of it.
func Close(src Source) {
	if holder, ok := src.(interface{ Close() }); ok {
		holder.Close()
	}
}
