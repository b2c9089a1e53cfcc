package rigid

import (
	"github.com/hypercut/hypercut/hyper"
)

// bounds is a box along the lattice's axes.
type bounds struct{ low, high hyper.Point }

// boundsAbout returns those between two offsets from a point.
func boundsAbout(p hyper.Point, low, high vec) bounds {
	return bounds{p.Add(low.array()), p.Add(high.array())}
}

func (b *bounds) meets(o *bounds) bool {
	return b.low[0] <= o.high[0] && o.low[0] <= b.high[0] && b.low[2] <= o.high[2] && o.low[2] <= b.high[2] &&
		b.low[3] <= o.high[3] && o.low[3] <= b.high[3] && b.low[1] <= o.high[1] && o.low[1] <= b.high[1]
}

func (b *bounds) include(o *bounds) {
	for a := range b.low {
		b.low[a], b.high[a] = min(b.low[a], o.low[a]), max(b.high[a], o.high[a])
	}
}

// cells returns the cells that it touches.
func (b *bounds) cells() hyper.Region {
	return hyper.Region{Min: b.low.Cell(), Max: b.high.Cell().Add(hyper.Cell{1, 1, 1, 1})}
}

// tree is a hierarchy of bounds over some bodies, in depth-first order.
type tree struct {
	nodes []node
	// leaves is kept here so that building allocates nothing.
	leaves []node
}

type node struct {
	bounds
	// body is nil unless it is a leaf, and next is the first node that is not under this one.
	body *Body
	next int
}

func (t *tree) build(bodies []*Body, wanted func(*Body) bool) {
	t.nodes, t.leaves = t.nodes[:0], t.leaves[:0]
	for _, b := range bodies {
		if wanted(b) {
			t.leaves = append(t.leaves, node{bounds: b.bounds, body: b})
		}
	}
	if len(t.leaves) > 0 {
		t.split(t.leaves)
	}
}

func (t *tree) split(leaves []node) {
	at := len(t.nodes)
	t.nodes = append(t.nodes, leaves[0])
	if len(leaves) == 1 {
		leaves[0].body.node = at
	} else {
		whole := &t.nodes[at]
		whole.body = nil
		for i := range leaves {
			whole.include(&leaves[i].bounds)
		}
		count := partition(leaves)
		t.split(leaves[:count])
		t.split(leaves[count:])
	}
	t.nodes[at].next = len(t.nodes)
}

// partition moves those on one side of the middle to the front, across the axis along which they are most spread, and counts them.
func partition(leaves []node) (count int) {
	spread := bounds{leaves[0].low, leaves[0].low}
	for i := range leaves {
		spread.include(&bounds{leaves[i].low, leaves[i].low})
	}
	axis := 0
	for a := range spread.low {
		if spread.high[a]-spread.low[a] > spread.high[axis]-spread.low[axis] {
			axis = a
		}
	}
	middle := spread.low[axis]/2 + spread.high[axis]/2
	for i := range leaves {
		if leaves[i].low[axis] < middle {
			leaves[i], leaves[count] = leaves[count], leaves[i]
			count++
		}
	}
	if count == 0 || count == len(leaves) {
		return len(leaves) / 2
	}
	return count
}

// search calls visit for each body whose bounds meet some.
func (t *tree) search(within *bounds, visit func(*Body)) { t.searchFrom(0, within, visit) }

// searchAfter calls visit for each body that meets one of the tree's and comes after it, so that a pair is found once.
func (t *tree) searchAfter(b *Body, visit func(*Body)) { t.searchFrom(b.node+1, &b.bounds, visit) }

func (t *tree) searchFrom(first int, within *bounds, visit func(*Body)) {
	for i := first; i < len(t.nodes); {
		n := &t.nodes[i]
		if !n.meets(within) {
			i = n.next
			continue
		}
		if n.body != nil {
			visit(n.body)
		}
		i++
	}
}
