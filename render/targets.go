package render

import (
	"fmt"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
)

type texture struct {
	id            uint32
	width, height int32
	framebuffer   uint32 // one of the passes' that it is attached to
}

// bind makes a resource's unit the active one, and makes its texture if there is none.
func (r *Renderer) bind(res resource, target uint32) {
	gl.ActiveTexture(gl.TEXTURE0 + uint32(res))
	t := &r.textures[res]
	if t.id != 0 {
		return
	}
	gl.GenTextures(1, &t.id)
	gl.BindTexture(target, t.id)
	if target == gl.TEXTURE_BUFFER {
		return
	}
	info, filter, wrap := &resources[res], int32(gl.NEAREST), int32(gl.CLAMP_TO_EDGE)
	if info.smooth {
		filter = gl.LINEAR
	}
	if info.repeat {
		wrap = gl.REPEAT
	}
	if info.compare {
		gl.TexParameteri(target, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE)
	}
	gl.TexParameteri(target, gl.TEXTURE_MIN_FILTER, filter)
	gl.TexParameteri(target, gl.TEXTURE_MAG_FILTER, filter)
	for _, axis := range [...]uint32{gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T, gl.TEXTURE_WRAP_R} {
		gl.TexParameteri(target, axis, wrap)
	}
}

// store gives a 2D resource a size, and pixels unless they are nil.
func (r *Renderer) store(res resource, width, height int, pixels unsafe.Pointer) {
	r.bind(res, gl.TEXTURE_2D)
	t, f := &r.textures[res], resources[res].format
	t.width, t.height = int32(width), int32(height)
	gl.TexImage2D(gl.TEXTURE_2D, 0, f.internal, t.width, t.height, 0, f.layout, f.kind, pixels)
}

// resize drops the targets if they are of another size. A pass makes its own again, so one that is off costs no memory.
func (r *Renderer) resize(l layout) error {
	if l == r.layout {
		return nil
	}
	if max(l.pictureWidth, l.pictureHeight) > r.driver.maxSize {
		return fmt.Errorf("%s draws at most %d pixels a side, not %dx%d", r.driver.name, r.driver.maxSize, l.pictureWidth, l.pictureHeight)
	}
	r.layout, r.churned = l, true
	gl.DeleteFramebuffers(int32(len(r.targets)), &r.targets[0])
	clear(r.targets)
	for res := range resources {
		if resources[res].size != nil {
			gl.DeleteTextures(1, &r.textures[res].id)
			r.textures[res] = texture{}
		}
	}
	return nil
}

// bindTarget directs drawing to what a pass writes.
func (r *Renderer) bindTarget(pass int) error {
	p := &passes[pass]
	if r.targets[pass] == 0 {
		if err := r.makeTarget(pass); err != nil {
			return err
		}
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, r.targets[pass])
	t := &r.textures[p.writes[0]]
	gl.Viewport(0, 0, t.width, t.height)
	return nil
}

func (r *Renderer) makeTarget(pass int) error {
	p := &passes[pass]
	gl.GenFramebuffers(1, &r.targets[pass])
	gl.BindFramebuffer(gl.FRAMEBUFFER, r.targets[pass])
	colour := uint32(gl.NONE)
	for _, res := range p.attachments() {
		info := &resources[res]
		if r.textures[res].id == 0 {
			width, height := info.size(r.layout)
			r.store(res, width, height, nil)
		}
		attachment := uint32(gl.DEPTH_ATTACHMENT)
		if info.format.layout != gl.DEPTH_COMPONENT {
			attachment, colour = gl.COLOR_ATTACHMENT0, gl.COLOR_ATTACHMENT0
		}
		gl.FramebufferTexture(gl.FRAMEBUFFER, attachment, r.textures[res].id, 0)
		r.textures[res].framebuffer = r.targets[pass]
	}
	gl.DrawBuffer(colour)
	gl.ReadBuffer(colour)
	if status := gl.CheckFramebufferStatus(gl.FRAMEBUFFER); status != gl.FRAMEBUFFER_COMPLETE {
		return fmt.Errorf("%s cannot draw to its targets at %dx%d (status %#x)", r.driver.name, r.width, r.height, status)
	}
	return nil
}

// readFrom directs reading to a colour resource that some pass has written.
func (r *Renderer) readFrom(res resource) {
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, r.textures[res].framebuffer)
}
