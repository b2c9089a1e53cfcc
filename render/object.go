package render

import (
	"context"
	"errors"
	"fmt"
	"image/color"
	"sync"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/internal/voxel/traits"
)

// object is a caller's source within some bounds, with air all around. It is all air once its context is done, and it
// ends that context if the source panics.
type object struct {
	source hyper.Source
	bounds hyper.Region
	blocks *block.Palette
	ctx    context.Context
	fail   context.CancelCauseFunc
}

func (o *object) Heights() (low, high int64) { return o.bounds.Min[hyper.Y] - 1, o.bounds.Max[hyper.Y] }

func (o *object) Bounds() (hyper.Region, bool) { return o.bounds, true }

func (o *object) Blocks() *block.Palette { return o.blocks }

var errNoSource = errors.New("there is no source")

var columnLists = sync.Pool{New: func() any { return new([]hyper.Column) }}

func (o *object) Fill(columns []hyper.Column) {
	list := columnLists.Get().(*[]hyper.Column)
	defer columnLists.Put(list)
	inside := (*list)[:0]
	for _, column := range columns {
		clear(column.Cells)
		if part := o.clip(column); len(part.Cells) > 0 {
			inside = append(inside, part)
		}
	}
	if len(inside) > 0 && o.ctx.Err() == nil {
		o.fillFromSource(inside)
	}
	clear(inside)
	*list = inside
}

// clip returns the part of a column that is within the bounds.
func (o *object) clip(column hyper.Column) hyper.Column {
	foot := column.Foot[hyper.Y]
	low := max(foot, o.bounds.Min[hyper.Y])
	high := min(foot+int64(len(column.Cells)), o.bounds.Max[hyper.Y])
	column.Foot[hyper.Y] = low
	if high <= low || !o.bounds.Contains(column.Foot) {
		return hyper.Column{}
	}
	column.Cells = column.Cells[low-foot : high-foot]
	return column
}

func (o *object) fillFromSource(columns []hyper.Column) {
	near := columns[0].Foot
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case error:
			o.fail(fmt.Errorf("the source panicked near cell %v: %w", near, cause))
		default:
			o.fail(fmt.Errorf("the source panicked near cell %v: %v", near, cause))
		}
	}()
	o.source.Fill(columns)
}

// paletteOf returns a source's palette with some colours in it, and a colour for every block that had none.
func paletteOf(source hyper.Source, colours map[hyper.Block]color.Color) *block.Palette {
	palette := *traits.Blocks(source)
	for i := range palette {
		if palette[i].Name == "" {
			palette[i] = block.Table[block.Label(i)]
		}
	}
	for b, colour := range colours {
		c := color.RGBAModel.Convert(colour).(color.RGBA)
		palette[b] = block.Plain("", block.RGB(c.R)<<16|block.RGB(c.G)<<8|block.RGB(c.B))
	}
	return &palette
}
