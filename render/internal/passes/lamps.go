package passes

import (
	"github.com/hypercut/hypercut/internal/stream/lamps"
	"github.com/hypercut/hypercut/render/internal/glsl"
	"github.com/hypercut/hypercut/render/internal/gpu"
)

// lampCache is what the GPU holds of a [lamps.Atlas].
type lampCache struct {
	atlas    *lamps.Atlas
	version  uint64
	contents [lamps.Slots]uint64
}

func (p *Pipeline) uploadLamps(atlas *lamps.Atlas) {
	const (
		side      = lamps.PageTexels
		tableSide = lamps.TableSide * lamps.TableSide
	)
	held := &p.lamps
	if held.atlas == nil {
		p.allocate(lampTable, tableSide, tableSide, 0)
		p.allocate(lampPages, side*glsl.AtlasRow, side*lamps.Slots/glsl.AtlasRow, side*side)
	}
	if atlas != held.atlas {
		*held = lampCache{atlas: atlas}
	}
	if atlas.Version == held.version {
		return
	}
	held.version = atlas.Version
	p.textures[lampTable].fill(gpu.Bytes(atlas.Table[:]))
	for slot, contents := range &atlas.Contents {
		if contents == 0 || contents == held.contents[slot] {
			continue
		}
		held.contents[slot] = contents
		at := gpu.Box{X: slot % glsl.AtlasRow * side, Y: slot / glsl.AtlasRow * side, Width: side, Height: side, Depth: side * side}
		p.textures[lampPages].Write(at, gpu.Bytes(atlas.Pages[slot][:]))
	}
}
