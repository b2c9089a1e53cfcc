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

// stackLight is the light of one stack's lamps.
type stackLight struct {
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
	known    map[cache.Key]*stackLight
	searches uint64
	missing  *cache.Stack // the nearest that is still to be flooded

	flooding sync.WaitGroup
	busy     bool
	finished chan flooded
}

// flooded is the result of a flood.
type flooded struct {
	key   cache.Key
	light *stackLight
}

// spareLights is how many are kept although they are out of range. Each is some hundreds of kilobytes.
const spareLights = 48

// New returns the lights of a world.
func New(world hyper.Source) *Lights {
	return &Lights{world: world, known: map[cache.Key]*stackLight{}, finished: make(chan flooded, 1)}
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
	const span = (Reach + hyper.BrickSide) / hyper.BrickSide
	offsets := hyper.Region{Min: hyper.Cell{-span, 0, -span, -span}, Max: hyper.Cell{span + 1, 1, span + 1, span + 1}}
	maps.DeleteFunc(l.known, func(key cache.Key, _ *stackLight) bool {
		for d := range offsets.Cells() {
			if near[cache.Key{key[0] + int32(d[hyper.X]), key[1] + int32(d[hyper.Z]), key[2] + int32(d[hyper.W])}] {
				return true
			}
		}
		return false
	})
	// The next Update must search again.
	clear(l.versions[:])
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
			l.known[done.key] = done.light
			l.busy = false
			changed = true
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

// start floods a stack's lamps on another goroutine.
func (l *Lights) start(stack *cache.Stack) {
	l.busy = true
	l.missing = nil
	l.flooding.Go(func() {
		defer crash.Guard()
		p := newPatch(l.world, stack.Lamps)
		l.finished <- flooded{stack.Key, &stackLight{id: rand.Uint64(), patch: p, pages: slices.Collect(maps.Keys(p))}}
	})
}

// search lists the lights in range, and finds the nearest stack with lamps that has none yet.
func (l *Lights) search() {
	l.searches++
	l.atlas.lights = l.atlas.lights[:0]
	l.missing = nil
	var nearest float32
	eye := l.views[0].EyeCell()
	normal := l.views[0].Cut.Frame().N
	inRange := func(c hyper.Cell) bool {
		offset := c.Sub(eye).Vec()
		return offset.Len() < Range+Reach/2 && math.Abs(offset.Dot(normal)) < Reach+1
	}
	for i := range l.views {
		for at, stack := range l.views[i].Stacks {
			if stack == nil || !slices.ContainsFunc(stack.Lamps, inRange) {
				continue
			}
			s := l.known[stack.Key]
			distance := l.views[i].Entries[at].Distance
			switch {
			case s == nil && (l.missing == nil || distance < nearest):
				l.missing = stack
				nearest = distance
			case s != nil && s.used != l.searches:
				s.used = l.searches
				l.atlas.lights = append(l.atlas.lights, s)
			}
		}
	}
	if len(l.known) > len(l.atlas.lights)+spareLights {
		maps.DeleteFunc(l.known, func(_ cache.Key, s *stackLight) bool { return s.used != l.searches })
	}
}
