package edit

import (
	"cmp"
	"runtime"
	"slices"
	"sync"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/crash"
)

// packed is bricks as a save holds them. A brick of one cell takes some 50 bytes so, and over a thousand decoded, so
// each is decoded only when it is first used.
type packed struct {
	// entries are in the order of their keys.
	entries []entry
	cells   []byte
	// low and high bound the keys along each axis.
	low, high hyper.Brick
	// decoded maps the place of an entry to its *Brick.
	decoded sync.Map
}

// entry is a brick whose cells end at a place, and begin where those of the entry before it end.
type entry struct {
	key hyper.Brick
	end int
}

var nonePacked = new(packed)

func (p *packed) find(key hyper.Brick) (place int, found bool) {
	return slices.BinarySearchFunc(p.entries, key, func(e entry, key hyper.Brick) int { return CompareKeys(e.key, key) })
}

func (p *packed) cellsAt(place int) []byte {
	start, end := 0, p.entries[place].end
	if place > 0 {
		start = p.entries[place-1].end
	}
	return p.cells[start:end:end]
}

func (p *packed) encoded(key hyper.Brick) []byte {
	place, found := p.find(key)
	if !found {
		return nil
	}
	return p.cellsAt(place)
}

// decoders are slow to make, so they are used again.
var decoders = sync.Pool{New: func() any { return new(decoder) }}

func (p *packed) at(key hyper.Brick) *Brick {
	place, found := p.find(key)
	if !found {
		return nil
	}
	if known, ok := p.decoded.Load(place); ok {
		return known.(*Brick)
	}
	brick, d := new(Brick), decoders.Get().(*decoder)
	d.mustDecode(brick, p.cellsAt(place))
	decoders.Put(d)
	// Goroutines that decode one brick at once must all get the same pointer.
	first, _ := p.decoded.LoadOrStore(place, brick)
	return first.(*Brick)
}

// Packer gathers the bricks of a save without decoding them.
type Packer struct{ packed *packed }

// NewPacker returns a packer with room for a save of some bytes.
func NewPacker(size int) Packer {
	// A brick takes at least this many bytes of a save, with its key.
	const smallest = 32
	return Packer{&packed{entries: make([]entry, 0, size/smallest), cells: make([]byte, 0, size)}}
}

// Add copies a brick, which must come after the last in the order of [CompareKeys]. Its cells must be what
// [Encoder.Encode] gave: the caller has a check sum that says so, or else calls [Packer.Verify].
func (p Packer) Add(key hyper.Brick, cells []byte) error {
	to := p.packed
	last := len(to.entries) - 1
	if !inReach(key) || last >= 0 && CompareKeys(to.entries[last].key, key) >= 0 {
		return errDamaged
	}
	if last < 0 {
		to.low, to.high = key, key
	}
	for a, n := range key {
		to.low[a] = min(to.low[a], n)
		to.high[a] = max(to.high[a], n)
	}
	to.cells = append(to.cells, cells...)
	to.entries = append(to.entries, entry{key, len(to.cells)})
	return nil
}

// Verify makes sure that every brick can be decoded. That is most of the time of opening a large save, so all cores help.
func (p Packer) Verify() error {
	failures := make([]error, runtime.GOMAXPROCS(0))
	share := len(p.packed.entries)/len(failures) + 1
	var workers sync.WaitGroup
	for i := range failures {
		workers.Go(crash.Guarded(func() { failures[i] = p.packed.verify(i*share, (i+1)*share) }))
	}
	workers.Wait()
	return cmp.Or(failures...)
}

// verify checks the bricks from one place up to another, or to the last.
func (p *packed) verify(first, end int) error {
	var d decoder
	for place := first; place < min(end, len(p.entries)); place++ {
		if _, err := d.inflate(p.cellsAt(place)); err != nil {
			return err
		}
	}
	return nil
}

// Bricks returns what was added, after which nothing more may be.
func (p Packer) Bricks() *Bricks {
	if len(p.packed.entries) == 0 {
		return nil
	}
	return &Bricks{packed: p.packed, loose: map[hyper.Brick]*Brick{}, count: len(p.packed.entries)}
}
