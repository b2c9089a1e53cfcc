package terrain4d

import (
	"github.com/hypercut/hypercut/hyper"
)

// open is a column with no ground in it: lake, then sky.
var open = func() (s stack) {
	fill(&s, 0, SeaLevel, hyper.Water)
	return s
}()

// empty is a column of air.
var empty stack

// layRockPortable takes the set cells from rock and the others from rest, which may be dst itself.
func layRockPortable(dst *stack, set *column, rock, rest *stack) {
	*dst = *rest
	for low, high := set.run(0); low < Height; low, high = set.run(high) {
		copy(dst[low:high], rock[low:high])
	}
}

// paint writes one whole column: ground and lakes, then caves, then what stands on them.
func (s *sampler) paint(cells *stack, p *patch, at *spot) {
	w := p.weights(at)
	var solid, hollow column
	p.solid.positive(&solid, w)
	layGround(cells, &solid, p.climate(w), hash(s.seed, at[0], at[1], at[2]))

	if p.hollow.mixed != 0 {
		p.hollow.positive(&hollow, w)
		for i := range hollow {
			hollow[i] &= solid[i]
		}
		layRock(cells, &hollow, &empty, cells)
		s.growCrystals(cells, at, &hollow, Crystal)
		s.growCrystals(cells, at, &hollow, Glow)
	}

	for _, f := range p.features {
		f.stamp(cells, at)
	}
}

// layGround writes a column's rock, soil, cover and lake. It returns the highest ground's cover, or 0 if that is bare.
func layGround(cells *stack, solid *column, c climate, dice uint64) (cover hyper.Block) {
	layRock(cells, solid, c.rock(), &open)
	cells[0], cells[1] = Bedrock, Bedrock
	for low, high := solid.run(0); low < Height; low, high = solid.run(high) {
		var soil hyper.Block
		cover, soil = c.surface(high, dice)
		if cover != 0 {
			// Two cells of cover, so that a steep bank is not a chequer of turf and soil.
			cells[max(low, high-3)] = soil
			cells[max(low, high-2)] = cover
			cells[high-1] = cover
		}
	}
	return cover
}

// growCrystals puts a column's share of a cluster in its caves: of glow on their roofs, or crystal on their floors.
func (s *sampler) growCrystals(cells *stack, at *spot, caves *column, kind hyper.Block) {
	dice := hash(s.seed+uint64(kind)<<8, at[0]>>4, at[1]>>4, at[2]>>4)
	if dice>>60 >= 5 {
		return
	}
	var dd int64
	for a, v := range at {
		// Within one brick, so that its light is flooded once.
		d := v&15 - 8*int64(dice>>a&1) - 3 - int64(dice>>(8+8*a)&255)%3
		dd += d * d
	}
	if dd > 5 {
		return
	}
	for low, high := caves.run(0); low < Height; low, high = caves.run(high) {
		length := min(4-dd/2-int64(hash(s.seed+2, at[0], at[1], at[2])%3), (high-low)/2)
		if high-low < 3 || !cells[high].Opaque() || !cells[low-1].Opaque() {
			continue
		}
		if kind == Glow {
			fill(cells, high-length, high, Glow)
		} else {
			fill(cells, low, low+length, Crystal)
		}
	}
}

// fill sets the cells from low to high that lie within the terrain's heights.
func fill(cells *stack, low, high int64, b hyper.Block) {
	for y := max(low, 0); y < min(high, Height); y++ {
		cells[y] = b
	}
}

// fillAir is fill for the cells that are still air.
func fillAir(cells *stack, low, high int64, b hyper.Block) {
	for y := max(low, 0); y < min(high, Height); y++ {
		if cells[y] == hyper.Air {
			cells[y] = b
		}
	}
}
