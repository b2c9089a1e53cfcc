package cache

import "github.com/hypercut/hypercut/internal/voxel/detail"

// index finds a node's stack. A new cut looks up thousands that lie side by side, which a map of nodes does too slowly, so
// this one maps whole tiles of them. The zero index is empty.
type index struct {
	tiles map[Node]*tile
	// recent has the last tile that was looked for, by whether each of its coordinates is odd.
	recent [8]recentTile
	// count is how many nodes are known.
	count int
}

type recentTile struct {
	at    Node
	tile  *tile // nil if there is none
	valid bool
}

const (
	tileShift = 3
	tileSide  = 1 << tileShift
)

// tile has the nodes of one level in a cube of keys.
type tile struct {
	slots [tileSide * tileSide * tileSide]slot
	// known has a bit for each. A known node has no stack if building that failed.
	known [tileSide]uint64
}

// slot has a stack's outline too, since most of those that a leaning cut meets need not be read.
type slot struct {
	stack   *Stack
	outline Outline
}

// find returns the place that remembers a node's tile, and the node's number in that tile.
func (x *index) find(key Key, level detail.Level) (*recentTile, uint) {
	i, j, k := key[0]>>tileShift, key[1]>>tileShift, key[2]>>tileShift
	r := &x.recent[i&1|j&1<<1|k&1<<2]
	if r.at.Key[0] != i || r.at.Key[1] != j || r.at.Key[2] != k || r.at.Level != level || !r.valid {
		r.at = Node{Key{i, j, k}, level}
		r.tile = x.tiles[r.at]
		r.valid = true
	}
	return r, inTile(&key)
}

// inTile returns a node's number in its tile.
func inTile(key *Key) uint {
	const mask = tileSide - 1
	return uint(key[0]&mask | key[1]&mask<<tileShift | key[2]&mask<<(2*tileShift))
}

// get returns a node's stack, or nil.
func (x *index) get(node Node) *Stack { return x.slotOf(node).stack }

// overlapped is how many slots a view finds before it reads any, so that their misses of the processor's cache overlap.
const overlapped = 64

// noSlot stands for those of a tile that does not exist.
var noSlot slot

func (x *index) slotOf(node Node) *slot {
	r, at := x.find(node.Key, node.Level)
	if r.tile == nil {
		return &noSlot
	}
	return &r.tile.slots[at]
}

// slotsOf finds those of some entries, at the world's own level. Most are in the tile of the one before.
func (x *index) slotsOf(slots []*slot, entries []Entry) {
	var (
		last *Key
		t    *tile
	)
	for i := range entries {
		key := &entries[i].Key
		if last == nil || ((key[0]^last[0])|(key[1]^last[1])|(key[2]^last[2]))>>tileShift != 0 {
			r, _ := x.find(*key, 0)
			last, t = key, r.tile
		}
		slots[i] = &noSlot
		if t != nil {
			slots[i] = &t.slots[inTile(key)]
		}
	}
}

func (x *index) knows(node Node) bool {
	r, at := x.find(node.Key, node.Level)
	return r.tile != nil && r.tile.known[at/64]>>(at%64)&1 != 0
}

// set makes a node known. Its stack may be nil.
func (x *index) set(node Node, stack *Stack) {
	if !x.knows(node) {
		x.count++
	}
	r, at := x.find(node.Key, node.Level)
	if r.tile == nil {
		if x.tiles == nil {
			x.tiles = map[Node]*tile{}
		}
		r.tile = new(tile)
		x.tiles[r.at] = r.tile
	}
	r.tile.slots[at] = slot{stack, stack.outline()}
	r.tile.known[at/64] |= 1 << (at % 64)
}

func (x *index) remove(node Node) {
	if !x.knows(node) {
		return
	}
	x.count--
	r, at := x.find(node.Key, node.Level)
	r.tile.slots[at] = slot{}
	r.tile.known[at/64] &^= 1 << (at % 64)
	if r.tile.known == [tileSide]uint64{} {
		delete(x.tiles, r.at)
		r.tile = nil
	}
}
