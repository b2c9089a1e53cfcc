package render

import (
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/hypercut/hypercut/internal/stream/lamps"
	"github.com/hypercut/hypercut/shaders"
)

// lampCache is what the GPU holds of a lamps.Atlas.
type lampCache struct {
	atlas    *lamps.Atlas
	version  uint64
	contents [lamps.Slots]uint64
	page     *lamps.Page
}

func (r *Renderer) uploadLamps(a *lamps.Atlas) {
	const n, tableSide = lamps.PageTexels, lamps.TableSide * lamps.TableSide
	l := &r.lamps
	if l.page == nil {
		l.page = new(lamps.Page)
		r.store(lampTable, tableSide, tableSide, nil)
		r.bind(lampPages, gl.TEXTURE_3D)
		gl.TexImage3D(gl.TEXTURE_3D, 0, gl.RGBA8, n*shaders.AtlasRow, n*lamps.Slots/shaders.AtlasRow, n*n, 0, gl.RGBA, gl.UNSIGNED_BYTE, nil)
	}
	if a != l.atlas {
		l.atlas, l.version, l.contents = a, 0, [lamps.Slots]uint64{}
	}
	if a.Version == l.version {
		return
	}
	l.version = a.Version
	r.bind(lampTable, gl.TEXTURE_2D)
	gl.TexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, tableSide, tableSide, r16ui.layout, r16ui.kind, unsafe.Pointer(a.Table))
	r.bind(lampPages, gl.TEXTURE_3D)
	for slot, contents := range &a.Contents {
		if contents != 0 && contents != l.contents[slot] {
			l.contents[slot] = contents
			a.Fill(l.page, slot)
			x, y := int32(slot%shaders.AtlasRow*n), int32(slot/shaders.AtlasRow*n)
			gl.TexSubImage3D(gl.TEXTURE_3D, 0, x, y, 0, n, n, n*n, gl.RGBA, gl.UNSIGNED_BYTE, unsafe.Pointer(l.page))
		}
	}
}
