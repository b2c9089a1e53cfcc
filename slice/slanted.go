package slice

import (
	"math"
	"slices"
	"sync"

	"github.com/hypercut/hypercut/hyper"
)

// roofed is a source that can tell cheaply where it is all air.
type roofed interface {
	// Ceiling returns a height from which all is air in a region's columns.
	Ceiling(hyper.Region) int64
}

// slantedRows is how many heights of all the columns are asked for at a time. Those are near each other in the world.
const slantedRows = 16

// slant is the working memory of a slanted fill.
type slant struct {
	// feet are the columns' points at the cut's height 0, and bounds their least and greatest coordinates.
	feet   []hyper.Vec
	bounds [2]hyper.Vec
	runs   []hyper.Column
}

var slants = sync.Pool{New: func() any { return new(slant) }}

func (s *cubes) fillSlanted(columns []hyper.Column) {
	work := slants.Get().(*slant)
	defer slants.Put(work)
	work.feet = work.feet[:0]
	inf := math.Inf(1)
	work.bounds = [2]hyper.Vec{{inf, inf, inf, inf}, {-inf, -inf, -inf, -inf}}
	longest, lowest, highest := 0, int64(math.MaxInt64), int64(math.MinInt64)
	for i := range columns {
		foot := s.cut.cubeFoot(&columns[i].Foot, &s.origin)
		work.feet = append(work.feet, foot)
		for a, v := range foot {
			work.bounds[0][a], work.bounds[1][a] = min(work.bounds[0][a], v), max(work.bounds[1][a], v)
		}
		longest = max(longest, len(columns[i].Cells))
		lowest, highest = min(lowest, columns[i].Foot[hyper.Y]), max(highest, columns[i].Foot[hyper.Y])
	}

	roof, hasRoof := s.source.(roofed)
	ceiling := int64(math.MinInt64)
	for first := 0; first < longest; first += slantedRows {
		region := s.regionOf(work, lowest+int64(first), highest+int64(first+slantedRows-1))
		// The last ceiling says whether it is worth asking for the next.
		if hasRoof && region.Min[hyper.Y]+slantedRows >= ceiling {
			ceiling = roof.Ceiling(region)
		}
		if !hasRoof || region.Min[hyper.Y] < ceiling {
			s.fillRows(work, columns, first)
			continue
		}
		for _, col := range columns {
			clear(col.Cells[min(first, len(col.Cells)):min(first+slantedRows, len(col.Cells))])
		}
	}
	// The pool must not keep the caller's cells alive.
	clear(work.runs[:cap(work.runs)])
}

// regionOf returns one that holds the world's cells for the cubes of all the columns, from one height to another.
func (s *cubes) regionOf(work *slant, low, high int64) (r hyper.Region) {
	for a, step := range s.cut.frame.Up {
		from, to := float64((float64(low)+0.5)*step), float64((float64(high)+0.5)*step)
		r.Min[a] = int64(math.Floor(work.bounds[0][a] + min(from, to)))
		r.Max[a] = int64(math.Floor(work.bounds[1][a]+max(from, to))) + 1
	}
	return r
}

// fillRows fills some heights of all the columns. Cubes that follow each other up one of the world's columns make one request.
func (s *cubes) fillRows(work *slant, columns []hyper.Column, first int) {
	runs := slices.Grow(work.runs[:0], slantedRows*len(columns))[:slantedRows*len(columns)]
	count := 0
	for k := range columns {
		if col := &columns[k]; first < len(col.Cells) {
			cells := col.Cells[first:min(first+slantedRows, len(col.Cells))]
			count += split(runs[count:], cells, &work.feet[k], &s.cut.frame.Up, col.Foot[hyper.Y]+int64(first))
		}
	}
	work.runs = runs
	s.source.Fill(runs[:count])
}

// split writes the runs of a column's cubes from some height up, and returns how many there are.
func split(runs []hyper.Column, cells []hyper.Block, foot, up *hyper.Vec, from int64) (count int) {
	var (
		x0, y0, z0, w0 int64
		starts         [slantedRows + 1]int
	)
	height := float64(from) - 0.5
	for i := range cells {
		height++
		x, y := cellAlong(foot[hyper.X], up[hyper.X], height), cellAlong(foot[hyper.Y], up[hyper.Y], height)
		z, w := cellAlong(foot[hyper.Z], up[hyper.Z], height), cellAlong(foot[hyper.W], up[hyper.W], height)
		// Each cube is written as if it began a run, since whether it does is too random to branch on.
		at := &runs[count].Foot
		at[hyper.X], at[hyper.Y], at[hyper.Z], at[hyper.W] = x, y, z, w
		starts[count] = i
		if (x^x0)|(y^(y0+1))|(z^z0)|(w^w0)|int64(i-1)>>63 != 0 {
			count++
		}
		x0, y0, z0, w0 = x, y, z, w
	}
	starts[count] = len(cells)
	for i := range runs[:count] {
		runs[i].Cells = cells[starts[i]:starts[i+1]]
	}
	return count
}
