package detail

import (
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/traits"
	"github.com/hypercut/hypercut/terrain4d"
)

// Coarsener is a source that can make its levels better or sooner than sampling does.
type Coarsener interface {
	// Coarse returns the source in the cells of a level above 0.
	Coarse(Level) hyper.Source
}

// Source returns a source in the cells of a level.
func Source(src hyper.Source, level Level) hyper.Source {
	if level == 0 {
		return src
	}
	switch src := src.(type) {
	case Coarsener:
		return src.Coarse(level)
	case *terrain4d.Terrain:
		size := level.Size()
		return src.Coarse(size[hyper.X], size[hyper.Y])
	}
	return sampled{src, level}
}

// sampled takes each of a level's columns from the one of the world's that is in its middle.
type sampled struct {
	source hyper.Source
	level  Level
}

func (s sampled) Heights() (low, high int64) { return s.level.Heights(s.source) }

func (s sampled) Bounds() (hyper.Region, bool) {
	bounds, ok := traits.Bounds(s.source)
	return s.level.Region(bounds), ok
}

func (s sampled) Fill(columns []hyper.Column) { s.level.Paint(columns, s.source.Fill) }

// Paint lets a function that writes the world's own cells write a level's. It gets the middle one of each column's, as
// that column has it so far.
func (l Level) Paint(columns []hyper.Column, paint func([]hyper.Column)) {
	height := int(l.Size()[hyper.Y])
	// A few at a time keep the fine cells in the processor's cache.
	const batchSize = 81
	var (
		fine  []hyper.Column
		cells []hyper.Block
	)
	for batch := range slices.Chunk(columns, batchSize) {
		fine, cells = fine[:0], cells[:0]
		for _, col := range batch {
			foot := l.Middle(col.Foot)
			foot[hyper.Y] = l.Corner(col.Foot)[hyper.Y]
			start := len(cells)
			cells = append(cells, make([]hyper.Block, height*len(col.Cells))...)
			for y, b := range col.Cells {
				for k := 0; k < height && b != hyper.Air; k++ {
					cells[start+y*height+k] = b
				}
			}
			fine = append(fine, hyper.Column{Foot: foot, Cells: cells[start:]})
		}
		paint(fine)
		for i, col := range batch {
			for y := range col.Cells {
				col.Cells[y] = highest(fine[i].Cells[y*height:][:height])
			}
		}
	}
}

// highest returns the last of some cells that is not air. That keeps thin floors, and the cover of the ground.
func highest(cells []hyper.Block) hyper.Block {
	for _, b := range slices.Backward(cells) {
		if b != hyper.Air {
			return b
		}
	}
	return hyper.Air
}
