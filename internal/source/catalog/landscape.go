package catalog

import (
	"fmt"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/source/luascene"
	"github.com/hypercut/hypercut/internal/voxel/detail"
	"github.com/hypercut/hypercut/terrain4d"
)

// outdoors is what all landscapes share.
type outdoors struct{ origin Origin }

func newOutdoors(o Origin) outdoors {
	o.About = fmt.Sprint("seed ", o.Seed())
	return outdoors{o}
}

func (o outdoors) Origin() Origin { return o.origin }

func (outdoors) Pivot() camera.Pivot { return camera.Eye{} }

// generated is the endless landscape of a seed.
type generated struct {
	outdoors
	terrain *terrain4d.Terrain
}

func newGenerated(o Origin) *generated { return &generated{newOutdoors(o), terrain4d.New(o.Seed())} }

func openTerrain(o Origin) (Source, error) { return newGenerated(o), nil }

func (g *generated) Fill(columns []hyper.Column) { g.terrain.Fill(columns) }

func (g *generated) Heights() (low, high int64) { return g.terrain.Heights() }

func (g *generated) Ceiling(r hyper.Region) int64 { return terrain4d.Ceiling(g.terrain, r) }

func (g *generated) Survey(x, z, w int64) (int64, terrain4d.Biome) { return g.terrain.Survey(x, z, w) }

func (g *generated) Coarse(level detail.Level) hyper.Source { return detail.Source(g.terrain, level) }

func (g *generated) Terrain() *terrain4d.Terrain { return g.terrain }

// meadow is the flat world.
type meadow struct{ outdoors }

const meadowHeight = luascene.Lawn

func openFlat(o Origin) (Source, error) { return &meadow{newOutdoors(o)}, nil }

func (*meadow) Survey(_, _, _ int64) (int64, terrain4d.Biome) { return meadowHeight, terrain4d.Meadow }

func (*meadow) Focus() hyper.Region { return hyper.Cell{0, meadowHeight + 1, 0, 0}.Region() }

func (*meadow) Heights() (low, high int64) { return plain{}.Heights() }

func (*meadow) Ceiling(hyper.Region) int64 { return meadowHeight }

func (*meadow) Fill(columns []hyper.Column) { plain{}.Fill(columns) }

func (*meadow) Coarse(level detail.Level) hyper.Source { return plain{level.Shifts()[hyper.Y]} }

// plain is the meadow's cells, each of which shows the highest of 1<<shift.
type plain struct{ shift int64 }

func (p plain) Heights() (low, high int64) { return 0, meadowHeight >> p.shift }

func (p plain) Fill(columns []hyper.Column) {
	for i, col := range columns {
		if before := columns[max(i-1, 0)]; i > 0 && before.Foot[hyper.Y] == col.Foot[hyper.Y] && len(before.Cells) == len(col.Cells) {
			copy(col.Cells, before.Cells)
			continue
		}
		for y := range col.Cells {
			col.Cells[y] = meadowAt((col.Foot[hyper.Y]+int64(y)+1)<<p.shift - 1)
		}
	}
}

func meadowAt(y int64) hyper.Block {
	switch {
	case y >= meadowHeight:
		return hyper.Air
	case y == meadowHeight-1:
		return terrain4d.Grass
	case y >= meadowHeight-4:
		return terrain4d.Dirt
	case y > 0:
		return terrain4d.Stone
	}
	return terrain4d.Bedrock
}
