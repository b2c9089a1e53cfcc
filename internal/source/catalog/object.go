package catalog

import (
	"math"
	"sync"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/shot"
	"github.com/hypercut/hypercut/internal/voxel/block"
)

// painter fills columns of air that lie within an object's bounds. It is safe for concurrent use.
type painter func(columns []hyper.Column)

// object is a finite world, with air all around.
type object struct {
	paint           painter
	bounds, cutaway hyper.Region
	blocks          *block.Palette
}

func (o *object) Heights() (low, high int64) { return o.bounds.Min[hyper.Y] - 1, o.bounds.Max[hyper.Y] }

func (o *object) Bounds() (hyper.Region, bool) { return o.bounds, true }

func (o *object) Blocks() *block.Palette { return o.blocks }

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
		if part, ok := within(col, &o.bounds); ok {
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

// setObject makes the world an object. radius bounds it about the middle of its bounds, or is 0 if only they do.
func (w *World) setObject(paint painter, bounds hyper.Region, blocks *block.Palette, radius float64) {
	o, size := &object{paint: paint, bounds: bounds, cutaway: bounds, blocks: blocks}, bounds.Size()
	// The corner that faces the first view, all along w.
	part := func(a int) int64 { return int64(math.Round(w.Cutaway * float64(size[a]))) }
	o.cutaway.Max[hyper.X], o.cutaway.Min[hyper.Y], o.cutaway.Max[hyper.Z] = bounds.Min[hyper.X]+part(hyper.X), bounds.Max[hyper.Y]-part(hyper.Y), bounds.Min[hyper.Z]+part(hyper.Z)
	if radius == 0 {
		radius = size.Vec().Len() / 2
	}
	w.Source, w.painter, w.Subject = o, paint, shot.Subject{Centre: bounds.Min.Corner().Add(size.Vec().Scale(0.5)), Radius: radius, Bounds: bounds}
	w.Specks = sync.OnceValue(func() []hyper.Vec { return o.specks(w.Subject.Centre) })
}

// specks returns where some columns that are spread evenly through the bounds enter and leave the object.
func (o *object) specks(centre hyper.Point) (points []hyper.Vec) {
	const columns, most = 2500, 2400
	size := o.bounds.Size()
	col := []hyper.Column{{Cells: make([]hyper.Block, size[hyper.Y]+1)}}
	for i := range int64(columns) {
		along := func(a int, step int64) int64 { return (i*step + 32768) & 65535 * size[a] >> 16 }
		col[0].Foot = o.bounds.Min.Add(hyper.Cell{along(hyper.X, 53685), 0, along(hyper.Z, 43977), along(hyper.W, 36025)})
		o.Fill(col)
		inside := false
		for y, b := range col[0].Cells {
			if b != hyper.Air != inside {
				points, inside = append(points, col[0].Foot.Step(hyper.Y, int64(y)).Corner().Sub(centre).Add(hyper.Vec{0.5, 0, 0.5, 0.5})), !inside
			}
		}
	}
	kept := min(len(points), most)
	for i := range kept {
		points[i] = points[i*len(points)/kept]
	}
	return points[:kept]
}
