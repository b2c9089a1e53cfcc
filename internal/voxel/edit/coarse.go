package edit

import (
	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/detail"
)

// Coarse implements [detail.Coarsener].
func (l *Layer) Coarse(level detail.Level) hyper.Source {
	return &coarseLayer{l, level, detail.Source(l.base, level)}
}

// coarseLayer is a level of the world, with as much of the changes as is large enough to show in it.
type coarseLayer struct {
	layer *Layer
	level detail.Level
	base  hyper.Source
}

func (c *coarseLayer) Heights() (low, high int64) { return c.level.Heights(c.layer) }

func (c *coarseLayer) Bounds() (hyper.Region, bool) {
	bounds, ok := c.layer.Bounds()
	return c.level.Region(bounds), ok
}

func (c *coarseLayer) Fill(columns []hyper.Column) {
	c.base.Fill(columns)
	if c.layer.Empty() {
		return
	}
	extent, _ := c.Bounds()
	found := map[hyper.Brick]*Brick{}
	overlay(columns, extent, func(key hyper.Brick) *Brick {
		b, ok := found[key]
		if !ok {
			b = c.layer.coarseBrick(coarseKey{key, c.level})
			found[key] = b
		}
		return b
	})
}

// coarseKey names a brick of a level's lattice.
type coarseKey struct {
	brick hyper.Brick
	level detail.Level
}

// holderOf returns the brick of a level that one of the world's is in.
func holderOf(key hyper.Brick, level detail.Level) coarseKey {
	return coarseKey{level.Cell(key.Min()).Brick(), level}
}

// forgetCoarse is called with the lock held.
func (l *Layer) forgetCoarse(changed hyper.Brick) {
	for level := detail.Level(1); level < detail.Levels && len(l.coarse) > 0; level++ {
		delete(l.coarse, holderOf(changed, level))
	}
}

// coarseBrick returns a level's brick. A large one takes long, so it is worked out without the lock.
func (l *Layer) coarseBrick(key coarseKey) *Brick {
	l.mu.RLock()
	b, known := l.coarse[key]
	r := reducer{layer: l, version: l.version}
	var within []hyper.Brick
	if cells := key.brick.Region(); !known {
		within = l.bricks.within(hyper.Region{Min: key.level.Corner(cells.Min), Max: key.level.Corner(cells.Max)})
	}
	l.mu.RUnlock()
	if len(within) == 0 {
		return b
	}
	r.decoder = decoders.Get().(*decoder)
	defer decoders.Put(r.decoder)
	return r.brick(key, within)
}

// reducer makes each level's bricks from those of the level before.
type reducer struct {
	layer *Layer
	// version is the layer's when it began. Nothing is remembered once that has changed.
	version  uint64
	decoder  *decoder
	unpacked Brick
}

// brick returns a level's brick, given the world's own that are within it. One of level 0 is good until the next call.
func (r *reducer) brick(key coarseKey, within []hyper.Brick) *Brick {
	if key.level == 0 {
		return r.own(key.brick)
	}
	l := r.layer
	l.mu.RLock()
	b, known := l.coarse[key]
	l.mu.RUnlock()
	if known {
		return b
	}
	parts := map[coarseKey][]hyper.Brick{}
	for _, own := range within {
		part := holderOf(own, key.level-1)
		parts[part] = append(parts[part], own)
	}
	for part, inPart := range parts {
		b = b.withReduced(r.brick(part, inPart), part)
	}
	// Single cells far apart leave nothing, and remembering that of each would take more memory than they do.
	const worthRemembering = 64
	if b != nil || len(within) >= worthRemembering {
		l.mu.Lock()
		defer l.mu.Unlock()
		if l.version == r.version {
			l.coarse[key] = b
		}
	}
	return b
}

// own returns one of the world's bricks, and leaves it packed if it is.
func (r *reducer) own(key hyper.Brick) *Brick {
	r.layer.mu.RLock()
	b, isLoose := r.layer.bricks.loose[key]
	packed := r.layer.bricks.packed
	r.layer.mu.RUnlock()
	if encoded := packed.encoded(key); !isLoose && encoded != nil {
		b = &r.unpacked
		r.decoder.mustDecode(b, encoded)
	}
	return b
}
