package edit

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"maps"
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
)

// Bricks are all of a world's changes at one moment; nil has none. Only a layer alters them, and only its own, so any
// goroutine may read the rest.
type Bricks struct {
	// packed is what was read from a save. Every snapshot of a world shares it.
	packed *packed
	// loose lies over packed. A nil brick there takes a packed one away.
	loose map[hyper.Brick]*Brick
	count int
}

// BricksOf returns some bricks as a world's changes.
func BricksOf(bricks map[hyper.Brick]*Brick) *Bricks {
	b := (*Bricks)(nil).clone()
	for key, brick := range bricks {
		b.set(key, brick)
	}
	return b
}

// clone returns a copy that can be altered. It costs nothing for the packed bricks.
func (b *Bricks) clone() *Bricks {
	if b == nil {
		return &Bricks{packed: nonePacked, loose: map[hyper.Brick]*Brick{}}
	}
	return &Bricks{packed: b.packed, loose: maps.Clone(b.loose), count: b.count}
}

// orNone returns the bricks in a form whose fields can be read.
func (b *Bricks) orNone() *Bricks {
	if b == nil {
		return b.clone()
	}
	return b
}

func (b *Bricks) set(key hyper.Brick, brick *Brick) {
	if b.has(key) {
		b.count--
	}
	if brick != nil {
		b.count++
	}
	if _, isPacked := b.packed.find(key); brick == nil && !isPacked {
		delete(b.loose, key)
		return
	}
	b.loose[key] = brick
}

func (b *Bricks) has(key hyper.Brick) bool {
	if brick, isLoose := b.loose[key]; isLoose {
		return brick != nil
	}
	_, isPacked := b.packed.find(key)
	return isPacked
}

// Len returns how many bricks have changes.
func (b *Bricks) Len() int { return b.orNone().count }

// At returns a brick, or nil if it has no changes. It gives the same pointer every time.
func (b *Bricks) At(key hyper.Brick) *Brick {
	b = b.orNone()
	if brick, isLoose := b.loose[key]; isLoose {
		return brick
	}
	return b.packed.at(key)
}

// Encoded returns a brick as a save holds it, or nil if it has no changes. That is good until the encoder is next used.
func (b *Bricks) Encoded(key hyper.Brick, encoder *Encoder) []byte {
	b = b.orNone()
	brick, isLoose := b.loose[key]
	if !isLoose {
		return b.packed.encoded(key)
	}
	if brick == nil {
		return nil
	}
	return encoder.Encode(brick)
}

// Keys returns the bricks' names, in order.
func (b *Bricks) Keys() []hyper.Brick {
	b = b.orNone()
	keys := make([]hyper.Brick, 0, b.count)
	for _, e := range b.packed.entries {
		if _, isLoose := b.loose[e.key]; !isLoose {
			keys = append(keys, e.key)
		}
	}
	for key, brick := range b.loose {
		if brick != nil {
			keys = append(keys, key)
		}
	}
	slices.SortFunc(keys, CompareKeys)
	return keys
}

// within returns the names of the bricks in a region, in any order.
func (b *Bricks) within(r hyper.Region) (keys []hyper.Brick) {
	for key, brick := range b.loose {
		if brick != nil && r.Contains(key.Min()) {
			keys = append(keys, key)
		}
	}
	first, _ := b.packed.find(hyper.Brick{r.Min.Brick()[hyper.X], math.MinInt32})
	for _, e := range b.packed.entries[first:] {
		if e.key.Min()[hyper.X] >= r.Max[hyper.X] {
			break
		}
		if !r.Contains(e.key.Min()) {
			continue
		}
		if _, isLoose := b.loose[e.key]; !isLoose {
			keys = append(keys, e.key)
		}
	}
	return keys
}

// CompareKeys gives the order of bricks: by x, and then by y, z and w.
func CompareKeys(p, q hyper.Brick) int { return slices.Compare(p[:], q[:]) }

// ChangedSince returns, in order, the names of the bricks that may differ from those of another moment. Between two
// snapshots of one world it costs nothing for the bricks that were never edited.
func (b *Bricks) ChangedSince(before *Bricks) (keys []hyper.Brick) {
	b = b.orNone()
	before = before.orNone()
	if b.packed != before.packed {
		keys = append(b.Keys(), before.Keys()...)
		slices.SortFunc(keys, CompareKeys)
		return slices.Compact(keys)
	}
	// Bricks never change, so the same one is the same cells.
	for key, brick := range b.loose {
		if before.At(key) != brick {
			keys = append(keys, key)
		}
	}
	for key, brick := range before.loose {
		if _, seen := b.loose[key]; !seen && b.At(key) != brick {
			keys = append(keys, key)
		}
	}
	slices.SortFunc(keys, CompareKeys)
	return keys
}

// extend returns a region, grown to hold the bricks.
func (b *Bricks) extend(r hyper.Region) hyper.Region {
	removed := false
	for key, brick := range b.loose {
		if brick == nil {
			removed = true
		} else {
			r = r.Union(key.Region())
		}
	}
	if len(b.packed.entries) > 0 && !removed {
		return r.Union(b.packed.low.Region()).Union(b.packed.high.Region())
	}
	for _, e := range b.packed.entries {
		if _, isLoose := b.loose[e.key]; !isLoose {
			r = r.Union(e.key.Region())
		}
	}
	return r
}

// Sum returns a SHA-256 of the changed cells, whatever the order that they were changed in. Pictures store it, so it
// must never change. It leaves packed bricks packed.
func (b *Bricks) Sum() string {
	var (
		unpacker decoder
		unpacked Brick
		record   []byte
	)
	hash := sha256.New()
	for _, key := range b.Keys() {
		brick, isLoose := b.loose[key]
		if !isLoose {
			brick = &unpacked
			unpacker.mustDecode(brick, b.packed.encoded(key))
		}
		for i, at := range &brick.index {
			if at == 0 {
				continue
			}
			record = record[:0]
			for _, n := range key {
				record = binary.LittleEndian.AppendUint32(record, uint32(n))
			}
			record = binary.LittleEndian.AppendUint32(record, uint32(i))
			for _, block := range &brick.columns[at-1] {
				record = append(record, byte(block))
			}
			hash.Write(record)
		}
	}
	return hex.EncodeToString(hash.Sum(nil))
}
