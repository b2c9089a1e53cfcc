package passes

import (
	"fmt"

	"github.com/hypercut/hypercut/render/internal/glsl"
	"github.com/hypercut/hypercut/render/internal/gpu"
)

// texture is a resource on the GPU. It is zero until something writes it.
type texture struct {
	gpu.Texture
	whole gpu.Box
	// target is that of one of the passes that draw to it.
	target gpu.Target
}

// allocate gives a resource a new texture, which is 2D if its depth is 0.
func (p *Pipeline) allocate(res resource, width, height, depth int) *texture {
	p.freeTexture(res)
	info := &resources[res]
	spec := gpu.TextureSpec{Format: info.format, Width: width, Height: height, Depth: depth, Smooth: info.smooth, Repeat: info.repeat}
	p.textures[res] = texture{Texture: p.device.NewTexture(spec), whole: gpu.Box{Width: width, Height: height, Depth: depth}}
	return &p.textures[res]
}

func (t *texture) fill(texels []byte) { t.Write(t.whole, texels) }

func (p *Pipeline) freeTexture(res resource) {
	if p.textures[res].Texture != nil {
		p.textures[res].Free()
	}
	p.textures[res] = texture{}
}

// arrayWidth is how many elements of an array each row of its texture holds.
const arrayWidth = 1 << glsl.ArrayShift

// maxArray returns how many elements an array may have.
func (p *Pipeline) maxArray() int { return arrayWidth * p.device.Info().MaxSize }

// uploadArray makes a resource hold some elements of one texel each. It leaves room to grow, so that most frames keep
// their texture.
func (p *Pipeline) uploadArray(res resource, count int, data []byte) {
	t := &p.textures[res]
	fullRows, rest := count/arrayWidth, count%arrayWidth
	rows := max((count+arrayWidth-1)/arrayWidth, 1)
	if rows > t.whole.Height || rows < t.whole.Height/2 {
		p.allocate(res, arrayWidth, min(rows+rows/8, p.device.Info().MaxSize), 0)
	}
	if fullRows > 0 {
		t.Write(gpu.Box{Width: arrayWidth, Height: fullRows}, data)
	}
	if rest > 0 {
		texelBytes := len(data) / count
		t.Write(gpu.Box{Y: fullRows, Width: rest, Height: 1}, data[(count-rest)*texelBytes:])
	}
}

// resize drops the targets if they are of another size. A pass makes its own again, so one that is off costs no memory.
func (p *Pipeline) resize(l layout) error {
	if l == p.layout {
		return nil
	}
	info := p.device.Info()
	if max(l.picture.X, l.picture.Y) > info.MaxSize {
		return fmt.Errorf("%s draws at most %d pixels a side, not %dx%d", info.Name, info.MaxSize, l.picture.X, l.picture.Y)
	}
	p.layout = l
	p.freeTargets()
	for res := range resourceCount {
		if resources[res].size != nil {
			p.freeTexture(res)
		}
	}
	return nil
}

func (p *Pipeline) freeTargets() {
	for _, target := range p.targets {
		if target != nil {
			target.Free()
		}
	}
	clear(p.targets)
}

// targetOf returns what the i-th pass draws to, which it makes on first use.
func (p *Pipeline) targetOf(i int) (gpu.Target, error) {
	if p.targets[i] != nil {
		return p.targets[i], nil
	}
	var colour, depths gpu.Texture
	for _, res := range passes[i].attachments() {
		if p.textures[res].Texture == nil {
			size := resources[res].size(p.layout)
			p.allocate(res, size.X, size.Y, 0)
		}
		if resources[res].format.IsDepth() {
			depths = p.textures[res].Texture
		} else {
			colour = p.textures[res].Texture
		}
	}
	target, err := p.device.NewTarget(colour, depths)
	if err != nil {
		return nil, err
	}
	p.targets[i] = target
	p.textures[passes[i].writes[0]].target = target
	return target, nil
}
