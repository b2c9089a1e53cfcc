package lamps

import (
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/traits"
)

const (
	// Reach is how many cells a lamp's light carries.
	Reach = 12
	// PageSide is a page's cells along each axis. It also holds the next layer, so that it can be interpolated alone.
	PageSide = 8
	// PageTexels is its side with that layer.
	PageTexels = PageSide + 1
	// detour is how far a step counts for at least. Light falls off with the straight distance, which makes round
	// pools, unless the way round a wall is longer by this measure. No straight line is.
	detour = 0.5
)

// patch is the light of one stack's lamps.
type patch map[pageKey][]texel

// newPatch floods from lamps that lie within a brick's side of each other along x, z and w.
func newPatch(src hyper.Source, lamps []hyper.Cell) patch {
	p := patch{}
	lamps = slices.SortedStableFunc(slices.Values(lamps), func(a, b hyper.Cell) int { return int(a[hyper.Y] - b[hyper.Y]) })
	for len(lamps) > 0 {
		n := 1
		for n < len(lamps) && lamps[n][hyper.Y] < lamps[0][hyper.Y]+Reach {
			n++
		}
		p.flood(src, lamps[:n])
		lamps = lamps[n:]
	}
	return p
}

// closed is an opaque block, with which a flood marks the cells that light may not enter.
const closed = hyper.Water + 1

// surroundings returns the cells within reach of some lamps. The rest of its region is left closed.
func surroundings(src hyper.Source, lamps []hyper.Cell) *hyper.Grid {
	bounds := lamps[0].Region()
	for _, c := range lamps {
		bounds = bounds.Union(c.Region())
	}
	margin := hyper.Cell{Reach, Reach, Reach, Reach}
	g := &hyper.Grid{Region: hyper.Region{Min: bounds.Min.Sub(margin), Max: bounds.Max.Add(margin)}}
	size := g.Region.Size()
	g.Cells = slices.Repeat([]hyper.Block{closed}, int(size[0]*size[1]*size[2]*size[3]))

	// Sources are quickest a few neighbouring columns at a time.
	columns := make([]hyper.Column, 0, size[0]*size[2]*size[3])
	const tile = 8
	tiles := hyper.Cell{(size[0] + tile - 1) / tile, 1, (size[2] + tile - 1) / tile, (size[3] + tile - 1) / tile}
	for t := range (hyper.Region{Max: tiles}).Cells() {
		for i := range int64(tile * tile * tile) {
			x, z, w := t[0]*tile+i%tile, t[2]*tile+i/tile%tile, t[3]*tile+i/(tile*tile)
			outside := func(v, size int64) int64 { return max(Reach-v, v+1+Reach-size, 0) }
			dx, dz, dw := outside(x, size[0]), outside(z, size[2]), outside(w, size[3])
			if dx*dx+dz*dz+dw*dw < Reach*Reach {
				at := ((w*size[2]+z)*size[0] + x) * size[1]
				// The lowest and highest cells are out of reach.
				foot := g.Region.Min.Add(hyper.Cell{x, 1, z, w})
				columns = append(columns, hyper.Column{Foot: foot, Cells: g.Cells[at+1 : at+size[1]-1]})
			}
		}
	}
	src.Fill(columns)
	return g
}

// reached is a cell that the light has reached.
type reached struct {
	index  int32
	lamp   int32
	offset [4]int8 // from its lamp
	square int16   // the offset's length, squared
	steps  int8
}

// flood adds the light of some lamps that are near each other.
func (p patch) flood(src hyper.Source, lamps []hyper.Cell) {
	g := surroundings(src, lamps)
	colours := make([][3]float64, len(lamps))
	for i, c := range lamps {
		for k, v := range traits.Blocks(src)[g.At(c)].Glow.Linear() {
			colours[i][k] = 255 * math.Sqrt(v)
		}
	}

	pages := newPager(g.Region)
	lit := spread(g, lamps)
	for i := range lit {
		r := &lit[i]
		distance := max(math.Sqrt(float64(r.square)), detour*float64(r.steps))
		level := (1 - distance/Reach) * (1 - distance/(2*Reach))
		c := &colours[r.lamp]
		colour := [3]uint8{uint8(c[0] * level), uint8(c[1] * level), uint8(c[2] * level)}
		lamp := &lamps[r.lamp]
		x, y := lamp[0]+int64(r.offset[0]), lamp[1]+int64(r.offset[1])
		z, w := lamp[2]+int64(r.offset[2]), lamp[3]+int64(r.offset[3])
		pages.add(x, y, z, w, colour)
	}
	i := 0
	for key := range pages.keys.Cells() {
		if texels := pages.cells[i]; len(texels) > 0 {
			p[key] = append(p[key], texels...)
		}
		i++
	}
}

// spread searches breadth first from all the lamps at once, and returns the cells that it reaches. It closes them in g.
func spread(g *hyper.Grid, lamps []hyper.Cell) []reached {
	size := g.Region.Size()
	stride := [4]int32{int32(size[1]), 1, int32(size[1] * size[0]), int32(size[1] * size[0] * size[2])}
	queue := make([]reached, 0, 1<<15)
	for i, c := range lamps {
		queue = append(queue, reached{index: int32(g.Index(c)), lamp: int32(i)})
	}
	for head := 0; head < len(queue); head++ {
		from := queue[head]
		if detour*float64(from.steps+1) >= Reach {
			break
		}
		for dir := range 8 {
			axis := dir & 3
			step := 1 - 2*int8(dir>>2)
			index := from.index + stride[axis]*int32(step)
			square := from.square + int16(2*step*from.offset[axis]) + 1
			if square >= Reach*Reach || g.Cells[index].Opaque() {
				continue
			}
			// A cell that is lit is closed to what comes later, from farther.
			g.Cells[index] = closed
			queue = append(queue, from)
			to := &queue[len(queue)-1]
			to.index = index
			to.square = square
			to.steps = from.steps + 1
			to.offset[axis] = from.offset[axis] + step
		}
	}
	return queue[len(lamps):]
}
