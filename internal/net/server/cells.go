package server

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/net/protocol"
	"github.com/hypercut/hypercut/internal/voxel/edit"
)

// Guests are sent the state of bricks, and not the edits that led to it. So whoever has missed a change, for being far away, slow or
// cut off, is simply owed that brick, and nothing piles up for them.

// cells follows the changes to a world's bricks, whoever makes them.
type cells struct {
	layer *edit.Layer
	// changed has what each brick was at the last spread, and what it is now.
	changed map[hyper.Brick]edit.Swap
	// encoded keeps bricks for the next guest, in some bytes.
	encoded map[hyper.Brick][]byte
	bytes   int
	encoder edit.Encoder
}

const (
	// A change of more than mostPatched cells is sent as a whole brick, and so is any past mostQueued in one update.
	mostPatched, mostQueued = 32, 2048
	// An update has whole bricks up to about mostBytes, or as many as can be packed in mostTime.
	mostBytes, mostTime = 256 << 10, 3 * time.Millisecond
	// keyBytes is about what a brick costs besides its cells.
	keyBytes = 64
	// slack is how far a guest moves before the ball around them follows.
	slack = 16
)

func (c *cells) watch(layer *edit.Layer) {
	*c = cells{layer: layer, changed: map[hyper.Brick]edit.Swap{}, encoded: map[hyper.Brick][]byte{}}
	layer.Watch = func(swaps []edit.Swap) {
		for _, s := range swaps {
			if first, isChanged := c.changed[s.Key]; isChanged {
				s.From = first.From
			}
			c.changed[s.Key] = s
			delete(c.encoded, s.Key)
		}
	}
}

// spread passes the changes since the last call on to the seats.
func (c *cells) spread(seats map[string]*seat) {
	for key, swap := range c.changed {
		patch := swap.Patch(mostPatched)
		if patch != nil && patch.IsEmpty() {
			continue
		}
		for _, guest := range seats {
			guest.cells.hear(key, patch, swap.From == nil, guest.connection != nil)
		}
	}
	clear(c.changed)
}

func (c *cells) encode(key hyper.Brick) []byte {
	const budget = 16 << 20
	text, isKnown := c.encoded[key]
	if isKnown {
		return text
	}
	if c.bytes > budget {
		clear(c.encoded)
		c.bytes = 0
	}
	text = slices.Clone(c.layer.Encoded(key, &c.encoder))
	c.encoded[key], c.bytes = text, c.bytes+len(text)+keyBytes
	return text
}

// knownCells is what one guest has of the bricks.
type knownCells struct {
	// held has, for each brick that they have, the number of the update that last changed it, or stale if it has changed since.
	held map[hyper.Brick]int
	// updates counts those that have had cells.
	updates int
	// near is the ball that they are told of, and toldNear what they have last heard of it.
	near, toldNear protocol.Near
	patches        []edit.Patch
	// owed are the bricks to send whole, and queue some of them, with the nearest last.
	owed  map[hyper.Brick]bool
	queue []hyper.Brick
}

const stale = 0

// resume follows a new connection, before which the guest had the updates up to a number.
func (k *knownCells) resume(updated int) {
	if k.held == nil {
		k.held, k.owed = map[hyper.Brick]int{}, map[hyper.Brick]bool{}
	}
	for key, number := range k.held {
		if number > updated {
			k.held[key] = stale
		}
	}
	k.near, k.toldNear, k.patches = protocol.Near{}, protocol.Near{}, nil
}

// hear takes the change to a brick, whose patch is nil if it is large.
func (k *knownCells) hear(key hyper.Brick, patch edit.Patch, isNew, isConnected bool) {
	number, isHeld := k.held[key]
	isNear := isConnected && k.near.Radius > 0 && k.near.Meets(key.Region())
	isCurrent := number != stale || !isHeld && isNew
	if isNear && isCurrent && patch != nil && len(k.patches) < mostQueued {
		k.patches, k.held[key] = append(k.patches, patch), k.updates+1
		return
	}
	if isHeld {
		k.held[key] = stale
	}
	if isNear {
		k.owed[key] = true
	}
}

// want owes the guest those bricks of a region that they lack, or only those within a ball too.
func (k *knownCells) want(layer *edit.Layer, r hyper.Region, ball *protocol.Near) {
	owe := func(key hyper.Brick) {
		if k.held[key] == stale && (ball == nil || ball.Meets(key.Region())) {
			k.owed[key] = true
		}
	}
	for _, key := range layer.BricksIn(r) {
		owe(key)
	}
	// These may have been taken away meanwhile.
	r.Min = r.Min.Brick().Min()
	for key, number := range k.held {
		if number == stale && r.Contains(key.Min()) {
			owe(key)
		}
	}
}

// follow keeps the ball about an eye, out to some reach.
func (k *knownCells) follow(layer *edit.Layer, eye hyper.Cell, reach float64) {
	// An object is seen whole, from afar.
	if _, isBounded := layer.Bounds(); isBounded {
		eye, reach = hyper.Cell{}, 2*hyper.MaxCoord
	}
	if k.near.Radius == reach+slack && eye.Sub(k.near.Centre).Vec().Len() < slack {
		return
	}
	k.near = protocol.Near{Centre: eye, Radius: reach + slack}
	n := int64(k.near.Radius) + 1
	k.want(layer, hyper.Region{Min: eye.Sub(hyper.Cell{n, n, n, n}), Max: eye.Add(hyper.Cell{n, n, n, n})}, &k.near)
}

// give adds what is due to an update, and reports whether the guest will then have all that they are owed.
func (k *knownCells) give(u *protocol.Update, from *cells) (isWhole bool) {
	u.Cells, k.patches = k.patches, nil
	if len(k.queue) == 0 && len(k.owed) > 0 {
		distance := func(key hyper.Brick) float64 { return key.Min().Sub(k.near.Centre).Vec().Len() }
		k.queue = slices.SortedFunc(maps.Keys(k.owed), func(a, b hyper.Brick) int { return cmp.Compare(distance(b), distance(a)) })
	}
	for bytes, start := 0, time.Now(); len(k.queue) > 0 && bytes < mostBytes && time.Since(start) < mostTime; {
		key := k.queue[len(k.queue)-1]
		k.queue = k.queue[:len(k.queue)-1]
		brick := protocol.Brick{Key: key, Cells: from.encode(key)}
		u.Bricks, bytes = append(u.Bricks, brick), bytes+len(brick.Cells)+keyBytes
		k.held[key] = k.updates + 1
		delete(k.owed, key)
	}
	if len(u.Cells)+len(u.Bricks) > 0 {
		k.updates++
		u.Number = k.updates
	}
	isWhole = len(k.owed) == 0
	if k.near.IsWhole = k.near.IsWhole || isWhole; k.near != k.toldNear {
		k.toldNear = k.near
		u.Near = new(k.near)
	}
	return isWhole
}
