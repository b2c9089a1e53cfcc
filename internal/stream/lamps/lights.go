package lamps

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/crash"
	"github.com/hypercut/hypercut/internal/stream/cache"
	"github.com/hypercut/hypercut/slice"
)

// source is one stack's lamps and their light.
type source struct {
	id    uint64 // random, so that sums of them tell sets apart
	patch patch
	pages []pageKey
	used  uint64 // the last search that found it
}

// Lights keeps the light near the eye. It is used from one goroutine, and floods on another.
type Lights struct {
	world hyper.Source
	atlas Atlas

	// The cut, and those a brick to either side: between them they meet every stack whose lamps matter.
	views    [3]cache.View
	versions [3]uint64
	sources  map[cache.Key]*source
	searches uint64
	missing  *cache.Stack

	flooding sync.WaitGroup
	busy     bool
	finished chan flooded
}

type flooded struct {
	key cache.Key
	*source
}

// spareSources is how many are kept although they are out of range. Each is some hundreds of kilobytes.
const spareSources = 48

// New returns the lights of a world.
func New(world hyper.Source) *Lights {
	return &Lights{world: world, sources: map[cache.Key]*source{}, finished: make(chan flooded, 1)}
}

// Close waits for the flood in hand, which takes milliseconds.
func (l *Lights) Close() { l.flooding.Wait() }

// Invalidate forgets the light that changes in those bricks may alter.
func (l *Lights) Invalidate(bricks []hyper.Brick) {
	if l.busy {
		<-l.finished
		l.busy = false
	}
	near := map[cache.Key]bool{}
	for _, b := range bricks {
		near[cache.KeyOf(b.Min())] = true
	}
	maps.DeleteFunc(l.sources, func(key cache.Key, _ *source) bool {
		const span = (Reach + hyper.BrickSide) / hyper.BrickSide
		for d := range (hyper.Region{Min: hyper.Cell{-span, 0, -span, -span}, Max: hyper.Cell{span + 1, 1, span + 1, span + 1}}).Cells() {
			if near[cache.Key{key[0] + int32(d[hyper.X]), key[1] + int32(d[hyper.Z]), key[2] + int32(d[hyper.W])}] {
				return true
			}
		}
		return false
	})
	l.versions = [len(l.versions)]uint64{}
}

// Update returns the light of the lamps that the stream has found near the eye. Unless it is to wait, some may come
// in a later call.
func (l *Lights) Update(s *cache.Stream, pose slice.Pose, wait bool) *Atlas {
	changed := false
	for i := range l.views {
		l.views[i].Update(s, pose.Travel(cache.Flanks[i]), cache.NearRadius)
		changed = changed || l.views[i].Version != l.versions[i]
		l.versions[i] = l.views[i].Version
	}
	for {
		if l.busy && (wait || len(l.finished) > 0) {
			done := <-l.finished
			l.sources[done.key], l.busy, changed = done.source, false, true
		}
		if changed {
			l.search()
		}
		if !l.busy && l.missing != nil {
			l.start(l.missing)
		}
		if !l.busy || !wait {
			break
		}
	}
	if changed {
		l.atlas.place(&l.views[0].Cut, pose.Eye.Cell())
	}
	return &l.atlas
}

func (l *Lights) start(stack *cache.Stack) {
	l.busy, l.missing = true, nil
	l.flooding.Go(func() {
		defer crash.Guard()
		p := newPatch(l.world, stack.Lamps)
		l.finished <- flooded{stack.Key, &source{id: rand.Uint64(), patch: p, pages: slices.Collect(maps.Keys(p))}}
	})
}

// search lists the sources in range, and finds the nearest stack with lamps that has none yet.
func (l *Lights) search() {
	l.searches++
	l.atlas.lamps, l.missing = l.atlas.lamps[:0], nil
	var nearest float32
	eye, normal := l.views[0].EyeCell(), l.views[0].Cut.Frame().N
	inRange := func(c hyper.Cell) bool {
		offset := c.Sub(eye).Vec()
		return offset.Len() < Range+Reach/2 && math.Abs(offset.Dot(normal)) < Reach+1
	}
	for i := range l.views {
		for at, stack := range l.views[i].Stacks {
			if stack == nil || !slices.ContainsFunc(stack.Lamps, inRange) {
				continue
			}
			switch s, distance := l.sources[stack.Key], l.views[i].Entries[at].Distance; {
			case s == nil && (l.missing == nil || distance < nearest):
				l.missing, nearest = stack, distance
			case s != nil && s.used != l.searches:
				s.used, l.atlas.lamps = l.searches, append(l.atlas.lamps, s)
			}
		}
	}
	if len(l.sources) > len(l.atlas.lamps)+spareSources {
		maps.DeleteFunc(l.sources, func(_ cache.Key, s *source) bool { return s.used != l.searches })
	}
}
