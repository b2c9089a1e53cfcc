// Package terrain4d generates an endless 4D landscape that is alike along x, z and w.
//
// It is all integer arithmetic, so a seed gives the same cells on every processor, and a [Version] gives the same
// cells for ever: better terrain is a new version.
package terrain4d

import (
	"sync"

	"github.com/hypercut/hypercut/hyper"
)

const (
	// Version numbers the generator.
	Version = 1
	// Height is where the terrain ends: all is air from there up. Below y = 0 all is bedrock.
	Height = 192
	// SeaLevel is the height of every lake's surface.
	SeaLevel = 52
)

// Terrain is the world of one seed. It is a [hyper.Source].
type Terrain struct {
	seed uint64

	mu   sync.Mutex
	idle []*sampler // kept, unlike in a sync.Pool, because their caches are worth more than their memory
}

// New returns the world of a seed.
func New(seed uint32) *Terrain { return &Terrain{seed: mix(uint64(seed) + 1)} }

// Heights implements [hyper.Source].
func (t *Terrain) Heights() (low, high int64) { return 0, Height }

// Fill implements [hyper.Source].
func (t *Terrain) Fill(columns []hyper.Column) {
	s := t.borrow()
	defer t.release(s)
	for len(columns) > 0 {
		columns = columns[s.fillBatch(columns):]
	}
}

// Survey returns the height of the ground at (x, z, w), before caves and features, and the biome there.
func (t *Terrain) Survey(x, z, w int64) (ground int64, biome Biome) {
	s := t.borrow()
	defer t.release(s)
	site := s.survey(spot{x, z, w})
	return site.ground, site.biome
}

func (t *Terrain) borrow() *sampler {
	t.mu.Lock()
	defer t.mu.Unlock()
	n := len(t.idle)
	if n == 0 {
		return &sampler{seed: t.seed}
	}
	s := t.idle[n-1]
	t.idle = t.idle[:n-1]
	return s
}

func (t *Terrain) release(s *sampler) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.idle = append(t.idle, s)
}
