package catalog

import (
	"context"
	"math"
	"sync"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/internal/voxel/contour"
	"github.com/hypercut/hypercut/slice"
)

// painter fills columns of air that lie within an object's bounds. It is safe for concurrent use.
type painter func(columns []hyper.Column)

// form is an object's shape, as cells and as it truly is.
type form struct {
	paint painter
	// field is nil for a polytope. Its finest is that of a [contour.Shape].
	field  contour.Field
	finest float64
	// reach, if it is set, returns the greatest height of the shape along a unit vector.
	reach func(hyper.Vec) float64
}

// object is a finite world, with air all around.
type object struct {
	form
	origin  Origin
	subject camera.Subject
	blocks  *block.Palette
	cutaway hyper.Region
	specks  func() []hyper.Vec
}

// subjectOf returns a subject that a radius bounds about the middle of a region.
func subjectOf(bounds hyper.Region, radius float64) camera.Subject {
	subject := camera.SubjectOf(bounds)
	if radius > 0 {
		subject.Radius = radius
	}
	return subject
}

func newObject(origin Origin, form form, subject camera.Subject, blocks *block.Palette) *object {
	o := &object{form: form, origin: origin, subject: subject, blocks: blocks}
	switch share, portion := config.Cutaway.Get(origin.Settings), config.CutawayPlane.Get(origin.Settings); {
	case share > 0:
		o.cutaway = cornerOf(subject.Bounds, share)
	case portion.Share > 0:
		o.cutaway = slabOf(subject.Bounds, portion)
		fallthrough
	default:
		o.origin.Settings = origin.Settings.Without(config.Cutaway)
	}
	o.specks = sync.OnceValue(o.findSpecks)
	return o
}

// cornerOf returns the corner of some bounds that faces the first view: a share of x, y and z, and all of w.
func cornerOf(bounds hyper.Region, share float64) hyper.Region {
	part := func(axis int) int64 { return int64(math.Round(share * float64(bounds.Size()[axis]))) }
	corner := bounds
	corner.Max[hyper.X] = bounds.Min[hyper.X] + part(hyper.X)
	corner.Min[hyper.Y] = bounds.Max[hyper.Y] - part(hyper.Y)
	corner.Max[hyper.Z] = bounds.Min[hyper.Z] + part(hyper.Z)
	return corner
}

// slabOf returns the part of some bounds that is on one side of a plane. It is the zero region if that is nothing.
func slabOf(bounds hyper.Region, portion config.Portion) hyper.Region {
	axis, isHigh := portion.Side.Axis()
	switch depth := int64(math.Round(portion.Share * float64(bounds.Size()[axis]))); {
	case depth == 0:
		return hyper.Region{}
	case isHigh:
		bounds.Min[axis] = bounds.Max[axis] - depth
	default:
		bounds.Max[axis] = bounds.Min[axis] + depth
	}
	return bounds
}

func (o *object) Origin() Origin { return o.origin }

func (o *object) Pivot() camera.Pivot { return &o.subject }

func (o *object) Subject() camera.Subject { return o.subject }

func (o *object) Specks() []hyper.Vec { return o.specks() }

func (o *object) Cutaway() hyper.Region { return o.cutaway }

func (o *object) Curve() *contour.Shape { return o.shapeOf(o.field) }

func (o *object) CurveIn(context.Context, slice.Cut, int) (*contour.Shape, error) {
	return o.Curve(), nil
}

func (o *object) shapeOf(field contour.Field) *contour.Shape {
	if field == nil {
		return nil
	}
	if o.cutaway.Size()[hyper.X] > 0 {
		field = contour.Outside(field, OpenCutaway(o))
	}
	return &contour.Shape{Field: field, Bounds: o.subject.Bounds, Centre: o.subject.Centre, Finest: o.finest}
}

// OpenCutaway returns an object's, drawn out past the object on all but its inner sides.
func OpenCutaway(o Object) contour.Box {
	const far = 1e9
	cutaway, bounds := o.Cutaway(), o.Subject().Bounds
	box := contour.BoxOf(cutaway)
	for axis := range box.Low {
		if cutaway.Min[axis] == bounds.Min[axis] {
			box.Low[axis] = -far
		}
		if cutaway.Max[axis] == bounds.Max[axis] {
			box.High[axis] = far
		}
	}
	return box
}

func (o *object) Extent(normal hyper.Vec) (low, high float64) {
	reach := o.reach
	if reach == nil {
		reach = contour.BoxOf(o.subject.Bounds).Reach
	}
	centre := o.subject.Centre.Sub(hyper.Point{}).Dot(normal)
	return max(-reach(normal.Scale(-1))-centre, -o.subject.Radius), min(reach(normal)-centre, o.subject.Radius)
}

func (o *object) Bounds() (hyper.Region, bool) { return o.subject.Bounds, true }

func (o *object) Blocks() *block.Palette { return o.blocks }

func (o *object) Heights() (low, high int64) {
	return o.subject.Bounds.Min[hyper.Y] - 1, o.subject.Bounds.Max[hyper.Y]
}

func (o *object) With(settings config.Values) (Source, error) { return o.with(settings), nil }

func (o *object) with(settings config.Values) *object {
	origin := o.origin
	origin.Settings = settings
	return newObject(origin, o.form, o.subject, o.blocks)
}

// within returns the part of a column that is in a region.
func within(col hyper.Column, r *hyper.Region) (hyper.Column, bool) {
	foot := col.Foot[hyper.Y]
	col.Foot[hyper.Y] = max(foot, r.Min[hyper.Y])
	end := min(foot+int64(len(col.Cells)), r.Max[hyper.Y])
	if end <= col.Foot[hyper.Y] || !r.Contains(col.Foot) {
		return col, false
	}
	col.Cells = col.Cells[col.Foot[hyper.Y]-foot : end-foot]
	return col, true
}

var columnLists = sync.Pool{New: func() any { return new([]hyper.Column) }}

func (o *object) Fill(columns []hyper.Column) {
	list := columnLists.Get().(*[]hyper.Column)
	defer columnLists.Put(list)
	*list = (*list)[:0]
	for _, col := range columns {
		clear(col.Cells)
		if part, ok := within(col, &o.subject.Bounds); ok {
			*list = append(*list, part)
		}
	}
	if len(*list) > 0 {
		o.paint(*list)
	}
	for _, col := range *list {
		if part, ok := within(col, &o.cutaway); ok {
			clear(part.Cells)
		}
	}
	clear(*list)
}

const mostSpecks = 2400

// findSpecks returns where some columns that are spread evenly through the bounds enter and leave the object.
func (o *object) findSpecks() (points []hyper.Vec) {
	const columns = 2500
	bounds := o.subject.Bounds
	size := bounds.Size()
	col := []hyper.Column{{Cells: make([]hyper.Block, size[hyper.Y]+1)}}
	for i := range int64(columns) {
		along := func(a int, step int64) int64 { return (i*step + 32768) & 65535 * size[a] >> 16 }
		col[0].Foot = bounds.Min.Add(hyper.Cell{along(hyper.X, 53685), 0, along(hyper.Z, 43977), along(hyper.W, 36025)})
		o.Fill(col)
		inside := false
		for y, b := range col[0].Cells {
			if filled := b != hyper.Air; filled != inside {
				corner := col[0].Foot.Step(hyper.Y, int64(y)).Corner()
				points = append(points, corner.Sub(o.subject.Centre).Add(hyper.Vec{0.5, 0, 0.5, 0.5}))
				inside = filled
			}
		}
	}
	kept := min(len(points), mostSpecks)
	for i := range kept {
		points[i] = points[i*len(points)/kept]
	}
	return points[:kept]
}

// reachOf returns about how far a surface goes from its specks' centre, or 0 if they are too few to tell.
func reachOf(specks []hyper.Vec) (radius float64) {
	if len(specks) <= 200 {
		return 0
	}
	for _, speck := range specks {
		radius = max(radius, 1.08*speck.Len()+1)
	}
	return radius
}
