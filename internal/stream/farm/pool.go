// Package farm has stacks built by other instances of the program, which share no memory with it: in a browser, by Web Workers.
package farm

import (
	"encoding/json"
	"errors"
	"slices"
	"sync"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/stream/cache"
	"github.com/hypercut/hypercut/internal/stream/resident"
	"github.com/hypercut/hypercut/internal/voxel/edit"
)

// A message starts with its kind. Only an order is answered, by a stack or a failure.
const (
	worldMessage byte = iota
	editsMessage
	orderMessage
	stackMessage
	failureMessage
)

// world is what opens a source again.
type world struct {
	Flags []string
	// File is what the file that they name holds.
	File []byte
}

// brick is one whose edits have changed. It has no cells if it has none left.
type brick struct {
	Key   hyper.Brick
	Cells []byte
}

// Pool is some hands, each of which answers its messages in order.
type Pool struct {
	mutex sync.Mutex
	links []*link
	// told is the world that the hands have.
	told *Farm
}

type link struct {
	send func([]byte)
	// waiting are the orders that have no answer yet.
	waiting []chan []byte
}

// Add adds a hand, and returns what takes its answers. Neither function may wait for the other.
func (p *Pool) Add(send func([]byte)) (receive func([]byte)) {
	l := &link{send: send}
	p.links = append(p.links, l)
	return func(answer []byte) {
		p.mutex.Lock()
		defer p.mutex.Unlock()
		l.waiting[0] <- answer
		l.waiting = l.waiting[1:]
	}
}

func (p *Pool) tellAll(kind byte, text []byte) {
	for _, l := range p.links {
		l.send(append([]byte{kind}, text...))
	}
}

// Farm is a pool at work on one world.
type Farm struct {
	pool  *Pool
	world []byte
	edits *edit.Layer
	// sent are the edits that the hands have, as of a version.
	sent    *edit.Bricks
	version uint64
}

// FarmFor returns the farm of a source with some edits over it. That is nil if there is no pool, or the source is too large to copy.
func (p *Pool) FarmFor(src catalog.Source, edits *edit.Layer) resident.Farm {
	origin := src.Origin()
	if p == nil || len(p.links) == 0 || catalog.IsFile(origin.Name()) && origin.Text == nil {
		return nil
	}
	w := world{origin.Settings.Args(), origin.Text}
	// It is all texts and bytes.
	text, _ := json.Marshal(w)
	return &Farm{pool: p, world: text, edits: edits}
}

// Depth implements [resident.Farm]. It lets the hands go on through a long frame.
func (f *Farm) Depth() int { return 12 * len(f.pool.links) }

// Build implements [resident.Farm].
func (f *Farm) Build(order resident.Order) (*cache.Stack, error) {
	answer := <-f.place(order)
	if answer[0] == failureMessage {
		return nil, errors.New(string(answer[1:]))
	}
	return cache.Decode(answer[1:]), nil
}

// place gives an order to the hand that has the fewest, after all that it needs to know.
func (f *Farm) place(order resident.Order) <-chan []byte {
	p, answer := f.pool, make(chan []byte, 1)
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.told != f {
		p.told, f.sent = f, nil
		p.tellAll(worldMessage, f.world)
	}
	if version := f.edits.Version(); f.sent == nil || version != f.version {
		f.sendEdits(version)
	}
	l := slices.MinFunc(p.links, func(a, b *link) int { return len(a.waiting) - len(b.waiting) })
	l.waiting = append(l.waiting, answer)
	l.send(cache.Put([]byte{orderMessage}, order))
	return answer
}

func (f *Farm) sendEdits(version uint64) {
	var (
		changed []brick
		encoder edit.Encoder
	)
	now := f.edits.Snapshot()
	for _, key := range now.ChangedSince(f.sent) {
		changed = append(changed, brick{key, slices.Clone(now.Encoded(key, &encoder))})
	}
	text, _ := json.Marshal(changed)
	f.pool.tellAll(editsMessage, text)
	f.sent, f.version = now, version
}
