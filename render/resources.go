package render

import (
	"fmt"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// A resource is a texture that passes read or write. It stays bound to the texture unit of its own number.
type resource int

const (
	polygonWords resource = iota
	slots
	materials
	patterns
	glyphs
	depth
	surface
	sceneColour
	behind
	picture
	resourceCount
)

// format is a texture's internal format, with a pixel format and type that GL accepts beside it.
type format struct {
	internal     int32
	layout, kind uint32
}

var (
	r8      = format{gl.R8, gl.RED, gl.UNSIGNED_BYTE}
	rgba8   = format{gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE}
	rg32    = format{gl.RG32F, gl.RG, gl.FLOAT}
	hdr     = format{gl.RGBA16F, gl.RGBA, gl.FLOAT}
	depth32 = format{gl.DEPTH_COMPONENT32F, gl.DEPTH_COMPONENT, gl.FLOAT}
)

type resourceInfo struct {
	sampler string // its uniform in GLSL
	format  format
	smooth  bool
	// A target is 1/divisor of the picture's size. A resource that has no size is an input, which Go fills.
	divisor int
}

var resources = [resourceCount]resourceInfo{
	polygonWords: {sampler: "uPolygons"},
	slots:        {sampler: "uSlots"},
	materials:    {sampler: "uMaterials", format: rgba8},
	patterns:     {sampler: "uPatterns", format: rgba8},
	glyphs:       {sampler: "uGlyphs", format: r8},
	depth:        {sampler: "uDepth", format: depth32, divisor: 1},
	surface:      {sampler: "uSurface", format: rg32, divisor: 1},
	sceneColour:  {sampler: "uScene", format: hdr, divisor: 1, smooth: true},
	behind:       {sampler: "uBehind", format: hdr, divisor: 1},
	picture:      {sampler: "uPicture", format: rgba8, divisor: 1},
}

func (i *resourceInfo) isInput() bool { return i.divisor == 0 }

func resourceNamed(sampler string) (resource, bool) {
	for res := range resources {
		if resources[res].sampler == sampler {
			return resource(res), true
		}
	}
	return 0, false
}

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
	filter := int32(gl.NEAREST)
	if resources[res].smooth {
		filter = gl.LINEAR
	}
	gl.TexParameteri(target, gl.TEXTURE_MIN_FILTER, filter)
	gl.TexParameteri(target, gl.TEXTURE_MAG_FILTER, filter)
	for _, axis := range [...]uint32{gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T, gl.TEXTURE_WRAP_R} {
		gl.TexParameteri(target, axis, gl.CLAMP_TO_EDGE)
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
func (r *Renderer) resize(width, height int) error {
	if width == r.width && height == r.height {
		return nil
	}
	if max(width, height) > r.driver.maxSize {
		return fmt.Errorf("%s draws at most %d pixels a side, not %dx%d", r.driver.name, r.driver.maxSize, width, height)
	}
	r.width, r.height = width, height
	gl.DeleteFramebuffers(int32(len(r.targets)), &r.targets[0])
	clear(r.targets)
	for res := range resources {
		if !resources[res].isInput() {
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
			r.store(res, (r.width+info.divisor-1)/info.divisor, (r.height+info.divisor-1)/info.divisor, nil)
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
